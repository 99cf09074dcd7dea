"""Finding nodes, and the places between them, in a parsed layout."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from designer.layout.catalogue import Component, Property, components
from designer.layout.model import VIEWS, Keys, address_of, keys_of

Node = dict[str, Any]


@dataclass(frozen=True)
class Slot:
    """The place before a node's child, or after the last. `key` leads from the node to its list."""

    parent: str
    index: int
    key: str = "children"

    @property
    def keys(self) -> Keys:
        return keys_of(f"{self.parent}.{self.key}")

    def address(self, offset: int = 0) -> str:
        return f"{self.parent}.{self.key}.{self.index + offset}"


@dataclass(frozen=True)
class Edited:
    text: str
    # What to select afterwards.
    selection: tuple[str, ...]
    # Whether it is known not to break the layout, which spares compiling it twice.
    checked: bool = False


@cache
def _components() -> dict[str, Component]:
    return {component.type: component for component in components()}


def component_of(node: Node) -> Component | None:
    return _components().get(str(node.get("type")))


def holds_children(node: Node) -> bool:
    return bool((component := component_of(node)) and component.children)


def title_of(node: Node) -> str:
    return component.title if (component := component_of(node)) else str(node.get("type"))


def value_at(document: Any, keys: Keys) -> Any:
    try:
        for key in keys:
            document = document[key]
    except (LookupError, TypeError):
        return None
    return document


def node_at(document: Any, address: str) -> Node | None:
    found = value_at(document, keys_of(address))
    return found if isinstance(found, dict) and "type" in found else None


def _nested(value: Any, declared: Property, key: str) -> Iterator[tuple[str, Node]]:
    if declared.type in ("nodes", "items") and isinstance(value, list):
        for index, item in enumerate(value):
            if isinstance(item, dict) and declared.type == "nodes":
                yield f"{key}.{index}", item
            elif isinstance(item, dict):
                for name, each in declared.properties.items():
                    yield from _nested(item.get(name), each, f"{key}.{index}.{name}")


def children_of(node: Node, address: str) -> list[tuple[str, Node]]:
    """Its children, then the nodes in its properties, such as a table's cells."""
    component = component_of(node)
    declared = {"children": Property("nodes", ""), **(component.properties if component else {})}
    return [
        child
        for key, each in declared.items()
        if key in node
        for child in _nested(node[key], each, f"{address}.{key}")
    ]


def walk(node: Node, address: str) -> Iterator[tuple[str, Node]]:
    yield address, node
    for child_address, child in children_of(node, address):
        yield from walk(child, child_address)


def all_nodes(document: Any) -> dict[str, Node]:
    """By address, in the order of the layers."""
    views = ((node, view) for view in VIEWS if (node := node_at(document, view)))
    return {address: each for view in views for address, each in walk(*view)}


def slot_of(document: Any, address: str) -> Slot | None:
    """The slot just before a node. The first node of a view has none."""
    keys = keys_of(address)
    for end in range(len(keys) - 2, 0, -1):
        if node_at(document, parent := address_of(keys[:end])):
            return Slot(parent, int(keys[-1]), address_of(keys[end:-1]))
    return None


def ancestors(document: Any, address: str) -> list[str]:
    """The nearest comes first."""
    slot = slot_of(document, address)
    return [slot.parent, *ancestors(document, slot.parent)] if slot else []


def is_within(address: str, outer: str) -> bool:
    return f"{address}.".startswith(f"{outer}.")


def outermost(addresses: Iterable[str]) -> list[str]:
    """In the file's order, without those that lie inside another."""
    kept: list[str] = []
    for address in sorted(set(addresses), key=keys_of):
        if not kept or not is_within(address, kept[-1]):
            kept.append(address)
    return kept


def slot_for_new(document: Any, address: str) -> Slot:
    """At the end of a container, and after anything else."""
    node, before = node_at(document, address) or {}, slot_of(document, address)
    if holds_children(node):
        return Slot(address, len(node.get("children") or ()))
    return Slot(before.parent, before.index + 1, before.key) if before else Slot(address, 1)
