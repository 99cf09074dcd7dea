"""Writes the reference page and the JSON Schema of layout.json from the catalogue."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from designer.base import bundled
from designer.base.files import write_atomically
from designer.base.parsing import pretty_json
from designer.layout import catalogue
from designer.layout.catalogue import Property
from designer.layout.model import VIEWS
from designer.layout.values import LITERALS, NEVER_BOUND
from designer.project.schema import DIALECT, JSON_TYPES

Json = dict[str, Any]
_NODE = {"$ref": "#/$defs/node"}
_INTRODUCTION = """# Components

Everything that a [layout](../guide/layouts.md) can use. This page and [the JSON Schema](layout.schema.json) are generated
from the components' declarations. Properties in bold are required.
"""


def _value(declared: Property) -> Json:
    schema: Json = {}
    if declared.type == "object":
        schema = _object(declared.properties)
    elif declared.type in ("items", "actions", "nodes"):
        inner = {"items": _object(declared.properties), "actions": {"$ref": "#/$defs/action"}, "nodes": _NODE}
        schema = {"type": "array", "items": inner[declared.type]}
    elif declared.type != "any":
        kinds = sorted({JSON_TYPES[kind] for kind in LITERALS[declared.type][0]})
        ways: list[Json] = [
            {"enum": list(declared.choices)} if declared.type == "choice" else {"type": kinds}
        ]
        ways += [{"type": "number"}] * (declared.type == "choice" and "number" in declared.css)
        ways += [{"$ref": "#/$defs/bound"}] * (
            declared.type not in NEVER_BOUND and "string" not in ways[0].get("type", ())
        )
        schema = {"anyOf": ways} if len(ways) > 1 else ways[0]
    return {"description": declared.help or declared.label, **schema}


def _required(properties: Mapping[str, Property]) -> list[str]:
    return [name for name, each in properties.items() if each.required]


def _object(properties: Mapping[str, Property]) -> Json:
    members = {name: _value(each) for name, each in properties.items()}
    return {
        "type": "object",
        "properties": members,
        "required": _required(properties),
        "additionalProperties": False,
    }


def json_schema() -> Json:
    components, looks = catalogue.components(), catalogue.look_properties()
    common = {name: _value(each) for name, each in catalogue.common_keys().items()}
    common |= {"type": {"enum": [each.type for each in components]}, "label": {"type": ["string", "number"]}}
    common |= {width: {"type": "object"} for width in ("narrow", "wide")}
    cases = [
        {
            "if": {"properties": {"type": {"const": component.type}}},
            "then": {
                "description": component.description,
                "properties": {name: {"$ref": f"#/$defs/look-{name}"} for name in looks}
                | {name: _value(each) for name, each in component.properties.items()},
                "required": _required(component.properties),
            },
        }
        for component in components
    ]
    node = {"type": "object", "required": ["type"], "properties": common, "allOf": cases}
    return {
        "$schema": DIALECT,
        "title": "An MCP App Designer layout",
        "type": "object",
        "required": ["root"],
        "properties": {
            "$schema": {"type": "string"},
            "state": {"type": "object"},
            "empty_when": _value(catalogue.common_keys()["when"]) | {"description": "When the app is empty."},
            **dict.fromkeys(VIEWS, _NODE),
        },
        "additionalProperties": False,
        "$defs": {
            "node": node | {"unevaluatedProperties": False},
            "action": {"anyOf": [_object(keys) for keys in catalogue.actions().values()]},
            "bound": {"type": "string", "pattern": r"\{\{"},
            **{f"look-{name}": _value(each) for name, each in looks.items()},
        },
    }


def _code(names: Any) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _rows(properties: Mapping[str, Property], prefix: str = "") -> Iterator[str]:
    for name, each in properties.items():
        key = f"**`{prefix}{name}`**" if each.required else f"`{prefix}{name}`"
        value = (
            _code(each.choices) + ", or a number" * ("number" in each.css)
            if each.type == "choice"
            else each.type
        )
        notes = [each.help or f"{each.label}."]
        notes += [f"It can use {_code(each.scope)}."] * bool(each.scope)
        notes += [f"The default is `{each.default}`."] * bool(each.default)
        yield f"| {key} | {value} | {' '.join(notes)} |"
        yield from _rows(each.properties, f"{prefix}{name}.")


def _table(properties: Mapping[str, Property]) -> str:
    return "\n".join(["| Property | Value | Meaning |", "|---|---|---|", *_rows(properties)]) + "\n"


def reference_page() -> str:
    parts = [
        _INTRODUCTION,
        "## Any node\n",
        _table(catalogue.common_keys()),
        "## Look\n",
        _table(catalogue.look_properties()),
    ]
    for group in catalogue.GROUPS:
        members = [each for each in catalogue.components() if each.group == group]
        parts += [f"## {group}\n"] * bool(members)
        for each in members:
            parts += [
                f"### {each.type}\n",
                f"{each.description}\n",
                *[_table(each.properties)] * bool(each.properties),
            ]
    actions = [
        f"| `{name}` | {_code(list(keys)[1:])} | {keys[name].help} |"
        for name, keys in catalogue.actions().items()
    ]
    filters = [
        f"| `{name}` | {_code(each.keywords)} | {each.help} |" for name, each in catalogue.filters().items()
    ]
    parts += ["## Actions\n", "\n".join(["| Action | Other keys | Does |", "|---|---|---|", *actions, ""])]
    parts += ["## Filters\n", "\n".join(["| Filter | Options | Gives |", "|---|---|---|", *filters, ""])]
    return "\n".join([*parts, "## Icons\n", f"{_code(catalogue.icons())}\n"])


def generated_files() -> dict[Path, str]:
    folder = bundled.ROOT / "docs/reference"
    return {
        folder / "components.md": reference_page(),
        folder / "layout.schema.json": pretty_json(json_schema()),
    }


if __name__ == "__main__":
    for path, text in generated_files().items():
        write_atomically(path, text)
