"""Puts nodes into a new container, and takes them out of one."""

import json
from collections.abc import Iterable

from designer.base.errors import DesignerError
from designer.base.json_edit import remove_json, replace_source, source_of
from designer.layout.edits.move import loses_label, refusal
from designer.layout.edits.tree import Edited, Node, component_of, node_at, outermost, slot_of
from designer.layout.edits.writing import holding, insert_sources
from designer.layout.model import keys_of


def _source(text: str, address: str, node: Node, parent: Node) -> str:
    source = source_of(text, keys_of(address))
    return remove_json(source, ["label"]) if loses_label(node, parent) else source


def wrap(text: str, addresses: Iterable[str], container: Node) -> Edited:
    """The container stands where the first node stood."""
    document, (first, *others) = json.loads(text), outermost(addresses)
    slot = slot_of(document, first)
    if others and (reason := refusal(document, others, slot.parent if slot else first)):
        raise DesignerError(reason)
    nodes = {address: node_at(document, address) or {} for address in (first, *others)}
    outer = component_of(node_at(document, slot.parent) or {}) if slot else None
    if outer and outer.labels_children and (label := nodes[first].get("label", nodes[first].get("name"))):
        container = container | {"label": label}
    sources = [_source(text, address, node, container) for address, node in nodes.items()]
    source = holding(text, container, sources)
    for address in reversed(others):
        text = remove_json(text, keys_of(address))
    return Edited(replace_source(text, keys_of(first), source), (first,))


def unwrap(text: str, address: str) -> Edited:
    """Its children take its place."""
    document = json.loads(text)
    node, slot = node_at(document, address) or {}, slot_of(document, address)
    if slot is None or not node.get("children"):
        raise DesignerError("only an element that holds others, and lies inside another, can be unwrapped")
    if "repeat" in node or "when" in node:
        raise DesignerError("its repeat or its condition would be lost. Take that off first")
    parent = node_at(document, slot.parent) or {}
    sources = [
        _source(text, f"{address}.children.{index}", child, parent)
        for index, child in enumerate(node["children"])
    ]
    text = remove_json(insert_sources(text, slot, sources), keys_of(slot.address(len(sources))))
    return Edited(text, tuple(map(slot.address, range(len(sources)))))
