"""Checks a whole selection of cells."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from designer.base.errors import DesignerError, Problem, shown_path
from designer.check.context import Context, Level
from designer.check.findings import UNREADABLE, Finding, Report, in_order
from designer.check.judging import NOT_MEASURED, Judge, conclude
from designer.check.observation import Browser
from designer.check.rule import Rule
from designer.check.running.app_job import AppJob
from designer.check.running.cache import Cache
from designer.check.running.cells import Selection, outline
from designer.check.running.workers import Progress, WorkerPool, Workers
from designer.check.waivers import Waiver, apply_waivers, load_waivers
from designer.project.model import Project

__all__ = ["Progress", "context_for", "run_check"]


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
    workers: Workers | None = None,
) -> Report:
    """An app that cannot be read is a finding, unless none can."""
    context = context_for(project, selection, browser, level, accept)
    waivers, apps = load_waivers(project), outline(project, selection)
    judge = Judge(context, rules)
    if context.theme and selection.shard[0] == 1:
        judge.theme(context.theme, context.schemes)
    cache = Cache(project.root) if cached and not accept and not selection.setting.network else None
    jobs = sorted((AppJob(app, rules, cache) for app in apps), key=lambda job: -job.effort)
    total = sum(job.cells for job in jobs)
    with closing(WorkerPool(context, workers)) as pool:
        outcomes = pool.share(jobs, lambda done: progress(done, total))
    by_name = {job.app.app.name: outcome for job, outcome in zip(jobs, outcomes, strict=True)}
    results = {app.app.name: by_name[app.app.name] for app in apps}
    reports = {name: result for name, result in results.items() if isinstance(result, Report)}
    failures = {name: result for name, result in results.items() if isinstance(result, Problem)}
    if failures and not reports:
        first = next(iter(failures.values()))
        raise DesignerError(first.cause, first.file, first.line, first.column)

    raw = [*judge.raw_findings(), *(finding for report in reports.values() for finding in report.findings)]
    findings = conclude(context, rules, raw)
    standing, waived = apply_waivers(waivers, findings)
    standing += [_unreadable(project, name, problem) for name, problem in failures.items()]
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
        pressed={app: one for report in reports.values() for app, one in report.pressed.items()},
        ready=selection.ready,
        apps=tuple(reports),
        rules=tuple(rule.id for rule in rules),
    )


def _unreadable(project: Project, app: str, problem: Problem) -> Finding:
    data = {"file": shown_path(problem.file, project.root) if problem.file else None, "line": problem.line}
    finding = Finding(UNREADABLE, "error", app, problem.describe(project.root), None, (), data)
    return replace(finding, cause=finding.message, advice="Correct the file that is named, and check again.")


def _could_match(
    waiver: Waiver, context: Context, selection: Selection, rules: Sequence[Rule], whole: set[str]
) -> bool:
    """Whether this run looked everywhere that the waived finding could be. `whole` are the apps that it finished."""
    project = context.project
    rule = next((rule for rule in rules if rule.id == waiver.rule), None)
    every_cell = Selection(apps=selection.apps, shard=selection.shard, host=project.host)
    narrowed = replace(selection, host=selection.host or project.host) != every_cell
    if (
        not rule
        or narrowed
        or (rule.id == "guideline" and not selection.ready)
        or waiver.level not in ("", context.level)
    ):
        return False
    if rule.judge_theme and not rule.needs_browser:
        return selection.shard[0] == 1
    if waiver.app and not project.find(waiver.app):
        return not selection.apps and selection.shard[0] == 1
    return waiver.app in whole if waiver.app else len(whole) == len(project.apps)
