"""The schema that follows from what a layout reads."""

from collections.abc import Iterable, Sequence
from typing import Any

from designer.base.parsing import pretty_json
from designer.layout.document import load_layout
from designer.layout.expressions import ITEM, MEMBER
from designer.layout.model import Layout
from designer.project.model import App, Project
from designer.project.schema import DIALECT, JSON_TYPES, Schema, load_schema
from designer.project.templates import LAYOUT_TEMPLATE

# Amounts often come as decimal strings, and dates as epoch numbers.
_TYPES = {
    "number": ["number", "string"],
    "date": ["string", "number"],
    "list": ["array"],
    "url": ["string"],
    "picture": ["string"],
}


def json_types(values: Iterable[Any]) -> list[str]:
    return sorted(
        {JSON_TYPES.get(type(value), "null") for value in values}, key=lambda name: (name == "null", name)
    )


def values_at(value: Any, path: Sequence[str]) -> list[Any]:
    """One for each item of the lists that the path crosses. What is missing is None."""
    found = [value]
    for key in path:
        if key == ITEM:
            found = [item for held in found if isinstance(held, list) for item in held]
        elif key == MEMBER:
            found = [item for held in found if isinstance(held, dict) for item in held.values()]
        else:
            found = [held.get(key) for held in found if isinstance(held, dict)]
    return found


def schema_of(layout: Layout, root: str = "data") -> dict[str, Any]:
    """Nothing is required and anything may be null, since a missing value shows as a dash."""
    schema: dict[str, Any] = {}
    for read in layout.reads:
        if read.path[0] != root:
            continue
        part = schema
        for key in read.path[1:]:
            if key == MEMBER:
                break
            holder, name = (part, "items") if key == ITEM else (part.setdefault("properties", {}), key)
            part = holder.setdefault(name, {})
        else:
            if read.kind in _TYPES:
                part.setdefault("type", [*_TYPES[read.kind], "null"])
    return {"$schema": DIALECT, **_with_objects(schema)}


def _with_objects(part: dict[str, Any]) -> dict[str, Any]:
    for inner in (*part.get("properties", {}).values(), *([part["items"]] if "items" in part else [])):
        _with_objects(inner)
    if "properties" in part and "items" not in part:
        part["type"] = ["object", "null"]
    return part


def _with_types(part: dict[str, Any], values: list[Any]) -> None:
    """Most expressions take any value, so the samples say what is really sent."""
    if seen := json_types(value for value in values if value is not None):
        part["type"] = [*seen, "null"]
    for key, inner in part.get("properties", {}).items():
        _with_types(inner, [value.get(key) for value in values if isinstance(value, dict)])
    if "items" in part:
        _with_types(part["items"], values_at(values, (ITEM, ITEM)))


def load_contract(project: Project, app: App, samples: Sequence[Any] = ()) -> Schema | None:
    """An app's schema.json or, for a layout that has none, the schema of what it reads.

    That takes its types from the `samples` of data, where they have the value.
    """
    if (written := load_schema(project, app)) or app.template != LAYOUT_TEMPLATE:
        return written
    document = schema_of(load_layout(project, app))
    _with_types(document, [sample for sample in samples if sample])
    return Schema(app.layout_file, pretty_json(document), document)
