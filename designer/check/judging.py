"""Applies rules to a theme, an app and what was seen of it. The window and `check` both judge here."""

from collections.abc import Iterable, Sequence

from designer.builder.built import BuiltApp
from designer.check.findings import Collector, Fault, Finding
from designer.check.observation import Observation
from designer.check.rule import Rule
from designer.check.rules import hang
from designer.host.scene import Scene
from designer.project.fixtures import Fixture
from designer.project.model import App, Project
from designer.project.schema import load_schema
from designer.theme.model import Scheme, Theme

_NOT_MEASURED = Fault("This could not be measured, because the app stopped answering", "review")


class Judge:
    def __init__(self, project: Project, rules: Sequence[Rule]) -> None:
        self._project = project
        self._rules = rules
        self._collector = Collector()

    @property
    def needs_browser(self) -> bool:
        return any(rule.judge_cell for rule in self._rules)

    @property
    def needs(self) -> set[str]:
        return {name for rule in self._rules for name in rule.needs}

    def theme(self, theme: Theme, schemes: Iterable[Scheme]) -> None:
        for scheme in schemes:
            for rule in self._rules:
                if rule.judge_theme:
                    self._collector.add(rule.id, None, rule.judge_theme(theme, scheme))

    def app(self, built: BuiltApp) -> None:
        for rule in self._rules:
            if rule.judge_app:
                self._collector.add(rule.id, built.name, rule.judge_app(built))

    def fixtures(self, app: App, fixtures: Iterable[Fixture], scenes: Sequence[Scene]) -> None:
        judges = {rule.id: rule.judge_fixture for rule in self._rules if rule.judge_fixture}
        if not judges or (schema := load_schema(self._project, app)) is None:
            return
        for fixture in fixtures:
            cells = [scene.cell for scene in scenes if scene.fixture and scene.fixture.path == fixture.path]
            for rule, judge in judges.items():
                self._collector.add(rule, app.name, judge(self._project, schema, fixture), cells)

    def cell(self, seen: Observation) -> None:
        cell = seen.scene.cell
        unexplained = seen.stopped and hang.RULE not in self._rules
        for rule in self._rules:
            if rule.judge_cell and (unexplained or all(name in seen.measured for name in rule.needs)):
                faults = [_NOT_MEASURED] if unexplained else rule.judge_cell(self._project, seen)
                self._collector.add(rule.id, cell.app, faults, [cell])

    def findings(self) -> tuple[Finding, ...]:
        return self._collector.findings()
