"""The Layers page: the tree, and the Insert palette beneath it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from designer.gui.controls.widgets import STRETCH, ActionButton, column, frame, label, row
from designer.gui.panels.canvas.commands import CanvasCommands
from designer.gui.panels.canvas.insert import InsertPalette
from designer.gui.panels.canvas.layers import Layers
from designer.gui.panels.canvas.surface import Surface
from designer.gui.shell import Shell

_TEMPLATE = "A template draws this app. Turn it into a layout to move, add and delete its parts."
_PLAIN = "Only an app that is a layout has layers."


class LayersPage(QWidget):
    def __init__(self, shell: Shell, surface: Surface, commands: CanvasCommands) -> None:
        super().__init__()
        self._editor, self._commands = shell.workspace.layout, commands
        self.layers, self.insert = Layers(shell, surface, commands), InsertPalette(shell)
        self._about, self._free = label(kind="muted", wrap=True), ActionButton(commands.free)
        self._offer = frame(column(self._about, self._free, STRETCH, margins=(4, 0, 4, 0)))
        headings = [row(label(title, "heading"), margins=(4, 8, 0, 0)) for title in ("LAYERS", "INSERT")]
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(frame(column(headings[0], self.layers, self._offer, margins=(0, 0, 0, 6), gap=6)))
        splitter.addWidget(frame(column(headings[1], self.insert.search, self.insert, gap=6)))
        splitter.setSizes([1000, 600])
        self.setLayout(column(splitter))
        self.setFocusProxy(self.insert.search)
        self._editor.changed.connect(self._follow)
        commands.free.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        is_layout, can_be = self._editor.file is not None, self._commands.free.isEnabled()
        self.layers.setVisible(is_layout)
        self._offer.setVisible(not is_layout)
        self._about.setText(_TEMPLATE if can_be else _PLAIN)
        self._free.setVisible(can_be)
        for control in (self.insert, self.insert.search):
            control.setEnabled(is_layout or can_be)
