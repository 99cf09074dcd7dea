"""The palette of components and blocks: search, then click, drag or press Enter."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QColor, QDrag, QKeyEvent, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QListView,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from designer.base.errors import DesignerError
from designer.base.files import read_text, visible
from designer.base.parsing import parse_json
from designer.gui.chrome import Chrome
from designer.gui.controls.row_list import Index
from designer.gui.controls.widgets import named, plain_tip
from designer.gui.model.layout_editor import nodes_mime
from designer.gui.panels.canvas.icons import paint_icon
from designer.gui.shell import Shell
from designer.layout.catalogue import components
from designer.layout.edits.clipboard import paste
from designer.layout.edits.tree import Node
from designer.project.templates import BLOCKS

_FIRST = ("text", "image", "button", "stack", "row", "card", "grid", "carousel", "table", "chart")
_TILE_WIDTH, _TILE_HEIGHT = 62, 54
_Key = Qt.Key


@dataclass(frozen=True)
class Entry:
    title: str
    icon: str
    about: str
    node: Node

    @property
    def copied(self) -> dict[str, object]:
        """A block's parameters are given the item that repeats where it lands."""
        return {"label": self.title, "nodes": [self.node], "items": list(self.node.get("args", ()))}


def _blocks(root: Path) -> list[Entry]:
    entries = []
    for file in visible(root, f"{BLOCKS}/*.json"):
        with suppress(DesignerError, AttributeError):
            params = parse_json(read_text(file, root), file).get("params", {})
            args = {name: f"{{{{ {name} }}}}" for name, default in params.items() if default is None}
            node = {"type": "block", "block": file.stem} | ({"args": args} if args else {})
            entries.append(Entry(file.stem, "box", "A block of this project.", node))
    return entries


class InsertPalette(QListWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._workspace, self._editor = shell.workspace, shell.workspace.layout
        self.entries: list[Entry] = []
        self.search = named(QLineEdit(placeholderText="Search, or press /"), "Search for an element")
        self.setObjectName("insert")
        self.setAccessibleName("Insert")
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragEnabled(True)
        self.setMouseTracking(True)
        self.setItemDelegate(_Tiles(self, shell.chrome))
        self.itemClicked.connect(self._insert)
        self.search.textChanged.connect(self._list)
        self.search.installEventFilter(self)
        self._blocks: list[Path] = []
        self._workspace.content_changed.connect(self._follow_blocks)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._list()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # With room for the scroll bar, so that its coming does not change the columns.
        width = self.width() - self.verticalScrollBar().sizeHint().width() - 1
        self.setGridSize(QSize(width // max(width // _TILE_WIDTH, 3), _TILE_HEIGHT))
        super().resizeEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrows choose a tile while the search box keeps the focus."""
        if watched is self.search and isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in (_Key.Key_Up, _Key.Key_Down) and self.count():
                self.setCurrentRow(
                    (self.currentRow() + (1 if event.key() == _Key.Key_Down else -1)) % self.count()
                )
                return True
            return self._take_key(event)
        return super().eventFilter(watched, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._take_key(event):
            super().keyPressEvent(event)

    def startDrag(self, _actions: Qt.DropAction) -> None:
        drag = QDrag(self)
        drag.setMimeData(nodes_mime(self.entries[self.currentRow()].copied))
        drag.exec(Qt.DropAction.CopyAction)
        self.setState(QListView.State.NoState)
        self.setCurrentRow(-1)

    def _take_key(self, event: QKeyEvent) -> bool:
        if event.key() in (_Key.Key_Return, _Key.Key_Enter):
            self._insert()
        elif event.key() == _Key.Key_Escape:
            self._leave()
        else:
            return False
        return True

    def _follow_blocks(self) -> None:
        if (
            self.isVisible()
            and visible(self._workspace.content.project.root, f"{BLOCKS}/*.json") != self._blocks
        ):
            self._list()

    def _list(self) -> None:
        root, query = self._workspace.content.project.root, self.search.text().strip().casefold()
        self._blocks = visible(root, f"{BLOCKS}/*.json")
        usual = sorted(components(), key=lambda each: (*_FIRST, each.type).index(each.type))
        entries = [
            Entry(each.title, each.icon, each.description.replace("`", ""), dict(each.start))
            for each in usual
            if each.type != "block"
        ]
        entries[len(_FIRST) : len(_FIRST)] = _blocks(root)
        found = (entry for entry in entries if query in f"{entry.title} {entry.about}".casefold())
        self.entries = sorted(
            found,
            key=lambda one: (not one.title.casefold().startswith(query), query not in one.title.casefold()),
        )
        self.clear()
        for entry in self.entries:
            QListWidgetItem(entry.title, self).setToolTip(plain_tip(f"{entry.title}: {entry.about}"))
        self.setCurrentRow(0 if query else -1)

    def _insert(self) -> None:
        if self.currentRow() < 0:
            return
        entry, editor = self.entries[self.currentRow()], self._editor
        editor.set_designing(True)
        editor.apply(f"Insert {entry.title}", lambda text: paste(text, editor.next_slot(), entry.copied))
        editor.select(editor.selection)
        self._leave()

    def _leave(self) -> None:
        self.search.clear()
        self.setCurrentRow(-1)
        self._workspace.board.view.setFocus()


class _Tiles(QStyledItemDelegate):
    def __init__(self, palette: InsertPalette, chrome: Chrome) -> None:
        super().__init__(palette)
        self._palette, self._chrome = palette, chrome

    def sizeHint(self, _option: QStyleOptionViewItem, _index: Index) -> QSize:
        return self._palette.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, colours = self._palette.entries[index.row()], self._chrome.colours
        tile, font = option.rect.adjusted(1, 1, -4, -4), option.font
        is_current = index.row() == self._palette.currentRow()
        font.setPixelSize(11)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font)
        painter.setPen(QColor(colours["accent" if is_current else "raised"]))
        painter.setBrush(
            QColor(colours["selected" if option.state & QStyle.StateFlag.State_MouseOver else "raised"])
        )
        painter.drawRoundedRect(tile, 7, 7)
        paint_icon(painter, entry.icon, colours["heading"], tile.center().x() + 1, tile.top() + 17, 16)
        painter.setPen(QColor(colours["text"]))
        title = painter.fontMetrics().elidedText(entry.title, Qt.TextElideMode.ElideRight, tile.width())
        painter.drawText(tile.adjusted(0, 28, 0, -4), Qt.AlignmentFlag.AlignCenter, title)
        painter.restore()
