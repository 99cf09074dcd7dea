"""Checks the values of properties against their declarations, and compiles them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from designer.layout.catalogue import Property, actions, icons, unknown
from designer.layout.expressions import (
    ITEM,
    Compiled,
    ExpressionError,
    Expressions,
    Scope,
    Tree,
    Usage,
    constants_in,
)
from designer.layout.model import Layout, Place, Read, Translated

# Gives what to compile in place of a value as it was written: an embedded picture, say, or a translation.
Rewrite = Callable[[Any, Property, Place], Any]
LITERALS: Mapping[str, tuple[tuple[type, ...], str]] = {
    "text": ((str, int, float), "text in quotes"),
    "number": ((int, float), "a number"),
    "boolean": ((bool,), "true or false"),
    "choice": ((str,), "text in quotes"),
    "list": ((list, str), "a list, or an expression that gives one"),
    "expression": ((str, bool), "an expression in quotes"),
    "object": ((dict,), "an object in { }"),
    "arguments": ((dict,), "an object in { }"),
    "items": ((list,), "a list in [ ]"),
    "actions": ((list,), "a list of actions in [ ]"),
    "nodes": ((list,), "a list of nodes in [ ]"),
    **dict.fromkeys(("url", "picture", "icon", "target", "name"), ((str,), "text in quotes")),
}
NEVER_BOUND = ("object", "items", "actions", "nodes", "target", "name", "expression")


def is_bound(value: Any) -> bool:
    return isinstance(value, str) and "{{" in value


def check_literal(value: Any, declared: Property, place: Place) -> None:
    if declared.type == "any" or (is_bound(value) and declared.type not in NEVER_BOUND):
        return
    types, wording = LITERALS[declared.type]
    if "number" in declared.css and type(value) in (int, float):
        types = (int, float)
    elif declared.type == "choice" and value not in declared.choices:
        raise place.error(unknown("choice", value, declared.choices))
    if type(value) not in types or (declared.type == "name" and is_bound(value)):
        raise place.error(f"this must be {'fixed ' * is_bound(value) * (declared.type == 'name')}{wording}")
    if isinstance(value, str):
        return
    if declared.min is not None and value < declared.min:
        raise place.error(f"this must be at least {declared.min}")
    if declared.max is not None and value > declared.max:
        raise place.error(f"this must be at most {declared.max}")


def check_keys(values: Any, known: Mapping[str, Any], what: str, place: Place) -> None:
    if not isinstance(values, dict):
        raise place.error("this must be an object in { }")
    for key in values:
        if key not in known:
            raise place.at(key).error(unknown(what, key, known))


class Values:
    def __init__(
        self, layout: Layout, compile_node: Callable[[Any, Scope, Place], Tree], rewrite: Rewrite | None
    ) -> None:
        self._layout, self._compile_node, self._rewrite = layout, compile_node, rewrite
        # The names in state that something changes.
        self.assigned: set[str] = set()

    @contextmanager
    def expressions(self, scope: Scope, place: Place) -> Iterator[Expressions]:
        usage = Usage(self._layout.features)
        try:
            yield Expressions(scope, usage)
        except ExpressionError as error:
            raise place.error(str(error)) from None
        self._layout.reads += (Read(path, kind, place) for path, kind in dict.fromkeys(usage.reads))

    def properties(
        self,
        values: Mapping[str, Any],
        declared: Mapping[str, Property],
        scope: Scope,
        place: Place,
        lists: dict[str, Compiled] | None = None,
        *,
        whole: bool = True,
    ) -> dict[str, Tree]:
        """`lists` gathers the list properties, whose items others have in scope. Null is as good as absent."""
        lists = {} if lists is None else lists
        trees = {}
        for name, each in sorted(declared.items(), key=lambda pair: pair[1].type != "list"):
            value = values.get(name)
            if value is None and whole:
                if each.required and not (each.type == "any" and name in values):
                    raise place.error(f"{name} is missing")
                value = each.default
            if value is None or each.css:
                continue
            compiled = self.value(value, each, scope, place.at(name), lists)
            trees[name] = compiled.tree
            if each.type == "list":
                lists[name] = compiled
        return trees

    def value(
        self, value: Any, declared: Property, scope: Scope, place: Place, lists: dict[str, Compiled]
    ) -> Compiled:
        check_literal(value, declared, place)
        if declared.translate and isinstance(value, str):
            self._layout.words.append((value, place))
        if self._rewrite:
            value = self._rewrite(value, declared, place)
        for name, source in declared.scope.items():
            path = lists[source].path if source in lists else None
            scope = {**scope, name: path and (*path, ITEM)}
        match declared.type:
            case "actions":
                steps = (self._action(each, scope, place.at(at)) for at, each in enumerate(value))
                self._layout.features.add("op.do")
                return Compiled(["do", *steps])
            case "nodes":
                self._layout.features.add("op.nodes")
                places = [place.at(at).as_node() for at in range(len(value))]
                drawn = [self._compile_node(each, scope, at) for each, at in zip(value, places, strict=True)]
                own = [
                    node | ({} if at.instance else {"at": at.address})
                    for node, at in zip(drawn, places, strict=True)
                ]
                return Compiled(["nodes", *own])
            case "object":
                return Compiled(self._object(value, declared, scope, place, lists))
            case "items":
                items = (
                    self._object(each, declared, scope, place.at(at), lists) for at, each in enumerate(value)
                )
                return Compiled(["list", *items])
        if isinstance(value, Translated):
            compiled = self._translated(value, scope, place)
        else:
            compiled = self._simple(value, declared.type, scope, place)
        if declared.scope:
            self._layout.features |= {"op.fn", *_endings(place.keys[-1], compiled.tree)}
            return Compiled(["fn", compiled.tree], compiled.path)
        return compiled

    def _translated(self, value: Translated, scope: Scope, place: Place) -> Compiled:
        def tree(text: Any) -> Tree:
            return self.anything(text, scope, place).tree

        source = self.anything(value.text, scope, place)
        if value.is_label:
            return Compiled(["label", source.tree], source.path)
        has_plural = not all(isinstance(text, str) for text in value.texts.values())
        count = tree(f"{{{{ {value.count} }}}}") if has_plural else None
        return Compiled(["say", source.tree, tree(dict(value.texts)), count])

    def _object(
        self, value: Any, declared: Property, scope: Scope, place: Place, lists: dict[str, Compiled]
    ) -> Tree:
        check_keys(value, declared.properties, "key", place)
        owner = next(key for key in reversed(place.keys) if isinstance(key, str))
        self._layout.features |= {f"{owner}.{key}" for key in value}
        if "format" in value:
            formats = (
                declared.properties["format"].choices if is_bound(value["format"]) else [value["format"]]
            )
            self._layout.features |= {f"format.{name}" for name in formats}
        return self.properties(value, declared.properties, scope, place, dict(lists))

    def _simple(self, value: Any, type_: str, scope: Scope, place: Place) -> Compiled:
        if not isinstance(value, str) or type_ == "name":
            return Compiled(value) if type_ == "name" else self.anything(value, scope, place)
        with self.expressions(scope, place) as expressions:
            match type_:
                case "expression" | "list":
                    return expressions.bare(value, "list" if type_ == "list" else "any")
                case "url" | "picture":
                    compiled = expressions.url(value)
                    if compiled.path:
                        self._layout.reads.append(Read(compiled.path, type_, place))
                    return compiled
                case "target":
                    keys = expressions.target(value)
                    self.assigned.add(keys[0])
                    self._layout.features |= {"state", "state_paths"} if keys[1:] else {"state"}
                    return Compiled(["target", *keys])
                case "icon":
                    return Compiled(_icon(expressions.text(value).tree, place))
            return expressions.text(value, "number" if type_ == "number" else "any")

    def anything(self, value: Any, scope: Scope, place: Place) -> Compiled:
        """Any JSON, with expressions in its texts."""
        if isinstance(value, list):
            items = (self.anything(each, scope, place.at(at)).tree for at, each in enumerate(value))
            return Compiled(["list", *items])
        if isinstance(value, dict):
            return Compiled(
                {key: self.anything(each, scope, place.at(key)).tree for key, each in value.items()}
            )
        with self.expressions(scope, place) as expressions:
            return expressions.text(value) if isinstance(value, str) else Compiled(value)

    def _action(self, value: Any, scope: Scope, place: Place) -> Tree:
        if not isinstance(value, dict) or not value:
            raise place.error('an action is an object, such as {"message": "Tell me more"}')
        names = [key for key in value if key in actions()]
        if not names:
            raise place.error(unknown("action", next(iter(value)), actions()))
        # An app action may name its tool.
        name = "app" if "app" in names else names[0]
        if others := [other for other in names if other not in actions()[name]]:
            raise place.error(f"{name} and {others[0]} are two actions. Give each its own {{ }}")
        check_keys(value, actions()[name], f"{name} key", place)
        self._layout.features |= {f"action.{name}", *(f"{name}.{key}" for key in value)}
        self._layout.actions.append((name, value, place))
        return [name, self.properties(value, actions()[name], scope, place)]


def _icon(tree: Tree, place: Place) -> Tree:
    """Only the drawings that it can name are shipped."""
    names = list(constants_in(tree))
    for name in filter(None, names):
        if name not in icons():
            raise place.error(unknown("icon", name, icons()))
    if isinstance(tree, str):
        return icons().get(tree)
    return ["get", icons() if "" in names else {name: icons()[name] for name in names}, tree]


def _endings(key: str | int, tree: Tree) -> list[str]:
    """The features that say how a function of a row comes to its value, such as `value ends in default`."""
    operator, *operands = tree if isinstance(tree, list) and tree else [None]
    last = operands[0] if operator == "|" else operator
    is_figure = operator == "|" and last in ("money", "number", "percent")
    return [f"{key} ends in {last}", *[f"{key} unformatted"] * (not is_figure)]
