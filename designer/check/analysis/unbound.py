"""The fields that a layout reads and no sample has, apart from those that it treats as optional."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from jinja2 import nodes

from designer.base.json_edit import source_of
from designer.layout.contract import values_at
from designer.layout.expressions import ITEM, MEMBER, DataPath, ExpressionError, parse_bare, parse_text
from designer.layout.model import Layout, Place
from designer.project.model import App

_LIKENESS = 0.7
_MAX_HOLDERS = 200
_FALLBACK_FILTERS = ("default", "d", "rejectattr")


@dataclass(frozen=True)
class Unbound:
    path: str
    file: Path
    line: int
    nearest: str | None = None
    # What puts the nearest field in its place: each has the `keys` of a value in the file, its `old` and `new`.
    edits: Sequence[dict[str, Any]] = ()
    selector: str | None = None


def nearest_key(key: str, holders: Sequence[Any]) -> str | None:
    objects = (holder for holder in holders[:_MAX_HOLDERS] if isinstance(holder, dict))
    names = {name.lower(): name for one in objects for name, value in one.items() if value is not None}
    return next((names[near] for near in get_close_matches(key.lower(), names, 1, _LIKENESS)), None)


def unbound_in_layout(app: App, layout: Layout, samples: list[Any]) -> Iterator[Unbound]:
    reads = [read for read in layout.reads if read.path[0] == "data"]
    gaps = {path: _gap(path, samples) for path in {read.path for read in reads}}
    places: dict[DataPath, dict[Place, None]] = {}
    for read in reads:
        if (gap := gaps[read.path]) and not _has_nested_rows(read.place):
            places.setdefault(gap, {})[read.place] = None
    conditions = {read.place for read in reads if read.place.keys[-1:] == ("when",)}
    for gap, found in places.items():
        key = gap[-1]
        nearest = nearest_key(key, values_at(samples, (ITEM, *gap[1:-1])))
        # Under a condition on other data it may be optional too, so there it takes a likely misspelling.
        guards = conditions.intersection(found) if nearest else conditions
        exposed = [place for place in found if not _is_under(place, guards) and not _has_fallback(place, key)]
        if not exposed:
            continue
        first = exposed[0]
        # A block serves other apps as well.
        is_own = all(place.file == app.layout_file for place in found)
        yield Unbound(
            ".".join(gap).replace(f".{ITEM}", "[]"),
            first.file,
            first.line,
            nearest,
            _renamed(found, key, nearest) if nearest and nearest.isidentifier() and is_own else (),
            f'[data-node="{first.address}"]' if first.address else None,
        )


def _gap(path: DataPath, samples: list[Any]) -> DataPath | None:
    """The path as far as its first key without a value. Of the items of an empty list nothing is known."""
    values = samples
    for at, key in enumerate(path[1:], 2):
        values = [value for value in values_at(values, (ITEM, key)) if value is not None]
        if not values:
            return None if key in (ITEM, MEMBER) else path[:at]
    return None


def _has_nested_rows(place: Place) -> bool:
    """There `row` is a stage for some properties and one of its items for others, which a read does not tell."""
    return {"rows", "items"} <= place.nodes[-1].keys() and place.keys[-1] != "rows"


def _is_under(place: Place, conditions: Iterable[Place]) -> bool:
    return any(f"{place.address}.".startswith(f"{condition.address}.") for condition in conditions)


def _written(place: Place) -> str:
    value = json.loads(source_of(place.text, place.keys))
    return value if isinstance(value, str) else ""


def _has_fallback(place: Place, key: str) -> bool:
    """Whether the expression provides for the key to be missing, with `default`, `or`, `if` or a test."""
    text = _written(place)
    try:
        parts = parse_text(text) if "{{" in text else [parse_bare(text)]
    except ExpressionError:
        return False
    for node in (inner for part in parts for inner in (part, *part.find_all(nodes.Expr))):
        match node:
            case nodes.CondExpr():
                tested: nodes.Node = node.test
            case nodes.Or() | nodes.And() | nodes.Test():
                tested = node
            case nodes.Filter() if node.name in _FALLBACK_FILTERS or any(
                str(one.key) == "default" for one in node.kwargs
            ):
                tested = node
            case _:
                continue
        if key in _keys_in(tested):
            return True
    return False


def _keys_in(node: nodes.Node) -> Iterator[object]:
    for inner in (node, *node.find_all((nodes.Getattr, nodes.Const))):
        yield getattr(inner, "attr", None) or getattr(inner, "value", None)


def _renamed(places: Iterable[Place], key: str, nearest: str) -> list[dict[str, Any]]:
    named = re.compile(rf"""(?<=[.'"]){re.escape(key)}\b""")

    def renamed(text: str) -> str:
        expressions = r"\{\{.*?\}\}" if "{{" in text else ".+"
        return re.sub(expressions, lambda found: named.sub(nearest, found[0]), text, flags=re.DOTALL)

    texts = {place.keys: _written(place) for place in places}
    edits = ({"keys": list(keys), "old": old, "new": renamed(old)} for keys, old in texts.items())
    return [edit for edit in edits if edit["old"] != edit["new"]]
