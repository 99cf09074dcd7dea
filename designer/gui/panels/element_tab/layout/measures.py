"""What a pane shows of the selected node: how many copies there are, and their contrast."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from designer.gui.model.workspace import Workspace
from designer.styling.element import Contrast, read_element
from designer.theme.colour import parse_colour
from designer.web.preview.pane import Pane
from designer.web.preview.probe_calls import ProbeResult


class Measures(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._address = self._width = ""
        self.copies: int | None = None
        self.contrast: Contrast | None = None
        self._soon = QTimer(self, singleShot=True, interval=60)
        self._soon.timeout.connect(self._ask)
        # Measuring shares a thread with drawing the panes.
        workspace.pane_drawn.connect(self._ask)

    def follow(self, address: str, width: str) -> None:
        if address != self._address:
            self.copies = self.contrast = None
        if (address, width) != (self._address, self._width):
            self._address, self._width = address, width
            if self._workspace.board.ready:
                self._soon.start()

    def _ask(self) -> None:
        built, board = self._workspace.content.built, self._workspace.board
        panes = [
            pane
            for pane in board.panes.values()
            if pane.ready and not pane.stopped and pane.scene.app == built
        ]
        state = view if (view := self._address.partition(".")[0]) in ("loading", "empty", "error") else "data"
        aim = {"narrow": 0, "wide": 10_000}.get(self._width, 500)
        if panes and self._address:
            pane = min(
                panes, key=lambda each: (each.scene.cell.state != state, abs(each.scene.cell.width - aim))
            )
            pane.ask("copies", "describe", self._address, partial(self._take, pane, self._address))

    def _take(self, pane: Pane, address: str, answer: ProbeResult) -> None:
        if answer.error or address != self._address:
            return
        seen, scene = answer.value["element"], pane.scene
        canvas = parse_colour(scene.preset.canvas[scene.cell.scheme])
        found = answer.value["count"], read_element(seen, canvas).contrast if seen else None
        if found != (self.copies, self.contrast):
            self.copies, self.contrast = found
            self.changed.emit()
