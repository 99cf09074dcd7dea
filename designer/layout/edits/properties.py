"""Sets a property of nodes, at all widths or at one."""

import json
from collections.abc import Iterable
from typing import Any

from designer.base.json_edit import locate, remove_json, source_of
from designer.layout.catalogue import properties_of
from designer.layout.edits.tree import Edited, Node, component_of, node_at
from designer.layout.edits.writing import set_value
from designer.layout.model import Keys, keys_of


def set_property(text: str, addresses: Iterable[str], key: str, value: Any, width: str = "") -> Edited:
    """`key` may be a path, as `repeat.key`. `width` is "narrow", "wide" or "" for all. None unsets."""
    chosen, path = tuple(addresses), keys_of(f"{width}.{key}" if width else key)
    document = json.loads(text)
    checked = all(_is_plain(node_at(document, address) or {}, key, value) for address in chosen)
    for address in chosen:
        keys = keys_of(address)
        if value is not None:
            text = _set(text, keys, path, value)
            continue
        text = remove_json(text, (*keys, *path))
        if width and (node_at(json.loads(text), address) or {}).get(width) == {}:
            text = remove_json(text, (*keys, width))
    return Edited(text, chosen, checked)


def _is_plain(node: Node, key: str, value: Any) -> bool:
    """Whether it is one of the property's choices, or fixed words."""
    declared = properties_of(component).get(key) if (component := component_of(node)) else None
    if declared is None or not isinstance(value, str):
        return False
    return value in declared.choices or (declared.translate and declared.type == "text" and "{" not in value)


def _set(text: str, keys: Keys, path: Keys, value: Any) -> str:
    """A new key goes before the children, where it can be seen."""
    node: Node = json.loads(source_of(text, keys))
    if path[0] not in node and list(node)[-1] == "children" and len(node) > 1:
        children = locate(text, (*keys, "children"))[-1]
        previous = locate(text, (*keys, list(node)[-2]))[-1]
        member = f"{json.dumps(path[0])}: null{text[previous.end : children.lead]}"
        text = text[: children.lead] + member + text[children.lead :]
    if path[0] not in node:
        for key in reversed(path[1:]):
            value = {key: value} if isinstance(key, str) else [value]
        path = path[:1]
    return set_value(text, (*keys, *path), value)
