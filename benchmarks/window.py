"""Our window, offscreen, as the command opens it."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.pixels import Panes, board_panes, first_pane_painted, wait
from benchmarks.sizes import PAGE_COLOUR, WINDOW, ZOOM
from designer.gui.launch import open_window
from designer.gui.model.preferences import Preferences
from designer.project.load import load_project

if TYPE_CHECKING:
    from designer.gui.window import MainWindow


def open_and_wait(
    project: Path, *, background: bool = True, at_first_pane: Callable[[], object] = lambda: None
) -> tuple["MainWindow", Panes]:
    preferences = Preferences(project.with_name(f"{project.name} preferences"))
    preferences.set("view/zoom", str(ZOOM))
    preferences.set("check/background", "on" if background else "off")
    window = open_window(load_project(project), preferences)
    window.resize(*WINDOW)
    board = window.workspace.board
    wait(lambda: next(iter(board.panes.values())).ready and first_pane_painted(board.view, PAGE_COLOUR))
    at_first_pane()
    wait(lambda: board.ready)
    panes = board_panes(board.view)
    wait(lambda: panes.painted(PAGE_COLOUR))
    return window, panes
