"""Opens the window and takes it down again in the order that Qt needs."""

import gc
import signal
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog

from designer.base.errors import DesignerError
from designer.gui.early_start import events_between_imports, repeated_afterwards
from designer.gui.model.preferences import Preferences
from designer.gui.model.view import View
from designer.project.load import load_project
from designer.project.model import Project
from designer.project.recipes import shipped_recipes
from designer.web.engine.application import Application
from designer.web.engine.page import delete_now
from designer.web.preview.board import Board

if TYPE_CHECKING:
    from designer.gui.window import MainWindow

# Fits the smallest window's canvas at full size.
_FIRST_WIDTH = 680


def open_window(project: Project | None, preferences: Preferences) -> "MainWindow":
    """With no project: the last one, or else the starter."""
    last, failure = next(iter(preferences.recent), None), None
    if project is None and last and last != preferences.starter:
        try:
            project = load_project(last)
        except DesignerError as error:
            failure = str(error)
    if project is None:
        from designer.gui.commands import starter_project

        project = starter_project(preferences)
    application = QApplication.instance()
    from_desktop = [application.file_opened] if isinstance(application, Application) else []
    with repeated_afterwards(*from_desktop):
        window = _build(project, _first_view(project, preferences), preferences)
        window.workspace.reviewed.connect(_resume_collecting, Qt.ConnectionType.SingleShotConnection)
        if from_desktop:
            connection = from_desktop[0].connect(partial(_open_file, window))
            window.destroyed.connect(lambda: QObject.disconnect(connection))
        window.show()
    if failure:
        from designer.gui.controls import dialogs

        dialogs.tell(window, "The last project cannot be opened", failure)
    return window


def _first_view(project: Project, preferences: Preferences) -> View:
    view, last = preferences.load_view(), next(iter(preferences.recent), None)
    if project.path == last and (app := project.find(preferences.text("view/app"))):
        return replace(view, app=app.name)
    if project.path == preferences.starter.resolve() and project.find(first := shipped_recipes()[0].name):
        return (
            replace(view, app=first) if last else replace(view, app=first, mode="single", width=_FIRST_WIDTH)
        )
    return view


def _build(project: Project, view: View, preferences: Preferences) -> "MainWindow":
    """Each step gives the engine work to do during the next: to start, and then to load the panes."""
    board = Board()
    board.attended = True
    # A hidden page's timers are slowed down.
    board.page.setVisible(True)
    with events_between_imports("designer"):
        from designer.gui.model.workspace import Workspace
    workspace = Workspace(project, view, preferences.folder / "unsaved", board)
    with repeated_afterwards(board.traffic, board.asked, board.announced):
        with events_between_imports("designer.gui"):
            from designer.gui.shell import panel_modules
            from designer.gui.window import MainWindow

            panel_modules()
        window = MainWindow(workspace, preferences)
    board.changed.emit()
    board.bridge.flush()
    return window


def _resume_collecting() -> None:
    """What exists by now is mostly there to stay. A collection that went through it all would stall the window."""
    if not gc.isenabled():
        gc.freeze()
        gc.enable()


def dispose(window: "MainWindow") -> None:
    window.close()
    window.workspace.close()
    delete_now(window)
    delete_now(window.workspace)


def _open_file(window: "MainWindow", file: str) -> None:
    """An open dialog is about the project that is there now, so the file waits for it."""
    if isinstance(dialog := QApplication.activeModalWidget(), QDialog):
        dialog.finished.connect(lambda: QTimer.singleShot(0, window, partial(_open_file, window, file)))
    else:
        window.commands.open(Path(file))


def run_window(application: QApplication, project: Project | None, *, then_open: str | None = None) -> int:
    window = open_window(project, Preferences())
    if then_open:
        _open_file(window, then_open)
    for request in (signal.SIGINT, signal.SIGTERM):
        signal.signal(request, lambda *_: application.exit())
    try:
        return application.exec()
    finally:
        dispose(window)
