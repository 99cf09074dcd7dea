"""The paths of a template's mapping that lead to no value in any sample."""

from collections.abc import Iterator
from typing import Any

from designer.base.files import read_text
from designer.check.analysis.unbound import Unbound, nearest_key
from designer.check.context import Context
from designer.infer.field_edits import mapped_entries
from designer.infer.outline import HOLDERS, rows_for
from designer.infer.paths import EACH, Items, Steps, parse_path, path_text, paths_in, read_all
from designer.project.model import APP_FILE, App


def unbound_in_mapping(context: Context, app: App, samples: list[Any]) -> Iterator[Unbound]:
    written: list[tuple[str, list[str | int], str]] = [
        (slot, [slot], path) for slot, path in app.mapping.items() if isinstance(path, str)
    ]
    written += [
        ("fields", ["fields", at, "path"], entry["path"])
        for at, entry in enumerate(mapped_entries(app))
        if not entry.get("hidden")
    ]
    file = app.path / APP_FILE
    for slot, keys, whole in written:
        rows = [row for data in samples for row in rows_for(app, slot, data)]
        # That path is how a mapping says that `total` is not the number of records.
        if not rows or (slot, whole) == ("total", "meta.total"):
            continue
        # A field may be there to format any slot's value, so it can start in any list.
        for other in app.mapping.keys() | {"chart_value", "recent_title"} if slot == "fields" else ():
            rows += [row for data in samples for row in rows_for(app, other, data) if other != slot]
        starts = [*rows, *samples]
        for path in filter(None, [whole] if '["' in whole else map(str.strip, whole.split(","))):
            if any(_has_value(app, starts, steps) for steps in paths_in(path)):
                continue
            nearest = _nearest(starts, parse_path(path)) if len(paths_in(path)) == 1 else None
            edit = {"keys": ["mapping", *keys], "old": whole, "new": whole.replace(path, nearest or "")}
            text = read_text(file, context.project.root)
            at = max(text.find(path, max(text.find("[mapping"), 0)), 0)
            yield Unbound(path, file, text.count("\n", 0, at) + 1, nearest, [edit] if nearest else ())


def _has_value(app: App, starts: list[Any], steps: Steps) -> bool:
    return any(_leads_somewhere(starts, way) for way in _readings(app, steps))


def _readings(app: App, steps: Steps) -> Iterator[Steps]:
    """A path may start with that of its list, and write an index as a key."""
    yield steps
    yield tuple(int(step) if isinstance(step, str) and step.isdecimal() else step for step in steps)
    for slot in HOLDERS:
        holder = parse_path(str(app.mapping.get(slot, "")))
        if holder and steps[: len(holder)] == holder and (rest := steps[len(holder) :]):
            yield rest[1:] if rest[0] is EACH else rest


def _leads_somewhere(starts: list[Any], steps: Steps) -> bool:
    """Of the items of an empty list nothing is known, so they may have it."""
    if any(value is not None for start in starts for value in read_all(start, steps)):
        return True
    lists = (
        [value for start in starts for value in read_all(start, steps[:at])]
        for at, step in enumerate(steps)
        if isinstance(step, Items)
    )
    return any(found and all(value == [] for value in found) for found in lists)


def _nearest(starts: list[Any], steps: Steps) -> str | None:
    for at, step in enumerate(steps):
        holders = [value for start in starts for value in read_all(start, steps[:at])]
        if isinstance(step, str) and (near := nearest_key(step, holders)):
            steps = (*steps[:at], near, *steps[at + 1 :])
    return path_text(steps) if _leads_somewhere(starts, steps) else None
