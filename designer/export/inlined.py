"""Saves somebody's built page as one file."""

from pathlib import Path

from designer.base.errors import DesignerError
from designer.base.outputs import Written, remembered_owner, write_remembered
from designer.builder.foreign import read_foreign
from designer.builder.single_file import single_file
from designer.project.model import App, Project


def default_destination(app: App) -> Path:
    return app.path.with_name(f"{app.path.stem}.single.html")


def write_inlined(project: Project, app: App, out: Path, *, force: bool = False) -> Written:
    if not app.plain or app.url:
        raise DesignerError("only a built HTML page has files to inline. Name the file, or its dist folder")
    if (out := out.resolve()) == app.path:
        raise DesignerError("the page itself cannot be replaced. Choose another file", out)
    # It refuses a page that is not built yet.
    read_foreign(project, app)
    owner = remembered_owner(lambda _path, _content: False)
    return write_remembered({out: single_file(app.path)}, out.parent, owner, force=force)
