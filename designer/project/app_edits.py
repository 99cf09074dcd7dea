"""Edits of whole apps and of their settings. Each returns new contents by path; None deletes."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.files import read_bytes, read_text, visible
from designer.base.json_edit import set_json
from designer.base.parsing import parse_json
from designer.project.edits import Files, encode_like
from designer.project.model import APP_FILE, BASELINES, PROJECT_FILE, VARIANTS, App, Project
from designer.project.scaffold import new_app_folder, title_of
from designer.project.templates import (
    BLOCKS,
    LAYOUT_FILE,
    LAYOUT_TEMPLATE,
    load_template,
    new_tool_name,
    template_names,
)

SettingPath = tuple[str | int, ...]


def set_settings(project: Project, app: App, changes: Mapping[Any, Any]) -> dict[Path, str]:
    """`changes` are values by their keys in app.toml. None removes one."""
    return _changed(app.path / APP_FILE, project, changes)


def _changed(path: Path, project: Project, changes: Mapping[SettingPath, Any]) -> dict[Path, str]:
    # tomlkit is slow to import, and the window opens without it.
    from designer.base.toml_edit import remove_toml, set_toml

    text = read_text(path, project.root)
    try:
        for keys, value in changes.items():
            text = remove_toml(text, keys) if value is None else set_toml(text, keys, value)
    except DesignerError as error:
        raise error.in_file(path) from error
    return {path: text}


def _own_files(app: App) -> list[Path]:
    if app.plain:
        raise DesignerError(
            "plain HTML is used where it lies; copy, rename or delete the file itself", app.path
        )
    return sorted(path for path in app.path.rglob("*") if not path.is_dir())


def _copy(project: Project, app: App, name: str, changes: Mapping[SettingPath, Any]) -> dict[Path, bytes]:
    folder = new_app_folder(project.root, name)
    files = {folder / path.relative_to(app.path): read_bytes(path, project.root) for path in _own_files(app)}
    if not app.problem:
        (text,) = set_settings(project, app, changes).values()
        files[folder / APP_FILE] = encode_like(files[folder / APP_FILE], text)
    return files


def duplicate_app(project: Project, app: App, name: str) -> Files:
    """The copy gets a tool of its own, since a tool opens one app."""
    return _copy(project, app, name, {("title",): title_of(name), ("tool", "name"): new_tool_name(name)})


def delete_app(app: App) -> Files:
    return dict.fromkeys(_own_files(app))


def rename_app(project: Project, app: App, name: str) -> Files:
    """Other apps' links, waivers and baselines follow. The tool keeps its name, which is the server's."""
    changes: dict[SettingPath, Any] = {
        ("tool", "name"): app.tool,
        **dict.fromkeys(_links(app, app.name), name),
    }
    if app.title.casefold() in (title_of(app.name).casefold(), app.name.casefold()):
        changes["title",] = title_of(name)
    files: dict[Path, str | bytes | None] = {**_copy(project, app, name, changes), **delete_app(app)}
    pictures = project.root / BASELINES
    for path in visible(pictures / app.name, "*.png"):
        files |= {pictures / name / path.name: read_bytes(path, project.root), path: None}
    for other in project.apps:
        if other.name != app.name and (links := list(_links(other, app.name))):
            files |= set_settings(project, other, dict.fromkeys(links, name))
    folders = [project.root / BLOCKS, *(one.path for one in project.apps if one.template == LAYOUT_TEMPLATE)]
    folders += [folder / VARIANTS for folder in folders[1:]]
    for path in (path for folder in folders for path in visible(folder, "*.json")):
        is_variant = path.parent.name == VARIANTS and path.parent.parent in folders
        is_layout = path.name == LAYOUT_FILE or path.parent == folders[0] or is_variant
        if is_layout and (text := _relinked(read_text(path, project.root), app.name, name)):
            own = path.is_relative_to(app.path)
            files[app.path.with_name(name) / path.relative_to(app.path) if own else path] = text
    if waivers := list(_naming(project.settings, (), app.name)):
        files |= _changed(project.root / PROJECT_FILE, project, dict.fromkeys(waivers, name))
    return files


def _relinked(text: str, old: str, new: str) -> str | None:
    """A layout whose actions open `new` in place of `old`. None if it has no such action, or cannot be read."""
    try:
        places = list(_opening(parse_json(text), (), old))
    except DesignerError:
        return None
    for keys in places:
        text = set_json(text, keys, new)
    return text if places else None


def _opening(value: Any, at: SettingPath, target: str) -> Iterator[SettingPath]:
    if isinstance(value, dict):
        actions = {key: one for key, one in value.items() if key.startswith("on_")}
        yield from _naming(actions, at, target)
    members = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, member in members:
        yield from _opening(member, (*at, key), target)


def _links(app: App, target: str) -> Iterator[SettingPath]:
    """The keys of the options that lead to the app `target`, also by their default."""
    if app.template in (*template_names(), LAYOUT_TEMPLATE):
        for key, option in load_template(app.template).options.items():
            if option.type == "app" and app.options.get(key, option.default) == target:
                yield ("options", key)
        yield from _naming(app.options, ("options",), target)


def _naming(table: Mapping[str, Any], at: SettingPath, target: str) -> Iterator[SettingPath]:
    """Actions and waivers alike are lists of tables with the key `app`."""
    for key, value in table.items():
        for index, entry in enumerate(value if isinstance(value, list) else ()):
            if isinstance(entry, dict) and entry.get("app") == target:
                yield (*at, key, index, "app")
