"""The tree of a layout's nodes, in step with the canvas."""

import json

from PySide6.QtCore import QEvent, QItemSelectionModel, QMimeData, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QShowEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QTreeWidget, QTreeWidgetItem

from designer.gui.controls.widgets import plain_tip
from designer.gui.model.layer_names import name_of, notes_of
from designer.gui.model.layout_editor import Drop
from designer.gui.panels.canvas.commands import CanvasCommands
from designer.gui.panels.canvas.layer_rows import ADDRESS, INDENT, LayerRows
from designer.gui.panels.canvas.surface import Surface
from designer.gui.shell import Shell
from designer.layout.edits.follow import follow
from designer.layout.edits.tree import Slot, holds_children, slot_of, title_of

LAYERS_MIME = "application/x-mcp-designer-layers"
# With many rows, the panes are painted first.
_QUICK_ROWS, _REBUILD_MS = 60, 150
_DROP_COLOUR = QColor("#8b5cf6")


class Layers(QTreeWidget):
    def __init__(self, shell: Shell, surface: Surface, commands: CanvasCommands) -> None:
        super().__init__()
        self._editor, self._surface, self._commands = shell.workspace.layout, surface, commands
        self.items: dict[str, QTreeWidgetItem] = {}
        # The layout that the rows show.
        self._document: object = None
        self._file = self._editor.file
        self._drop: Drop | None = None
        # Where the drag would land, and the line or the frame that shows it.
        self._target: tuple[Slot | str, QRect] | None = None
        self._rows = LayerRows(self, shell.chrome)
        self.setObjectName("layers")
        self.setAccessibleName("Layers")
        self.setItemDelegate(self._rows)
        self.setHeaderHidden(True)
        self.setIndentation(0)
        self.setUniformRowHeights(True)
        self.setExpandsOnDoubleClick(False)
        self.setMouseTracking(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setDropIndicatorShown(False)
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._rebuild)
        self._editor.changed.connect(self._rebuild_soon)
        self._editor.selection_changed.connect(self._show_selection)
        self._editor.accept_drops(self._read_layers)
        self.itemSelectionChanged.connect(self._announce)
        self.itemEntered.connect(lambda item: surface.hover(item.data(0, ADDRESS)))
        self.itemDoubleClicked.connect(lambda: commands.rename.trigger())

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._rebuild()

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._surface.hover("")

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._commands.menu.popup(event.globalPos())

    def _rebuild_soon(self) -> None:
        self._soon.start(_REBUILD_MS if len(self._editor.nodes) > _QUICK_ROWS else 0)

    def _rebuild(self) -> None:
        editor = self._editor
        if not self.isVisible() or self._document is editor.document:
            return
        if self._file != editor.file:
            self._file, self.items = editor.file, {}
            self.scrollToTop()
        closed = [
            address for address, item in self.items.items() if item.childCount() and not item.isExpanded()
        ]
        closed_now = {follow(self._document, editor.document, address) for address in closed}
        scrolled, self._document, self.items = self.verticalScrollBar().value(), editor.document, {}
        self.blockSignals(True)
        self.clear()
        for address, node in editor.nodes.items():
            slot, notes = slot_of(editor.document, address), notes_of(node)
            name = name_of(node) if slot or address == "root" else f"{address.capitalize()} view"
            item = self.items[address] = QTreeWidgetItem([name])
            item.setData(0, ADDRESS, address)
            about = [f"{name} · {title_of(node)}", *(note.tip for note in notes)]
            item.setToolTip(0, plain_tip("\n".join(about)))
            item.setData(0, Qt.ItemDataRole.AccessibleTextRole, ". ".join(about))
            (self.items[slot.parent] if slot else self.invisibleRootItem()).addChild(item)
        self._rows.nodes = editor.nodes
        self.expandAll()
        for address in filter(None, closed_now):
            self.items[address].setExpanded(False)
        self.blockSignals(False)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        self._show_selection()

    def _chosen(self) -> list[str]:
        return [item.data(0, ADDRESS) for item in self.selectedItems()]

    def _show_selection(self) -> None:
        selection = self._editor.selection
        if self._document is not self._editor.document or set(self._chosen()) == set(selection):
            return
        self.blockSignals(True)
        self.clearSelection()
        for address in selection:
            self.setCurrentItem(self.items[address], 0, QItemSelectionModel.SelectionFlag.Select)
        self.blockSignals(False)
        if selection:
            self.scrollToItem(self.items[selection[-1]])

    def _announce(self) -> None:
        chosen, editor = self._chosen(), self._editor
        if self._document is not editor.document:
            chosen = [now for address in chosen if (now := follow(self._document, editor.document, address))]
        editor.set_designing(True)
        editor.select(chosen)

    def startDrag(self, _actions: Qt.DropAction) -> None:
        drag, mime = QDrag(self), QMimeData()
        mime.setData(LAYERS_MIME, json.dumps(self._editor.selection).encode())
        drag.setMimeData(mime)
        drag.exec(Qt.DropAction.CopyAction)

    def _read_layers(self, mime: QMimeData) -> Drop | None:
        """A drag from another window's layers names nodes that are not here."""
        moved = json.loads(bytes(mime.data(LAYERS_MIME).data()) or "[]")
        return self._surface.move_drop(moved) if moved and tuple(moved) == self._editor.selection else None

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self._rebuild()
        self._drop = self._editor.drop_of(event.mimeData())
        event.setAccepted(self._drop is not None)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        # Qt's own handler scrolls at the edges.
        super().dragMoveEvent(event)
        self._aim(event.position().toPoint())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(self._target is not None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._aim(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self._aim(event.position().toPoint())
        drop, target = self._drop, self._target
        self.dragLeaveEvent(QDragLeaveEvent())
        if drop and target:
            event.accept()
            if isinstance(place := target[0], Slot):
                drop.take(place)
            else:
                drop.onto[self._editor.nodes[place]["type"]](place)

    def _aim(self, point: QPoint | None) -> None:
        self._target = self._target_at(point, self._drop) if point is not None and self._drop else None
        self.viewport().update()

    def _target_at(self, point: QPoint, drop: Drop) -> tuple[Slot | str, QRect] | None:
        """The ends of a row mean before and after it, and a container's middle means into it."""
        item = self.itemAt(point) or self.items.get("root")
        if item is None:
            return None
        address, rect = item.data(0, ADDRESS), self.visualItemRect(item)
        node, before = self._editor.nodes[address], slot_of(self._editor.document, address)
        share, is_open = (point.y() - rect.top()) / rect.height(), item.childCount() and item.isExpanded()
        left = self._rows.text_start(item)
        if node.get("type") in drop.onto and 0.25 < share < 0.75:
            return address, rect
        if holds_children(node) and is_open and 0.75 <= share <= 1:
            slot, mark = Slot(address, 0), QRect(left + INDENT, rect.bottom(), rect.width(), 0)
        elif before is None or (holds_children(node) and 0.25 < share < 0.75):
            slot, mark = Slot(address, len(node.get("children") or ()) if holds_children(node) else 1), rect
        else:
            slot = Slot(before.parent, before.index + (share >= 0.5), before.key)
            mark = QRect(left, rect.bottom() if share >= 0.5 else rect.top(), rect.width(), 0)
        return (slot, mark) if drop.fits(slot.parent) else None

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._target:
            mark = self._target[1]
            with QPainter(self.viewport()) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(_DROP_COLOUR, 2))
                if mark.height():
                    painter.drawRoundedRect(mark.adjusted(1, 1, -1, -1), 6, 6)
                else:
                    painter.drawLine(mark.left(), mark.top(), self.viewport().width() - 4, mark.top())
