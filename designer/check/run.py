"""Checks a whole selection of cells."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from designer.base.errors import DesignerError, Problem, shown_path
from designer.check.cache import Cache, cache_key
from designer.check.cells import AppPlan, Selection, outline
from designer.check.context import Context, Level
from designer.check.findings import UNREADABLE, Finding, Report, in_order
from designer.check.judging import NOT_MEASURED, Judge, conclude
from designer.check.observation import Browser, Observation
from designer.check.rule import Rule
from designer.check.waivers import Waiver, apply_waivers, load_waivers
from designer.project.layout import schema_file
from designer.project.model import Project

Progress = Callable[[int, int], None]


def context_for(
    project: Project, selection: Selection, browser: Browser, level: Level = "AA", accept: bool = False
) -> Context:
    widths = tuple(sorted(set(selection.widths)))
    return Context(project, level, accept, widths, selection.chosen_schemes, browser, selection)


def run_check(
    project: Project,
    selection: Selection,
    rules: Sequence[Rule],
    browser: Browser,
    progress: Progress = lambda done, total: None,
    *,
    level: Level = "AA",
    accept: bool = False,
    cached: bool = True,
) -> Report:
    """An app that cannot be read is a finding, unless none can."""
    context = context_for(project, selection, browser, level, accept)
    waivers, apps = load_waivers(project), outline(project, selection)
    judge = Judge(context, rules)
    if context.theme and selection.shard[0] == 1:
        judge.theme(context.theme, context.schemes)
    cache = Cache() if cached and not accept and not selection.setting.network else None
    total, done = sum(len(app.cells) for app in apps), 0
    reports: dict[str, Report] = {}
    failures: dict[str, DesignerError] = {}
    for app in apps:

        def step(count: int, before: int = done) -> None:
            progress(before + count, total)

        try:
            reports[app.app.name] = _check_app(context, rules, app.load(), cache, step)
        except DesignerError as error:
            # With no file to blame it is the run that failed, as when the browser does not start.
            if error.problem.file is None:
                raise
            failures[app.app.name] = error
        step(len(app.cells))
        done += len(app.cells)
    if failures and not reports:
        raise next(iter(failures.values()))

    raw = [*judge.raw_findings(), *(finding for report in reports.values() for finding in report.findings)]
    findings = conclude(context, rules, raw)
    standing, waived = apply_waivers(waivers, findings)
    standing += [_unreadable(project, name, error.problem) for name, error in failures.items()]
    whole = set(reports) - {f.app for f in findings if f.rule == "hang" or f.cause == NOT_MEASURED}
    standing += [
        waiver.as_stale()
        for waiver in waivers
        if not any(map(waiver.matches, findings)) and _could_match(waiver, context, selection, rules, whole)
    ]
    return Report(
        sum(report.cells for report in reports.values()),
        in_order(standing),
        tuple(waived),
        apps=tuple(reports),
        rules=tuple(rule.id for rule in rules),
    )


def _check_app(
    context: Context,
    rules: Sequence[Rule],
    planned: AppPlan,
    cache: Cache | None,
    step: Callable[[int], None],
) -> Report:
    rules = [rule for rule in rules if rule.wanted(context, planned.app.name)]
    judge = Judge(context, rules)
    key = ""
    if cache and judge.needs_browser:
        schema = schema_file(context.project, planned.app)
        key = cache_key(context, rules, planned, [*(schema or ())[:1], *(f.path for f in planned.fixtures)])
        if report := cache.get(key):
            return report
    judge.app(planned.built)
    judge.fixtures(planned.app, planned.fixtures, planned.scenes)
    observations: list[Observation] = []
    if judge.needs_browser and context.browser:
        for seen in context.browser.observe(planned.scenes, needs=judge.needs, context=context):
            observations.append(seen)
            step(len(observations))
    judge.cells([seen for seen in observations if seen.exists])
    report = Report(len(planned.scenes) - sum(not seen.exists for seen in observations), judge.raw_findings())
    # The visual rule writes its diff pictures as it judges.
    repeat = any(found.cause == NOT_MEASURED or found.rule == "visual" for found in report.findings)
    if cache and key and not repeat and all(map(_is_lasting, observations)):
        cache.put(key, report)
    return report


def _is_lasting(seen: Observation) -> bool:
    """A hang may have been the machine's fault, and the files beside an app are not in the key."""
    return not seen.stopped and not any(
        request.outcome in ("sibling", "missing") for request in seen.requests
    )


def _unreadable(project: Project, app: str, problem: Problem) -> Finding:
    data = {"file": shown_path(problem.file, project.root) if problem.file else None, "line": problem.line}
    finding = Finding(UNREADABLE, "error", app, problem.describe(project.root), None, (), data)
    return replace(finding, cause=finding.message)


def _could_match(
    waiver: Waiver, context: Context, selection: Selection, rules: Sequence[Rule], whole: set[str]
) -> bool:
    """Whether this run looked everywhere that the waived finding could be. `whole` are the apps that it finished."""
    project = context.project
    rule = next((rule for rule in rules if rule.id == waiver.rule), None)
    every_cell = Selection(apps=selection.apps, shard=selection.shard, host=project.host)
    narrowed = replace(selection, host=selection.host or project.host) != every_cell
    if not rule or narrowed or waiver.level not in ("", context.level):
        return False
    if rule.judge_theme and not rule.needs_browser:
        return selection.shard[0] == 1
    if waiver.app and not project.find(waiver.app):
        return not selection.apps and selection.shard[0] == 1
    return waiver.app in whole if waiver.app else len(whole) == len(project.apps)
