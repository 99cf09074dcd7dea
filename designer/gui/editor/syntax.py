"""Colours the lines that can be seen. The whole text is lexed, since a line alone may be script or style."""

from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QColor, QTextBlock, QTextCharFormat, QTextLayout
from PySide6.QtWidgets import QPlainTextEdit

from designer.gui.chrome import Chrome

# Start and length in Qt's UTF-16 units, and a colour role.
Span = tuple[int, int, str]
_LEXERS = {".j2": "html+jinja", ".html": "html", ".htm": "html", ".css": "css", ".js": "javascript"}
_LEXERS |= {".json": "json", ".toml": "toml"}
_MAX_LEXED = 400_000
_ROLES = {
    "Comment.Preproc": "code_keyword",
    "Comment": "muted",
    "Keyword.Constant": "code_number",
    "Keyword.Type": "code_number",
    "Keyword": "code_keyword",
    "Literal.Number": "code_number",
    "Literal": "success",
    "Name.Tag": "code_name",
    "Name.Class": "code_name",
    "Name.Variable": "code_name",
    "Name.Attribute": "code_number",
    "Name.Builtin": "code_name",
}
_worker = ThreadPoolExecutor(1, "lexer")


def qt_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def lex(text: str, suffix: str) -> list[list[Span]]:
    from pygments.lexers import get_lexer_by_name

    lines: list[list[Span]] = [[]]
    if suffix not in _LEXERS or len(text) > _MAX_LEXED:
        return lines
    column, roles = 0, dict[object, str]()
    for _, kind, value in get_lexer_by_name(_LEXERS[suffix]).get_tokens_unprocessed(text):
        if kind not in roles:
            roles[kind] = next((role for name, role in _ROLES.items() if ".".join(kind).startswith(name)), "")
        for number, part in enumerate(value.split("\n")):
            if number:
                lines.append([])
                column = 0
            if roles[kind] and part:
                lines[-1].append((column, qt_length(part), roles[kind]))
            column += qt_length(part)
    return lines


class Syntax(QObject):
    _lexed = Signal(object)

    def __init__(self, editor: QPlainTextEdit, chrome: Chrome) -> None:
        super().__init__(editor)
        self.suffix = ""
        self._editor, self._chrome = editor, chrome
        self._lines: list[list[Span]] | None = None
        self._painted: set[int] = set()
        self._pending: Future[list[list[Span]]] | None = None
        self._soon = QTimer(self, singleShot=True, interval=60)
        self._soon.timeout.connect(self._start)
        self._lexed.connect(self._take)
        editor.updateRequest.connect(self._paint)
        chrome.changed.connect(self.refresh)

    def refresh(self) -> None:
        """The old colours stay until the new ones are known."""
        self._lines = self._pending = None
        self._soon.start()

    def _start(self) -> None:
        self._pending = _worker.submit(lex, self._editor.toPlainText(), self.suffix)
        self._pending.add_done_callback(self._lexed.emit)

    def _take(self, done: Future[list[list[Span]]]) -> None:
        if done is self._pending:
            self._lines, self._painted = done.result(), set()
            self._paint()

    def _paint(self) -> None:
        block = self._editor.firstVisibleBlock()
        for _ in range(self._editor.height() // self._editor.fontMetrics().height() + 2):
            if self._lines is None or not block.isValid():
                return
            if (number := block.blockNumber()) not in self._painted:
                self._painted.add(number)
                self._colour(block, self._lines[number] if number < len(self._lines) else [])
            block = block.next()

    def _colour(self, block: QTextBlock, spans: list[Span]) -> None:
        ranges = []
        for start, length, role in spans[:2000]:
            piece, style = QTextLayout.FormatRange(), QTextCharFormat()
            style.setForeground(QColor(self._chrome.colours[role]))
            piece.start, piece.length, piece.format = start, length, style
            ranges.append(piece)
        block.layout().setFormats(ranges)
        self._editor.document().markContentsDirty(block.position(), block.length())
