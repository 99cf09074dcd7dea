"""The data of the form template, from a schema of what is to be asked."""

import re
from collections.abc import Mapping
from typing import Any

from designer.infer import words
from designer.infer.examples import choices_of, properties_of, resolved, type_of

_INPUT_TYPES = {"email": "email", "uri": "url", "url": "url", "date": "date", "date-time": "datetime-local"}
_INPUT_TYPES |= {"time": "time", "password": "password"}
_LIMITS = {"minimum": "min", "maximum": "max", "minLength": "minLength", "maxLength": "maxLength"}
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


def form_of(schema: Mapping[str, Any]) -> dict[str, Any] | None:
    whole = resolved(schema, schema)
    if type_of(whole) == "array":
        whole = resolved(whole.get("items"), schema)
    fields = [
        _field(name, part, required=name in whole["required"])
        for name, raw in properties_of(whole).items()
        if not (part := resolved(raw, schema)).get("readOnly")
    ]
    texts = {key: whole[key] for key in ("description",) if isinstance(whole.get(key), str)}
    return texts | {"fields": fields} if fields else None


def _field(name: str, part: Mapping[str, Any], *, required: bool) -> dict[str, Any]:
    kind, said = type_of(part), words.key_words(name)
    field: dict[str, Any] = {"name": name, "label": words.humanise(str(part.get("title") or name))}
    if choices := choices_of(part):
        names = part.get("enumNames")
        labels = dict(zip(map(str, choices), names, strict=False)) if isinstance(names, list) else {}
        field["type"] = "select"
        field["options"] = [
            {"value": choice, "label": labels.get(str(choice)) or words.humanise(str(choice))}
            for choice in choices
        ]
    elif kind == "string":
        guessed = "email" if "email" in said else "tel" if "phone" in said else "text"
        field["type"] = _INPUT_TYPES.get(
            str(part.get("format")), "textarea" if words.PROSE.search(said) else guessed
        )
    else:
        field["type"] = {"boolean": "checkbox", "integer": "number", "number": "number"}.get(kind, "textarea")
    field |= {ours: part[theirs] for theirs, ours in _LIMITS.items() if theirs in part}
    extras = {"required": required or None, "help": part.get("description"), "value": part.get("default")}
    return field | {key: value for key, value in extras.items() if value is not None}
