"""Checks apps and takes their pictures, in a browser with no window."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from designer.api.arguments import (
    Level,
    PathLike,
    Progress,
    ReportFormat,
    Scheme,
    State,
    host_setting,
    names,
    no_progress,
    require_among,
    selection,
)
from designer.api.values import CheckResult, Finding, ShotResult
from designer.base.errors import DesignerError

if TYPE_CHECKING:
    from designer.check.findings import Report

Directory = Literal["claude", "chatgpt"]


def check(
    project: PathLike,
    *,
    apps: Sequence[str] = (),
    fixtures: Sequence[str] = (),
    states: Sequence[State] = (),
    widths: Sequence[int] = (),
    schemes: Sequence[Scheme] = (),
    host: str | None = None,
    data: PathLike | None = None,
    locale: str = "",
    time_zone: str = "",
    display_mode: str = "",
    device: str = "",
    allow_network: bool = False,
    rules: Sequence[str] = (),
    level: Level = "AA",
    depth: int = 2,
    quick: bool = False,
    ready: Directory | None = None,
    screenshots: PathLike | None = None,
    accept: bool = False,
    shard: tuple[int, int] = (1, 1),
    cache: bool = True,
    jobs: int = 0,
    report_format: ReportFormat = "text",
    out: PathLike | None = None,
    force: bool = False,
    progress: Progress = no_progress,
) -> CheckResult:
    """Runs the rules. An empty choice means all. Errors in the apps are findings, and raise nothing."""
    from designer.check.reporting.report_file import refuse_users_file, render, write_report
    from designer.check.reporting.reports import counted, summary
    from designer.check.rule import choose_rules
    from designer.check.running.cells import MAX_DEPTH
    from designer.check.running.run import context_for, run_check
    from designer.check.running.workers import Workers
    from designer.project.dev_server import target_path
    from designer.project.load import load_project
    from designer.web.offscreen.lazy_browser import open_browser

    require_among("directory", [ready] if ready else [], Directory)
    if not ready and (screenshots is not None or "guideline" in names(rules)):
        raise DesignerError("name the directory too, with --ready claude or --ready chatgpt")
    rules = [*names(rules), "guideline"] if ready and rules else names(rules)
    loaded, chosen_rules = load_project(target_path(project)), choose_rules(rules)
    require_among("level", [level], Level)
    require_among("report format", [report_format], ReportFormat)
    if accept and not any(rule.id == "visual" for rule in chosen_rules):
        raise DesignerError("--accept keeps the pictures of the visual rule, so add --rule visual")
    if not 1 <= shard[0] <= shard[1]:
        raise DesignerError(f"there is no share {shard[0]} of {shard[1]}")
    if not 0 <= depth <= MAX_DEPTH:
        raise DesignerError(f"the depth must be from 0 to {MAX_DEPTH}, and not {depth}")
    cells = selection(apps, fixtures, states, widths, schemes, host, data)
    cells = replace(
        cells, setting=host_setting(locale, time_zone, display_mode, allow_network, device), shard=shard
    )
    cells = replace(cells, depth=depth, ready=ready or "", host=cells.host or ready)
    if quick:
        every = cells.widths or loaded.widths
        cells = replace(cells, one_fixture=True, widths=(min(every), max(every)))
    if out is not None and not force:
        refuse_users_file(Path(out))
    with open_browser() as browser:
        workers = Workers(open_browser, jobs)
        report = run_check(
            loaded,
            cells,
            chosen_rules,
            browser,
            progress,
            level=level,
            accept=accept,
            cached=cache,
            workers=workers,
        )
        text = render(report, report_format, context_for(loaded, cells, browser, level))
        notes: tuple[str, ...] = ("These pictures are now the baselines",) if accept else ()
        if screenshots is not None:
            from designer.check.guidelines.screenshots import write_screenshots

            files, written = write_screenshots(loaded, cells, browser, Path(screenshots), force=force)
            notes += (*written.notes, f"Wrote {counted(len(files), 'screenshot')} to {screenshots}")
    notes += () if out is None else write_report(text, Path(out), force=force).notes
    return CheckResult(report.cells, _findings(report), summary(report), text, notes)


def shot(
    project: PathLike,
    out: PathLike,
    *,
    apps: Sequence[str] = (),
    fixtures: Sequence[str] = (),
    states: Sequence[State] = (),
    widths: Sequence[int] = (),
    schemes: Sequence[Scheme] = (),
    host: str | None = None,
    data: PathLike | None = None,
    locale: str = "",
    time_zone: str = "",
    display_mode: str = "",
    device: str = "",
    allow_network: bool = False,
    real_time: bool = False,
    force: bool = False,
    progress: Progress = no_progress,
) -> ShotResult:
    """Saves a full-height picture and the visible text of each cell in the folder `out`."""
    from designer.check.reporting.reports import as_text
    from designer.export.shots import write_shots
    from designer.project.dev_server import target_path
    from designer.project.load import load_project
    from designer.web.offscreen.lazy_browser import open_browser

    cells = selection(apps, fixtures, states, widths, schemes, host, data)
    cells = replace(cells, setting=host_setting(locale, time_zone, display_mode, allow_network, device))
    loaded = load_project(target_path(project))
    # Whoever sets TZ wants to see that zone.
    with open_browser(os.environ.get("TZ"), real_time=real_time) as browser:
        report, written = write_shots(loaded, cells, browser, Path(out), progress, force=force)
    if not report.cells and not report.findings:
        raise DesignerError(
            "there is no such cell to picture. An app that speaks LocalBosses has no error state"
        )
    pictures = tuple(file for file in written.files if file.suffix == ".png")
    return ShotResult(pictures, _findings(report), as_text(report), written.notes)


def _findings(report: "Report") -> tuple[Finding, ...]:
    return tuple(
        Finding(
            one.rule,
            one.severity,
            one.app,
            one.message,
            one.selector,
            tuple({"app": cell.app} | cell.as_json() for cell in one.where),
            one.data,
            one.advice,
        )
        for one in report.findings
    )
