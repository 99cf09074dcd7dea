"""Writes nodes in the manner of the file that they go into."""

import json
import re
from collections.abc import Sequence
from typing import Any

from designer.base.json_edit import indent_of, insert_source, replace_source, set_json, source_of
from designer.layout.edits.tree import Node, Slot, holds_children, node_at, value_at
from designer.layout.model import Keys, keys_of


def _dumped(value: Any, indent: str | None = None) -> str:
    written = json.dumps(value, ensure_ascii=False, indent=indent, allow_nan=False)
    return written.encode(errors="backslashreplace").decode()


def node_source(text: str, node: Node) -> str:
    """A node takes one line, unless the file gives a line to every key."""
    if "\n" not in text.strip():
        return _dumped(node)
    if not re.search(r'\{ *"', text):
        return _dumped(node, indent_of(text))
    if not node.get("children"):
        return _dumped(node)
    own = {key: value for key, value in node.items() if key != "children"}
    return holding(text, own, [node_source(text, child) for child in node["children"]])


def holding(text: str, node: Node, sources: Sequence[str]) -> str:
    """The source of a node with these children."""
    source = node_source(text, node | {"children": []})
    lines = ("\n" + ",\n".join(sources)).replace("\n", "\n" + indent_of(text))
    children = f"[{lines}\n]" if "\n" in text.strip() else f"[{', '.join(sources)}]"
    return replace_source(source, ["children"], children)


def insert_sources(text: str, slot: Slot, sources: Sequence[str]) -> str:
    document = json.loads(text)
    parent, keys = node_at(document, slot.parent) or {}, keys_of(slot.parent)
    if slot.key == "children" and not holds_children(parent):
        # A view that is a single text has no list to go into.
        text = replace_source(text, keys, holding(text, {"type": "stack"}, [source_of(text, keys)]))
    elif value_at(document, slot.keys) is None:
        text = set_json(text, slot.keys, [])
    for offset, source in enumerate(sources):
        text = insert_source(text, slot.keys, slot.index + offset, source)
    return text


def set_value(text: str, keys: Keys, value: Any) -> str:
    """As `set_json`, but an object that is there already changes key by key."""
    old = value_at(json.loads(text), keys)
    if isinstance(old, dict) and isinstance(value, dict) and old.keys() <= value.keys():
        for key, each in value.items():
            text = set_value(text, (*keys, key), each)
        return text
    changed = set_json(text, keys, value)
    if changed != text and isinstance(value, list | dict) and re.search(r'\{ *"', text):
        return replace_source(changed, keys, _dumped(value))
    return changed
