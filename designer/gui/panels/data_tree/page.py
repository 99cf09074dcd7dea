"""The fields of the sample data, each with a value, to drag or to add by keyboard."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QDrag, QKeyEvent, QPainter, QShowEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from designer.gui.chrome import Chrome
from designer.gui.controls.binding.dragged_field import field_mime
from designer.gui.controls.widgets import column, label, named, plain_tip
from designer.gui.model.samples import samples_of
from designer.gui.panels.data_tree.placing import Placer
from designer.gui.shell import Shell
from designer.layout.expressions import ITEM, DataPath
from designer.layout.menus.fields import Field

_MAX_FIELDS, _MAX_DEPTH, _OPEN_DEPTH = 1500, 8, 2
_PATH, _IS_LIST = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_SAMPLE = Qt.ItemDataRole.AccessibleDescriptionRole
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_HINTS = {
    "layout": "Drag a field or a list onto the canvas, or press Enter.",
    "template": "This app is drawn by a template. Adding a field offers to edit it freely.",
    "none": "This app has no sample data yet. Paste or drop some on the window.",
}


def _path(item: QTreeWidgetItem | None) -> DataPath:
    return tuple(item.data(0, _PATH) or ()) if item else ()


class _WithSample(QStyledItemDelegate):
    """The sample value takes whatever room the name leaves."""

    def __init__(self, chrome: Chrome, parent: QWidget) -> None:
        super().__init__(parent)
        self._chrome = chrome

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        area = option.rect.adjusted(option.fontMetrics.horizontalAdvance(index.data()) + 18, 0, -4, 0)
        sample = option.fontMetrics.elidedText(index.data(_SAMPLE), Qt.TextElideMode.ElideRight, area.width())
        painter.setPen(self._chrome.colour("code_keyword" if index.data(_IS_LIST) else "muted"))
        painter.drawText(area, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, sample)


class FieldTree(QTreeWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.setItemDelegate(_WithSample(shell.chrome, self))
        self.setHeaderHidden(True)
        self.setIndentation(12)
        self.setUniformRowHeights(True)
        self.setDragEnabled(True)
        self.setAccessibleName("Fields of the data")
        self.setExpandsOnDoubleClick(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._editor = shell.workspace.layout
        self.placer = Placer(shell.workspace, self)
        self._editor.accept_drops(self.placer.read_drag)
        self.itemDoubleClicked.connect(self._add)

    def startDrag(self, _actions: Qt.DropAction) -> None:
        if (item := self.currentItem()) and _path(item):
            drag = QDrag(self)
            drag.setMimeData(field_mime(_path(item)))
            drag.exec(Qt.DropAction.CopyAction)

    def event(self, event: QEvent) -> bool:
        """The canvas has its own use for these keys."""
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.key() in _ENTER
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER and (item := self.currentItem()):
            self._add(item)
        else:
            super().keyPressEvent(event)

    def _add(self, item: QTreeWidgetItem) -> None:
        if self._editor.file is None:
            self._editor.needs_layout.emit()
        elif path := _path(item):
            below = self.viewport().mapToGlobal(self.visualItemRect(item).bottomLeft())
            self.placer.place(path, self._editor.next_slot(), below)


class DataTreePage(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._workspace = shell.workspace
        self.search = named(
            QLineEdit(placeholderText="Search the fields", clearButtonEnabled=True), "Search the fields"
        )
        self.tree, self._hint = FieldTree(shell), label(kind="muted", wrap=True)
        self.setLayout(column(self.search, self.tree, self._hint, margins=(0, 2, 0, 4)))
        self._shown: object = None
        self.items: dict[DataPath, QTreeWidgetItem] = {}
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self.tree.setFocus)
        self._workspace.content_changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        content, samples = self._workspace.content, samples_of(self._workspace)
        fixture, state = content.shown_fixture, samples.at(("state",), "State")
        self._hint.setText(
            _HINTS["none" if not fixture else "layout" if self._workspace.layout.file else "template"]
        )
        shown = (fixture and fixture.text, state)
        if shown == self._shown:
            return
        self._shown, current = shown, _path(self.tree.currentItem())
        opened = {path: item.isExpanded() for path, item in self.items.items()}
        self.tree.clear()
        self.items, top = {}, self.tree.invisibleRootItem()
        data = samples.at(("data",), "data")
        if data.is_object:
            self._add_inner(top, data, ("data",))
        elif fixture:
            self._add(top, data, ("data",))
        for root, field in (("input", samples.at(("input",), "Tool's arguments")), ("state", state)):
            if field.sample:
                self._add(top, field, (root,))
                self.items[(root,)].setData(0, _PATH, ())
        for path, item in self.items.items():
            item.setExpanded(opened.get(path, len([key for key in path if key != ITEM]) <= _OPEN_DEPTH))
        if current in self.items:
            self.tree.setCurrentItem(self.items[current])
        self._filter()

    def _add(self, parent: QTreeWidgetItem, field: Field, path: DataPath) -> None:
        item = self.items[path] = QTreeWidgetItem(parent, [field.name])
        for role, value in ((_PATH, path), (_SAMPLE, field.summary), (_IS_LIST, field.is_list)):
            item.setData(0, role, value)
        item.setToolTip(0, plain_tip(f"{field.name}: {field.summary}" if field.summary else field.name))
        self._add_inner(item, field, path)

    def _add_inner(self, parent: QTreeWidgetItem, field: Field, path: DataPath) -> None:
        """A list shows the fields of its items."""
        if field.is_list:
            field, path = field.item(""), (*path, ITEM)
        for each in field.members() if len(path) < _MAX_DEPTH else ():
            if len(self.items) < _MAX_FIELDS:
                self._add(parent, each, (*path, each.name))

    def _filter(self) -> None:
        wanted = self.search.text().strip().casefold()
        found = [
            item
            for item in self.items.values()
            if wanted in f"{item.text(0)}\n{item.data(0, _SAMPLE)}".casefold()
        ]
        for item in self.items.values():
            item.setHidden(bool(wanted))
        for item in found if wanted else ():
            item.setHidden(False)
            for outer in _outer(item):
                outer.setHidden(False)
                outer.setExpanded(True)
        if wanted and found:
            self.tree.setCurrentItem(found[0])


def _outer(item: QTreeWidgetItem) -> Iterator[QTreeWidgetItem]:
    while parent := item.parent():
        yield (item := parent)
