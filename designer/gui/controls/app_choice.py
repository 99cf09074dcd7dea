"""A list of a project's apps, to tick."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPushButton, QWidget

from designer.gui.controls.widgets import STRETCH, column, label, named, row
from designer.project.model import App

_MAX_ROWS_SHOWN = 10


class AppChoice(QWidget):
    def __init__(self, apps: Sequence[App]) -> None:
        super().__init__()
        self.list = named(QListWidget(), "Apps")
        self.list.setSpacing(2)
        self._items = {app.name: QListWidgetItem(app.title, self.list) for app in apps}
        self._tick_all(True)
        every, none = (QPushButton(text, autoDefault=False) for text in ("All", "None"))
        every.clicked.connect(lambda: self._tick_all(True))
        none.clicked.connect(lambda: self._tick_all(False))
        self.list.setFixedHeight(24 * min(len(apps), _MAX_ROWS_SHOWN))
        self.setLayout(column(row(label("APPS", "heading"), STRETCH, every, none, gap=6), self.list, gap=4))

    @property
    def chosen(self) -> list[str]:
        return [name for name, item in self._items.items() if item.checkState() == Qt.CheckState.Checked]

    def _tick_all(self, ticked: bool) -> None:
        for item in self._items.values():
            item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
