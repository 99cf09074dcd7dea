"""Paints a layer: its arrow, icon and name, and what repeats, hides or fills it."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QRect, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from designer.gui.chrome import Chrome
from designer.gui.controls.row_list import Index
from designer.gui.model.layer_names import notes_of
from designer.gui.panels.canvas.icons import paint_icon
from designer.layout.edits.tree import Node, component_of

ADDRESS = Qt.ItemDataRole.UserRole
INDENT = 11
_HEIGHT, _ARROW, _ICON, _MAX_DEPTH, _LEAST_NAME = 27, 15, 19, 8, 56
# In a dark window, and in a light one.
_SELECTED, _BOUND = ("#2b4a73", "#d3e4fd"), ("#b9a5ff", "#6435c9")
_LEFT, _RIGHT = (
    Qt.AlignmentFlag.AlignVCenter | side for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)


class LayerRows(QStyledItemDelegate):
    def __init__(self, tree: QTreeWidget, chrome: Chrome) -> None:
        super().__init__(tree)
        self._tree, self._chrome = tree, chrome
        self.nodes: dict[str, Node] = {}

    def text_start(self, item: QTreeWidgetItem) -> int:
        return min(item.data(0, ADDRESS).count(".") // 2, _MAX_DEPTH) * INDENT + _ARROW

    def sizeHint(self, _option: QStyleOptionViewItem, _index: Index) -> QSize:
        return QSize(0, _HEIGHT)

    def editorEvent(
        self, event: QEvent, _model: QAbstractItemModel, _option: QStyleOptionViewItem, index: Index
    ) -> bool:
        """A click on the arrow opens or closes the row, and selects nothing."""
        item = self._tree.itemFromIndex(index)
        if not (isinstance(event, QMouseEvent) and item.childCount()):
            return False
        on_arrow = 0 <= self.text_start(item) - event.position().x() <= _ARROW
        if on_arrow and event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
            item.setExpanded(not item.isExpanded())
        return on_arrow

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        item, colours, rect = self._tree.itemFromIndex(index), self._chrome.colours, option.rect
        node, is_light = self.nodes[item.data(0, ADDRESS)], self._chrome.colour("panel").lightness() > 128
        selected, hovered = item.isSelected(), option.state & QStyle.StateFlag.State_MouseOver
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selected or hovered:
            has_focus = option.state & QStyle.StateFlag.State_HasFocus
            painter.setPen(QColor("#2f7ff5") if has_focus else QColor(Qt.GlobalColor.transparent))
            painter.setBrush(QColor(_SELECTED[is_light] if selected else colours["raised"]))
            painter.drawRoundedRect(rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        left, middle = self.text_start(item), rect.center().y() + 1
        if item.childCount():
            arrow = "chevron-down" if item.isExpanded() else "chevron-right"
            paint_icon(painter, arrow, colours["muted"], left - _ARROW / 2, middle, 10)
        component = component_of(node)
        paint_icon(painter, component.icon if component else "alert", colours["muted"], left + 7, middle, 13)
        room = QRect(left + _ICON, rect.top(), rect.right() - left - _ICON - 6, rect.height())
        name = option.fontMetrics.horizontalAdvance(item.text(0))
        kept = min(name, max(_LEAST_NAME, room.width() // 2)) + 8
        room.setRight(self._paint_notes(painter, node, room.adjusted(kept, 0, 0, 0), _BOUND[is_light]))
        painter.setFont(option.font)
        painter.setPen(QColor(colours["heading" if selected else "text"]))
        text = option.fontMetrics.elidedText(item.text(0), Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(room, _LEFT, text)
        painter.restore()

    def _paint_notes(self, painter: QPainter, node: Node, room: QRect, colour: str) -> int:
        """The first has its words, as far as they fit, and the others their icons. Returns where they start."""
        notes = notes_of(node)
        if not notes:
            return room.right()
        font = painter.font()
        font.setPixelSize(11)
        painter.setFont(font)
        painter.setPen(QColor(colour))
        marks, metrics = [note.icon for note in notes if note.icon], painter.fontMetrics()
        width, text = room.width() - 14 * len(marks), notes[0].text
        if metrics.horizontalAdvance(text) > width:
            text = metrics.elidedText(text.rpartition(".")[2], Qt.TextElideMode.ElideRight, width)
        painter.drawText(room, _RIGHT, text)
        right = room.right() - metrics.horizontalAdvance(text)
        for mark in marks:
            paint_icon(painter, mark, colour, right - 8, room.center().y() + 1, 11)
            right -= 14
        return right - 5
