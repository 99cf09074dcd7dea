"""The explorer template as a table with every option on."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from designer.detach.frame import action_button
from designer.detach.grid import table_parts
from designer.detach.source import Node, Parts, Source, fixed
from designer.infer.bindings import braced, quoted


def parts(source: Source) -> Parts:
    options = source.options
    path, _, rows = source.records(["data", "items", "contacts", "results"])
    subject = "ids" if "id" in source.row_id(path, rows) else "items"
    settings: Node = {"sort": True, "search": True, "filters": True, "expand": True}
    settings["placeholder"] = fixed(options["search_placeholder"])
    if options["sort_by"]:
        settings["sort_by"] = options["sort_by"].rpartition("[].")[2]
        settings["sort_by"] = "-" * options["sort_by"].startswith("-") + settings["sort_by"].lstrip("-")
    if options["bulk_actions"]:
        settings["bulk_actions"] = [_bulk_action(action, subject) for action in options["bulk_actions"]]
    made = table_parts(source, "sortable", "copyable", "expanded", **settings)
    return replace(made, empty_icon="search")


def _bulk_action(action: Mapping[str, Any], subject: str) -> Node:
    """The table asks the question itself, so that it can add what a search hides."""
    button = action_button({**action, "confirm": None})
    step = button["on_click"][0]
    if "message" in step:
        step["message"] += f" {subject}: " + braced(f"{subject} | join({quoted(', ')})")
    elif "link" in step:
        step["link"] = fixed(action["link"]).replace("{ids}", "{id}").replace("{id}", "{{ ids | join(',') }}")
    else:
        step["args"] = step.get("args", {}) | {subject: braced(subject)}
    del button["type"]
    return button | ({"confirm": fixed(action["confirm"])} if action.get("confirm") else {})
