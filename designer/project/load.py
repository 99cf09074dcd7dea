"""Opens a project folder, a folder of HTML files, or one HTML file."""

from pathlib import Path

from designer.base.errors import DesignerError
from designer.base.files import name_as_text, visible
from designer.base.journal import recover
from designer.base.limits import MAX_APPS, MAX_WIDTH, MAX_WIDTHS, MIN_WIDTH
from designer.project.dev_server import dev_project
from designer.project.model import (
    APP_FILE,
    DEFAULT_HOST,
    DEFAULT_WIDTHS,
    FORMAT,
    OPENER_SUFFIX,
    PROJECT_FILE,
    App,
    Project,
)
from designer.project.settings_file import SettingsFile
from designer.project.templates import default_tool_name
from designer.theme.model import SCHEMES

HTML_SUFFIXES = (".html", ".htm")


def load_project(path: Path) -> Project:
    path = path.resolve()
    if path.name == PROJECT_FILE or (path.suffix.lower() == OPENER_SUFFIX and path.is_file()):
        path = path.parent
    if not path.exists():
        raise DesignerError("there is no such file or folder", path)
    if served := dev_project(path):
        return served
    recover(path if path.is_dir() else path.parent)
    if (path / PROJECT_FILE).exists():
        return _load_designed(path)
    if path.is_dir():
        return _load_plain_folder(path)
    if path.suffix.lower() not in HTML_SUFFIXES:
        raise DesignerError("this is not an HTML file, a folder of them or a project", path)
    return Project(path, path.parent, path.name, (_plain_app(path),), plain=True)


def load_designed_project(path: Path) -> Project:
    """For the commands that change or export a project, which plain HTML is not."""
    project = load_project(path)
    if project.plain:
        raise DesignerError(f"this is plain HTML and not a project: it has no {PROJECT_FILE}", project.path)
    return project


def _plain_app(file: Path) -> App:
    name = name_as_text(file).removesuffix(file.suffix)
    return App(name, name, file, plain=True)


def _load_plain_folder(folder: Path) -> Project:
    # A hand-off folder keeps its apps one level down.
    source = folder / "app-ui" if (folder / "app-ui").is_dir() else folder
    files = {path.stem: path for path in visible(source, "*") if path.suffix.lower() in HTML_SUFFIXES}
    if not files:
        above = next((parent for parent in folder.parents[:3] if (parent / PROJECT_FILE).exists()), None)
        hint = f". It is part of the project {above}" if above else ""
        raise DesignerError(f"this folder has no {PROJECT_FILE} and no HTML file{hint}", folder)
    _refuse_too_many(len(files), folder)
    return Project(folder, folder, folder.name, tuple(map(_plain_app, files.values())), plain=True)


def _refuse_too_many(count: int, folder: Path) -> None:
    if count > MAX_APPS:
        raise DesignerError(f"there are {count} apps here, and the limit is {MAX_APPS}", folder)


def _load_designed(root: Path) -> Project:
    settings = SettingsFile(root / PROJECT_FILE, root)
    if (version := settings.get("format", FORMAT)) > FORMAT:
        raise settings.error(
            "format",
            f"the project is in format {version}, and this program reads up to format {FORMAT}. "
            "Update MCP App Designer to open it",
        )
    widths = settings.get("widths", list(DEFAULT_WIDTHS))
    if not 0 < len(widths) <= MAX_WIDTHS or not all(
        type(width) is int and MIN_WIDTH <= width <= MAX_WIDTH for width in widths
    ):
        raise settings.error(
            "widths", f"widths must be 1 to {MAX_WIDTHS} whole numbers from {MIN_WIDTH} to {MAX_WIDTH}"
        )
    if (scheme := settings.get("scheme", "dark")) not in SCHEMES:
        raise settings.error("scheme", 'scheme must be "light" or "dark"')
    folders = [folder for folder in visible(root / "apps", "*") if folder.is_dir()]
    _refuse_too_many(len(folders), root)
    return Project(
        path=root,
        root=root,
        name=settings.get("name", root.name),
        # git leaves an app's empty folders behind when another branch lacks it.
        apps=tuple(_load_app(folder, root) for folder in folders if _holds_a_file(folder)),
        widths=tuple(sorted(set(widths))),
        host=settings.get("host", DEFAULT_HOST),
        settings=settings.values,
        scheme="light" if scheme == "light" else "dark",
    )


def _holds_a_file(folder: Path) -> bool:
    return (folder / APP_FILE).exists() or any(path.is_file() for path in visible(folder, "*"))


def _load_app(folder: Path, root: Path) -> App:
    name = name_as_text(folder)
    try:
        settings = SettingsFile(folder / APP_FILE, root)
        return App(
            name=name,
            title=settings.get("title", name),
            path=folder,
            template=settings.get("template", ""),
            tool=settings.get("name", default_tool_name(name), settings.get("tool", {})),
            options=settings.get("options", {}),
            mapping=settings.get("mapping", {}),
            settings=settings.values,
        )
    except DesignerError as error:
        return App(name, name, folder, problem=error.problem)
