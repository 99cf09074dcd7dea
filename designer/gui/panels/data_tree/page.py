"""The fields of the sample data, each with a value, to drag or to add by keyboard."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QDrag, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from designer.gui.controls.binding.chips import chip_picture
from designer.gui.controls.binding.dragged_field import field_mime
from designer.gui.controls.widgets import column, label, named, plain_tip
from designer.gui.model.samples import samples_of
from designer.gui.panels.data_tree.placing import Placer
from designer.gui.shell import Shell
from designer.layout.expressions import ITEM, DataPath
from designer.layout.menus.fields import Field

_MAX_FIELDS, _MAX_DEPTH, _OPEN_DEPTH = 1500, 8, 2
_PATH = Qt.ItemDataRole.UserRole
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_HINTS = {
    "layout": "Drag a field or a list onto the canvas, or press Enter.",
    "template": "This app is drawn by a template. Adding a field offers to edit it freely.",
    "none": "This app has no sample data yet. Paste or drop some on the window.",
}


def _path(item: QTreeWidgetItem | None) -> DataPath:
    return tuple(item.data(0, _PATH) or ()) if item else ()


class FieldTree(QTreeWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__(columnCount=2)
        self.setHeaderHidden(True)
        self.setIndentation(12)
        self.setUniformRowHeights(True)
        self.setDragEnabled(True)
        self.setAccessibleName("Fields of the data")
        self.setExpandsOnDoubleClick(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self._shell, self._editor = shell, shell.workspace.layout
        self._fit_soon = QTimer(self, singleShot=True, interval=0)
        self._fit_soon.timeout.connect(self.fit_columns)
        self.placer = Placer(shell.workspace, self)
        self._editor.accept_drops(self.placer.read_drag)
        self.itemDoubleClicked.connect(self._add)
        self.itemExpanded.connect(lambda _: self._fit_soon.start())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_columns()

    def fit_columns(self) -> None:
        """A name matters more than its value."""
        names = min(self.sizeHintForColumn(0) + 4, self.viewport().width() * 7 // 10)
        self.setColumnWidth(0, names)
        self.setColumnWidth(1, self.viewport().width() - names)

    def startDrag(self, _actions: Qt.DropAction) -> None:
        if (item := self.currentItem()) and _path(item):
            drag = QDrag(self)
            drag.setMimeData(field_mime(_path(item)))
            drag.setPixmap(chip_picture(self, self._shell.chrome, item.text(0), "", 200))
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
        self._shell, self._workspace = shell, shell.workspace
        self.search = named(
            QLineEdit(placeholderText="Search the fields", clearButtonEnabled=True), "Search the fields"
        )
        self.tree, self._hint = FieldTree(shell), label(kind="muted", wrap=True)
        self.setLayout(column(self.search, self.tree, self._hint, margins=(0, 2, 0, 4)))
        self._shown: object = None
        self.items: dict[DataPath, QTreeWidgetItem] = {}
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self.tree.setFocus)
        for signal in (self._workspace.content_changed, shell.chrome.changed):
            signal.connect(self._follow)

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
        shown = (fixture and fixture.text, state, self._shell.chrome.colours["muted"])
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
        self.tree.fit_columns()

    def _add(self, parent: QTreeWidgetItem, field: Field, path: DataPath) -> None:
        item = self.items[path] = QTreeWidgetItem(parent, [field.name, field.summary])
        item.setData(0, _PATH, path)
        item.setForeground(1, self._shell.chrome.colour("code_keyword" if field.is_list else "muted"))
        item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for at in (0, 1):
            item.setToolTip(at, plain_tip(f"{field.name}: {field.summary}" if field.summary else field.name))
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
            item for item in self.items.values() if wanted in f"{item.text(0)}\n{item.text(1)}".casefold()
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
