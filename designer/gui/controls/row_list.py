"""A list of one-line rows, each with an icon before it and a figure after it."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from designer.gui.chrome import Chrome
from designer.gui.controls.widgets import plain_tip

ROW_HEIGHT = 28
Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True)
class Row:
    key: str
    text: str
    icon: str = ""
    figure: str = ""
    figure_role: str = "muted"
    tip: str = ""


class RowList(QListWidget):
    chosen = Signal(str)

    def __init__(self, name: str, chrome: Chrome) -> None:
        super().__init__()
        self.rows: Sequence[Row] = ()
        self.setAccessibleName(name)
        self.setItemDelegate(_RowPainter(self, chrome))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemSelectionChanged.connect(self._announce)

    def show_rows(self, rows: Sequence[Row], current: str | None = None) -> None:
        self.blockSignals(True)
        if rows != self.rows:
            # Items are reused, so that the list keeps its scroll position.
            while self.count() > len(rows):
                self.takeItem(self.count() - 1)
            self.rows = rows
            for number, entry in enumerate(rows):
                item = self.item(number) or QListWidgetItem(self)
                item.setText(f"{entry.text} {entry.figure}".strip())
                item.setToolTip(plain_tip(entry.tip))
            self.viewport().update()
        self.setCurrentRow(next((number for number, entry in enumerate(rows) if entry.key == current), -1))
        self.blockSignals(False)

    def _announce(self) -> None:
        if self.selectedItems():
            self.chosen.emit(self.rows[self.row(self.selectedItems()[0])].key)


class _RowPainter(QStyledItemDelegate):
    def __init__(self, owner: RowList, chrome: Chrome) -> None:
        super().__init__(owner)
        self._owner, self._chrome = owner, chrome
        self._icons: dict[tuple[str, str], QIcon] = {}

    def sizeHint(self, _option: QStyleOptionViewItem, _index: Index) -> QSize:
        return QSize(60, ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, colour = self._owner.rows[index.row()], self._chrome.colour
        state = QStyle.StateFlag
        selected = bool(option.state & state.State_Selected)
        hovered = option.state & state.State_MouseOver
        by_keyboard = option.state & state.State_HasFocus and option.state & state.State_KeyboardFocusChange
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selected or hovered:
            painter.setPen(colour("accent") if by_keyboard else Qt.PenStyle.NoPen)
            painter.setBrush(colour("selected" if selected else "raised"))
            painter.drawRoundedRect(option.rect.adjusted(0, 1, 0, -1), 6, 6)
        area = option.rect.adjusted(8, 0, -10, 0)
        mark = QRect(area.left(), area.center().y() - 7, 16, 16)
        if entry.icon:
            key = (entry.icon, self._chrome.colours["muted"])
            if key not in self._icons:
                self._icons[key] = self._chrome.icon(entry.icon)
            self._icons[key].paint(painter, mark)
        area.setLeft(area.left() + (24 if entry.icon else 0))

        metrics, middle = option.fontMetrics, Qt.AlignmentFlag.AlignVCenter
        room = max(area.width() - metrics.horizontalAdvance(entry.text) - 12, 64)
        figure = metrics.elidedText(entry.figure, Qt.TextElideMode.ElideRight, room)
        painter.setPen(colour(entry.figure_role))
        painter.drawText(area, middle | Qt.AlignmentFlag.AlignRight, figure)
        room = area.width() - (metrics.horizontalAdvance(figure) + 8 if figure else 0)
        painter.setPen(colour("heading" if selected else "text"))
        painter.drawText(area, middle, metrics.elidedText(entry.text, Qt.TextElideMode.ElideRight, room))
        painter.restore()
