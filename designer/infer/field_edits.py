"""Changes to the fields that an app shows. Each returns the new text of app.toml by its path."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.infer.fields import fields_of
from designer.infer.outline import rows_for
from designer.infer.paths import EACH, paths_in, read_all
from designer.project.app_edits import set_settings
from designer.project.model import App, Project
from designer.project.templates import load_template

Entry = dict[str, Any]
_FROM_THE_DATA = "this label comes with the data, so only the sample data or the server can change it"


def mapped_entries(app: App) -> list[Entry]:
    fields = app.mapping.get("fields")
    listed = fields if isinstance(fields, list) else []
    return [dict(one) for one in listed if isinstance(one, dict) and isinstance(one.get("path"), str)]


def _paths(entries: Sequence[Entry]) -> list[str]:
    return [str(one.get("path")) for entry in entries for one in [entry, *entry.get("fields", [])]]


def explicit_entries(app: App, shown: Sequence[Entry], data: Any) -> list[Entry]:
    """The mapping's fields, then those that the app shows unasked, as the probe `fields` lists them.

    The latter get no format, so the app goes on guessing it as before.
    """
    entries = mapped_entries(app)
    taken = {*_paths(entries), *(path for path in app.mapping.values() if isinstance(path, str))}
    rows = rows_for(app, "fields", data)[:200]
    for one in shown:
        path = one["path"]
        # A chart's series and a nested table's columns are labelled too, and are no fields of the record.
        if path not in taken and any(read_all(row, steps) for steps in paths_in(path) for row in rows):
            # The label of `metrics[2]` comes with the data, and changes with it.
            own = {key: value for key, value in one.items() if key != "label" or not path.endswith("]")}
            entries.append(_stated_column(data, path) | own)
            taken.add(path)
    return entries


def _stated_column(data: Any, path: str) -> Entry:
    """What the data's own `columns` say of it, which a mapping would otherwise override."""
    stated = (
        one for one in read_all(data, ("columns", EACH)) if isinstance(one, dict) and one.get("key") == path
    )
    return {"path": path} | {
        key: value for key, value in next(stated, {}).items() if key != "key" and value is not None
    }


def rename_field(
    project: Project, app: App, path: str, label: str, shown: Sequence[Entry], data: Any
) -> dict[Path, str]:
    """`path` is the label's `data-field`.

    `shown` is the answer of the probe `fields`, and `data` the fixture's.
    """
    if "fields" not in load_template(app.template).slots:
        return _renamed_question(project, app, path, label)
    entries = explicit_entries(app, shown, data)
    changes: dict[tuple[str, ...], Any] = {}
    if path not in _paths(entries):
        # What a slot points at takes its label from an entry with the same path.
        if path not in app.mapping.values():
            changes = _series_made_explicit(app, path, [one["path"] for one in shown], _paths(entries))
        entries.append({"path": path})

    def renamed(entry: Entry) -> Entry:
        if entry.get("path") == path:
            return entry | {"label": label}
        inner = "fields" in entry and path not in [one["path"] for one in entries]
        return entry | {"fields": list(map(renamed, entry["fields"]))} if inner else entry

    return set_settings(project, app, changes | {("mapping", "fields"): list(map(renamed, entries))})


def rename_group(
    project: Project, app: App, group: str, heading: str, shown: Sequence[Entry], data: Any
) -> dict[Path, str]:
    members = {one["path"] for one in shown if one.get("group") == group}
    entries = [
        entry | {"group": heading} if entry["path"] in members or entry.get("group") == group else entry
        for entry in explicit_entries(app, shown, data)
    ]
    return set_settings(project, app, {("mapping", "fields"): entries})


def _renamed_question(project: Project, app: App, name: str, label: str) -> dict[Path, str]:
    for at, question in enumerate(read_all(app.options, ("fields", EACH))):
        if isinstance(question, dict) and question.get("name") == name:
            return set_settings(project, app, {("options", "fields", at, "label"): label})
    raise DesignerError(_FROM_THE_DATA)


def _series_made_explicit(
    app: App, path: str, shown: list[str], known: list[str]
) -> dict[tuple[str, ...], Any]:
    if "chart_value" not in load_template(app.template).slots:
        raise DesignerError(_FROM_THE_DATA)
    if path in str(app.mapping.get("chart_value")).split(", "):
        return {}
    return {("mapping", "chart_value"): ", ".join(one for one in shown if one not in known)}


def entry_for(app: App, path: str, data: Any) -> Entry:
    """A new field, with the label and format that inference would give it."""
    guessed = (one.entry() for one in fields_of(rows_for(app, "fields", data)) if one.leaf.path == path)
    return next(guessed, {}) | {"path": path}
