"""A box for words with data in them. Each `{{ }}` is a chip, and one that is being typed gets completion."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from string import Template

from PySide6.QtCore import QEvent, QMimeData, QPoint, QStringListModel, Qt, QUrl
from PySide6.QtGui import (
    QContextMenuEvent,
    QDropEvent,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextImageFormat,
)
from PySide6.QtWidgets import QCompleter, QTextEdit, QToolButton

from designer.gui.chrome import Chrome
from designer.gui.controls.binding.chips import chip_picture
from designer.gui.controls.binding.data_menus import Data
from designer.gui.controls.binding.dragged_field import dragged_path
from designer.gui.controls.binding.menus import LINE, Item, Items, open_menu
from designer.gui.controls.binding.rows import attempt, show_mistake
from designer.gui.controls.widgets import named, plain_tip
from designer.layout.expressions import ITEM
from designer.layout.menus.bindings import read_binding
from designer.layout.menus.fields import Field, reach
from designer.layout.menus.source import Part, braced, member, parts_of

_SOURCE = QTextFormat.Property.UserProperty + 1
_CHIP, _BUTTON_WIDTH, _MAX_HEIGHT = "\ufffc", 22, 160
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_Move = QTextCursor.MoveOperation
_KEEP = QTextCursor.MoveMode.KeepAnchor
_COMPLETIONS = """
QListView { background: $raised; color: $text; border: 1px solid $outline; outline: 0; }
QListView::item { padding: 3px 6px; }
QListView::item:selected { background: $selected; color: $heading; }
"""


@dataclass(frozen=True)
class Text:
    """What a box shows, and what it does."""

    text: str
    save: Callable[[str], object]
    # Without it, nothing can be bound.
    data: Data | None = None
    placeholder: str = ""
    suggestions: Items = list
    # The whole text is one expression, with no braces.
    bare: bool = False
    # It holds one value: a field that is picked takes the place of all that is there.
    single: bool = False
    # A picked field comes with the format that suits it.
    formats: bool = False


class ChipBox(QTextEdit):
    def __init__(self, chrome: Chrome) -> None:
        super().__init__(tabChangesFocus=True, acceptRichText=False)
        self.setProperty("kind", "chips")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setViewportMargins(3, 0, _BUTTON_WIDTH - 4, 0)
        self.setMinimumWidth(60)
        self.setFixedHeight(28)
        self._chrome, self._spec = chrome, Text("", str)
        self._drawn: object = None
        self._completer: QCompleter | None = None
        self.button = named(QToolButton(self), "Choose from the data")
        self.button.setProperty("kind", "quiet")
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.button.setToolTip("Choose from the data  (Alt+Down)")
        self.button.setIcon(chrome.icon("bind", size=14))
        self.button.clicked.connect(self._offer)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    @property
    def edited(self) -> bool:
        return self.document().isModified()

    def present(self, spec: Text) -> None:
        before, self._spec = self._spec, spec
        self.setPlaceholderText(spec.placeholder)
        self.button.setVisible(bool(spec.data) or spec.suggestions is not list)
        if not self.edited or before.text != spec.text:
            self._draw()

    def _draw(self) -> None:
        spec = self._spec
        parts = self._parts(spec.text)
        chips = [spec.data.chip(part.expression) for part in parts if part.bound and spec.data]
        drawn = (spec.text, chips, self._chrome.colours["text"], self.width() if chips else 0)
        if drawn != self._drawn or self.edited:
            self._drawn, position, was_empty = drawn, self.textCursor().position(), self.document().isEmpty()
            self.clear()
            cursor = self.textCursor()
            self._insert(cursor, spec.text)
            if self.hasFocus() and not was_empty:
                cursor.setPosition(min(position, cursor.position()))
            self.setTextCursor(cursor)
            self.document().clearUndoRedoStacks()
            self.document().setModified(False)
            self.setToolTip(plain_tip(spec.text) if chips else "")
            show_mistake(self, spec.data.misspelling(spec.text, bare=spec.bare) if spec.data else "")

    def _parts(self, text: str) -> list[Part]:
        return parts_of(text) if self._spec.data and not self._spec.bare else [Part(text)]

    def _insert(self, cursor: QTextCursor, text: str) -> None:
        for part in self._parts(text):
            if not part.bound or not self._spec.data:
                cursor.insertText(part.source, QTextCharFormat())
                continue
            name, sample = self._spec.data.chip(part.expression)
            picture = chip_picture(self, self._chrome, name, sample, max(self.width() - 38, 60))
            chip, size = QTextImageFormat(), picture.deviceIndependentSize()
            chip.setName(f"chip:{picture.cacheKey()}")
            chip.setWidth(size.width())
            chip.setHeight(size.height())
            chip.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignBottom)
            chip.setProperty(_SOURCE, part.source)
            self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(chip.name()), picture)
            cursor.insertImage(chip)

    def _character(self, position: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(position)
        cursor.movePosition(_Move.NextCharacter, _KEEP)
        return cursor

    def source(self, cursor: QTextCursor | None = None) -> str:
        """Of a selection, or of all that is in the box."""
        if cursor is None:
            cursor = QTextCursor(self.document())
            cursor.select(QTextCursor.SelectionType.Document)
        text, position = "", cursor.selectionStart()
        for piece in re.split(f"({_CHIP})", cursor.selectedText()):
            chip = piece == _CHIP and self._character(position).charFormat().property(_SOURCE)
            text += chip or piece
            position += len(piece.encode("utf-16-le", "surrogatepass")) // 2
        return re.sub("[\u2028\u2029]", "\n", text)

    def commit(self) -> None:
        """What cannot be saved stays in the box, with the reason beneath it."""
        if not self.edited:
            return
        text, self._drawn = self.source(), None
        self.document().setModified(False)
        if text == self._spec.text or attempt(self, lambda: self._spec.save(text)):
            self._draw()
        else:
            self.document().setModified(True)

    def discard(self) -> None:
        self._drawn = None
        self._draw()

    def _put(self, text: str, cursor: QTextCursor) -> None:
        self._insert(cursor, text)
        self.setTextCursor(cursor)
        self.commit()

    def _pick(self, field: Field) -> None:
        spec, cursor = self._spec, self.textCursor()
        chip = self._chip_in(cursor)
        # A field in the place of another keeps its format, if they are of one kind.
        old = read_binding(chip.expression) if chip else None
        was = spec.data.find(old.value) if old and spec.data else None
        same = old and old.format and was and was.is_number and field.is_number
        expression = spec.data.formatted(field) if spec.data and spec.formats else field.expression
        expression = (
            str(replace(old, value=field.expression))
            if old and same and "|" not in expression
            else expression
        )
        if spec.single:
            cursor.select(QTextCursor.SelectionType.Document)
        self._put(expression if spec.bare else braced(expression), cursor)

    def _chip_in(self, cursor: QTextCursor) -> Part | None:
        return Part(self.source(cursor), True) if cursor.selectedText() == _CHIP else None

    def _items(self) -> Iterator[Item]:
        spec, cursor = self._spec, self.textCursor()
        yield from spec.suggestions()
        yield LINE
        if spec.data:
            yield from spec.data.items(self._pick, whole=spec.single or spec.bare)
            yield LINE
        if chip := self._chip_in(cursor):
            yield Item("Edit as an expression", partial(self._type, chip.source, cursor))
            yield Item("Remove", partial(self._remove, cursor))
        elif spec.data and not spec.bare:
            yield Item("Type an expression", partial(self._type, "{{  }}", cursor))

    def _remove(self, cursor: QTextCursor) -> None:
        cursor.removeSelectedText()
        self.commit()

    def _type(self, source: str, cursor: QTextCursor) -> None:
        cursor.insertText(source, QTextCharFormat())
        cursor.movePosition(_Move.PreviousCharacter, n=3 if source.endswith(" }}") else 2)
        self.setTextCursor(cursor)
        self.setFocus()
        self._complete()

    def _offer(self) -> None:
        """A box that was not being typed in is filled anew, unless it has words of the designer's own."""
        if not self.hasFocus() and self.toPlainText() in (_CHIP, self._spec.placeholder):
            self.selectAll()
        self.setFocus()
        open_menu(self, self._items)

    def _complete(self) -> None:
        spec, cursor = self._spec, self.textCursor()
        cursor.clearSelection()
        cursor.movePosition(_Move.Start, _KEEP)
        _, opened, before = cursor.selectedText().rpartition("{{")
        inside = spec.bare or (opened and "}}" not in before)
        word, names = spec.data.completions(before) if spec.data and inside else ("", [])
        if names and not self._completer:
            self._completer = QCompleter(self, caseSensitivity=Qt.CaseSensitivity.CaseInsensitive)
            self._completer.setWidget(self)
            self._completer.activated.connect(self._take_completion)
            if popup := self._completer.popup():
                # It has no parent, so the window's style does not reach it.
                popup.setStyleSheet(Template(_COMPLETIONS).substitute(self._chrome.colours))
        if self._completer and (popup := self._completer.popup()):
            self._completer.setModel(QStringListModel(names, self._completer))
            self._completer.setCompletionPrefix(word)
            if names:
                self._completer.complete(self.rect())
                popup.setCurrentIndex(self._completer.completionModel().index(0, 0))
            else:
                popup.hide()
        # An expression that is half typed is no mistake yet.
        text = self.source()
        closed = spec.bare or text.count("{{") == text.count("}}")
        cause = spec.data.mistake(text, bare=spec.bare) if spec.data and text and closed and not names else ""
        show_mistake(self, cause)

    def _take_completion(self, name: str) -> None:
        assert self._completer
        cursor = self.textCursor()
        cursor.movePosition(_Move.PreviousCharacter, _KEEP, len(self._completer.completionPrefix()))
        cursor.insertText(name, QTextCharFormat())
        self.setTextCursor(cursor)

    def event(self, event: QEvent) -> bool:
        """With nothing typed, undo is the window's."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            undoing = event.matches(QKeySequence.StandardKey.Undo) or event.matches(
                QKeySequence.StandardKey.Redo
            )
            if undoing and not self.edited:
                event.ignore()
                return True
            if event.key() in (*_ENTER, Qt.Key.Key_Down) or (
                event.key() == Qt.Key.Key_Escape and self.edited
            ):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self._completer.popup() if self._completer else None
        key, keys = event.key(), event.modifiers()
        if popup and popup.isVisible() and key in (*_ENTER, Qt.Key.Key_Tab, Qt.Key.Key_Escape):
            event.ignore()
        elif key in _ENTER and not keys & Qt.KeyboardModifier.ShiftModifier:
            self.commit()
        elif key == Qt.Key.Key_Escape and self.edited:
            self.discard()
        elif key == Qt.Key.Key_Down and keys & Qt.KeyboardModifier.AltModifier:
            self._offer()
        else:
            super().keyPressEvent(event)
            if event.text() and self.edited:
                self._complete()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.commit()
            cursor = self.textCursor()
            cursor.clearSelection()
            self.setTextCursor(cursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position() + QPoint(0, self.verticalScrollBar().value())
        at = self.document().documentLayout().hitTest(point, Qt.HitTestAccuracy.ExactHit)
        if at >= 0 and not self.textCursor().hasSelection() and self._chip_in(chip := self._character(at)):
            self.setTextCursor(chip)
            self._offer()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        open_menu(self, self._items, event.globalPos())

    def createMimeDataFromSelection(self) -> QMimeData:
        copied = QMimeData()
        copied.setText(self.source(self.textCursor()))
        return copied

    def _dragged(self, source: QMimeData) -> Field | None:
        if (path := dragged_path(source)) and (data := self._spec.data):
            name, steps = reach(data.scope, path)
            return None if ITEM in steps else data.find(member(name, *steps))
        return None

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or self._dragged(source) is not None

    def insertFromMimeData(self, source: QMimeData) -> None:
        if field := self._dragged(source):
            self._pick(field)
        else:
            self._insert(self.textCursor(), source.text())

    def dropEvent(self, event: QDropEvent) -> None:
        super().dropEvent(event)
        self.commit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.button.setGeometry(self.width() - _BUTTON_WIDTH - 2, 3, _BUTTON_WIDTH, 22)
        if not self.edited and event.size().width() != event.oldSize().width():
            self._draw()

    def _fit(self) -> None:
        self.setFixedHeight(min(max(round(self.document().size().height()) + 2, 28), _MAX_HEIGHT))
