"""The tools that a layout's actions call and the apps that they open, with their arguments."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from designer.layout.contract import json_types, values_at
from designer.layout.expressions import ROOTS, ExpressionError, Expressions, Scope, Usage, constants_in
from designer.layout.model import Layout


@dataclass(frozen=True)
class Call:
    # "tool" or "app".
    action: str
    target: str
    # As they were written.
    arguments: Mapping[str, Any]
    scope: Scope
    # What the layout reads of the result, where it keeps that in state.
    reads: tuple[str, ...]

    def argument_schemas(self, samples: Sequence[Any]) -> dict[str, dict[str, Any]]:
        """An argument has a type where it is fixed, or is taken unchanged from the sample data."""
        return {name: _schema(self._values(value, samples)) for name, value in self.arguments.items()}

    def _values(self, written: Any, samples: Sequence[Any]) -> list[Any]:
        if not isinstance(written, str) or "{{" not in written:
            return [written]
        with suppress(ExpressionError):
            tree, path = Expressions(self.scope, Usage()).text(written)
            if path and path[0] == "data":
                return [value for sample in samples for value in values_at(sample, path[1:])]
            return [""] if isinstance(tree, list) and tree[0] == "~" else []
        return []


def _schema(values: list[Any]) -> dict[str, Any]:
    types = json_types(values)
    return {} if types in ([], ["null"]) else {"type": types[0] if len(types) == 1 else types}


def calls_of(layout: Layout | None) -> list[Call]:
    """A tool whose name comes from the data cannot be known, and is left out."""
    calls = []
    for action, keys, place in layout.actions if layout else ():
        if layout and action in ("tool", "app"):
            scope = ROOTS if place.instance else layout.scopes.get(place.address, ROOTS)
            reads = tuple(dict.fromkeys(_reads_of(layout, str(keys.get("into", "")))))
            for target in _names(keys[action], scope):
                calls.append(Call(action, target, keys.get("args") or {}, scope, reads))
    return calls


def _names(written: Any, scope: Scope) -> list[str]:
    with suppress(ExpressionError):
        return list(filter(None, constants_in(Expressions(scope, Usage()).text(str(written)).tree)))
    return []


def _reads_of(layout: Layout, name: str) -> Iterator[str]:
    start = ("state", *name.removeprefix("state.").split("."))
    paths = [read.path[len(start) :] for read in layout.reads if read.path[: len(start)] == start]
    for path in filter(None, paths):
        if not any(other[: len(path)] == path and other != path for other in paths):
            yield ".".join(path).replace(".*", "[]").replace("*", "[]")
