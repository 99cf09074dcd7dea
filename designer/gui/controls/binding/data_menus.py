"""The data that a control can use: its menus, the words on its chips, and the completion of what is typed."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial

from designer.gui.controls.binding.menus import LINE, Item
from designer.infer.bindings import Source
from designer.infer.nodes import field_node
from designer.infer.words import key_words
from designer.layout.catalogue import filters
from designer.layout.expressions import ExpressionError, Expressions, Scope, Usage
from designer.layout.menus.bindings import Binding, read_binding
from designer.layout.menus.fields import Field, Samples, key_of
from designer.layout.menus.scopes import item_path
from designer.layout.menus.source import member, parts_of, steps_of

Pick = Callable[[Field], object]
_TITLES = {
    "data": "Data",
    "input": "The tool's arguments",
    "state": "State",
    "host": "Host",
    "loop": "Place in the list",
    "error": "Error",
}
_VAGUE = ("name", "value", "amount", "id", "url", "label", "title", "text", "count")


@dataclass(frozen=True)
class Data:
    samples: Samples
    scope: Scope

    @property
    def nearest(self) -> Field:
        return self.samples.nearest(self.scope)

    def find(self, expression: str) -> Field | None:
        return self.samples.find(self.scope, expression)

    def chip(self, expression: str) -> tuple[str, str]:
        """Its name and its sample value."""
        value = read_binding(expression).value
        if (field := self.find(value)) is None:
            return value, ""
        steps = steps_of(value)
        if len(steps) > 2 and (field.name in _VAGUE or field.name.isdecimal()):
            return f"{steps[-2]}.{field.name}", field.summary
        return field.name, field.summary

    def formatted(self, field: Field) -> str:
        """Its expression, with the format that its name and its values suggest."""
        if field.like:
            return self._formatted_figure(field)
        name, *steps = steps_of(field.expression) or ("",)
        path = self.scope.get(str(name))
        if not path or path[0] != "data" or not all(isinstance(step, str) for step in steps):
            return field.expression
        node = field_node(self.samples.at(("data",)).sample, (*path, *map(str, steps)), self.scope)
        found = (
            read_binding(part.expression)
            for part in parts_of(str(node.get("text", node.get("value"))))
            if part.bound
        )
        return next((str(each) for each in found if each.value == field.expression), field.expression)

    def _formatted_figure(self, figure: Field) -> str:
        """A total takes its currency from the list's first item."""
        rows, pipe, _ = figure.expression.partition(" | ")
        inner = Data(self.samples, {**self.scope, "item": item_path(self.scope, rows)}) if pipe else self
        like = inner.find(figure.like)
        binding = replace(
            read_binding(inner.formatted(like)) if like else Binding(""), value=figure.expression
        )
        for key, source in binding.format.options.items() if binding.format and pipe else ():
            if (steps := steps_of(source))[:1] == ("item",):
                binding = binding.with_option(key, member(rows, 0, *steps[1:]))
        return str(binding)

    def repeat_over(self, field: Field, name: str = "") -> dict[str, str]:
        name = name or Source(None, dict.fromkeys(self.scope, ())).item_name(key_words(field.name))
        key = key_of(field.item(name))
        return {"in": field.expression, "as": name} | ({"key": key.expression} if key else {})

    def mistake(self, text: str, *, bare: bool) -> str:
        expressions = Expressions(self.scope, Usage())
        try:
            expressions.bare(text) if bare else expressions.text(text)
        except ExpressionError as error:
            return str(error)
        return ""

    def misspelling(self, text: str, *, bare: bool) -> str:
        """No mistake, since real data may have a field that the sample lacks."""
        expressions = Expressions(self.scope, usage := Usage())
        with suppress(ExpressionError):
            expressions.bare(text) if bare and text else expressions.text(text)
        for path in (path for path, _ in usage.reads if path[0] == "data" and path[1:]):
            names = [each.name for each in self.samples.at(path[:-1]).members()]
            if path[-1] not in names and (near := get_close_matches(path[-1], names, n=1, cutoff=0.75)):
                return f"The sample data has no {path[-1]}. Did you mean {near[0]}?"
        return ""

    def items(self, pick: Pick, *, whole: bool = False) -> Iterator[Item]:
        """The nearest item's fields, then the other names. With `whole`, lists and objects can be picked too."""
        first, *others = self.samples.names(self.scope)
        yield Item(_TITLES.get(first.name, f"This {first.name}"))
        yield from _inside(first, pick, whole)
        yield LINE
        for each in others:
            if each.name not in _TITLES or each.sample:
                yield from _entries(each, pick, whole, _TITLES.get(each.name, ""))

    def lists(self, pick: Pick) -> Iterator[Item]:
        def within(field: Field, depth: int) -> Iterator[Field]:
            if field.is_list:
                yield field
            for each in field.members() if depth else ():
                yield from within(each, depth - 1)

        found = [each for name in self.samples.names(self.scope) for each in within(name, 5)]
        for each in found:
            yield Item(each.expression.removeprefix("data."), partial(pick, each), hint=each.summary)
        if not found:
            yield Item("The sample data has no list")

    def completions(self, before: str) -> tuple[str, list[str]]:
        """The word that is being typed at the end of an expression, and what it may become."""
        if (before.count("'") % 2) or (before.count('"') % 2):
            return "", []
        found = re.search(r"(\|\s*|([^\W\d][\w.]*)\.)?(\w*)$", before)
        assert found
        if found[2]:
            holder = self.find(found[2])
            names = [each.name for each in holder.members() if each.name.isidentifier()] if holder else []
        elif found[1]:
            names = list(filters())
        else:
            names = (
                [each.name for each in self.samples.names(self.scope)]
                if found[3] or not before.strip()
                else []
            )
        word = found[3]
        return word, [] if word in names else [
            name for name in names if name.lower().startswith(word.lower())
        ]


def _entries(field: Field, pick: Pick, whole: bool, title: str = "") -> Iterator[Item]:
    if field.is_list or field.is_object:
        yield Item(title or field.name, submenu=partial(_inside, field, pick, whole))
    else:
        yield Item(title or field.name, partial(pick, field), hint=field.summary)


def _inside(field: Field, pick: Pick, whole: bool) -> Iterator[Item]:
    for each in field.members():
        yield from _entries(each, pick, whole)
    yield from (Item(each.name, partial(pick, each)) for each in field.products())
    if field.is_list:
        yield from (Item(each.name, partial(pick, each)) for each in field.figures())
        yield from _entries(field.at(0), pick, whole, "the first")
    if not field.is_list and not field.is_object:
        yield Item(field.name, partial(pick, field), hint=field.summary)
    elif whole:
        yield Item(f"the whole of {field.name}", partial(pick, field), hint=field.summary)
