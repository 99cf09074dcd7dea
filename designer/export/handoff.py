"""Writes the hand-off folder."""

from pathlib import Path

from designer.base.errors import DesignerError
from designer.base.files import is_inside, write_atomically
from designer.base.parsing import pretty_json
from designer.export.frontend import frontend_files
from designer.export.manifest import MANIFEST_FILE, fixture_path, html_path, manifest_of, schema_path
from designer.export.review import review_page
from designer.export.spec import spec_text
from designer.live.offer import offers_of
from designer.project.model import Project
from designer.project.schema import load_schema


def handoff_files(project: Project) -> dict[str, str]:
    """Each file's text by its path. The same project gives the same bytes."""
    if not project.apps:
        raise DesignerError("the project has no apps to export", project.root)
    offers = offers_of(project)
    files: dict[str, str] = {}
    schemas = {}
    for offer in offers:
        schema = load_schema(project, offer.app)
        schemas[offer.app.name] = schema.document if schema else {}
        standalone = offer.built.standalone
        files |= frontend_files(project, offer.app) if standalone else {html_path(offer): offer.built.html}
        files[schema_path(offer)] = schema.text if schema else "{}\n"
        files |= {fixture_path(offer, fixture): pretty_json(fixture.data) for fixture in offer.fixtures}
    manifest = manifest_of(project, offers)
    return files | {
        MANIFEST_FILE: pretty_json(manifest),
        "SPEC.md": spec_text(project, manifest, offers, schemas),
        "review.html": review_page(project, offers),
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
