"""Saves a node as a block that other apps can use."""

import json
import re

from designer.base.errors import DesignerError
from designer.base.json_edit import indent_of, remove_json, replace_source, source_of
from designer.layout.edits.move import loses_label
from designer.layout.edits.names import item_name, items_used, names_in, state_read
from designer.layout.edits.tree import Edited, Node, component_of, node_at, slot_of
from designer.layout.edits.writing import node_source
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
