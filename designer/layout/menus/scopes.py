"""The names that an expression can use at a place in a layout, whether or not the layout compiles."""

from collections.abc import Mapping
from typing import Any

from designer.layout.catalogue import Property
from designer.layout.edits.names import item_name
from designer.layout.edits.tree import Node, Slot, component_of, node_at, slot_of
from designer.layout.expressions import ITEM, ROOTS, DataPath, ExpressionError, Expressions, Scope, Usage
from designer.layout.model import keys_of


def item_path(scope: Scope, expression: Any) -> DataPath | None:
    """Where the items of a list come from."""
    try:
        path = Expressions(scope, Usage()).bare(expression).path if isinstance(expression, str) else None
    except ExpressionError:
        return None
    return (*path, ITEM) if path else None


def scope_around(document: Any, address: str) -> Scope:
    """Without the node's own repeat."""
    if slot := slot_of(document, address):
        return scope_in(document, slot)
    return {**ROOTS, "error": ("error",)} if address == "error" else ROOTS


def scope_of(document: Any, address: str) -> Scope:
    scope, node = scope_around(document, address), node_at(document, address) or {}
    if name := item_name(node):
        return {**scope, "loop": ("loop",), name: item_path(scope, node["repeat"].get("in"))}
    return scope


def property_scope(scope: Scope, declared: Property, node: Node) -> Scope:
    return {**scope, **{name: item_path(scope, node.get(rows)) for name, rows in declared.scope.items()}}


def scope_in(document: Any, slot: Slot) -> Scope:
    """Of a node that is put there."""
    scope, node = scope_of(document, slot.parent), node_at(document, slot.parent) or {}
    properties: Mapping[str, Property] = component.properties if (component := component_of(node)) else {}
    for key in keys_of(slot.key):
        if isinstance(key, str) and key in properties:
            scope, properties = property_scope(scope, properties[key], node), properties[key].properties
    return scope
