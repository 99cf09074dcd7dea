"""Find and replace, in plain text and whatever the case."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QPushButton, QWidget

from designer.gui.controls.widgets import column, label, named, row


class FindBar(QWidget):
    def __init__(self, area: QPlainTextEdit, *, stacked: bool) -> None:
        super().__init__()
        self._area = area
        self.wanted = named(QLineEdit(placeholderText="Find"), "Find")
        self.instead = named(QLineEdit(placeholderText="Replace with"), "Replace with")
        self._count = label(kind="muted")
        following, one, every = QPushButton("Next"), QPushButton("Replace"), QPushButton("All")
        named(every, "Replace all")
        self.wanted.textChanged.connect(self._search_again)
        for signal in (self.wanted.returnPressed, following.clicked):
            signal.connect(lambda: self.find_next())
        for signal in (self.instead.returnPressed, one.clicked):
            signal.connect(lambda: self.replace_one())
        every.clicked.connect(lambda: self.replace_all())
        parts = row(self.wanted, self._count, following, gap=6), row(self.instead, one, every, gap=6)
        self.setLayout(column(*parts, gap=4) if stacked else row(*parts, gap=12))
        self.hide()

    def open(self) -> None:
        if (selected := self._area.textCursor().selectedText()) and "\u2029" not in selected:
            self.wanted.setText(selected)
        self.show()
        self.wanted.setFocus()
        self.wanted.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.hide()
            self._area.setFocus()

    def _search_again(self) -> None:
        cursor = self._area.textCursor()
        cursor.setPosition(cursor.selectionStart())
        self._area.setTextCursor(cursor)
        self._find(backwards=False)

    def find_next(self) -> None:
        self._find(backwards=bool(QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier))

    def _find(self, *, backwards: bool) -> None:
        wanted, document = self.wanted.text(), self._area.document()
        flags = QTextDocument.FindFlag.FindBackward if backwards else QTextDocument.FindFlag(0)
        found = document.find(wanted, self._area.textCursor(), flags)
        if found.isNull():
            found = document.find(wanted, document.characterCount() - 1 if backwards else 0, flags)
        if not found.isNull():
            self._area.setTextCursor(found)
        self._count.setText(
            f"{self._area.toPlainText().lower().count(wanted.lower())} found" if wanted else ""
        )

    def replace_one(self) -> None:
        cursor = self._area.textCursor()
        is_match = cursor.hasSelection() and cursor.selectedText().lower() == self.wanted.text().lower()
        if is_match and not self._area.isReadOnly():
            cursor.insertText(self.instead.text())
        self._find(backwards=False)

    def replace_all(self) -> None:
        if self._area.isReadOnly():
            return
        document, count = self._area.document(), 0
        whole = QTextCursor(document)
        whole.beginEditBlock()
        found = document.find(self.wanted.text())
        while not found.isNull():
            found.insertText(self.instead.text())
            found, count = document.find(self.wanted.text(), found), count + 1
        whole.endEditBlock()
        self._count.setText(f"{count} replaced")
