"""Tells a schema of a tool's arguments, which suits a form, from one of its result."""

import re
from collections.abc import Mapping
from typing import Any

from designer.infer import words
from designer.infer.examples import properties_of, resolved, type_of

_SAID_OF_INPUT = re.compile(
    r"input|argument|param|request|form\b|\b(create|add|new|update|send|book)\b", re.I
)


def is_input_schema(schema: Mapping[str, Any]) -> bool:
    """Arguments are flat, and lack what a server adds: ids, times of creation, lists of records."""
    whole = resolved(schema, schema)
    parts = {key: resolved(part, schema) for key, part in properties_of(whole).items()}
    if not parts or _SAID_OF_INPUT.search(str(whole.get("title"))):
        return bool(parts)
    for key, part in parts.items():
        lists_records = type_of(part) == "array" and type_of(resolved(part.get("items"), schema)) == "object"
        servers_own = re.fullmatch(r"id|(created|updated)( at)?|metrics", words.key_words(key))
        if lists_records or servers_own or part.get("readOnly"):
            return False
    figures = sum(type_of(part) in ("number", "integer") for part in parts.values())
    return figures < 3 or figures < len(parts) * 0.7
