"""A column of captioned controls that is described anew after each change.

A row whose key comes again keeps its widgets, and so its focus and what has been typed in it.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QToolButton, QWidget

from designer.base.errors import DesignerError
from designer.gui.chrome import Chrome
from designer.gui.controls.widgets import STRETCH, column, label, named, plain_tip, row, set_kind

_CAPTION_WIDTH, _INDENT, _GAP, _HEIGHT = 72, 8, 5, 28
W = TypeVar("W", bound=QWidget)


class Tool(NamedTuple):
    icon: str
    name: str
    # Is given its button, under which a menu can open.
    run: Callable[[QWidget], object]


def show_mistake(control: QWidget, cause: str) -> None:
    holder = control.parentWidget()
    while holder and not isinstance(holder, Row):
        holder = holder.parentWidget()
    if isinstance(holder, Row):
        holder.mistake.setText(f"{cause[:1].upper()}{cause[1:]}")
        holder.mistake.setVisible(bool(cause))


def attempt(control: QWidget, run: Callable[[], object]) -> bool:
    """A mistake is shown beneath the control."""
    show_mistake(control, "")
    try:
        run()
    except DesignerError as error:
        show_mistake(control, error.problem.cause)
        return False
    return True


class Row(QWidget):
    def __init__(self, control: QWidget, chrome: Chrome, parent: QWidget) -> None:
        super().__init__(parent)
        self.control, self._chrome = control, chrome
        self.caption = label(kind="caption")
        self.caption.setWordWrap(True)
        self.caption.setMinimumHeight(_HEIGHT)
        self.name: QLineEdit | None = None
        self._rename: Callable[[str], object] = str
        self._tools: Sequence[Tool] = ()
        self._buttons: list[QToolButton] = []
        self._depth = 0
        self.mistake = label(kind="mistake", wrap=True)
        self._line = row(self.caption, gap=3)
        self._line.setAlignment(self.caption, Qt.AlignmentFlag.AlignTop)
        self._line.addWidget(control, 1)
        self.setLayout(column(self._line, self.mistake, gap=3))
        self.mistake.hide()

    def describe(self, caption: str, depth: int, tools: Sequence[Tool], tip: str) -> None:
        self._depth = depth
        self.setContentsMargins(depth * _INDENT, 0, 0, _GAP)
        self.caption.setFixedWidth(_CAPTION_WIDTH - depth * _INDENT)
        self.caption.setText(caption)
        self.caption.setToolTip(plain_tip(tip))
        self.caption.setVisible(bool(caption) and self.name is None)
        if caption:
            self.control.setAccessibleName(caption.strip())
            self.control.setAccessibleDescription(tip)
        if [tool[:2] for tool in tools] != [tool[:2] for tool in self._tools]:
            self._make_buttons(tools)
        self._tools = tools

    def _make_buttons(self, tools: Sequence[Tool]) -> None:
        for button in self._buttons:
            if button.hasFocus():
                self.control.setFocus()
            button.hide()
            button.deleteLater()
        self._buttons = [named(QToolButton(), tool.name) for tool in tools]
        for at, (button, tool) in enumerate(zip(self._buttons, tools, strict=True)):
            button.setProperty("kind", "quiet")
            button.setIcon(self._chrome.icon(tool.icon))
            button.setToolTip(plain_tip(tool.name))
            button.setFixedSize(20, _HEIGHT)
            button.clicked.connect(lambda _=False, at=at: self._use_tool(at))
            self._line.addWidget(button, 0, Qt.AlignmentFlag.AlignTop)

    def _use_tool(self, at: int) -> None:
        attempt(self.control, lambda: self._tools[at].run(self._buttons[at]))

    def let_rename(self, rename: Callable[[str], object]) -> None:
        """The caption becomes a box to type in."""
        self._rename = rename
        if self.name is None:
            self.name = QLineEdit()
            self.name.setProperty("kind", "caption")
            self.name.editingFinished.connect(self._take_name)
            self._line.insertWidget(0, self.name, 0, Qt.AlignmentFlag.AlignTop)
            self.caption.hide()
        self.name.setFixedWidth(self.caption.width())
        self.name.setAccessibleName(f"Name of {self.caption.text()}")
        if not self.name.isModified() and self.name.text() != self.caption.text():
            self.name.setText(self.caption.text())
            self.name.setCursorPosition(0)

    def _take_name(self) -> None:
        if (box := self.name) and box.isModified():
            box.setModified(False)
            if (text := box.text().strip()) != self.caption.text():
                attempt(box, lambda: self._rename(text))

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for level in range(self._depth):
                painter.fillRect(level * _INDENT + 1, 0, 1, self.height(), self._chrome.colour("outline"))


class Rows(QWidget):
    def __init__(self, chrome: Chrome) -> None:
        super().__init__()
        self.chrome = chrome
        self.by_key: dict[str, Row] = {}
        self._before: dict[str, Row] = {}
        self._depth = 0
        self._column = column(STRETCH, gap=0)
        self.setLayout(self._column)

    @contextmanager
    def describing(self) -> Iterator[None]:
        self._before, self.by_key, self._depth = self.by_key, {}, 0
        focus = self.window().focusWidget()
        order = list(self._before.values())
        try:
            yield
        finally:
            self._arrange(order, focus)

    def _arrange(self, order: list[Row], focus: QWidget | None) -> None:
        rows = list(self.by_key.values())
        for at, each in enumerate(rows):
            if self._column.indexOf(each) != at:
                self._column.removeWidget(each)
                self._column.insertWidget(at, each)
                each.show()
        for gone in self._before.values():
            if focus and gone.isAncestorOf(focus):
                before = (each for each in reversed(order[: order.index(gone)]) if each in rows)
                next((each.control for each in before if each.control.focusPolicy().value), self).setFocus()
            self._column.removeWidget(gone)
            gone.hide()
            gone.deleteLater()

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        yield
        self._depth -= 1

    def add(
        self,
        key: str,
        caption: str,
        kind: Callable[[Chrome], W],
        *tools: Tool,
        tip: str = "",
        differs: bool = False,
    ) -> W:
        """A caption of one space leaves its column empty, and none gives the control the whole width."""
        made = self._before.get(key)
        if made and type(made.control) is kind:
            del self._before[key]
        else:
            made = Row(kind(self.chrome), self.chrome, self)
        self.by_key[key] = made
        made.describe(caption, self._depth, tools, tip)
        set_kind(made.caption, "differs" if differs else "caption")
        return cast("W", made.control)

    def note(self, key: str, text: str, kind: str = "muted", caption: str = "") -> None:
        made = self.add(key, caption, _Note)
        made.setText(text)
        set_kind(made, kind)

    def section(self, title: str) -> None:
        self.note(f"section {title}", title.upper(), "section")


class _Note(QLabel):
    def __init__(self, _chrome: Chrome) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True, indent=0)
        self.setMinimumWidth(1)
