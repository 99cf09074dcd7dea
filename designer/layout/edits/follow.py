"""Finds a node again after a change that could have been anything, such as one in another editor."""

import json
from difflib import SequenceMatcher
from typing import Any

from designer.layout.edits.tree import Node, all_nodes, children_of, node_at, slot_of


def _own(node: Node) -> str:
    return json.dumps({key: value for key, value in node.items() if key != "children"}, sort_keys=True)


def follow(old: Any, new: Any, address: str) -> str | None:
    """By its id, by being the only one like it, or by its place among siblings that stayed."""
    node, nodes = node_at(old, address), all_nodes(new)
    if node is None:
        return None
    for mark in (lambda each: each.get("id"), lambda each: each, _own):
        if (wanted := mark(node)) is not None:
            found = [at for at, each in nodes.items() if mark(each) == wanted]
            if len(found) == 1 == sum(mark(each) == wanted for each in all_nodes(old).values()):
                return found[0]
    if (slot := slot_of(old, address)) is None:
        return address if address in nodes else None
    if (parent := follow(old, new, slot.parent)) is None:
        return None
    before = children_of(node_at(old, slot.parent) or {}, slot.parent)
    after = children_of(nodes[parent], parent)
    index = [at for at, _ in before].index(address)
    was, now = ([_own(each) for _, each in side] for side in (before, after))
    for _, start, end, new_start, new_end in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        if start <= index < end and (new_index := new_start + index - start) < new_end:
            at, candidate = after[new_index]
            return at if candidate.get("type") == node["type"] else None
    return None
