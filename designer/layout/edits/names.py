"""The names that a node takes from its surroundings: repeated items, state and ids."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

from designer.layout.catalogue import Property, actions, common_keys, properties_of
from designer.layout.edits.tree import Node, ancestors, component_of, node_at, walk

# A quoted string, or a name that is no attribute, filter or keyword.
_NAME = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[.|]\s*\w+|\b([^\W\d]\w*)\b(?!\s*=[^=])""")
_BRACES = re.compile(r"\{\{.*?\}\}", re.DOTALL)
_BARE = ("expression", "list", "target")
_ANY = Property("any", "")
Rename = Callable[[str], str]


def _in_expression(rename: Rename, expression: str) -> str:
    return _NAME.sub(lambda found: rename(found[1]) if found[1] else found[0], expression)


def _shadowed(rename: Rename, own: Collection[str]) -> Rename:
    return lambda name: name if name in own else rename(name)


def _in_value(rename: Rename, value: Any, declared: Property) -> Any:
    rename = _shadowed(rename, declared.scope)
    if isinstance(value, str):
        if declared.type == "target":
            # Its first word is a name in state.
            head, bracket, rest = value.partition("[")
            return head + bracket + _in_expression(rename, rest)
        if declared.type in _BARE and "{{" not in value:
            return _in_expression(rename, value)
        return _BRACES.sub(lambda found: _in_expression(rename, found[0]), value)
    if isinstance(value, list):
        return [_in_value(rename, item, _ANY if declared.type == "list" else declared) for item in value]
    if not isinstance(value, dict):
        return value
    if declared.type == "nodes":
        return renamed(value, rename)
    keys = declared.properties
    if declared.type == "actions":
        keys = next((each for name, each in actions().items() if name in value), {})
    return {key: _in_value(rename, each, keys.get(key, _ANY)) for key, each in value.items()}


def renamed(node: Node, rename: Rename) -> Node:
    """A copy in which `rename` has had its say on each name that the node does not bind itself."""
    component = component_of(node)
    own = properties_of(component) if component else {}
    widths = dict.fromkeys(("narrow", "wide"), Property("object", "", properties=own))
    declared = common_keys() | own | widths
    inner = _shadowed(rename, (name, "loop")) if (name := item_name(node)) else rename
    copy = {key: _in_value(inner, value, declared.get(key, _ANY)) for key, value in node.items()}
    if name and "in" in node["repeat"]:
        copy["repeat"]["in"] = _in_value(rename, node["repeat"]["in"], declared["repeat"].properties["in"])
    return copy


def item_name(node: Node) -> str:
    return str(repeat.get("as", "item")) if isinstance(repeat := node.get("repeat"), dict) else ""


def names_in(node: Node) -> set[str]:
    found: set[str] = set()

    def note(name: str) -> str:
        found.add(name)
        return name

    renamed(node, note)
    return found


def items_around(document: Any, address: str) -> dict[str, str]:
    """The item names that a node's children can use, each with the node that binds it. Nearest first."""
    found: dict[str, str] = {}
    for each in (address, *ancestors(document, address)):
        node = node_at(document, each) or {}
        component = component_of(node)
        for key, declared in component.properties.items() if component else ():
            if address.startswith(f"{each}.{key}."):
                for inner in (declared, *declared.properties.values()):
                    found = found | {name: each for name in inner.scope if name not in found}
        if name := item_name(node):
            found.setdefault(name, each)
    return found


def items_used(document: Any, address: str) -> dict[str, str]:
    """Those of the items around a node that it shows, and so cannot leave."""
    outer = ancestors(document, address)
    used = names_in(node_at(document, address) or {})
    around = items_around(document, outer[0]) if outer else {}
    if around and "loop" in used:
        used.add(next(iter(around)))
    return {name: each for name, each in around.items() if name in used}


def with_names(node: Node, names: Mapping[str, str]) -> Node:
    return renamed(node, lambda name: names.get(name, name))


def ids_in(node: Node) -> list[str]:
    return [each["id"] for _, each in walk(node, "") if isinstance(each.get("id"), str)]


def new_ids(node: Node, taken: set[str]) -> dict[str, str]:
    """A free id for each of the node's that is taken. All of them are added to `taken`."""
    changes = {}
    for old in ids_in(node):
        stem, new, number = re.sub(r"-\d+$", "", old), old, 1
        while new in taken:
            new = f"{stem}-{(number := number + 1)}"
        taken.add(new)
        if new != old:
            changes[old] = new
    return changes


def with_ids(value: Any, ids: Mapping[str, str]) -> Any:
    """Changes the ids of nodes, and the actions that open and close them."""
    again = partial(with_ids, ids=ids)
    if isinstance(value, list):
        return list(map(again, value))
    if not isinstance(value, dict):
        return value
    keys = ("id",) if "type" in value else ("open", "close")
    return {
        key: ids.get(each, each)
        if key in keys and isinstance(each, str)
        else each
        if key == "args"
        else again(each)
        for key, each in value.items()
    }


def state_read(source: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"(?<![\w.])state\.(\w+)", source)))
