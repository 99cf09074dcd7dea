"""The part of an app's schema that its runtime checks."""

import json
from typing import Any

# Past this many characters the deepest levels are left unchecked, so that no schema breaks the size limit.
USUAL_ROOM = 3000
_MAX_DEPTH = 12
_VALUES = {"type", "enum", "const", "required", "minimum", "maximum", "minItems", "maxItems", "$ref"}
_SCHEMAS = {"items", "prefixItems", "additionalProperties", "allOf", "anyOf", "oneOf"}
_SCHEMAS_BY_NAME = {"properties", "patternProperties", "$defs", "definitions"}


def inline_schema(document: Any, room: int) -> tuple[Any, set[str]]:
    """The schema, never stricter than the whole one, and the keywords left in it."""
    for depth in range(_MAX_DEPTH, -1, -1):
        keywords: set[str] = set()
        schema = _checked(document, depth, keywords)
        if len(json.dumps(schema, separators=(",", ":"))) <= room:
            break
    return schema, keywords


def _checked(schema: Any, depth: int, keywords: set[str]) -> Any:
    if isinstance(schema, list):
        return [_checked(item, depth, keywords) for item in schema]
    if not isinstance(schema, dict):
        return schema
    kept = {}
    for key, value in schema.items() if depth else ():
        if key in _VALUES:
            kept[key] = value
        elif key in _SCHEMAS:
            kept[key] = _checked(value, depth - 1, keywords)
        elif key in _SCHEMAS_BY_NAME and isinstance(value, dict):
            named = {name: _checked(inner, depth - 1, keywords) for name, inner in value.items()}
            # A name that asks for nothing matters only as an exception to additionalProperties.
            needed = "additionalProperties" in schema
            kept[key] = {name: inner for name, inner in named.items() if needed or inner != {}}
    keywords.update(kept)
    return kept
