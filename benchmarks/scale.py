"""Ten times the apps, and a hundred times the rows."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.processes import DESIGNER, launch, timed_and_weighed
from benchmarks.projects import table, table_project
from benchmarks.results import Result
from designer.web.startup import start_application

_PAINTED = "#204010"


def measure(scratch: Path) -> Iterator[Result]:
    many, few = scratch / "many", scratch / "few"
    table_project(many, apps=100)
    table_project(few, apps=10)
    opened = [(launch("ours", many)[0], launch("ours", few)[0]) for _ in range(3)]
    yield Result(
        "Opening 100 apps, against 10",
        median(one[0] for one in opened),
        median(one[1] for one in opened),
        1.3,
    )
    check = [*DESIGNER, "check", "--no-cache", "--state", "data", "--width", 400]
    (time, memory), (few_time, few_memory) = (timed_and_weighed([*check, folder]) for folder in (many, few))
    yield Result("Checking 100 apps, against 10", time / 1000, few_time / 1000, 11, "s")
    yield Result("Peak memory of that check", memory, few_memory, 1.1, "MB")
    yield _explorer(scratch / "explorer")


def _explorer(project: Path) -> Result:
    """From choosing the fixture, so reading and sending the rows count too."""
    app = table_project(project, template="explorer")
    (app / "style.css").write_text(f"body:has(tbody td) {{ background: {_PAINTED} }}", encoding="utf-8")
    (app / "fixtures/default.json").write_text("{}", encoding="utf-8")
    times: dict[int, list[float]] = {10_000: [], 100: []}
    for rows in times:
        (app / f"fixtures/{rows}.json").write_text(json.dumps(table(rows)), encoding="utf-8")
    start_application(headless=True)
    from benchmarks.pixels import board_panes, rest
    from benchmarks.window import open_and_wait
    from designer.gui.launch import dispose

    window, _ = open_and_wait(project, background=False)
    show = window.workspace.set_view
    show(mode="single", width=800)
    rest(2)
    pane = board_panes(window.workspace.board.view)
    for rows in [*times] * 5:
        times[rows].append(pane.time_until(_PAINTED, partial(show, fixture=str(rows))))
        rest(3)
        show(fixture="default")
        rest(1)
    dispose(window)
    return Result(
        "Explorer in the window, 10,000 rows against 100", median(times[10_000]), median(times[100]), 2
    )
