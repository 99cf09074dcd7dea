"""A fixture as a tree of the paths that a mapping could point at."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from designer.infer.leaves import spread
from designer.infer.paths import (
    EACH,
    PathStep,
    Steps,
    is_blank,
    is_nameable,
    path_text,
    paths_in,
    read_one,
    rows_at,
)
from designer.infer.records import find_lists
from designer.project.model import App
from designer.project.templates import load_template

# These slots hold a list or an object; all others hold one value.
HOLDERS = ("records", "record", "chart", "recent", "stages", "stage_items", "metrics", "schema")
_FROM_TOP = (
    "title",
    "subtitle",
    "total",
    "chart_title",
    *(slot for slot in HOLDERS if slot != "stage_items"),
)
_OWN_KEYS = {
    "record": ("data", "contact", "item"),
    "chart": ("chart.points", "chart", "series"),
    "stages": ("stages", "pipeline"),
    "stage_items": ("items", "deals"),
    "recent": ("recent",),
}
_MAX_DEPTH, _MAX_CHILDREN, _MAX_EXAMPLE = 8, 300, 60


@dataclass(frozen=True)
class Node:
    name: str
    path: str
    example: str
    holds_more: bool
    children: tuple["Node", ...]


def _held(app: App, slot: str, source: Any) -> Any:
    """The path that the slot has or, without a mapping, the one that the template would find."""
    mapped = app.mapping.get(slot)
    paths = paths_in(mapped if isinstance(mapped, str) else "|".join(_OWN_KEYS.get(slot, ())))
    return next((steps for steps in paths if isinstance(read_one(source, steps), dict | list)), None)


def rows_for(app: App, slot: str, data: Any) -> list[Any]:
    """The values that a slot's path starts from: the data, its one record, or the items of a list."""
    slots = load_template(app.template).slots
    if slot in _FROM_TOP or (slot == "fields" and not slots.keys() & {"records", "record"}):
        return [data]
    if "record" in slots:
        return [read_one(data, _held(app, "record", data) or ())]
    holder = {"chart": "chart", "recent": "recent", "stage": "stages"}.get(slot.partition("_")[0], "records")
    stages = _held(app, "stages", data) if "stages" in slots and "records" not in app.mapping else None
    if holder == "records" and stages:
        inner = ((stage, _held(app, "stage_items", stage)) for stage in rows_at(data, stages))
        return [item for stage, steps in inner if steps for item in rows_at(stage, steps)]
    if steps := _held(app, holder, data):
        return rows_at(data, steps)
    return next((records.rows for records in find_lists(data)), [])


def outline(rows: Sequence[Any]) -> tuple[Node, ...]:
    """What any of the rows holds, with the first value found as an example."""
    rows = spread(rows)
    if rows and all(isinstance(row, list) for row in rows):
        if any(isinstance(cell, dict) for cell in rows[0][:5]):
            return (_node("The list", list(rows), ()),)
        return tuple(_child(rows, (), at) for at in range(min(len(rows[0]), _MAX_CHILDREN)))
    return _children(list(rows), ())


def _children(values: list[Any], steps: Steps) -> tuple[Node, ...]:
    if len(steps) >= _MAX_DEPTH:
        return ()
    if items := [item for value in values if isinstance(value, list) for item in spread(value)]:
        return _children(list(spread(items)), (*steps, EACH))
    keys = dict.fromkeys(
        key for value in values if isinstance(value, dict) for key in value if is_nameable(key)
    )
    return tuple(_child(values, steps, key) for key in list(keys)[:_MAX_CHILDREN])


def _child(values: Sequence[Any], steps: Steps, step: PathStep) -> Node:
    name = step if isinstance(step, str) else path_text([step])
    return _node(name, [read_one(value, (step,)) for value in values], (*steps, step))


def _node(name: str, values: list[Any], steps: Steps) -> Node:
    first = next((value for value in values if not is_blank(value)), None)
    if isinstance(first, dict | list):
        example = f"list of {len(first):,}" if isinstance(first, list) else ""
    elif isinstance(first, bool):
        example = str(first).lower()
    else:
        example = "–" if first is None else " ".join(str(first)[:_MAX_EXAMPLE].split())
    return Node(
        name, path_text(steps) or "[]", example, isinstance(first, dict | list), _children(values, steps)
    )
