"""The settings that are inlined in a built app for its runtime."""

import json
import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from designer.base.errors import DesignerError, Problem
from designer.builder.built import POLLING_ROUTE
from designer.project.model import APP_FILE, App, Project
from designer.project.settings_file import SettingsFile
from designer.project.templates import LAYOUT_TEMPLATE, Template, default_tool_name, load_template


def _mistake(project: Project, app: App, key: str, cause: str) -> DesignerError:
    return SettingsFile(app.path / APP_FILE, project.root).error(key, cause)


def template_of(project: Project, app: App) -> Template:
    try:
        return load_template(app.template)
    except DesignerError as error:
        if error.problem.file:
            raise
        raise _mistake(project, app, "template", error.problem.cause) from error


def resolve_options(project: Project, app: App, template: Template) -> dict[str, Any]:
    """Unknown keys are left alone: a newer version may have written them."""
    options = {key: app.options.get(key, option.default) for key, option in template.options.items()}
    for key, value in options.items():
        if objection := template.options[key].objection(value):
            raise _mistake(project, app, key, f"the option {key} must be {objection}")
    for key in _action_lists(options):
        if not all(_is_action(action) for action in options[key]):
            raise _mistake(project, app, key, "each action needs a label, and a tool, app, message or link")
    if options.get("rules") == []:
        options["rules"] = _form_fields(project, options.get("form_app"))
    return options


def _form_fields(project: Project, name: str | None) -> list[Any]:
    """An edit in place obeys the rules of the form that edits the same record."""
    fields = next((app.options.get("fields") for app in project.apps if app.name == name), None)
    return fields if isinstance(fields, list) else []


def misspelt_options(project: Project, app: App) -> list[Problem]:
    """Unknown keys never stop a build, but one that is nearly an option's name is worth a word."""
    known = load_template(app.template).options if app.options else {}
    return [
        _mistake(project, app, key, f"there is no option {key}. Did you mean {meant}?").problem
        for key in app.options
        if key not in known
        for meant in get_close_matches(key, known, n=1, cutoff=0.8)
    ]


def _has_text(table: Any, key: str) -> bool:
    return isinstance(table, dict) and isinstance(table.get(key), str)


def _action_lists(options: Mapping[str, Any]) -> list[str]:
    return [key for key, value in options.items() if key.endswith("actions") and isinstance(value, list)]


def _are_fields(value: Any) -> bool:
    return isinstance(value, list) and all(
        _has_text(field, "path")
        and all(isinstance(field.get(key, ""), str) for key in ("format", "currency"))
        and _are_fields(field.get("fields", []))
        for field in value
    )


def _is_action(table: Any) -> bool:
    return _has_text(table, "label") and any(
        _has_text(table, key) for key in ("tool", "app", "message", "link")
    )


def checked_mapping(project: Project, app: App) -> Mapping[str, Any]:
    for key, value in app.mapping.items():
        if key == "fields":
            if not _are_fields(value):
                cause = "each mapped field needs a path; that, its format and its currency go in quotes"
                raise _mistake(project, app, key, cause)
        elif not isinstance(value, str):
            raise _mistake(project, app, key, f"mapping.{key} must be a path in quotes")
    return app.mapping


def polling_route(options: dict[str, Any]) -> str:
    """The preview answers an address of the app's choosing only if it is a plain path on the host."""
    path = str(options.get("poll_url", "")).partition("?")[0]
    return path if re.fullmatch(r"(/[\w~-][\w.~-]*)+", path, re.ASCII) else POLLING_ROUTE


def _lacks_columns(field: Mapping[str, Any]) -> bool:
    return field.get("format") == "table" and "fields" not in field


def features_of(
    template: Template, mapping: Mapping[str, Any], options: Mapping[str, Any], keywords: set[str]
) -> frozenset[str]:
    """What `uses("…")` is true of in the app's script."""
    fields = mapping.get("fields", [])
    return frozenset(
        [key for key, value in options.items() if value]
        + [f"{key}={value}" for key, value in options.items() if template.options[key].choices]
        + [f"slots.{slot}" for slot in template.slots]
        + ["mapping"] * bool(mapping)
        + [f"mapping.{slot}" for slot, value in mapping.items() if value]
        + ["guessed_columns"] * (not fields or any(_lacks_columns(field) for field in fields))
        + [f"format.{one.get('format')}" for field in fields for one in (field, *field.get("fields", []))]
        + ["zoned_dates"] * ("dateTime" in str(mapping))
        + ["schema"] * bool(keywords)
        + [f"schema.{keyword}" for keyword in keywords]
    )


def config_json(
    project: Project,
    app: App,
    template: Template,
    options: dict[str, Any],
    schema: Any,
    reader: str | None,
    linked: Sequence[str] = (),
) -> str:
    """`reader` is the script, when it is ours alone. Options that it never names are left out."""
    targets = [
        options[key] for key, option in template.options.items() if option.type == "app" and options[key]
    ]
    actions = [action for key in _action_lists(options) for action in options[key]]
    targets += [action["app"] for action in actions if _has_text(action, "app")]
    config = {
        "name": app.name,
        "title": app.title,
        "tool": app.tool,
        "options": {key: value for key, value in options.items() if reader is None or key in reader},
        "mapping": app.mapping,
        "schema": schema,
        "tools": {name: _tool_of(project, name) for name in (*targets, *linked)},
    }
    if reader is not None and template.name == LAYOUT_TEMPLATE:
        config = {key: value for key, value in config.items() if value or key in reader}
    try:
        return inline_json(config)
    except ValueError:
        raise DesignerError("nan and inf cannot be used as values", app.path / APP_FILE) from None


def inline_json(value: Any) -> str:
    """For a script element. TOML's dates become text."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str, allow_nan=False)
    return text.replace("<", "\\u003c").encode(errors="backslashreplace").decode()


def _tool_of(project: Project, name: str) -> str:
    target = project.find(name)
    return (target and target.tool) or default_tool_name(name)
