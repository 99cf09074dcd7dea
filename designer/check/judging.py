"""Applies rules to a theme, an app and what was seen of it. The window and `check` both judge here."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from designer.builder.built import BuiltApp
from designer.check.context import Context
from designer.check.findings import Collector, Fault, Finding, Unmeasured, in_order
from designer.check.observation import Observation
from designer.check.rule import Rule
from designer.check.rules import hang
from designer.host.scene import Cell, Scene
from designer.project.fixtures import Fixture
from designer.project.model import App, Project
from designer.project.schema import load_schema
from designer.theme.model import Scheme, Theme

NOT_MEASURED = "not measured"
_MEASURE_AGAIN = "Run the check again with all rules, and mend any hang or script error first."


class Judge:
    def __init__(self, subject: Project | Context, rules: Sequence[Rule]) -> None:
        self._context = subject if isinstance(subject, Context) else Context(subject)
        self._rules = rules
        self._collector = Collector()
        self._after_presses: tuple[Finding, ...] = ()

    @property
    def needs_browser(self) -> bool:
        return any(rule.needs_browser for rule in self._rules)

    @property
    def needs(self) -> set[str]:
        return {name for rule in self._rules for name in (*rule.needs, *rule.uses)}

    @property
    def needs_after_presses(self) -> set[str] | None:
        """None if no rule looks there."""
        rules = [rule for rule in self._rules if rule.after_presses]
        return {name for rule in rules for name in rule.needs} if rules else None

    def theme(self, theme: Theme, schemes: Iterable[Scheme]) -> None:
        for scheme in schemes:
            for rule in self._rules:
                if rule.judge_theme:
                    self._collector.add(rule.id, None, rule.judge_theme(self._context, theme, scheme))

    def app(self, built: BuiltApp) -> None:
        for rule in self._rules:
            if rule.judge_app:
                self._collector.add(rule.id, built.name, rule.judge_app(built))

    def fixtures(self, app: App, fixtures: Iterable[Fixture], scenes: Sequence[Scene]) -> None:
        fed = [scene.cell for scene in scenes if scene.cell.state == "data"]
        for one in self._rules:
            if one.judge_bindings and scenes:
                self._collector.add(one.id, app.name, one.judge_bindings(self._context, app, scenes), fed)
        if not (judges := {rule.id: rule.judge_fixture for rule in self._rules if rule.judge_fixture}):
            return
        schema = load_schema(self._context.project, app)
        cells_of: dict[Path, list[Cell]] = {}
        for scene in scenes:
            if scene.fixture:
                cells_of.setdefault(scene.fixture.path, []).append(scene.cell)
        for fixture in fixtures:
            cells = cells_of.get(fixture.path, [])
            for rule, judge in judges.items():
                self._collector.add(rule, app.name, judge(self._context, schema, fixture), cells)

    def cell(self, seen: Observation) -> None:
        cell = seen.scene.cell
        for rule in self._rules:
            if reason := self._why_not_measured(rule, seen):
                fault = Fault(
                    f"This could not be measured, because {reason}",
                    "review",
                    cause=NOT_MEASURED,
                    advice=_MEASURE_AGAIN,
                )
                self._collector.add(rule.id, cell.app, [fault], [cell])
            elif rule.judge_cell and _has_results(rule, seen):
                self._collector.add(rule.id, cell.app, rule.judge_cell(self._context, seen), [cell])

    def cells(self, observations: Sequence[Observation]) -> None:
        """Judges all that was seen of one app: cell by cell, and then together."""
        for seen in observations:
            self.cell(seen)
        for rule in self._rules:
            usable = [seen for seen in observations if not seen.stopped and _has_results(rule, seen)]
            if rule.judge_cells and usable:
                self._collector.add(
                    rule.id, usable[0].scene.cell.app, rule.judge_cells(self._context, usable)
                )

    def pressed_cells(self, observations: Sequence[Observation]) -> None:
        """Only what did not show before any press is added, with the shortest ways to it."""
        # A rule's second look would not repeat the steps.
        judge = Judge(
            replace(self._context, browser=None), [rule for rule in self._rules if rule.after_presses]
        )
        judge.cells(sorted(observations, key=lambda seen: len(seen.scene.cell.steps)))
        known = {(found.rule, found.cause) for found in self._collector.findings()}
        self._after_presses = tuple(
            replace(found, where=tuple(cell for cell in found.where if cell.steps == found.where[0].steps))
            for found in judge.raw_findings()
            if (found.rule, found.cause) not in known
        )

    def _why_not_measured(self, rule: Rule, seen: Observation) -> str | None:
        if seen.stopped and rule.needs_browser and hang.RULE not in self._rules:
            return "the app stopped answering"
        results = (seen.measured.get(name) for name in rule.needs)
        return next((result.reason for result in results if isinstance(result, Unmeasured)), None)

    def raw_findings(self) -> tuple[Finding, ...]:
        """Before the rules have had their last word."""
        advice = {rule.id: rule.advice for rule in self._rules}
        return in_order(
            replace(found, advice=found.advice or advice[found.rule])
            for found in (*self._collector.findings(), *self._after_presses)
        )

    def findings(self) -> tuple[Finding, ...]:
        return conclude(self._context, self._rules, self.raw_findings())


def _has_results(rule: Rule, seen: Observation) -> bool:
    return all(
        name in seen.measured and not isinstance(seen.measured[name], Unmeasured) for name in rule.needs
    )


def conclude(context: Context, rules: Sequence[Rule], raw: Iterable[Finding]) -> tuple[Finding, ...]:
    findings = list(raw)
    for rule in rules:
        own = [finding for finding in findings if finding.rule == rule.id and finding.cause != NOT_MEASURED]
        if rule.conclude and own:
            findings = [
                finding for finding in findings if finding.rule != rule.id or finding.cause == NOT_MEASURED
            ]
            findings += rule.conclude(context, own)
    return in_order(findings)
