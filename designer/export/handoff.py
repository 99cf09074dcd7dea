"""Writes the hand-off folder."""

import json
import posixpath
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from urllib.parse import unquote

from designer.assets.sample_photos import named_photos
from designer.base.errors import DesignerError
from designer.base.files import is_inside, read_bytes
from designer.base.outputs import CHECKSUM, Written, digest, refuse_overwrite, with_checksum, write_outputs
from designer.base.parsing import pretty_json
from designer.export.earlier import EarlierExport, read_earlier
from designer.export.frontend import frontend_files
from designer.export.manifest import (
    MANIFEST_FILE,
    REVIEW_FILE,
    SPEC_FILE,
    fixture_path,
    html_path,
    manifest_of,
    schema_path,
)
from designer.export.review import review_page
from designer.export.spec import spec_text
from designer.live.served_app import ServedApp, load_served_app, load_served_apps
from designer.live.tools import Json
from designer.project.model import Project
from designer.project.scaffold import refuse_unportable_names
from designer.theme.exporting import css_text, tokens_text

# Each file by its path. Sample photos are bytes, and the rest is text.
Files = dict[str, str | bytes]


def handoff_files(project: Project) -> Files:
    """The same project gives the same bytes."""
    if not project.apps:
        raise DesignerError("the project has no apps to export", project.root)
    refuse_unportable_names(project)
    served_apps = load_served_apps(project)
    files = {name: text for served in served_apps for name, text in _app_files(project, served).items()}
    return _with_documents(project, served_apps, files, manifest_of(project, served_apps), {})


def partial_handoff_files(project: Project, names: Collection[str], out: Path) -> Files:
    """The files of the named apps. Other apps that are in `out` already stay there, and in the manifest."""
    refuse_unportable_names(project)
    earlier, served_apps = read_earlier(out).still_there(), []
    files: Files = {}
    for served in _readable_apps(project, names):
        own = _app_files(project, served)
        if served.app.name in names:
            files |= own
        if served.app.name in names or _is_up_to_date(project, served, own, earlier):
            served_apps.append(served)
    replaced = (
        *(f"test-fixtures/{name}/" for name in names),
        *(f"app-ui/{name}.html" for name in names),
    )
    kept = {name: one for name, one in earlier.digests.items() if not name.startswith(replaced)}
    manifest = manifest_of(project, served_apps)
    described = {served.app.name for served in served_apps}
    _add_earlier_apps(manifest, [app for name, app in earlier.apps.items() if name not in described], earlier)
    return _with_documents(project, served_apps, files, manifest, kept)


def _readable_apps(project: Project, names: Collection[str]) -> Iterator[ServedApp]:
    """Every app is built, so that tools get the same names as in a whole export."""
    taken: set[str] = set()
    for app in project.apps:
        try:
            yield load_served_app(project, app, taken)
        except DesignerError:
            if app.name in names:
                raise


def _is_up_to_date(
    project: Project, served: ServedApp, files: Mapping[str, str | bytes], earlier: EarlierExport
) -> bool:
    return all(earlier.digests.get(name) == digest(text) for name, text in files.items()) and all(
        earlier.apps.get(app["name"]) == app for app in manifest_of(project, [served])["apps"]
    )


def _add_earlier_apps(manifest: Json, apps: list[Json], earlier: EarlierExport) -> None:
    tools = {app["tool"]["name"] for app in manifest["apps"]}
    if clash := next((app for app in apps if app["tool"]["name"] in tools), None):
        raise DesignerError(
            f"the app {clash['name']!r} here has the tool {clash['tool']['name']!r} already. Export every app",
            earlier.out,
        )
    manifest["apps"] = sorted([*manifest["apps"], *apps], key=lambda app: app["name"])
    tools |= {app["tool"]["name"] for app in apps}
    called = {name: earlier.tools[name] for app in apps for name in app["calls"] if name in earlier.tools}
    called |= {tool["name"]: tool for tool in manifest["appOnlyTools"]}
    manifest["appOnlyTools"] = [tool for name, tool in called.items() if name not in tools]


def _app_files(project: Project, served: ServedApp) -> Files:
    schema, built = served.contract(project), served.built
    return {
        **(
            frontend_files(project, served.app)
            if built.provenance.is_page
            else {html_path(served): built.html}
        ),
        schema_path(served): schema.text if schema else "{}\n",
        **{fixture_path(served, fixture): pretty_json(fixture.data) for fixture in served.fixtures},
        **{
            f"test-fixtures/{served.app.name}/{posixpath.normpath(unquote(name))}": read_bytes(file)
            for name, file in named_photos(served.fixtures, served.shared_replies).items()
            if file.is_file()
        },
    }


def _with_documents(
    project: Project,
    served_apps: Sequence[ServedApp],
    files: Files,
    manifest: Json,
    kept: Mapping[str, str],
) -> Files:
    """`kept` are the digests of earlier files that stay."""
    loaded = {served.app.name: served.contract(project) for served in served_apps}
    schemas: Json = {name: schema.document if schema else {} for name, schema in loaded.items()}
    if theme := project.read_theme():
        files = files | {"tokens/tokens.json": tokens_text(theme), "tokens/tokens.css": css_text(theme)}
    files = files | {
        SPEC_FILE: spec_text(project, manifest, served_apps, schemas),
        REVIEW_FILE: review_page(project, served_apps),
    }
    digests = {**kept, **{name: digest(text) for name, text in files.items()}}
    listing = {"files": dict(sorted(digests.items())), "checksum": CHECKSUM}
    return files | {MANIFEST_FILE: with_checksum(pretty_json(manifest | listing))}


def check_destination(project: Project, out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise DesignerError("this is a file; the hand-off needs a folder", out)
    if any(is_inside(out, project.root / own) for own in ("apps", "theme")):
        raise DesignerError("the hand-off cannot go among the project's own apps or theme", out)


def refuse_users_files(files: Mapping[str, str | bytes], out: Path) -> None:
    """Raises the OverwriteError that `write_handoff` would."""
    refuse_overwrite({out / name: text for name, text in files.items()}, out, read_earlier(out).owner_of)


def write_handoff(files: Files, out: Path, *, force: bool = False) -> Written:
    """What an earlier export wrote and the new manifest does not list is removed. All else in `out` stays."""
    earlier = read_earlier(out)
    listed = json.loads(files[MANIFEST_FILE])["files"] if MANIFEST_FILE in files else earlier.digests
    # Where case makes no difference, an app renamed from Orders to orders still has the same file.
    staying = {name.casefold(): out / name for name in listed}
    stale = [
        out / name
        for name in earlier.digests
        if name not in listed
        and (out / name).is_file()
        and not _is_same(out / name, staying.get(name.casefold()))
    ]
    changes = {**{out / name: text for name, text in files.items()}, **dict.fromkeys(stale)}
    return write_outputs(changes, out, earlier.owner_of, force=force)


def _is_same(file: Path, other: Path | None) -> bool:
    return other is not None and other.exists() and file.samefile(other)
