"""Writes the hand-off folder."""

from pathlib import Path

from designer.base.errors import DesignerError
from designer.base.files import is_inside, write_atomically
from designer.base.parsing import pretty_json
from designer.builder.build import build_app
from designer.project.fixtures import load_fixture
from designer.project.layout import fixture_files
from designer.project.model import Project
from designer.project.schema import load_schema


def handoff_files(project: Project) -> dict[str, str]:
    """Each file's text by its path. The same project gives the same bytes."""
    if not project.apps:
        raise DesignerError("the project has no apps to export", project.root)
    files = {}
    for app in project.apps:
        files[f"app-ui/{app.name}.html"] = build_app(project, app).html
        schema = load_schema(project, app)
        files[f"schemas/{app.name}.schema.json"] = schema.text if schema else "{}\n"
        for file in fixture_files(project, app):
            files[f"test-fixtures/{app.name}/{file.name}.json"] = pretty_json(load_fixture(file).data)
    return files


def check_destination(project: Project, out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise DesignerError("this is a file; the hand-off needs a folder", out)
    if any(is_inside(out, project.root / own) for own in ("apps", "theme")):
        raise DesignerError("the hand-off cannot go among the project's own apps or theme", out)


def write_handoff(files: dict[str, str], out: Path) -> None:
    """Whatever else is in `out` stays."""
    for name in files:
        if not is_inside((out / name).parent, out):
            raise DesignerError("this leads outside the hand-off folder, so nothing is written", out / name)
    for name, text in files.items():
        write_atomically(out / name, text)
