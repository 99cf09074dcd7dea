"""Copies nodes with what they need, and fits them into another place or another app."""

import json
from collections.abc import Iterable
from typing import Any

from designer.layout.edits.insert import insert
from designer.layout.edits.move import loses_label
from designer.layout.edits.names import items_around, items_used, state_read, with_names
from designer.layout.edits.tree import Edited, Slot, node_at, outermost
from designer.layout.edits.writing import set_value


def copy(text: str, addresses: Iterable[str]) -> dict[str, Any]:
    """`nodes`, the names of the repeated `items` that they show, and the first values of their `state`."""
    document, chosen = json.loads(text), outermost(addresses)
    nodes = [node_at(document, address) for address in chosen]
    source, state = json.dumps(nodes, ensure_ascii=False), document.get("state", {})
    names = [*state_read(source), *(name for name in state if f'"{name}' in source)]
    return {
        "nodes": nodes,
        "items": sorted({name for address in chosen for name in items_used(document, address)}),
        "state": {name: state.get(name) for name in names},
    }


def paste(text: str, slot: Slot, copied: dict[str, Any]) -> Edited:
    """An item that is unknown here becomes the item that repeats here, or else the data itself."""
    document = json.loads(text)
    around = items_around(document, slot.parent if slot.key == "children" else slot.address())
    names = {name: next(iter(around), "data") for name in copied.get("items", ()) if name not in around}
    parent = node_at(document, slot.parent) or {}
    nodes = [with_names(node, names) for node in copied["nodes"]]
    for node in nodes:
        if loses_label(node, parent):
            del node["label"]
    for name, value in copied.get("state", {}).items():
        if name not in document.get("state", {}):
            text = set_value(text, ("state", name), value)
    return insert(text, slot, nodes)
