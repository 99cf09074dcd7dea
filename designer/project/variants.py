"""Several layouts of one app. The one that is exported is layout.json, and the others lie in variants/."""

from dataclasses import replace
from pathlib import Path

from designer.base.errors import DesignerError
from designer.base.files import read_bytes, visible
from designer.project.app_edits import set_settings
from designer.project.edits import Files
from designer.project.model import VARIANTS, App, Project
from designer.project.scaffold import require_safe_name

MAX_VARIANTS = 8
_SETTING, _FIRST_NAME = "variant", "Original"


def _others(app: App) -> list[str]:
    is_layout = not app.plain and app.template == "layout"
    return (
        [file.stem for file in visible(app.path / VARIANTS, "*.json") if file.is_file()] if is_layout else []
    )


def exported_variant(app: App) -> str:
    """A file that was copied in by hand may have taken its name."""
    name, others = str(app.settings.get(_SETTING) or _FIRST_NAME), _others(app)
    while name in others:
        name += " 2"
    return name


def variant_names(app: App) -> list[str]:
    """In an order that does not depend on which is exported."""
    names = [exported_variant(app), *_others(app)]
    return sorted(names, key=lambda name: (name != _FIRST_NAME, name.casefold()))


def as_variant(app: App, name: str | None) -> App:
    """The app as this variant draws it. An unknown name means the exported one."""
    return replace(app, variant=name if name and name in _others(app) else "")


def _new_file(app: App, name: str, renamed: str = "") -> Path:
    require_safe_name(name, "a variant")
    # macOS and Windows see no difference in case.
    if any(other.casefold() == name.casefold() for other in variant_names(app) if other != renamed):
        raise DesignerError(f"there is a variant named {name!r} already")
    return replace(app, variant=name).layout_file


def add_variant(project: Project, app: App, name: str, like: str | None = None) -> Files:
    """It starts as a copy."""
    if app.plain or app.template != "layout":
        raise DesignerError("only an app that is a layout can have variants")
    if len(variant_names(app)) >= MAX_VARIANTS:
        raise DesignerError(f"an app is limited to {MAX_VARIANTS} variants")
    return {_new_file(app, name): read_bytes(as_variant(app, like).layout_file, project.root)}


def rename_variant(project: Project, app: App, old: str, new: str) -> Files:
    if new == old:
        return {}
    if old == exported_variant(app):
        _new_file(app, new, old)
        return set_settings(project, app, {(_SETTING,): new})
    file = _file_of_other(app, old)
    return {_new_file(app, new): read_bytes(file, project.root), file: None}


def choose_variant(project: Project, app: App, name: str) -> Files:
    """It changes places with the one that was exported."""
    before = exported_variant(app)
    if name == before:
        return {}
    file, main = _file_of_other(app, name), as_variant(app, None).layout_file
    return {
        _new_file(app, before, before): read_bytes(main, project.root),
        main: read_bytes(file, project.root),
        file: None,
        **set_settings(project, app, {(_SETTING,): name}),
    }


def delete_variant(app: App, name: str) -> Files:
    if name == exported_variant(app):
        raise DesignerError("this variant is the one that is exported. Choose another for export first")
    return {_file_of_other(app, name): None}


def _file_of_other(app: App, name: str) -> Path:
    if name not in _others(app):
        raise DesignerError(f"there is no variant named {name!r}")
    return as_variant(app, name).layout_file
