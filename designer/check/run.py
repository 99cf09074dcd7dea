"""Checks a whole selection of cells."""

from collections.abc import Callable, Sequence

from designer.check.cells import Selection, plan
from designer.check.findings import Report
from designer.check.judging import Judge
from designer.check.observation import Browser
from designer.check.rule import Rule
from designer.project.model import Project
from designer.theme.model import SCHEMES

Progress = Callable[[int, int], None]


def run_check(
    project: Project,
    selection: Selection,
    rules: Sequence[Rule],
    browser: Browser,
    progress: Progress = lambda done, total: None,
) -> Report:
    judge = Judge(project, rules)
    if theme := project.read_theme():
        judge.theme(theme, [scheme for scheme in SCHEMES if scheme in (selection.schemes or SCHEMES)])
    # Every file is read before the browser starts, so that a broken one is named at once.
    total = 0
    for planned in plan(project, selection):
        judge.app(planned.built)
        judge.fixtures(planned.app, planned.fixtures, planned.scenes)
        total += len(planned.scenes)

    cells, done = total, 0
    for planned in plan(project, selection) if judge.needs_browser else ():
        for count, seen in enumerate(browser.observe(planned.scenes, needs=judge.needs), 1):
            if seen.exists:
                judge.cell(seen)
            else:
                cells -= 1
            progress(done + count, total)
        done += len(planned.scenes)
    return Report(cells, judge.findings())
