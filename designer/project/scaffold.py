"""Makes new projects and adds apps to them."""

import json
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from designer.base import bundled
from designer.base.errors import DesignerError
from designer.base.file_names import is_reserved, unreserved
from designer.base.files import name_as_text, read_bytes, read_text, visible
from designer.base.journal import recover
from designer.base.limits import MAX_APPS, MAX_FILE_BYTES
from designer.project.app_files import fixture_files, fixture_folder, free_name
from designer.project.edits import Files, require_inside, write_files
from designer.project.model import (
    APP_FILE,
    BASELINES,
    DEFAULT_HOST,
    DEFAULT_WIDTHS,
    FORMAT,
    OPENER_SUFFIX,
    PROJECT_FILE,
    App,
    Project,
)
from designer.project.recipes import Recipe, shipped_recipes
from designer.project.settings_file import SettingsFile
from designer.project.templates import (
    ASSETS,
    BLOCKS,
    LAYOUT_TEMPLATE,
    LOCALES,
    Template,
    load_template,
    new_tool_name,
    template_names,
)
from designer.theme.shipped import DEFAULT_THEME, shipped_files

DEFAULT_TEMPLATE = "grid"
_OPENER_TEXT = "Double-click this file to open its folder in MCP App Designer.\n"
_SAFE_NAME = re.compile(r"\w[\w -]{0,62}(?<! )")
_NOT_ON_WINDOWS = re.compile(r'[<>:"\\|?*\x00-\x1f]|[. ]$')


def create_project(
    folder: Path, *, empty: bool = False, theme: str = DEFAULT_THEME, recipes: bool = False
) -> None:
    """Writes a project with an app for each template unless it is `empty`, and for each recipe if asked.

    Nothing that exists is overwritten.
    """
    import tomlkit

    settings = {
        "format": FORMAT,
        "name": name_as_text(folder.resolve()),
        "widths": list(DEFAULT_WIDTHS),
        "host": DEFAULT_HOST,
    }
    _refuse_used(folder)
    files = dict(shipped_files(folder, theme))
    for template in [] if empty else template_names():
        files |= app_files(folder, template, template, _starter_settings(template))
    for recipe in shipped_recipes() if recipes else []:
        files |= recipe_files(folder, recipe.name, recipe)
    _write_project(folder, files, tomlkit.dumps(settings))


def _starter_settings(name: str) -> dict[str, Any]:
    """What makes the starter's apps agree with each other's sample data."""
    options: dict[str, Any] = {}
    if name == "detail":
        form = json.loads(read_text(bundled.SAMPLE_DATA / "form" / "default.json"))
        kept = ("name", "type", "required", "min")
        limited = (one for one in form["fields"] if one.get("required") or "min" in one)
        options["rules"] = [{key: one[key] for key in kept if key in one} for one in limited]
    elif name == "analytics":
        # No sample list has its channels or its months.
        options["drilldown_app"] = ""
    template = load_template(name)
    return {"title": template.title, "tool": {"name": template.tool}, "options": options}


def copy_project(root: Path, folder: Path) -> None:
    """Saves a project's own files in another folder. A project named after its folder takes the new name."""
    import tomlkit

    settings = SettingsFile(root / PROJECT_FILE, root)
    document = tomlkit.parse(settings.text)
    if settings.get("name", "") == root.name:
        document["name"] = name_as_text(folder.resolve())
    files = [
        file
        for own in (
            "theme/**/*",
            "apps/**/*",
            f"{BLOCKS}/*",
            f"{ASSETS}/**/*",
            f"{LOCALES}/*",
            f"{BASELINES}/*/*.png",
        )
        for file in visible(root, own)
    ]
    _refuse_used(folder)
    copies = {folder / file.relative_to(root): read_bytes(file, root) for file in files if file.is_file()}
    _write_project(folder, copies, tomlkit.dumps(document))


