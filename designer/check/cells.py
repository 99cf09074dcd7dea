"""Turns the user's choice of apps, fixtures, states, widths and schemes into scenes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from designer.base.errors import DesignerError
from designer.builder.build import build_app
from designer.builder.built import BuiltApp
from designer.host.preset import Preset, State, load_preset
from designer.host.scene import STATES_WITH_FIXTURE, Cell, Scene
from designer.project.fixtures import DEFAULT_FIXTURE, EMPTY_FIXTURE, Fixture, FixtureFile, load_fixture
from designer.project.layout import fixture_files
from designer.project.model import App, Project
from designer.theme.model import SCHEMES, Scheme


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


@dataclass(frozen=True)
class AppPlan:
    app: App
    built: BuiltApp
    fixtures: tuple[Fixture, ...]
    scenes: tuple[Scene, ...]


def plan(project: Project, selection: Selection) -> Iterator[AppPlan]:
    """One app at a time, so that a large project is never all in memory."""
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
    for app in apps:
        found = files[app.name]
        chosen = [file for file in found if not selection.fixtures or file.name in selection.fixtures]
        if chosen or not selection.fixtures or (not found and DEFAULT_FIXTURE in selection.fixtures):
            empty = next((file for file in found if file.name == EMPTY_FIXTURE), None)
            yield _plan_app(project, app, preset, selection, chosen, empty)


def _files(project: Project, app: App, selection: Selection) -> list[FixtureFile]:
    return (
        [FixtureFile(selection.data.stem, selection.data)] if selection.data else fixture_files(project, app)
    )


def _plan_app(
    project: Project,
    app: App,
    preset: Preset,
    selection: Selection,
    chosen: list[FixtureFile],
    empty: FixtureFile | None,
) -> AppPlan:
    built = build_app(project, app)
    fixtures = tuple(map(load_fixture, chosen))
    first = chosen[0].name if chosen else DEFAULT_FIXTURE
    widths = sorted(set(selection.widths or project.widths))
    schemes = [scheme for scheme in SCHEMES if not selection.schemes or scheme in selection.schemes]
    scenes = []
    for state in preset.states:
        if selection.states and state not in selection.states:
            continue
        fed: list[tuple[str, Fixture | None]] = [(first, None)]
        if state in STATES_WITH_FIXTURE and fixtures:
            fed = [(fixture.name, fixture) for fixture in fixtures]
        elif state == "empty" and empty:
            fed = [(first, load_fixture(empty))]
        for (name, fixture), scheme, width in product(fed, schemes, widths):
            scenes.append(Scene(Cell(app.name, name, state, width, scheme), built, preset, fixture))
    return AppPlan(app, built, fixtures, tuple(scenes))
