"""Makes new projects and adds apps to them."""

import re
import secrets
import shutil
from pathlib import Path

import tomlkit

from designer.base import bundled
from designer.base.errors import DesignerError
from designer.base.files import is_inside, read_bytes, visible, write_atomically
from designer.project.fixtures import Fixture
from designer.project.layout import fixture_files, free_name
from designer.project.model import APP_FILE, DEFAULT_HOST, DEFAULT_WIDTHS, FORMAT, PROJECT_FILE, App, Project
from designer.project.settings_file import SettingsFile
from designer.project.templates import Template, default_tool_name, load_template, template_names

DEFAULT_THEME = "localbosses"
DEFAULT_TEMPLATE = "grid"
_APP_NAME = re.compile(r"\w[\w -]{0,62}(?<! )")
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def create_project(folder: Path, *, empty: bool = False) -> None:
    """Writes a project with one app for each template. Nothing that exists is overwritten."""
    _refuse_used(folder)
    for file in visible(bundled.THEMES / DEFAULT_THEME, "*.tokens.json"):
        write_atomically(folder / "theme" / file.name, read_bytes(file))
    for template in [] if empty else template_names():
        add_app(folder, template, template)
    settings = {
        "format": FORMAT,
        "name": folder.resolve().name,
        "widths": list(DEFAULT_WIDTHS),
        "host": DEFAULT_HOST,
    }
    write_atomically(folder / PROJECT_FILE, tomlkit.dumps(settings))


def copy_project(root: Path, folder: Path) -> None:
    """Saves a project's own files in another folder. A project named after its folder takes the new name."""
    _refuse_used(folder)
    settings = SettingsFile(root / PROJECT_FILE, root)
    document = tomlkit.parse(settings.text)
    if settings.get("name", "") == root.name:
        document["name"] = folder.resolve().name
    for file in [*visible(root, "theme/**/*"), *visible(root, "apps/**/*")]:
        if file.is_file():
            write_atomically(folder / file.relative_to(root), read_bytes(file, root))
    write_atomically(folder / PROJECT_FILE, tomlkit.dumps(document))


def _refuse_used(folder: Path) -> None:
    if (folder / PROJECT_FILE).exists():
        raise DesignerError("there is a project here already", folder)
    if folder.exists() and (not folder.is_dir() or visible(folder, "*")):
        raise DesignerError("this is not an empty folder; choose a new or empty one", folder)


def add_app(root: Path, name: str, template_name: str = DEFAULT_TEMPLATE) -> Path:
    """Adds apps/NAME with the template's schema and sample data, all at once or not at all."""
    template = load_template(template_name)
    apps = root / "apps"
    if not _APP_NAME.fullmatch(name) or _RESERVED_ON_WINDOWS.fullmatch(name):
        raise DesignerError(
            f"{name!r} cannot name an app. Use up to 63 letters, digits, spaces, hyphens and underscores, "
            "and no name that Windows reserves"
        )
    if not is_inside(apps, root):
        raise DesignerError("this leads outside the project, so nothing is written there", apps)
    # macOS and Windows see no difference in case.
    if any(other.name.casefold() == name.casefold() for other in apps.glob("*")):
        raise DesignerError(f"there is an app named {name!r} already", apps / name)

    draft = apps / f".{secrets.token_hex(6)}.tmp"
    try:
        write_atomically(draft / APP_FILE, _app_settings(name, template))
        write_atomically(draft / "schema.json", read_bytes(template.folder / "schema.json"))
        for sample in visible(bundled.SAMPLE_DATA / template.name, "*.json"):
            write_atomically(draft / "fixtures" / sample.name, read_bytes(sample))
        draft.rename(apps / name)
    except OSError as error:
        raise DesignerError(f"cannot be written: {error.strerror}", apps / name) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return apps / name


def add_fixture(project: Project, app: App, fixture: Fixture) -> str:
    """Saves a copy among the app's fixtures, under a name that is still free, and returns that name."""
    folder = app.path.parent / "fixtures" / app.name if app.plain else app.path / "fixtures"
    if not is_inside(folder, project.root):
        raise DesignerError("this leads outside the open folder, so nothing is written there", folder)
    taken = {file.name.casefold() for file in fixture_files(project, app)}
    name = free_name(fixture.name.lstrip("."), lambda name: name.casefold() in taken)
    write_atomically(folder / f"{name}.json", fixture.text)
    return name


def _app_settings(name: str, template: Template) -> str:
    """Every option is listed as a comment, so that the file teaches itself."""
    is_sample = name == template.name
    words = re.sub(r"[-_]+", " ", name)
    title = template.title if is_sample else words[0].upper() + words[1:]
    tool = template.tool if is_sample else default_tool_name(name)
    lines = [tomlkit.dumps({"template": template.name, "title": title, "tool": {"name": tool}}), "[options]"]
    for key, option in template.options.items():
        value = "{}" if option.default == {} else _inline(option.default)
        choices = f": {', '.join(option.choices)}" if option.choices else ""
        lines += [f"# {option.label}{choices}", f"# {key} = {value}", ""]
    return "\n".join(lines)


def _inline(value: object) -> str:
    holder = tomlkit.array()
    holder.append(value)
    return holder.as_string()[1:-1]
