"""Reads the values of a card's elements, with their `${…}` and `$data`, and notes what is left out."""

import re
from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any

from designer.infer.cards.expressions import STRING, Scope, Value, known, literal
from designer.layout.expressions import ExpressionError

Node = dict[str, Any]
_BINDING = rf"\$\{{(?:{STRING}|[^'\"}}])*\}}"
_PART = re.compile(
    rf"\{{\{{(?P<function>DATE|TIME)\((?P<moment>(?:{_BINDING}|[^,)$])*)(?:,\s*\w+\s*)?\)\}}\}}|{_BINDING}"
)
# These say nothing that a layout lacks: it always wraps, and takes its spacing from the theme.
_NOT_NEEDED = {"type", "$schema", "version", "id", "wrap", "spacing", "fallback", "fallbackText", "requires"}
_TAKEN_NAMES = ("data", "input", "state", "host", "loop", "item", "option", "value", "in", "is", "if", "or")


@dataclass
class Conversion:
    """What is gathered from a whole card."""

    app: str
    left_out: list[str] = field(default_factory=list)
    state: dict[str, Any] = field(default_factory=dict)
    tools: list[str] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)
    # The elements that some action shows or hides, by id as it is written, with whether they start hidden.
    toggled: dict[str, bool] = field(default_factory=dict)


class Element:
    """One object of a card, in the scope that its own `$data` gives it."""

    def __init__(
        self, written: Mapping[str, Any], scope: Scope, conversion: Conversion, kind: str = ""
    ) -> None:
        self.written, self.scope, self.conversion = written, scope, conversion
        self.kind = str(written.get("type", kind))
        self.repeat: Node = {}
        self._outer = scope
        self._read = {"$data", "$when"}
        if "$data" in written:
            self._enter(written["$data"])

    def _enter(self, given: Any) -> None:
        if isinstance(given, str):
            value = self.value_of(given)
        else:
            name = f"inline{len(self.conversion.state) + 1}"
            self.conversion.state[name] = self.bound(given)
            value = known(f"state.{name}", [given])
        word = (re.findall(r"[A-Za-z]+", value.source) or [""])[-1]
        is_plural = not value.samples and word.endswith(("s", "List")) and not word.endswith(("ss", "us"))
        if not (value.is_list or is_plural):
            self.scope = replace(self.scope, data=value)
            return
        name = word.removesuffix("s") if word.endswith("s") and len(word) > 4 else "entry"
        if name in (*_TAKEN_NAMES, *self.scope.repeats):
            name = f"entry{len(self.scope.repeats) + 1}" if self.scope.repeats else "entry"
        self.repeat = {"in": value.source, "as": name}
        self.scope = replace(self.scope, data=value.items(name), repeats=(*self.scope.repeats, name))

    def get(self, key: str, default: Any = None) -> Any:
        self._read.add(key)
        return self.written.get(key, default)

    def word(self, key: str) -> str:
        """A fixed choice, which cards write in either case."""
        return str(self.get(key, "")).lower()

    def text(self, key: str, default: Any = None) -> Any:
        return self.bound(self.get(key, default))

    def value(self, key: str) -> Value:
        return self.value_of(self.get(key))

    def choice(self, key: str, choices: Mapping[str, str]) -> str | None:
        """One that is bound is looked up as the app runs."""
        if "${" in self.word(key):
            return f"{{{{ {literal(dict(choices))}[{self.value(key)} | lower] }}}}"
        return choices.get(self.word(key))

    def each(self, key: str, kind: str = "") -> Iterator["Element"]:
        given = self.written_out(self.get(key) or [])
        if not isinstance(given, list):
            self.leave_out(f"{self.kind}'s {key}, which is no list in the card or its data")
            return
        for item in map(self.written_out, given):
            if isinstance(item, dict):
                yield Element(item, self.scope, self.conversion, kind)
            elif kind == "TextRun":
                yield Element({"text": item}, self.scope, self.conversion, kind)

    def written_out(self, given: Any) -> Any:
        """Data cannot bring components into a layout, so those in the sample data become part of it."""
        samples = self.value_of(given).samples if isinstance(given, str) else ()
        if not (samples and isinstance(samples[0], list | dict)):
            return given
        self.leave_out(f"the binding {given[:80]}: the elements that the sample data has there are now fixed")
        return samples[0]

    def child(self, written: Mapping[str, Any], kind: str = "") -> "Element":
        return Element(written, self.scope, self.conversion, kind)

    def in_place(self, written: Mapping[str, Any]) -> "Element":
        """Another element, with this one's `$data`."""
        own = {key: value for key, value in self.written.items() if key == "$data"}
        return Element(own | dict(written), self._outer, self.conversion)

    def as_item(self) -> "Element":
        """A repeated element as the filters `each` and `where` see it."""
        twin = copy(self)
        twin.scope = replace(self.scope, data=replace(self.scope.data, source="item"))
        return twin

    def parts(self, text: str) -> list[str | Value]:
        parts: list[str | Value] = []
        at = 0
        for found in _PART.finditer(text):
            if found["function"]:
                moment = self.value_of(found["moment"].strip())
                value = Value(f"{moment} | {found['function'].lower()}", is_compound=True)
            else:
                value = self._translated(found[0])
            parts += [text[at : found.start()], value]
            at = found.end()
        return [part for part in (*parts, text[at:]) if part != ""]

    def _translated(self, binding: str) -> Value:
        try:
            return self.scope.translate(binding[2:-1])
        except ExpressionError as error:
            self.leave_out(f"{binding[:80]}, since {error}")
            return Value("none")

    def bound(self, given: Any) -> Any:
        """Any JSON value, as a layout writes it."""
        if isinstance(given, list):
            return [self.bound(item) for item in given]
        if isinstance(given, dict):
            return {key: self.bound(item) for key, item in given.items()}
        if not isinstance(given, str):
            return given
        return "".join(
            f"{{{{ {part.source} }}}}" if isinstance(part, Value) else _fixed(part, at + 1 < len(parts))
            for parts in [self.parts(given)]
            for at, part in enumerate(parts)
        )

    def value_of(self, given: Any) -> Value:
        parts = self.parts(given) if isinstance(given, str) else []
        values = [part if isinstance(part, Value) else Value(literal(part), [part]) for part in parts]
        if len(values) == 1:
            return values[0]
        if not values:
            return known(literal(given), [given])
        return Value(" ~ ".join(map(str, values)), is_compound=True)

    @property
    def condition(self) -> Value | None:
        return self.value("$when") if "$when" in self.written else None

    def leave_out(self, what: str) -> None:
        self.conversion.left_out.append(what)

    def placed(self, node: Node, *conditions: Value) -> Node:
        """The node with the element's repeat and conditions. Call it last, as it notes what was not read."""
        tests = [test for test in (self.condition, *conditions) if test]
        self.note_unread()
        when = tests[0].source if len(tests) == 1 else " and ".join(map(str, tests))
        first = {"type": node["type"], "repeat": self.repeat or None, "when": when or None}
        return tidy(first | node)

    def note_unread(self) -> None:
        for key in sorted(self.written.keys() - self._read - _NOT_NEEDED):
            self.leave_out(f"{self.kind}'s {key}")


def tidy(node: Node) -> Node:
    """Without the properties that are not set."""
    return {"type": node["type"]} | {key: value for key, value in node.items() if value is not None}


def _fixed(text: str, before_value: bool) -> str:
    """A brace that Jinja would take for its own is written as a value."""
    return re.sub(r"\{(?=[{%#])" + r"|\{\Z" * before_value, "{{ '{' }}", text)
