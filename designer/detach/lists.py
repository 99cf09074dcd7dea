"""What the timeline, the pipeline and the calendar share: one component that draws a list."""

from collections.abc import Mapping, Sequence
from typing import Any

from designer.detach.source import Node, Source, node

# By property: the slot, the template's own keys, and the format that the component gives it unasked.
Slots = Mapping[str, tuple[str, Sequence[str], str]]


def list_node(
    source: Source, type_: str, path: str, rows: Sequence[Any], slots: Slots, /, **keys: Any
) -> Node:
    """The title is there even if no sample has one."""
    texts = {
        name: source.row_text(slot, own, path, rows, usual) for name, (slot, own, usual) in slots.items()
    }
    texts["title"] = texts["title"] or "{{ row.title }}"
    target = source.options["detail_app"]
    opening = [{"app": target, "args": source.row_id(path, rows)}] if target else []
    return node(type_, **keys, **texts, facts=source.facts(path, rows), on_click=opening)
