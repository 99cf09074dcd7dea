"""The longest that the GUI thread is away while something long runs, and the processor time of an idle window."""

import os
import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.processes import DESIGNER, family
from benchmarks.projects import table_project
from benchmarks.results import Result
from designer.web.engine.startup import start_application

if TYPE_CHECKING:
    from designer.gui.window import MainWindow

_ALLOWED_STALL, _IDLE_SECONDS = 100, 10


def _longest_stall(start: Callable[[], object], finished: Callable[[], object]) -> float:
    from PySide6.QtCore import QTimer

    from benchmarks.pixels import wait

    ticks = [time.perf_counter()]
    QTimer.singleShot(0, start)
    wait(lambda: ticks.append(time.perf_counter()) or (len(ticks) > 2 and finished()))  # type: ignore[func-returns-value]
    return max(later - earlier for earlier, later in pairwise(ticks)) * 1000


def _processor_seconds() -> float:
    return sum(sum(process.cpu_times()[:2]) for process in family())


def measure(scratch: Path) -> Iterator[Result]:
    os.environ["MCP_DESIGNER_CACHE"] = str(scratch / "cache")
    table_project(project := scratch / "project", apps=3)
    start_application(headless=True)
    from benchmarks.pixels import rest
    from benchmarks.window import open_and_wait
    from designer.gui.launch import dispose

    window, _ = open_and_wait(project, background=False)
    commands, notices = window.commands, list[object]()
    commands.noticed.connect(notices.append)
    rest(3)
    before = _processor_seconds()
    rest(_IDLE_SECONDS)
    idle = (_processor_seconds() - before) / _IDLE_SECONDS * 100
    yield Result("Processor use when idle, against 1% of a core", idle, 1, 1, "%")
    stall = _longest_stall(commands.check_all, lambda: window.workspace.checks.report)
    yield Result("Longest stall in Check all, against the limit", stall, _ALLOWED_STALL, 1)
    stall = _longest_stall(lambda: commands.export_to(scratch / "out"), lambda: notices)
    yield Result("Longest stall in an export, against the limit", stall, _ALLOWED_STALL, 1)
    yield Result(
        "Longest stall in connecting to a server and calling it, against the limit",
        _server_stall(window),
        _ALLOWED_STALL,
        1,
    )
    dispose(window)


def _server_stall(window: "MainWindow") -> float:
    """The server is our own `serve`, on the open project."""
    from benchmarks.pixels import rest
    from designer.gui.panels.server.window import ServerWindow
    from designer.live.target import Target

    next(action for action in window.actions() if action.shortcut().toString() == "Ctrl+Shift+L").trigger()
    server = window.findChild(ServerWindow)
    assert server
    rest(2)
    server.bar.address.setText(Target((*DESIGNER, "serve", str(window.workspace.content.project.root))).line)
    connecting = _longest_stall(server.bar.address.returnPressed.emit, lambda: server.session.connected)
    rest(1)
    return max(
        connecting,
        _longest_stall(server.form.go.click, lambda: server.session.call and not server.session.calling),
    )
