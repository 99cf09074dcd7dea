"""Saves a node as a block that other apps can use, and turns an instance back into nodes."""

import json
import re

from designer.base.errors import DesignerError
from designer.base.json_edit import indent_of, remove_json, replace_source, source_of
from designer.layout.edits.move import loses_label
from designer.layout.edits.names import (
    item_name,
    items_used,
    names_in,
    new_ids,
    state_read,
    with_ids,
    with_names,
)
from designer.layout.edits.tree import Edited, Node, all_nodes, component_of, node_at, slot_of
from designer.layout.edits.writing import node_source, set_value
from designer.layout.model import keys_of


def save_as_block(text: str, address: str, name: str) -> tuple[Edited, str]:
    """The layout with an instance in the node's place, and the block's file.

    The repeat and the condition stay with the instance. The items that the node shows become parameters.
    """
    if not re.fullmatch(r"\w[\w -]{0,99}", name):
        raise DesignerError("a block's name is made of letters, digits, spaces and hyphens")
    document, keys = json.loads(text), keys_of(address)
    node, source = node_at(document, address) or {}, source_of(text, keys)
    instance: Node = {"type": "block", "block": name}
    for key in ("name", "repeat", "when", *(["label"] if loses_label(node, {}) else [])):
        if key in node:
            instance[key], source = node[key], remove_json(source, [key])
    slot = slot_of(document, address)
    outer = component_of(node_at(document, slot.parent) or {}) if slot else None
    if outer and outer.labels_children and "label" in node:
        instance["label"] = node["label"]
    used = names_in(json.loads(source))
    params = [
        each for each in dict.fromkeys((*items_used(document, address), item_name(node))) if each in used
    ]
    if params:
        instance["args"] = {each: f"{{{{ {each} }}}}" for each in params}
    state = {each: document.get("state", {}).get(each) for each in state_read(source)}
    head = {"params": dict.fromkeys(params), "state": state}
    members = [f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in head.items() if value]
    lines = ("\n" + ",\n".join([*members, f'"root": {source}'])).replace("\n", "\n" + indent_of(text))
    return Edited(replace_source(text, keys, node_source(text, instance)), (address,)), f"{{{lines}\n}}\n"


def _expression(value: object) -> str:
    """What a parameter was given, as it can stand in the parameter's place."""
    if isinstance(value, str) and "{{" in value:
        parts = re.split(r"\{\{(.*?)\}\}", value, flags=re.DOTALL)
        terms = [f"({part.strip()})" if at % 2 else json.dumps(part) for at, part in enumerate(parts) if part]
        whole = terms[0] if len(terms) == 1 else f"({' ~ '.join(terms)})"
        return whole[1:-1] if re.fullmatch(r"\([\w.]+\)", whole) else whole
    return "none" if value is None else json.dumps(value, ensure_ascii=False)


def detach_block(text: str, address: str, block: Node) -> Edited:
    """The block's nodes take the instance's place. `block` is the value of its file."""
    document = json.loads(text)
    instance = node_at(document, address) or {}
    given = block.get("params", {}) | (instance.get("args") or {})
    node = with_names(block["root"], {name: _expression(value) for name, value in given.items()})
    taken = {each["id"] for each in all_nodes(document).values() if "id" in each}
    node = with_ids(node, new_ids(node, taken))
    own = {key: value for key, value in instance.items() if key not in ("type", "block", "args")}
    if own.keys() & node.keys() & {"repeat", "when", "id"}:
        node = {"type": "stack", "children": [node]}
    text = replace_source(text, keys_of(address), node_source(text, node | own))
    for name, value in block.get("state", {}).items():
        if name not in document.get("state", {}):
            text = set_value(text, ("state", name), value)
    return Edited(text, (address,))
