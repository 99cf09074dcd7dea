"""Copies or saves a pane, or all that is on the canvas, as a PNG."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog, QMenu

from designer.base.files import write_atomically
from designer.gui.commands import show_folder
from designer.gui.controls import dialogs
from designer.gui.shell import Shell
from designer.host.scene import Scene


def install(shell: Shell) -> None:
    Presenter(shell)


class Presenter(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window)
        self._shell, self._board = shell, shell.workspace.board
        make = shell.actions.make
        self._whole = [
            make("&Copy the canvas as PNG", lambda: self.copy(self._scenes()), "Ctrl+Alt+C"),
            make("Save the canvas as &PNG…", lambda: self.save(self._scenes()), "Ctrl+Alt+S"),
        ]
        self.panes = QMenu("One pa&ne as PNG", shell.window)
        self.panes.aboutToShow.connect(self._list_panes)
        shell.add_actions("File", *self._whole, self.panes.menuAction())
        self._board.page_event.connect(self._hear)
        self._board.changed.connect(self._follow)
        self._follow()

    def copy(self, scenes: Sequence[Scene]) -> None:
        with dialogs.or_tell(self._shell.window, "No picture was made"):
            picture = _draw(scenes)
            QGuiApplication.clipboard().setImage(picture)
            self._shell.notify(f"Copied a picture of {picture.width()} × {picture.height()} px.")

    def save(self, scenes: Sequence[Scene]) -> None:
        from designer.web.offscreen.camera import as_png

        shell, cell = self._shell, scenes[0].cell
        folder = Path(shell.preferences.text("pictures") or shell.commands.nearby)
        name = (
            f"{cell.app}-{cell.state}-{cell.width}"
            if len(scenes) == 1
            else f"{cell.app}-{shell.workspace.view.mode}"
        )
        suggestion = str(folder / f"{name}@2x.png")
        if chosen := QFileDialog.getSaveFileName(shell.window, "Save as PNG", suggestion, "PNG (*.png)")[0]:
            file = Path(chosen)
            with dialogs.or_tell(shell.window, "The picture was not saved"):
                write_atomically(file, as_png(_draw(scenes)))
                shell.preferences.set("pictures", str(file.parent))
                shell.notify(f"Saved {file.name}.", "Show folder", partial(show_folder, file.parent))

    def _scenes(self) -> list[Scene]:
        return [pane.scene for pane in self._board.panes.values()]

    def _follow(self) -> None:
        for action in (*self._whole, self.panes.menuAction()):
            action.setEnabled(bool(self._board.panes))

    def _list_panes(self) -> None:
        from designer.gui.pictures import caption_of

        self.panes.clear()
        for scene in (scenes := self._scenes()):
            self._offer(self.panes.addMenu(caption_of(scene, scenes)), scene)

    def _offer(self, menu: QMenu, scene: Scene) -> None:
        menu.addAction("Copy as PNG", partial(self.copy, [scene]))
        menu.addAction("Save as PNG…", partial(self.save, [scene]))

    def _hear(self, event: dict[str, Any]) -> None:
        scene = next(
            (pane.scene for pane in self._board.panes.values() if pane.host == event.get("id")), None
        )
        if scene is None:
            return
        cell = scene.cell
        alone = partial(self._shell.workspace.set_view, mode="single", width=cell.width, state=cell.state)
        if event["type"] == "show-alone":
            QTimer.singleShot(0, self, alone)
        elif event["type"] == "pane-menu":
            menu = QMenu(self._shell.window)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self._offer(menu, scene)
            if len(self._board.panes) > 1:
                menu.addSeparator()
                menu.addAction("Show this pane alone", alone)
                menu.addActions(self._whole)
            menu.popup(self._board.view.mapToGlobal(QPoint(round(event["x"]), round(event["y"]))))


def _draw(scenes: Sequence[Scene]) -> QImage:
    from designer.gui.pictures import picture_of

    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        return picture_of(scenes)
    finally:
        QGuiApplication.restoreOverrideCursor()
