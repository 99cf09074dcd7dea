"""Passes a drag from the window, or from outside it, on to the panes."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDropEvent

from designer.gui.model.layout_editor import NODES_MIME, Drop
from designer.gui.panels.canvas.surface import PROBE, Surface
from designer.gui.shell import Shell

_Type = QEvent.Type


class BoardDrops(QObject):
    def __init__(self, shell: Shell, surface: Surface) -> None:
        super().__init__(shell.window)
        self._surface, self._editor, self._board = surface, shell.workspace.layout, shell.workspace.board
        # The engine would give the drag to the app, so the view takes none, and the widget around it does.
        area = self._board.view.parentWidget()
        assert area
        area.setAcceptDrops(True)
        area.installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        kind, surface = event.type(), self._surface
        if kind == _Type.DragLeave and surface.drop:
            self._announce(None)
        if not isinstance(event, QDropEvent):
            return False
        if self._editor.file is None:
            surface.drop = None
            if not event.mimeData().hasFormat(NODES_MIME):
                return False
            if kind == _Type.Drop:
                self._editor.needs_layout.emit()
        else:
            if kind == _Type.DragEnter:
                self._announce(self._editor.drop_of(event.mimeData()))
            if surface.drop is None:
                return False
            place, name = event.position(), "drop" if kind == _Type.Drop else "dragOver"
            self._board.bridge.send("point", x=place.x(), y=place.y(), probe=PROBE, name=name)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        return True

    def _announce(self, drop: Drop | None) -> None:
        self._surface.drop, dragged = drop, None
        if drop:
            self._editor.set_designing(True)
            reason = f"{drop.label} cannot go here."
            barred = {address: reason for address in self._editor.holders() if not drop.fits(address)}
            dragged = {"label": drop.label, "moved": [], "barred": barred, "onto": list(drop.onto)}
        for pane in self._surface.panes():
            pane.ask(PROBE, "drag", {"dragged": dragged})
