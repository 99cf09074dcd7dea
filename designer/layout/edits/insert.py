"""Adds new nodes, or copies of those that are there."""

import json
from collections.abc import Iterable, Sequence

from designer.base.errors import DesignerError
from designer.base.json_edit import source_of
from designer.layout.edits.names import new_ids, with_ids
from designer.layout.edits.tree import Edited, Node, Slot, all_nodes, outermost, slot_of
from designer.layout.edits.writing import insert_sources, node_source
from designer.layout.model import address_of, keys_of


def _ids(nodes: Iterable[Node]) -> set[str]:
    return {str(node["id"]) for node in nodes if "id" in node}


def insert(text: str, slot: Slot, nodes: Sequence[Node]) -> Edited:
    """An id that the layout has already is given a number."""
    taken = _ids(all_nodes(json.loads(text)).values())
    ids = {old: new for node in nodes for old, new in new_ids(node, taken).items()}
    sources = [node_source(text, with_ids(node, ids)) for node in nodes]
    return Edited(insert_sources(text, slot, sources), tuple(map(slot.address, range(len(nodes)))))


def duplicate(text: str, addresses: Iterable[str]) -> Edited:
    """Each copy follows its original."""
    document = json.loads(text)
    nodes = all_nodes(document)
    taken = _ids(nodes.values())
    copies: list[str] = []
    for address in reversed(outermost(addresses)):
        if (before := slot_of(document, address)) is None:
            raise DesignerError("the outermost element cannot be duplicated. Select something inside it")
        slot, ids = Slot(before.parent, before.index + 1, before.key), new_ids(nodes[address], taken)
        source = (
            node_source(text, with_ids(nodes[address], ids)) if ids else source_of(text, keys_of(address))
        )
        text = insert_sources(text, slot, [source])
        copies = [slot.address(), *(shifted(copy, slot, 1) for copy in copies)]
    return Edited(text, tuple(copies))


def shifted(address: str, slot: Slot, by: int) -> str:
    """Where a node is once `by` nodes have come in at the slot, or have gone from it."""
    keys, depth = keys_of(address), len(slot.keys)
    if keys[:depth] != slot.keys or len(keys) == depth or int(keys[depth]) < slot.index:
        return address
    return address_of((*slot.keys, int(keys[depth]) + by, *keys[depth + 1 :]))
