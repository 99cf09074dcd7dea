"""Moves nodes, with their text as it was written."""

import json
from collections.abc import Iterable
from typing import Any

from designer.base.errors import DesignerError
from designer.base.json_edit import remove_json, source_of
from designer.layout.edits.insert import shifted
from designer.layout.edits.names import items_around, items_used
from designer.layout.edits.tree import (
    Edited,
    Node,
    Slot,
    component_of,
    is_within,
    node_at,
    outermost,
    slot_of,
)
from designer.layout.edits.writing import insert_sources
from designer.layout.model import keys_of


def refusal(document: Any, addresses: Iterable[str], parent: str) -> str:
    """Why the nodes cannot go into that one, or nothing."""
    for address in addresses:
        if slot_of(document, address) is None:
            return "the outermost element cannot be moved"
        if is_within(parent, address):
            return "an element cannot be moved into itself"
        for name, binder in items_used(document, address).items():
            if not is_within(parent, binder) and name not in items_around(document, parent):
                return (
                    f"this shows something of each {name}, so it has to stay in what repeats for each {name}"
                )
    return ""


def loses_label(node: Node, parent: Node) -> bool:
    """Whether its `label` only names a tab, and means nothing in this parent."""
    own, outer = component_of(node), component_of(parent)
    return (
        "label" in node and not (own and "label" in own.properties) and not (outer and outer.labels_children)
    )


def move(text: str, addresses: Iterable[str], slot: Slot) -> Edited:
    """The slot is counted as the layout stands, before the nodes have left."""
    document, moved = json.loads(text), outermost(addresses)
    if reason := refusal(document, moved, slot.parent):
        raise DesignerError(reason)
    parent, changed = node_at(document, slot.parent) or {}, text
    sources: list[str] = []
    for address in reversed(moved):
        source = source_of(text, keys_of(address))
        unlabelled = loses_label(node_at(document, address) or {}, parent)
        sources.insert(0, remove_json(source, ["label"]) if unlabelled else source)
        changed = remove_json(changed, keys_of(address))
        if left := slot_of(document, address):
            earlier = left.keys == slot.keys and left.index < slot.index
            slot = Slot(shifted(slot.parent, left, -1), slot.index - earlier, slot.key)
    selection = tuple(map(slot.address, range(len(moved))))
    return Edited(text if list(selection) == moved else insert_sources(changed, slot, sources), selection)
