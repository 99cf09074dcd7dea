"""`check` of the starter, against the released version, against itself, and against Playwright with axe."""

import json
import os
import shutil
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.processes import DESIGNER, NODE, timed
from benchmarks.release import released_designer
from benchmarks.results import Result
from benchmarks.sizes import PAGE_COLOUR, WIDTHS
from designer.builder.build import build_app
from designer.project.app_files import fixture_files
from designer.project.fixtures import load_fixture
from designer.project.load import load_project
from designer.web.engine.startup import start_application

_DARKER = "#101114"
_NEW_TYPE = "h1 { letter-spacing: 0.01em }"
# No token could do this, so every width has to be laid out.
_NEW_LAYOUT = ".header { flex-direction: row-reverse }"


def _check(designer: Sequence[str], project: Path, *flags: str) -> tuple[float, dict[str, Any]]:
    """Seconds, and the report. The starter has no findings, in either version."""
    milliseconds, text = timed([*designer, "check", project, "--format", "json", *flags])
    report = json.loads(text)
    if report["findings"]:
        raise RuntimeError(f"the starter has findings: {report['findings']}")
    return milliseconds / 1000, report


def _use_empty_cache(folder: Path) -> None:
    os.environ["MCP_DESIGNER_CACHE"] = str(folder)


def _script_times(folder: Path, cells_file: Path) -> dict[str, float]:
    """The time of one cell, from each app's default data at each width."""
    project, apps = load_project(folder), []
    for app in project.apps:
        if not (built := build_app(project, app)).provenance.is_page:
            apps.append({"html": built.html, "data": load_fixture(fixture_files(project, app)[0]).data})
    cells_file.write_text(json.dumps({"apps": apps, "widths": WIDTHS}), encoding="utf-8")
    times: dict[str, float] = json.loads(timed(["node", NODE / "axe_check.mjs", cells_file])[1])
    return times


def _export_after_pause(project: Path, out: Path) -> float:
    """Seconds. The edit is to the theme, so the background check has every app to do."""
    start_application(headless=True)
    from benchmarks.pixels import rest, wait
    from benchmarks.window import open_and_wait
    from designer.gui.launch import dispose

    window, _ = open_and_wait(project)
    workspace, notices = window.workspace, list[object]()
    window.commands.noticed.connect(notices.append)
    before = workspace.content.built
    tokens = project / "theme/dark.tokens.json"
    workspace.edits.apply(
        "Edit", {tokens: tokens.read_text(encoding="utf-8").replace(PAGE_COLOUR, _DARKER, 1)}
    )
    wait(lambda: workspace.content.built != before)
    while workspace.checks.unchecked(workspace.content):
        rest(0.5)
    start = time.perf_counter()
    window.commands.export_to(out)
    wait(lambda: notices)
    seconds = time.perf_counter() - start
    dispose(window)
    return seconds


def measure(scratch: Path) -> Iterator[Result]:
    release, old, project = released_designer(scratch), scratch / "old", scratch / "starter"
    for designer, folder in ((release, old), (DESIGNER, project)):
        timed([*designer, "new", folder])
    _use_empty_cache(scratch / "unpressed")
    unpressed, report = _check(DESIGNER, project, "--depth", "0")
    _use_empty_cache(scratch / "released")
    released, old_report = _check(release, old)
    if (cells := report["cells"]) < old_report["cells"]:
        raise RuntimeError(f"{cells} cells were checked, and the release checks {old_report['cells']}")
    yield Result("First `check --depth 0`, against the release", unpressed, released, 1 / 2, "s")
    _use_empty_cache(scratch / "quick")
    quick, _ = _check(DESIGNER, project, "--quick")
    yield Result("`check --quick`, against the release's full check", quick, released, 1 / 6, "s")
    _use_empty_cache(scratch / "quick and unpressed")
    quick, _ = _check(DESIGNER, project, "--quick", "--depth", "0")
    yield Result("The same with `--depth 0`", quick, released, 1 / 6, "s")
    _use_empty_cache(scratch / "whole")
    first, _ = _check(DESIGNER, project)
    yield Result("`check` with pressing, against `--depth 0`", first, unpressed, 1.5, "s")
    scripts = _script_times(project, scratch / "cells.json")
    for kind, target in (("usual", 1 / 10), ("tuned", 1 / 1.5)):
        work = f"`check` of {cells} cells, a cell, against the {kind} script"
        yield Result(work, first * 1000 / cells, scripts[kind], target)

    clone = shutil.copytree(project, scratch / "elsewhere" / "clone", copy_function=shutil.copyfile)
    yield Result(
        "`check` of a cloned project, against the first", _check(DESIGNER, clone)[0], first, 0.1, "s"
    )
    again = {}
    for app in load_project(project).apps:
        (style := app.path / "style.css").write_text(_NEW_TYPE, encoding="utf-8")
        again[style] = _check(DESIGNER, project)[0]
    yield Result("`check` after one app changed, against the first", median(again.values()), first, 0.2, "s")
    yield Result("The same for the slowest of the apps", max(again.values()), first, 0.2, "s")
    max(again, key=again.__getitem__).write_text(_NEW_LAYOUT, encoding="utf-8")
    yield Result("The same after its layout changed", _check(DESIGNER, project)[0], first, 0.2, "s")
    export = _export_after_pause(clone, scratch / "out")
    yield Result("Export from the window after a pause, against the whole check", export, first, 0.1, "s")
