"""Gives a table, a chart or the like another list, without leaving the old one's fields in it."""

from typing import Any

from designer.gui.controls.binding.data_menus import Data
from designer.infer.bindings import literal
from designer.infer.words import humanise
from designer.layout.catalogue import load_component
from designer.layout.edits.tree import Node
from designer.layout.menus.bindings import read_binding
from designer.layout.menus.fields import Field, key_of
from designer.layout.menus.scopes import item_path
from designer.layout.menus.source import braced, parts_of, steps_of

_MOST_COLUMNS = 5


def with_list(node: Node, key: str, rows: Field, data: Data) -> Node:
    """What the new items have stays. For the rest, a field of the same kind stands in, if one is needed."""
    component = load_component(node["type"])
    new = node | {key: rows.expression}
    if "title" in component.start and node.get("title") == component.start["title"]:
        new["title"] = literal(humanise(rows.name))
    for name, declared in component.properties.items():
        scoped = (declared, *declared.properties.values())
        item = next((each for one in scoped for each, source in one.scope.items() if source == key), "")
        if (
            not item
            or name not in node
            or declared.type in ("actions", "nodes")
            or not rows.item(item).sample
        ):
            continue
        inner = Data(data.samples, {**data.scope, item: item_path(data.scope, rows.expression)})
        is_needed = declared.required or name in component.start
        if declared.type == "items":
            refills = is_needed and {"label", "value"} <= declared.properties.keys()
            new[name] = _items(node[name], inner, item, refills=refills)
        elif _is_lost(node[name], inner, item):
            new[name] = _stand_in(node, name, key, inner, item) if is_needed else None
    return {name: value for name, value in new.items() if value is not None}


def _paths(value: Any, item: str) -> list[str]:
    texts = value.values() if isinstance(value, dict) else [value]
    parts = (part for text in texts if isinstance(text, str) for part in parts_of(text) if part.bound)
    values = (read_binding(part.expression).value for part in parts)
    return [each for each in values if steps_of(each)[:1] == (item,)]


def _is_lost(value: Any, data: Data, item: str) -> bool:
    return any((field := data.find(path)) and not field.values for path in _paths(value, item))


def _worth_showing(data: Data, item: str) -> list[Field]:
    whole = data.samples.at(data.scope[item], item)
    leaves = [leaf for leaf in whole.leaves() if leaf.sample is not None]
    plain = (leaf for leaf in leaves if leaf != key_of(whole) and not str(leaf.sample).startswith("http"))
    return list(plain) or leaves


def _stand_in(node: Node, name: str, key: str, data: Data, item: str) -> Any:
    before = Field(key, key, (node.get(key),)).item(item)
    if isinstance(node.get(key), str):
        before = data.samples.at(item_path(data.scope, node[key]), item)
    was_number = name == "y" or any(
        leaf.is_number and leaf.expression in _paths(node[name], item) for leaf in before.leaves()
    )
    fields = _worth_showing(data, item)
    field = next((each for each in fields if each.is_number == was_number), next(iter(fields), None))
    return braced(data.formatted(field)) if field else node[name]


def _items(items: list[Any], data: Data, item: str, *, refills: bool) -> list[Any]:
    kept = [each for each in items if not _is_lost(each, data, item)]
    if len(kept) == len(items) or not refills:
        return kept
    shown = {path for each in kept for path in _paths(each, item)}
    fields = [each for each in _worth_showing(data, item) if each.expression not in shown]
    added = ({"label": humanise(each.name), "value": braced(data.formatted(each))} for each in fields)
    return [*kept, *added][: max(len(kept), _MOST_COLUMNS)]
