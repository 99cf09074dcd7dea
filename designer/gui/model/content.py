"""Reads what a view needs from disk, and falls back on the last good version of whatever is broken."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from designer.base.errors import DesignerError, Problem
from designer.builder.build import build_app
from designer.builder.built import BuiltApp
from designer.gui.model.view import View
from designer.host.preset import Preset, State, load_preset
from designer.host.resource import Resource, resource_of
from designer.host.scene import STATES_WITH_FIXTURE, Cell, Scene
from designer.host.scene_setup import replies_of
from designer.host.setting import Setting, laid_over, project_setting
from designer.languages.tags import PSEUDO, with_language
from designer.project.app_files import fixture_files
from designer.project.fixtures import DEFAULT_FIXTURE, EMPTY_FIXTURE, Fixture, load_fixture
from designer.project.load import load_project
from designer.project.model import DEFAULT_HOST, App, Project
from designer.project.replies import Reply
from designer.project.variants import as_variant, variant_names
from designer.theme.model import Scheme, Theme

T = TypeVar("T")


@dataclass(frozen=True)
class Content:
    project: Project
    preset: Preset
    theme: Theme | None = None
    app: App | None = None
    built: BuiltApp | None = None
    fixture_names: tuple[str, ...] = ()
    fixture_name: str | None = None
    fixture: Fixture | None = None
    empty_fixture: Fixture | None = None
    problems: tuple[Problem, ...] = ()
    # Whether some of the above is a last good version.
    stale: bool = False
    resource: Resource = field(default_factory=Resource)
    replies: tuple[Reply, ...] = ()
    setting: Setting = field(default_factory=Setting)
    # The data that navigation has brought, which shows in place of the fixture's.
    brought: Fixture | None = None
    # While they are compared: each variant's name and build.
    variants: tuple[tuple[str, BuiltApp], ...] = ()

    @property
    def shown_fixture(self) -> Fixture | None:
        return self.brought or self.fixture

    def scene(self, state: State, width: int, scheme: Scheme, preset: Preset | None = None) -> Scene | None:
        if self.built is None:
            return None
        chosen = self.shown_fixture
        fed = chosen if state in STATES_WITH_FIXTURE else self.empty_fixture if state == "empty" else None
        cell = Cell(self.built.name, self.fixture_name or DEFAULT_FIXTURE, state, width, scheme)
        return Scene(
            cell, self.built, preset or self.preset, fed, chosen, self.resource, self.replies, self.setting
        )


class ContentReader:
    def __init__(self, project: Project) -> None:
        self._opened = project
        self._good: dict[Hashable, Any] = {}
        self._problems: list[Problem] = []
        self._stale = self._is_stretched = False

    def _attempt(self, key: Hashable, read: Callable[[], T]) -> T | None:
        try:
            self._good[key] = read()
        except DesignerError as error:
            self._problems.append(error.problem)
            self._stale = self._stale or key in self._good
        except OSError as error:
            self._problems.append(Problem(f"{error.filename} cannot be read: {error.strerror}"))
        value: T | None = self._good.get(key)
        return value

    def _build(self, project: Project, app: App) -> BuiltApp | None:
        def build() -> BuiltApp:
            return build_app(with_language(project, PSEUDO) if self._is_stretched else project, app)

        return self._attempt(("built", app.name, app.variant), build)

    def read(self, view: View) -> Content:
        self._problems, self._stale = [], False
        self._is_stretched = view.setting.locale == PSEUDO
        project = self._attempt("project", lambda: load_project(self._opened.path)) or self._opened
        preset = self._attempt("host", lambda: load_preset(view.host or project.host)) or load_preset(
            DEFAULT_HOST
        )
        theme = self._attempt("theme", project.read_theme)
        app_name = view.app or next((app.name for app in project.apps), None)
        app = self._attempt(("app", app_name), lambda: _find(project, app_name)) if app_name else None
        if app is None:
            return Content(project, preset, theme, problems=tuple(self._problems))

        app = as_variant(app, view.variant)
        built = self._build(project, app)
        names = variant_names(app) if view.mode == "variants" else []
        others = ((name, as_variant(app, name)) for name in names)
        builds = [(name, built if each == app else self._build(project, each)) for name, each in others]
        files = {file.name: file for file in fixture_files(project, app)}

        def fixture(name: str) -> Fixture | None:
            # Remembered, so that a fixture that has been deleted is reported as missing.
            key = ("file", app.name, name)
            file = self._good[key] = files.get(name) or self._good.get(key)
            return self._attempt(("fixture", app.name, name), lambda: load_fixture(file)) if file else None

        name = view.fixture or next(iter(files), None)
        chosen = fixture(name) if name else None
        empty = fixture(EMPTY_FIXTURE) if EMPTY_FIXTURE in files else None
        resource = self._attempt(("resource", app.name), lambda: resource_of(project, app)) if built else None
        replies = self._attempt(("replies", app.name), lambda: replies_of(project, app))
        standing = self._attempt("setting", lambda: project_setting(project))
        brought = view.visit.data if view.visit else None
        if brought and chosen:
            # A reply that is added during the visit takes effect at once.
            brought = replace(brought, replies=chosen.replies)
        # When the folder itself is gone, that says it all.
        problems = tuple(dict.fromkeys(self._problems[: None if project.path.exists() else 1]))
        return Content(
            project,
            preset,
            theme,
            app,
            built,
            tuple(files),
            name,
            chosen,
            empty,
            problems,
            self._stale,
            resource or Resource(),
            replies or (),
            laid_over(view.setting_for(project.path), standing or Setting()),
            brought,
            variants=tuple((name, each) for name, each in builds if each),
        )


def _find(project: Project, name: str | None) -> App:
    if app := project.find(name):
        return app
    raise DesignerError(f"the app {name} is no longer in the folder")
