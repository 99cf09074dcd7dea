"""The grid template as a table."""

from collections.abc import Mapping, Sequence
from typing import Any

from designer.detach.expressions import expression, formatted, in_item, values_at
from designer.detach.source import Node, Parts, Source, node
from designer.infer.bindings import braced, literal

_VIEWS = ("status", "email", "link", "image", "rating")


def item_of(entry: Mapping[str, Any], value: str, root: str, list_path: str) -> Node:
    """A mapped field as a column or a fact."""
    item = {"label": literal(entry["label"]), "value": braced(formatted(entry, value, root, list_path))}
    if entry["format"] in _VIEWS:
        item["format"] = entry["format"]
    return item | ({"max": entry["max"]} if entry["format"] == "rating" and "max" in entry else {})


def columns_of(
    source: Source, fields: Sequence[Node], path: str, rows: Sequence[Any], *flags: str
) -> list[Node]:
    columns = []
    for one in fields:
        if not one.get("hidden"):
            entry = source.entry(one["path"], path, rows) | one
            numeric = any(
                isinstance(each, int | float) for each in values_at(rows, in_item(one["path"], path))
            )
            column = item_of(entry, expression(one["path"], "row", path, numeric=numeric), "row", path)
            columns.append(column | {flag: one[flag] for flag in flags if flag in one})
    return columns


def table_parts(source: Source, *flags: str, **settings: Any) -> Parts:
    """`flags` are the keys of a mapped field that its column keeps."""
    path, records, rows = source.records(["data", "items", "contacts", "results"])
    table = node("table", rows=braced(records))
    if fields := source.mapping.get("fields"):
        table["columns"] = columns_of(source, fields, path, rows, *flags)
    else:
        table["max_columns"] = source.options["max_columns"]
        source.notes.append("The table chooses its columns from the data, until you give it some.")
    if source.mapping.get("id"):
        table["row_id"] = source.row_id(path, rows)["id"]
    if app := source.options["detail_app"]:
        table["on_click"] = [{"app": app, "args": "{{ item }}"}]
    table |= {"page_size": source.options["page_size"], "input_filter": True, "count_in": "found", **settings}
    count = f"({records} | length)"
    narrowed = (
        f"state.found | number ~ ' of ' ~ {count} | number ~ (' record' if {count} == 1 else ' records')"
    )
    subtitle = f"(({source.list_subtitle(records)}) if state.found == none else {narrowed})"
    return Parts([table], None, subtitle, f"not {records}", {"found": None}, empty_icon="table")


def parts(source: Source) -> Parts:
    return table_parts(source, show_more=True)
