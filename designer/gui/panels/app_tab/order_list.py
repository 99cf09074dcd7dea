"""A short list whose rows are dragged into order, renamed in place and ticked on or off."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from designer.gui.chrome import Chrome
from designer.gui.controls.widgets import plain_tip

T = TypeVar("T")
_ROW_HEIGHT, _MOST_ROWS, _GRIP = 26, 12, 20
_NOTE = Qt.ItemDataRole.UserRole
_HINT = "Drag a row, or press Alt+Up or Alt+Down, to move it. F2 renames it, and Delete removes it."


@dataclass(frozen=True)
class Line:
    text: str
    note: str = ""
    tip: str = ""
    # None for a row with no tick box.
    ticked: bool | None = None


class _Painter(QStyledItemDelegate):
    def __init__(self, chrome: Chrome, parent: QListWidget) -> None:
        super().__init__(parent)
        self._chrome, self._grip = chrome, chrome.icon("drag-grip")

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        whole, note = QRect(option.rect), str(index.data(_NOTE))
        left = QStyleOptionViewItem(option)
        left.rect = whole.adjusted(0, 0, -_GRIP - option.fontMetrics.horizontalAdvance(note) - 6, 0)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._chrome.colour("selected"))
            painter.drawRoundedRect(whole, 4, 4)
        super().paint(painter, left, index)
        painter.setPen(self._chrome.colour("muted"))
        font = painter.font()
        font.setPixelSize(11)
        painter.setFont(font)
        place = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(whole.adjusted(0, 0, -_GRIP, 0), place, note)
        self._grip.paint(painter, whole.adjusted(0, 5, -1, -5), place)
        painter.restore()


class OrderList(QListWidget):
    moved = Signal(int, int)
    renamed = Signal(int, str)
    ticked = Signal(int, bool)
    removed = Signal(int)

    def __init__(self, name: str, chrome: Chrome) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAccessibleDescription(_HINT)
        self.setProperty("kind", "order")
        self.setItemDelegate(_Painter(chrome, self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(self.EditTrigger.DoubleClicked | self.EditTrigger.EditKeyPressed)
        self._lines: Sequence[Line] = ()
        # The row that the pointer went down on, and where.
        self._held: tuple[int, int] | None = None
        self.itemChanged.connect(self._item_changed)

    def show_lines(self, lines: Sequence[Line]) -> None:
        self.setVisible(bool(lines))
        if list(lines) == list(self._lines) and not self._is_disordered():
            return
        self._lines, self._held, current = lines, None, self.currentRow()
        self.blockSignals(True)
        self.clear()
        for line in lines:
            item = QListWidgetItem(line.text)
            item.setData(_NOTE, line.note)
            item.setToolTip(plain_tip(line.tip))
            item.setSizeHint(QSize(0, _ROW_HEIGHT))
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            if line.ticked is not None:
                item.setCheckState(Qt.CheckState.Checked if line.ticked else Qt.CheckState.Unchecked)
            self.addItem(item)
        self.setCurrentRow(min(current, len(lines) - 1))
        self.blockSignals(False)
        self.setFixedHeight(min(len(lines), _MOST_ROWS) * _ROW_HEIGHT + 6)

    def _is_disordered(self) -> bool:
        """After a change that could not be written."""
        return self._held is None and any(
            self.item(at).text() != line.text for at, line in enumerate(self._lines)
        )

    def _item_changed(self, item: QListWidgetItem) -> None:
        at, text = self.row(item), item.text().strip()
        line, ticked = self._lines[at], item.checkState() == Qt.CheckState.Checked
        # Afterwards: the answer replaces the item that Qt is still working on.
        if line.ticked not in (None, ticked):
            QTimer.singleShot(0, self, lambda: self.ticked.emit(at, ticked))
        elif text != line.text:
            QTimer.singleShot(0, self, lambda: self.renamed.emit(at, text))

    def _move(self, start: int, end: int) -> None:
        if start != end and 0 <= start < self.count() and 0 <= end < self.count():
            self.moved.emit(start, end)
            self.setCurrentRow(end)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and _is_ours(event):
            event.accept()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        at = self.currentRow()
        if not _is_ours(event) or at < 0:
            super().keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._move(at, at + (1 if event.key() == Qt.Key.Key_Down else -1))
        elif event.key() == Qt.Key.Key_F2:
            self.editItem(self.item(at))
        else:
            self.removed.emit(at)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and (at := self.indexAt(place).row()) >= 0:
            self._held = (at, place.y())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """The row travels with the pointer, and the others make room."""
        y = int(event.position().y())
        if not self._held or abs(y - self._held[1]) < QApplication.startDragDistance() // 2:
            return
        top = self.visualItemRect(self.item(0)).top()
        at, target = self.currentRow(), max(0, min((y - top) // _ROW_HEIGHT, self.count() - 1))
        self._held = (self._held[0], -_ROW_HEIGHT * 1000)
        if target != at:
            self.blockSignals(True)
            self.insertItem(target, self.takeItem(at))
            self.setCurrentRow(target)
            self.blockSignals(False)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, self._held = self._held, None
        if held and held[0] != self.currentRow():
            self._move(held[0], self.currentRow())
        else:
            super().mouseReleaseEvent(event)


def _is_ours(event: QKeyEvent) -> bool:
    with_alt = bool(event.modifiers() & Qt.KeyboardModifier.AltModifier)
    keys = (
        (Qt.Key.Key_Up, Qt.Key.Key_Down)
        if with_alt
        else (Qt.Key.Key_Delete, Qt.Key.Key_Backspace, Qt.Key.Key_F2)
    )
    return event.key() in keys


def reordered(items: Sequence[T], start: int, end: int) -> list[T]:
    result = list(items)
    result.insert(end, result.pop(start))
    return result
