"""Checks one app, or takes its findings from the cache."""

from collections.abc import Callable, Sequence

from designer.base.errors import DesignerError, Problem
from designer.check.cache import Cache, cache_key
from designer.check.cells import AppOutline, AppPlan
from designer.check.context import Context
from designer.check.findings import Report
from designer.check.judging import NOT_MEASURED, Judge
from designer.check.observation import Observation
from designer.check.rule import Rule
from designer.project.layout import schema_file

# Told how many of the app's cells are done: 0 just before the browser is first needed.
Step = Callable[[int], None]


def check_app(
    context: Context, rules: Sequence[Rule], app: AppOutline, cache: Cache | None, step: Step
) -> Report | Problem:
    """Its findings before the rules have had their last word, or why it cannot be read."""
    try:
        return _check(
            context, [rule for rule in rules if rule.wanted(context, app.app.name)], app.load(), cache, step
        )
    except DesignerError as error:
        # With no file to blame it is the run that failed, as when the browser does not start.
        if error.problem.file is None:
            raise
        return error.problem


def _check(
    context: Context, rules: Sequence[Rule], planned: AppPlan, cache: Cache | None, step: Step
) -> Report:
    judge = Judge(context, rules)
    key = ""
    if cache and judge.needs_browser:
        schema = schema_file(context.project, planned.app)
        files = [*(schema or ())[:1], *(fixture.path for fixture in planned.fixtures)]
        key = cache_key(context, rules, planned, files)
        if report := cache.get(key):
            return report
    judge.app(planned.built)
    judge.fixtures(planned.app, planned.fixtures, planned.scenes)
    observations: list[Observation] = []
    if judge.needs_browser and context.browser:
        step(0)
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
