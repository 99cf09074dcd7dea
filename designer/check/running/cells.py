"""Turns the user's choice of apps, fixtures, states, widths and schemes into scenes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from designer.base.errors import DesignerError
from designer.builder.build import build_app
from designer.builder.built import BuiltApp
from designer.host.preset import Preset, State, load_preset
from designer.host.scene import STATES_WITH_FIXTURE, Cell, Scene
from designer.host.scene_setup import scene_maker
from designer.host.setting import Setting
from designer.project.app_files import fixture_files
from designer.project.fixtures import DEFAULT_FIXTURE, EMPTY_FIXTURE, Fixture, FixtureFile, load_fixture
from designer.project.model import App, Project
from designer.theme.model import SCHEMES, Scheme

MAX_DEPTH = 5


@dataclass(frozen=True)
class Selection:
    """An empty choice means all."""

    apps: Sequence[str] = ()
    fixtures: Sequence[str] = ()
    states: Sequence[State] = ()
    widths: Sequence[int] = ()
    schemes: Sequence[Scheme] = ()
    host: str | None = None
    data: Path | None = None
    setting: Setting = field(default_factory=Setting)
    # Which share of the apps, counted from 1, and of how many. An app is judged whole, so it is never split.
    shard: tuple[int, int] = (1, 1)
    # How many presses deep the check goes.
    depth: int = 2
    # Only the first of the chosen fixtures, which is `default` where there is one.
    one_fixture: bool = False
    # The directory whose guidelines are judged too.
    ready: str = ""

    @property
    def chosen_schemes(self) -> tuple[Scheme, ...]:
        return tuple(scheme for scheme in SCHEMES if not self.schemes or scheme in self.schemes)


@dataclass(frozen=True)
class AppPlan:
    app: App
    built: BuiltApp
    fixtures: tuple[Fixture, ...]
    scenes: tuple[Scene, ...]


@dataclass(frozen=True)
class AppOutline:
    """An app's cells, which are known before any of its files is read."""

    project: Project
    app: App
    preset: Preset
    setting: Setting
    files: tuple[FixtureFile, ...]
    cells: tuple[tuple[Cell, FixtureFile | None], ...]

    def load(self) -> AppPlan:
        built = build_app(self.project, self.app)
        files = dict.fromkeys([*self.files, *(file for _, file in self.cells if file)])
        loaded = {file: load_fixture(file) for file in files}
        fixtures = tuple(loaded[file] for file in self.files)
        make = scene_maker(
            self.project, self.app, built, self.preset, self.setting, next(iter(fixtures), None)
        )
        scenes = (make(cell, loaded[file] if file else None) for cell, file in self.cells)
        return AppPlan(self.app, built, fixtures, tuple(scenes))


def plan(project: Project, selection: Selection) -> Iterator[AppPlan]:
    """One app at a time, so that a large project is never all in memory."""
    return (app.load() for app in outline(project, selection))


def outline(project: Project, selection: Selection) -> list[AppOutline]:
    preset = load_preset(selection.host or project.host)
    if selection.states and not set(selection.states) & set(preset.states):
        raise DesignerError(f"the {preset.name} host has no {selection.states[0]} state")
    apps = [project.app(name) for name in dict.fromkeys(selection.apps)] or project.apps
    files = {app.name: _files(project, app, selection) for app in apps}
    names = {file.name for found in files.values() for file in found} or {DEFAULT_FIXTURE}
    if unknown := [name for name in selection.fixtures if name not in names]:
        raise DesignerError(
            f"there is no fixture named {unknown[0]!r}. The fixtures are: {', '.join(sorted(names))}"
        )
    outlines = []
    for app in apps:
        found = files[app.name]
        chosen = [file for file in found if not selection.fixtures or file.name in selection.fixtures]
        chosen = chosen[:1] if selection.one_fixture else chosen
        if chosen or not selection.fixtures or (not found and DEFAULT_FIXTURE in selection.fixtures):
            empty = next((file for file in found if file.name == EMPTY_FIXTURE), None)
            cells = _cells(project, app, preset, selection, chosen, empty)
            outlines.append(AppOutline(project, app, preset, selection.setting, tuple(chosen), tuple(cells)))
    share, shares = selection.shard
    return outlines[share - 1 :: shares]


def _files(project: Project, app: App, selection: Selection) -> list[FixtureFile]:
    return (
        [FixtureFile(selection.data.stem, selection.data)] if selection.data else fixture_files(project, app)
    )


def _cells(
    project: Project,
    app: App,
    preset: Preset,
    selection: Selection,
    chosen: list[FixtureFile],
    empty: FixtureFile | None,
) -> Iterator[tuple[Cell, FixtureFile | None]]:
    first = chosen[0].name if chosen else DEFAULT_FIXTURE
    widths = sorted(set(selection.widths or project.widths))
    for state in preset.states:
        if selection.states and state not in selection.states:
            continue
        fed = [(first, empty if state == "empty" else None)]
        if state in STATES_WITH_FIXTURE and chosen:
            fed = [(file.name, file) for file in chosen]
        for (name, file), scheme, width in product(fed, selection.chosen_schemes, widths):
            yield Cell(app.name, name, state, width, scheme), file
