"""Writes a changed value into a layout's text, touching only what differs."""

import json
from typing import Any

from designer.base.json_edit import locate, remove_json
from designer.layout.edits.properties import set_property
from designer.layout.edits.tree import value_at
from designer.layout.edits.writing import set_value
from designer.layout.model import Keys, address_of

# For JSON's null, since None takes a key away.
NULL = object()
_GONE_WHEN_EMPTY = ("narrow", "wide", "args", "state")


def with_value(holder: Any, path: Keys, value: Any) -> Any:
    if not path:
        return None if value is NULL else value
    key = path[0]
    inner = with_value(value_at(holder, (key,)), path[1:], value)
    gone = value is None and (not path[1:] or (not inner and (key in _GONE_WHEN_EMPTY or inner == [])))
    if isinstance(key, int):
        items = holder if isinstance(holder, list) else []
        return [*items[:key], *([] if gone else [inner]), *items[key + 1 :]]
    members = (holder if isinstance(holder, dict) else {}) | {key: inner}
    return {name: each for name, each in members.items() if not gone or name != key}


def _same(old: Any, new: Any) -> bool:
    """Python takes 1 and true to be equal."""
    return json.dumps(old) == json.dumps(new)


def patch(text: str, keys: Keys, old: Any, new: Any) -> str:
    if _same(old, new):
        return text
    if isinstance(old, dict) and isinstance(new, dict):
        return _patch_object(text, keys, old, new)
    if isinstance(old, list) and isinstance(new, list) and old:
        for at in range(len(old)):
            if len(new) == len(old) - 1 and _same([*old[:at], *old[at + 1 :]], new):
                return remove_json(text, (*keys, at))
        if len(new) >= len(old):
            for at, item in enumerate(new):
                here = (*keys, at)
                text = patch(text, here, old[at], item) if at < len(old) else set_value(text, here, item)
            return text
    return set_value(text, keys, new)


def _patch_object(text: str, keys: Keys, old: dict[str, Any], new: dict[str, Any]) -> str:
    if _same(list(old.values()), list(new.values())) and sum(key not in new for key in old) == 1:
        before, after = next(iter(old.keys() - new.keys())), next(iter(new.keys() - old.keys()))
        lead = locate(text, (*keys, before))[-1].lead
        _, end = json.JSONDecoder().raw_decode(text, lead)
        return text[:lead] + json.dumps(after, ensure_ascii=False) + text[end:]
    for key, value in new.items():
        if key in old:
            text = patch(text, (*keys, key), old[key], value)
        elif "type" in old and "children" in old and value is not None:
            text = set_property(text, [address_of(keys)], key, value).text
        else:
            text = set_value(text, (*keys, key), value)
    for key in old.keys() - new.keys():
        text = remove_json(text, (*keys, key))
    return text
