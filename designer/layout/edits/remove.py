"""Deletes nodes, and mends what referred to them."""

import json
from collections.abc import Iterable

from designer.base.errors import DesignerError
from designer.base.json_edit import remove_json, source_of
from designer.layout.edits.names import ids_in, state_read
from designer.layout.edits.tree import Edited, all_nodes, component_of, node_at, outermost, slot_of
from designer.layout.edits.writing import set_value
from designer.layout.model import keys_of


def remove(text: str, addresses: Iterable[str]) -> Edited:
    """Selects the node that takes the first one's place, or else the one before it, or else the parent."""
    document, doomed = json.loads(text), outermost(addresses)
    if "root" in doomed:
        raise DesignerError("the outermost element cannot be deleted. Select something inside it")
    ids = {name for address in doomed for name in ids_in(node_at(document, address) or {})}
    gone = "".join(source_of(text, keys_of(address)) for address in doomed)
    for address in reversed(doomed):
        text = remove_json(text, keys_of(address))
    if ids:
        text = _without_actions_on(text, ids)
    # A name in state may have existed only because a deleted input was bound to it.
    for name in state_read(text):
        if f'"{name}' in gone and name not in document.get("state", {}):
            text = set_value(text, ("state", name), None)
    left, slot = json.loads(text), slot_of(document, doomed[0]) if doomed else None
    near = (slot.address(), slot.address(-1), slot.parent) if slot else ()
    return Edited(text, tuple(address for address in near if node_at(left, address))[:1])


def _without_actions_on(text: str, ids: set[str]) -> str:
    for address, node in all_nodes(json.loads(text)).items():
        component = component_of(node)
        for event in component.events if component else ():
            steps = node.get(event)
            for index, action in reversed(list(enumerate(steps if isinstance(steps, list) else ()))):
                if action.get("open", action.get("close")) in ids:
                    text = remove_json(text, (*keys_of(address), event, index))
    return text
