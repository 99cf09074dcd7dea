"""`check` of the starter, against Playwright with axe on the same apps."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.processes import DESIGNER, NODE, timed
from benchmarks.results import Result
from benchmarks.sizes import WIDTHS
from designer.builder.build import build_app
from designer.project.app_files import fixture_files
from designer.project.fixtures import load_fixture
from designer.project.load import load_project
from designer.project.scaffold import create_project


def _baselines(folder: Path, cells_file: Path) -> dict[str, float]:
    """The time of one cell, from each app's default data at each width."""
    project, apps = load_project(folder), []
    for app in project.apps:
        if not (built := build_app(project, app)).provenance.is_page:
            apps.append({"html": built.html, "data": load_fixture(fixture_files(project, app)[0]).data})
    cells_file.write_text(json.dumps({"apps": apps, "widths": WIDTHS}), encoding="utf-8")
    times: dict[str, float] = json.loads(timed(["node", NODE / "axe_check.mjs", cells_file])[1])
    return times


def measure(scratch: Path) -> Iterator[Result]:
    os.environ["MCP_DESIGNER_CACHE"] = str(scratch / "cache")
    create_project(project := scratch / "starter")
    command = [*DESIGNER, "check", project, "--format", "json"]
    first, report = timed(command)
    if findings := json.loads(report)["findings"]:
        raise RuntimeError(f"the starter has findings: {findings}")
    cells, baselines = json.loads(report)["cells"], _baselines(project, scratch / "cells.json")
    for kind, target in (("usual", 1 / 10), ("tuned", 1 / 1.5)):
        yield Result(
            f"`check` of {cells} cells, a cell, against the {kind} script",
            first / cells,
            baselines[kind],
            target,
        )
    again = []
    for app in load_project(project).apps:
        (app.path / "style.css").write_text("h1 { letter-spacing: 0.01em }", encoding="utf-8")
        again.append(timed(command)[0] / 1000)
    yield Result("`check` after one app changed, against the first", median(again), first / 1000, 1 / 5, "s")
    yield Result("The same for the slowest of the apps", max(again), first / 1000, 1 / 5, "s")
