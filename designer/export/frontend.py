"""The files that put a standalone chat page on a static host."""

from designer.base import bundled
from designer.base.files import read_text
from designer.builder.build import build_app
from designer.project.model import App, Project

_BESIDE_THE_PAGE = ("local.config.js.example", "DEPLOY.md")


def frontend_folder(project: Project, app: App) -> str:
    """The first chat app, or the one named after its template, is the site. Others get a folder in it."""
    pages = [other.name for other in project.apps if other.template == app.template]
    home = app.template if app.template in pages else pages[0]
    return "frontend" if app.name == home else f"frontend/{app.name}"


def frontend_files(project: Project, app: App) -> dict[str, str]:
    """Each file's text by its path in the hand-off folder."""
    files = {"index.html": build_app(project, app).html}
    files |= {name: read_text(bundled.TEMPLATES / app.template / name) for name in _BESIDE_THE_PAGE}
    return {f"{frontend_folder(project, app)}/{name}": text for name, text in files.items()}
