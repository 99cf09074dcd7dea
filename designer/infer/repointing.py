"""Points a slot at another part of the data, and drops what only made sense for the old part."""

import re
from dataclasses import replace
from typing import Any

from designer.infer.field_edits import mapped_entries
from designer.infer.outline import rows_for
from designer.infer.paths import paths_in, read_all
from designer.project.model import App

_MAX_ROWS = 200


def repoint(app: App, slot: str, path: str, data: Any) -> dict[tuple[str, ...], Any]:
    """The changes to app.toml. With an empty path the template finds the slot's data by itself."""
    others = {key: value for key, value in app.mapping.items() if key != slot}
    new = replace(app, mapping=others | ({slot: path} if path else {}))

    def has_moved(key: str) -> bool:
        return rows_for(app, key, data) != rows_for(new, key, data)

    def is_found(key: str, expression: str) -> bool:
        rows = rows_for(new, key, data)[:_MAX_ROWS]
        # A path may start with that of its list.
        inside = re.sub(rf"(^|(?<=[ |])){re.escape(path.removesuffix('[]'))}(\[\])?\.", "", expression)
        paths = (steps for part in inside.split(", ") for steps in paths_in(part))
        return any(read_all(row, steps) for steps in paths for row in rows)

    lost = [
        key
        for key, value in others.items()
        if isinstance(value, str) and has_moved(key) and not is_found(key, value)
    ]
    changes: dict[tuple[str, ...], Any] = {("mapping", slot): path or None}
    changes |= {("mapping", key): None for key in lost}
    # An entry may be there only to give a slot's field its label and format.
    unnamed = _named(app.mapping) - _named({key: one for key, one in new.mapping.items() if key not in lost})
    entries, fields_moved = mapped_entries(app), has_moved("fields")
    kept = [
        entry
        for entry in entries
        if not (fields_moved or entry["path"] in unnamed) or is_found("fields", entry["path"])
    ]
    return changes | ({("mapping", "fields"): kept or None} if kept != entries else {})


def _named(mapping: Any) -> set[str]:
    return {path for value in mapping.values() if isinstance(value, str) for path in value.split(", ")}