def _write_project(folder: Path, files: Files, settings: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DesignerError(f"cannot be written: {error.strerror}", folder) from error
    opener = {folder / f"project{OPENER_SUFFIX}": _OPENER_TEXT}
    write_files({**files, **opener, folder / PROJECT_FILE: settings}, folder)


def _refuse_used(folder: Path) -> None:
    recover(folder)
    if (folder / PROJECT_FILE).exists():
        raise DesignerError("there is a project here already", folder)
    if folder.exists() and (not folder.is_dir() or visible(folder, "*")):
        raise DesignerError("this is not an empty folder; choose a new or empty one", folder)


def add_app(root: Path, name: str, template_name: str = DEFAULT_TEMPLATE) -> Path:
    """Adds apps/NAME with the template's schema and sample data, all at once or not at all."""
    return write_app(root, name, app_files(root, name, template_name))


def write_app(root: Path, name: str, files: Files) -> Path:
    """Refuses if the name has been taken since the files were made."""
    folder = new_app_folder(root, name)
    write_files(files, root)
    return folder


def require_safe_name(name: str, what: str) -> None:
    """Hindi and Thai need combining marks, which are no letters to a regular expression."""
    letters = name[:1] + "".join("a" if unicodedata.category(each)[0] == "M" else each for each in name[1:])
    if not _SAFE_NAME.fullmatch(letters) or is_reserved(name):
        raise DesignerError(
            f"{name!r} cannot name {what}. Use up to 63 letters, digits, spaces, hyphens and underscores, "
            "and no name that Windows reserves"
        )


def new_app_folder(root: Path, name: str) -> Path:
    """Where an app of this name would lie, if the name will do and is free."""
    apps = root / "apps"
    require_safe_name(name, "an app")
    require_inside([apps], root)
    # macOS and Windows see no difference in case.
    if any(other.name.casefold() == name.casefold() for other in apps.glob("*")):
        raise DesignerError(f"there is an app named {name!r} already", apps / name)
    if sum(folder.is_dir() for folder in visible(apps, "*")) >= MAX_APPS:
        raise DesignerError(f"the project has {MAX_APPS:,} apps, which is the limit", root)
    return apps / name


def refuse_unportable_names(project: Project) -> None:
    """Folders made by hand may have names that cannot be files on a colleague's macOS or Windows."""
    seen: dict[str, str] = {}
    for app in project.apps:
        other = seen.setdefault(unicodedata.normalize("NFC", app.name).casefold(), app.name)
        if other != app.name:
            cause = f"the apps {other!r} and {app.name!r} would be one file on macOS and Windows"
            raise DesignerError(f"{cause}. Rename one of the folders", app.path)
        if is_reserved(app.name) or _NOT_ON_WINDOWS.search(app.name):
            raise DesignerError(f"Windows allows no file named {app.name!r}. Rename the folder", app.path)


def app_files(
    root: Path,
    name: str,
    template_name: str = DEFAULT_TEMPLATE,
    settings: Mapping[str, Any] | None = None,
    *,
    schema: str | None = None,
    fixtures: Mapping[str, str] | None = None,
) -> dict[Path, str]:
    """A new app's files. The schema and the fixtures are the template's unless they are given."""
    template = load_template(template_name)
    folder = new_app_folder(root, name)
    own = {folder / file.name: read_text(file) for file in template.folder.glob("*.json")}
    if fixtures is None:
        fixtures = {
            file.stem: read_text(file) for file in visible(bundled.SAMPLE_DATA / template.name, "*.json")
        }
    if any(len(text.encode()) > MAX_FILE_BYTES for text in fixtures.values()):
        raise DesignerError(
            f"as JSON this data is over the limit of {MAX_FILE_BYTES >> 20} MB. Use fewer rows"
        )
    return {
        folder / APP_FILE: _app_settings(name, template, settings or {}),
        **own,
        **({folder / "schema.json": schema} if schema else {}),
        **{folder / "fixtures" / f"{stem}.json": text for stem, text in fixtures.items()},
    }


def recipe_files(root: Path, name: str, recipe: Recipe) -> dict[Path, str]:
    """Under a name of the designer's own, the app and its tool are called after that."""
    settings = dict(recipe.app)
    if name != recipe.name:
        settings |= {"title": title_of(name), "tool": {**settings["tool"], "name": new_tool_name(name)}}
    files = app_files(root, name, LAYOUT_TEMPLATE, settings, fixtures={})
    return files | {root / "apps" / name / path: text for path, text in recipe.files().items()}


def new_fixture_path(project: Project, app: App, name: str) -> Path:
    """Where a fixture of this name would be saved: with a number, if the name is taken."""
    taken = {file.name.casefold() for file in fixture_files(project, app)}
    free = free_name(unreserved(name.lstrip("."), "data"), lambda name: name.casefold() in taken)
    return fixture_folder(project, app) / f"{free}.json"


def title_of(name: str) -> str:
    words = re.sub(r"[-_]+", " ", name).strip() or name
    return words[0].upper() + words[1:]


def _app_settings(name: str, template: Template, settings: Mapping[str, Any]) -> str:
    """Every option is listed, as a comment unless it is set, so that the file teaches itself."""
    import tomlkit

    is_sample = name == template.name and not settings
    tool = {"name": template.tool if is_sample else new_tool_name(name), **settings.get("tool", {})}
    head = {"template": template.name, "title": template.title if is_sample else title_of(name), **settings}
    chosen, mapping = dict(head.pop("options", {})), head.pop("mapping", {})
    lines = [tomlkit.dumps(head | {"tool": tool}), "[options]"]
    for key, option in template.options.items():
        choices = f": {', '.join(option.choices)}" if option.choices else ""
        line = _setting(key, chosen.pop(key)) if key in chosen else f"# {_setting(key, option.default)}"
        lines += [f"# {option.label}{choices}", line, ""]
    lines += [f"{_setting(key, value)}\n" for key, value in chosen.items()]
    return "\n".join([*lines, tomlkit.dumps({"mapping": mapping})] if mapping else lines)


def _setting(key: str, value: object) -> str:
    import tomlkit

    from designer.base.toml_edit import on_one_line

    return f"{tomlkit.key(key).as_string()} = {on_one_line(value).as_string()}"
