"""Picks a path from a tree of the fixture."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QTreeWidget,
    QTreeWidgetItem,
)

from designer.base.errors import DesignerError
from designer.gui.controls.dialogs import Form
from designer.gui.controls.widgets import ElidedLabel, named, plain_tip
from designer.gui.panels.app_tab.controls import Control
from designer.gui.panels.app_tab.edited_app import EditedApp
from designer.infer.outline import HOLDERS, Node, outline, rows_for


def pick_path(
    edited: EditedApp, slot: str, title: str, current: str = "", *, clearable: bool = False
) -> str | None:
    """The path; empty for "Automatic", and None if the user cancels."""
    search = named(QLineEdit(placeholderText="Search the sample data", clearButtonEnabled=True), "Search")
    tree = named(QTreeWidget(columnCount=2), "Fields of the sample data")
    tree.setProperty("kind", "paths")
    tree.setHeaderHidden(True)
    tree.setMinimumHeight(340)
    tree.setColumnWidth(0, 250)
    path = ElidedLabel(kind="muted")
    items = _fill(edited, tree.invisibleRootItem(), outline(rows_for(edited.app, slot, edited.data)))
    chosen: list[str] = []

    def submit() -> None:
        node = next((node for item, node in items.items() if item is tree.currentItem()), None)
        if node is None:
            raise DesignerError(
                "Choose a field first." if items else "This sample has no data to choose from."
            )
        if slot in HOLDERS and not node.holds_more:
            raise DesignerError("This is a single value. Choose a list or an object.")
        chosen.append(node.path)

    def narrow(text: str) -> None:
        hits = [item for item, node in items.items() if text.lower() in f"{node.path} {node.example}".lower()]
        for item in items:
            item.setHidden(True)
        for hit in hits:
            above: QTreeWidgetItem | None = hit
            while above:
                above.setHidden(False)
                above = above.parent()
        if text and hits:
            tree.expandAll()
            tree.setCurrentItem(
                next((hit for hit in hits if items[hit].holds_more == (slot in HOLDERS)), hits[0])
            )

    form = Form(edited.shell.window, title, "Choose", search, tree, path, submit=submit)
    if clearable:
        automatic = form.buttons.addButton("Automatic", QDialogButtonBox.ButtonRole.ResetRole)
        automatic.setAutoDefault(False)
        automatic.clicked.connect(lambda: chosen.append(""))
        automatic.clicked.connect(form.accept)
    search.textChanged.connect(narrow)
    tree.currentItemChanged.connect(lambda item: path.setText(items[item].path if item else ""))
    tree.itemDoubleClicked.connect(lambda item: None if item.childCount() else form.go.click())
    tree.expandToDepth(0 if len(items) > 40 else 4)
    for item in (item for item, node in items.items() if node.path == current.partition("|")[0]):
        tree.setCurrentItem(item)
    search.setFocus()
    return chosen[0] if form.exec() else None


def _fill(edited: EditedApp, parent: QTreeWidgetItem, nodes: Sequence[Node]) -> dict[QTreeWidgetItem, Node]:
    items: dict[QTreeWidgetItem, Node] = {}
    for node in nodes:
        item = QTreeWidgetItem(parent, [node.name, node.example])
        item.setForeground(1, edited.shell.chrome.colour("muted"))
        items |= {item: node} | _fill(edited, item, node.children)
    return items


class PathButton(Control):
    def __init__(self, edited: EditedApp, slot: str, name: str) -> None:
        super().__init__()
        self._path, self.button = "", QPushButton()
        self.button.setProperty("kind", "path")
        self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.button.setIcon(edited.shell.chrome.icon("data"))
        self.hold(self.button, name)

        def pick() -> None:
            if (path := pick_path(edited, slot, name, self._path, clearable=slot != "fields")) is not None:
                self.picked.emit(path, None)

        self.button.clicked.connect(pick)

    def show_value(self, value: Any) -> None:
        self._path = str(value or "")
        # The end of a path says the most.
        text = self.fontMetrics().elidedText(self._path, Qt.TextElideMode.ElideLeft, self.width() - 44)
        self.button.setText(" " + (text.replace("&", "&&") or "Automatic"))
        self.button.setToolTip(plain_tip(self._path))
        self.button.setAccessibleDescription(self._path or "Automatic")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.show_value(self._path)
