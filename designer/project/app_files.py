"""Where an app's fixtures and schema lie."""

import glob
from collections.abc import Callable, Iterator
from itertools import chain, count
from pathlib import Path

from designer.base.files import visible
from designer.project.edits import require_inside
from designer.project.fixtures import DEFAULT_FIXTURE, FixtureFile
from designer.project.model import App, Project

# Plain HTML keeps its companions in these, beside it or one folder up.
COMPANION_FOLDERS = ("fixtures", "test-fixtures", "schemas")


def free_name(name: str, is_taken: Callable[[str], bool]) -> str:
    numbered = (f"{name}-{number}" for number in count(2))
    return next(candidate for candidate in chain([name], numbered) if not is_taken(candidate))


def free_path(file: Path, suffix: str) -> Path:
    """For another version of the file, beside it."""
    return file.with_name(free_name(f"{file.name}.{suffix}", lambda name: file.with_name(name).exists()))


def fixture_files(project: Project, app: App) -> list[FixtureFile]:
    """`default` comes first. Two files that would share a name are told apart by a number."""
    if app.plain:
        found = list(_plain_fixtures(app))
    else:
        found = [FixtureFile(path.stem, path, project.root) for path in visible(app.path, "fixtures/*.json")]
    files: dict[str, FixtureFile] = {}
    for file in {file.path: file for file in found}.values():
        name = free_name(file.name, files.__contains__)
        files[name] = FixtureFile(name, file.path, file.within)
    return sorted(files.values(), key=lambda file: file.name != DEFAULT_FIXTURE)


def fixture_folder(project: Project, app: App) -> Path:
    """Where the app's new fixtures are saved."""
    folder = app.path.parent / "fixtures" / app.name if app.plain else app.path / "fixtures"
    require_inside([folder], project.root)
    return folder


def _plain_fixtures(app: App) -> Iterator[FixtureFile]:
    folder, name = app.path.parent, glob.escape(app.name)
    if app.data:
        yield FixtureFile(DEFAULT_FIXTURE, app.data)
    if (beside := folder / f"{app.name}.json").exists():
        yield FixtureFile(DEFAULT_FIXTURE, beside, folder)
    for base in (folder, folder.parent):
        for path in visible(base, f"test-fixtures/**/{name}.json"):
            at_top = path.parent == base / "test-fixtures"
            yield FixtureFile(DEFAULT_FIXTURE if at_top else path.parent.name, path, base)
        for kind in ("fixtures", "test-fixtures"):
            for path in visible(base, f"{kind}/{name}/*.json"):
                yield FixtureFile(path.stem, path, base)


def schema_file(project: Project, app: App) -> tuple[Path, Path] | None:
    """The app's schema and the folder that it must not lead out of."""
    if app.plain:
        folder, name = app.path.parent, f"{app.name}.schema.json"
        places = [
            (folder / name, folder),
            *((base / "schemas" / name, base) for base in (folder, folder.parent)),
        ]
    else:
        places = [(app.path / "schema.json", project.root)]
    return next((place for place in places if place[0].exists()), None)
