"""Moves nodes, with their text as it was written."""

import json
import re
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
    all_nodes,
    component_of,
    holds_children,
    is_within,
    node_at,
    outermost,
    slot_for_new,
    slot_of,
)
from designer.layout.edits.writing import insert_sources
from designer.layout.model import keys_of


def refusals(document: Any, addresses: Iterable[str], parents: Iterable[str] | None = None) -> dict[str, str]:
    """Why the nodes cannot go into each of those parents, or of all nodes, that they cannot go into."""
    reasons, candidates = {}, list(all_nodes(document) if parents is None else parents)
    for address in addresses:
        used, is_view = items_used(document, address), slot_of(document, address) is None
        for parent in candidates:
            if is_view:
                reasons[parent] = "the outermost element cannot be moved"
            elif is_within(parent, address):
                reasons[parent] = "an element cannot be moved into itself"
            for name, binder in used.items():
                if not is_within(parent, binder) and name not in items_around(document, parent):
                    reasons[parent] = f"it shows a value of each {name}, so it has to stay in what repeats"
    return reasons


def refusal(document: Any, addresses: Iterable[str], parent: str) -> str:
    return refusals(document, addresses, [parent]).get(parent, "")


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
    # Other views, and the nodes in a property, have names of their own.
    checked = all(re.fullmatch(r"root(\.children\.\d+)*", address) for address in (*moved, *selection))
    return Edited(
        text if list(selection) == moved else insert_sources(changed, slot, sources), selection, checked
    )


def step(text: str, addresses: Iterable[str], way: str) -> Edited:
    """One place `earlier` or `later`, `out` of the parent, or `in` to the container beside them."""
    document, moved = json.loads(text), outermost(addresses)
    first, last = slot_of(document, moved[0]), slot_of(document, moved[-1])
    if first is None or last is None:
        raise DesignerError("the outermost element cannot be moved")
    before, after = (node_at(document, first.address(-1)), node_at(document, last.address(1)))
    slot = None
    if way == "earlier" and before:
        slot = Slot(first.parent, first.index - 1, first.key)
    elif way == "later" and after:
        slot = Slot(last.parent, last.index + 2, last.key)
    elif way == "out" and (outer := slot_of(document, last.parent)):
        slot = Slot(outer.parent, outer.index + 1, outer.key)
    elif way == "in" and before and holds_children(before):
        slot = slot_for_new(document, first.address(-1))
    elif way == "in" and after and holds_children(after):
        slot = Slot(last.address(1), 0)
    return move(text, moved, slot) if slot else Edited(text, tuple(moved))
