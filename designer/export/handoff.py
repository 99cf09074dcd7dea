"""Writes the hand-off folder."""

from pathlib import Path

from designer.base.errors import DesignerError
from designer.base.files import is_inside, write_atomically
from designer.base.parsing import pretty_json
from designer.export.frontend import frontend_files
from designer.export.manifest import MANIFEST_FILE, fixture_path, html_path, manifest_of, schema_path
from designer.export.review import review_page
from designer.export.spec import spec_text
from designer.live.served_app import load_served_apps
from designer.project.model import Project
from designer.project.schema import load_schema


def handoff_files(project: Project) -> dict[str, str]:
    """Each file's text by its path. The same project gives the same bytes."""
    if not project.apps:
        raise DesignerError("the project has no apps to export", project.root)
    served_apps = load_served_apps(project)
    files: dict[str, str] = {}
    schemas = {}
    for served in served_apps:
        schema = load_schema(project, served.app)
        schemas[served.app.name] = schema.document if schema else {}
        standalone = served.built.standalone
        files |= frontend_files(project, served.app) if standalone else {html_path(served): served.built.html}
        files[schema_path(served)] = schema.text if schema else "{}\n"
        files |= {fixture_path(served, fixture): pretty_json(fixture.data) for fixture in served.fixtures}
    manifest = manifest_of(project, served_apps)
    return files | {
        MANIFEST_FILE: pretty_json(manifest),
        "SPEC.md": spec_text(project, manifest, served_apps, schemas),
        "review.html": review_page(project, served_apps),
    }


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
