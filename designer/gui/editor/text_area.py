"""A text box with line numbers, marked lines and indenting. It has no undo of its own."""

from bisect import bisect_left
from collections.abc import Mapping

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from designer.gui.chrome import Chrome, monospace
from designer.gui.editor.syntax import Syntax, qt_length

_INDENT = "  "
_CLOSERS = {"{": "}", "[": "]", "(": ")"}
# Qt would break the line at these.
_STAND_INS = str.maketrans(dict.fromkeys("\u2028\u2029\ufdd0\ufdd1", "\ufffd"))
_Move = QTextCursor.MoveOperation
_KEEP = QTextCursor.MoveMode.KeepAnchor


def _shared_start(one: str, other: str) -> int:
    lengths = range(1, min(len(one), len(other)) + 1)
    return bisect_left(lengths, True, key=lambda length: one[:length] != other[:length])


def _difference(old: str, new: str) -> tuple[int, int]:
    """How many characters both start with, and how many of the rest both end with."""
    head = _shared_start(old, new)
    return head, _shared_start(old[head:][::-1], new[head:][::-1])


class TextArea(QPlainTextEdit):
    typed = Signal()

    def __init__(self, chrome: Chrome) -> None:
        super().__init__(undoRedoEnabled=False)
        # The file's true text. Qt's copy has stand-ins, so what is typed there is spliced into this.
        self.text = self._raw = ""
        self.marks: Mapping[int, str] = {}
        self._chrome, self._filling, self._tab_leaves = chrome, False, False
        self.setFont(monospace())
        self.setTabStopDistance(self.fontMetrics().horizontalAdvance(_INDENT))
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setAccessibleDescription("Press Escape, then Tab, to leave the editor")
        self.syntax = Syntax(self, chrome)
        self._gutter = _Gutter(self)
        self.textChanged.connect(self._take_typing)
        self.updateRequest.connect(lambda: self._gutter.update())
        self.blockCountChanged.connect(self._fit_gutter)
        self._fit_gutter()

    def show_text(self, text: str, *, afresh: bool) -> None:
        """Only what differs is replaced, so that the cursor and the scroll position stay."""
        if text == self.text and not afresh:
            return
        self._filling = True
        if afresh:
            self.setPlainText(text.translate(_STAND_INS))
        else:
            head, tail = _difference(self.text, text)
            cursor = QTextCursor(self.document())
            cursor.setPosition(qt_length(self.text[:head]))
            cursor.setPosition(qt_length(self.text[: len(self.text) - tail]), _KEEP)
            cursor.insertText(text[head : len(text) - tail].translate(_STAND_INS))
            if self.hasFocus():
                self.setTextCursor(cursor)
        self._filling = False
        self.text, self._raw = text, self.document().toRawText()
        self.syntax.refresh()

    def _take_typing(self) -> None:
        if self._filling or (raw := self.document().toRawText()) == self._raw:
            return
        head, tail = _difference(self._raw, raw)
        middle = raw[head : len(raw) - tail].replace("\u2029", "\n").replace("\u2028", "\n")
        self.text, self._raw = self.text[:head] + middle + self.text[len(self.text) - tail :], raw
        self.syntax.refresh()
        self.typed.emit()

    def go_to(self, line: int) -> None:
        self.setTextCursor(QTextCursor(self.document().findBlockByNumber(min(line, self.blockCount()) - 1)))
        self.centerCursor()

    def mark_lines(self, marks: Mapping[int, str]) -> None:
        self.marks, selections = marks, []
        for line in marks:
            selection = QTextEdit.ExtraSelection()
            selection.cursor = QTextCursor(self.document().findBlockByNumber(line - 1))
            selection.format.setBackground(self._chrome.colour("error_fill"))
            selection.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            selections.append(selection)
        self.setExtraSelections(selections)
        self._gutter.update()

    def event(self, event: QEvent) -> bool:
        """Undo and redo are the window's."""
        keys = QKeySequence.StandardKey
        is_override = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if is_override and any(event.matches(key) for key in (keys.Undo, keys.Redo)):  # type: ignore[attr-defined]
            event.ignore()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        is_tab = key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
        if is_tab and (self._tab_leaves or self.isReadOnly()):
            QWidget.focusNextPrevChild(self, key == Qt.Key.Key_Tab)
        elif is_tab:
            self._indent(deeper=key == Qt.Key.Key_Tab)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.isReadOnly():
            self._break_line()
        else:
            super().keyPressEvent(event)
        self._tab_leaves = key == Qt.Key.Key_Escape or (self._tab_leaves and key == Qt.Key.Key_Shift)

    def _break_line(self) -> None:
        cursor = self.textCursor()
        cursor.beginEditBlock()
        cursor.removeSelectedText()
        line_start = QTextCursor(cursor)
        line_start.movePosition(_Move.StartOfBlock, _KEEP)
        before = line_start.selectedText()
        margin = before[: len(before) - len(before.lstrip())]
        closer = _CLOSERS.get(before.rstrip()[-1:])
        cursor.insertText(f"\n{margin}{_INDENT if closer else ''}")
        inside = cursor.position()
        if closer and self.document().characterAt(inside) == closer:
            cursor.insertText(f"\n{margin}")
            cursor.setPosition(inside)
        cursor.endEditBlock()
        self.setTextCursor(cursor)

    def _indent(self, *, deeper: bool) -> None:
        cursor = self.textCursor()
        if deeper and not cursor.hasSelection():
            cursor.insertText(_INDENT)
            return
        find = self.document().findBlock
        last = max(cursor.selectionStart(), cursor.selectionEnd() - 1)
        cursor.beginEditBlock()
        for number in range(find(cursor.selectionStart()).blockNumber(), find(last).blockNumber() + 1):
            line = QTextCursor(self.document().findBlockByNumber(number))
            start = line.block().text()[: len(_INDENT)]
            if deeper:
                line.insertText(_INDENT)
            else:
                line.movePosition(_Move.Right, _KEEP, len(start) - len(start.lstrip()))
                line.removeSelectedText()
        cursor.endEditBlock()

    def _fit_gutter(self) -> None:
        width = self.fontMetrics().horizontalAdvance("0" * max(len(str(self.blockCount())), 2)) + 12
        self.setViewportMargins(width, 0, 0, 0)
        area = self.contentsRect()
        self._gutter.setGeometry(area.left(), area.top(), width, area.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_gutter()

    def paint_numbers(self, painter: QPainter, width: int) -> None:
        block = self.firstVisibleBlock()
        while block.isValid():
            top = round(self.blockBoundingGeometry(block).translated(self.contentOffset()).top())
            if top > self.viewport().height():
                break
            line = block.blockNumber() + 1
            painter.setPen(self._chrome.colour("error" if line in self.marks else "muted"))
            place = QRect(0, top, width - 8, self.fontMetrics().height())
            painter.drawText(place, Qt.AlignmentFlag.AlignRight, str(line))
            block = block.next()


class _Gutter(QWidget):
    def __init__(self, area: TextArea) -> None:
        super().__init__(area)
        self._area = area

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(self._area.font())
            self._area.paint_numbers(painter, self.width())
