"""A tool's output schema: the app's schema as it applies to `structuredContent`, which is always an object."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from designer.live.tools import Json
from designer.project.results import error_result
from designer.project.schema import Schema, violations

_ROOT_KEYS = ("$schema", "$defs", "definitions")
_LIST_KEYS = ("items", "prefixItems", "minItems", "maxItems", "uniqueItems", "contains")
# Those that can refuse an empty object.
_DEMANDS = ("required", "minProperties", "anyOf", "oneOf", "allOf", "$ref", "not", "if", "then", "else")
_VALUES = ("const", "enum", "default", "examples")
_MAPS = ("properties", "patternProperties", "$defs", "definitions")
_EMPTY = {"maxProperties": 0}


def from_app_schema(document: Json, samples: Sequence[Any]) -> Json:
    """`samples` is the data of the fixtures. A bare list is sent as `items`, and no data as `{}`."""
    document = {key: value for key, value in document.items() if key != "$id"}
    types = document.get("type", ["object", "array"])
    whole = _adapted(document, "#")
    direct = {key: value for key, value in whole.items() if key not in _LIST_KEYS} | {"type": "object"}
    lists = [{"items": data} for data in samples if isinstance(data, list)]
    if (
        "object" in types
        and not _has_inner_reference(document)
        and not any(_faults(direct, one) for one in lists)
    ):
        demands = {key: direct.pop(key) for key in _DEMANDS if key in direct}
        return direct | ({"anyOf": [demands, _EMPTY]} if demands else {})
    moved = _adapted(document, "#/$defs/appData")
    root = {key: moved.pop(key) for key in _ROOT_KEYS if key in moved}
    root["$defs"] = root.get("$defs", {}) | {"appData": moved}
    data = {"$ref": "#/$defs/appData"}
    forms: list[Json] = [data] if "object" in types else []
    forms += [{"properties": {"items": data}, "required": ["items"]}] if lists or not forms else []
    return root | {"type": "object", "anyOf": [*forms, _EMPTY]}


def from_samples(samples: Sequence[Json]) -> Json:
    """A few samples cannot tell what is required."""
    from genson import SchemaBuilder

    builder = SchemaBuilder(schema_uri=None)
    for sample in [{}, *samples]:
        builder.add_object(sample)
    return dict(_loosened(builder.to_schema()))


def fitted(tool: Json, result: Json) -> Json:
    """A client throws away a result that breaks the tool's schema, so such a one becomes an error with its cause."""
    if "outputSchema" not in tool or result.get("isError"):
        return result
    result = {"structuredContent": {}} | result
    if faults := _faults(tool["outputSchema"], result["structuredContent"]):
        return error_result(f"The sample data does not fit the output schema of {tool['name']}: {faults[0]}")
    return result


def _faults(schema: Json, content: Json) -> list[str]:
    if not content:
        return [f"{name} is missing" for name in schema.get("required", [])]
    found = violations(Schema(Path("the output schema"), json.dumps(schema), schema), content)
    return [f"{one.path}: {one.message}" for one in found]


def _has_inner_reference(document: Json) -> bool:
    return bool(_adapted(document, "#") != _adapted(document, "#/elsewhere"))


def _adapted(part: Any, root: str) -> Any:
    """With its references led to `root`, and no `format`: some clients enforce that, and the apps do not."""
    if isinstance(part, list):
        return [_adapted(one, root) for one in part]
    if not isinstance(part, dict):
        return part
    made: Json = {}
    for key, value in part.items():
        if key in _MAPS and isinstance(value, dict):
            made[key] = {name: _adapted(one, root) for name, one in value.items()}
        elif key == "$ref" and isinstance(value, str) and f"{value}/".startswith("#/"):
            made[key] = value if value.startswith(("#/$defs/", "#/definitions/")) else root + value[1:]
        elif key != "format":
            made[key] = value if key in _VALUES else _adapted(value, root)
    return made


def _loosened(part: Any) -> Any:
    if isinstance(part, list):
        return list(map(_loosened, part))
    if not isinstance(part, dict):
        return "number" if part == "integer" else part
    return {
        key: _loosened(value) for key, value in part.items() if key != "required" or isinstance(value, dict)
    }
