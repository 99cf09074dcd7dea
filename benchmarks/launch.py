"""Launch time, and memory at rest and after many reloads."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.processes import launch, megabytes
from benchmarks.projects import table_project, write_site
from benchmarks.results import Result
from designer.web.engine.startup import start_application

_LAUNCHES, _RELOADS = 5, 500


def measure(scratch: Path) -> Iterator[Result]:
    app, project = table_project(scratch / "project"), scratch / "project"
    write_site(project, scratch / "site")
    # By turns, so that both meet the same load.
    runs = [(*launch("ours", project), *launch("bare", scratch / "site")) for _ in range(_LAUNCHES)]
    first, every, memory, _, bare_time, bare_memory = map(median, zip(*runs, strict=True))
    yield Result("Launch to the first pane", first, bare_time, 1.6)
    yield Result("Launch to all panes", every, bare_time, 1.6)
    yield Result("Memory of all processes", memory, bare_memory, 1.5, "MB")

    start_application(headless=True)
    from benchmarks.pixels import rest, wait
    from benchmarks.window import open_and_wait
    from designer.gui.launch import dispose

    window, panes = open_and_wait(project, background=False)
    rest(5)
    before = megabytes()
    for number in range(_RELOADS):
        colour = f"#10{number % 256:02x}40"
        (app / "app.js").write_text(f"document.body.style.background = '{colour}'", encoding="utf-8")
        wait(lambda: panes.painted(colour))  # noqa: B023
    rest(5)
    yield Result(f"Memory after {_RELOADS} reloads, against before", megabytes(), before, 1.1, "MB")
    dispose(window)
