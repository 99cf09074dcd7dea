"""The middle of the window: the board, with cards over it for broken files and for notices."""

from PySide6.QtCore import QChildEvent, QEvent, QObject, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from designer.gui.actions import Actions
from designer.gui.chrome import Chrome
from designer.gui.commands import Commands, Notice
from designer.gui.controls.widgets import column, frame, label, row
from designer.gui.model.workspace import Workspace
from designer.gui.notices import FloatingCards, NoticeCard

_STARTER = (
    "This is the starter. Save it to make it your own.\n"
    "1. In Design, click any part to change it, or drag it to move it.\n"
    "2. Press / to insert a part, or drag a field in from Data.\n"
    "3. Switch to Try, and use the app as a reader would."
)
_WHEEL_NOTCH = 120


class BoardArea(QWidget):
    def __init__(self, workspace: Workspace, commands: Commands, actions: Actions, chrome: Chrome) -> None:
        super().__init__()
        self._workspace, self._commands, self._actions, self._chrome = workspace, commands, actions, chrome
        self._wheel = 0
        self._notices = NoticeCard(workspace, actions)
        self.problem_text, self.notice_text = label(wrap=True), self._notices.text
        self._problem_banner = frame(row(self.problem_text, margins=(16, 10, 16, 10)), "problem")

        view = workspace.board.view
        view.setAccessibleName("Board")
        # Dropped files are for the window, not for the app under the pointer.
        view.setAcceptDrops(False)
        for widget in (view, *view.findChildren(QWidget)):
            widget.installEventFilter(self)
        self.setLayout(column(view))
        floating = FloatingCards(self)
        floating.moved.connect(lambda height: workspace.board.set_look(covered=height))
        self.banners = floating.cards
        self.banners.addWidget(self._notices)
        self.banners.addWidget(self._problem_banner)
        self.setMinimumSize(320, 160)

        workspace.reviewed.connect(self._show_problems)
        workspace.opened.connect(self._greet)
        commands.noticed.connect(self._notices.show_notice)
        chrome.changed.connect(self._paint_board)
        self._paint_board()
        self._show_problems()
        self._greet()

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        """Ctrl and the wheel zoom the board. The engine's own zoom would change the panes' layout widths."""
        if isinstance(event, QChildEvent) and event.added():
            # The engine's input widget is a child of the view, and a new one follows each crash.
            event.child().installEventFilter(self)
        if not isinstance(event, QWheelEvent) or not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        self._wheel += event.angleDelta().y()
        if abs(self._wheel) >= _WHEEL_NOTCH:
            self._actions.step_zoom(1 if self._wheel > 0 else -1)
            self._wheel = 0
        return True

    def _paint_board(self) -> None:
        board = self._workspace.board
        board.page.setBackgroundColor(self._chrome.colour("board"))
        colours = {role.replace("_", "-"): value for role, value in self._chrome.colours.items()}
        colours["scheme"] = "dark" if self._chrome.colour("board").lightness() < 128 else "light"
        board.set_look(colours=colours, font=f'"{self.font().family()}", system-ui, sans-serif')

    def _show_problems(self) -> None:
        content = self._workspace.content
        # The editor marks half-typed text itself. A card that came and went would distract.
        typed = (
            self._workspace.edits.history.drafts
            if isinstance(self.window().focusWidget(), QPlainTextEdit)
            else {}
        )
        lines = [
            problem.describe(content.project.root)
            for problem in self._workspace.problems
            if problem.file not in typed
        ]
        if lines and content.stale:
            lines[-1] = lines[-1].rstrip(".") + ". Showing the last good version."
        self.problem_text.setText("\n".join(lines))
        self._problem_banner.setVisible(bool(lines))

    def _greet(self) -> None:
        self._notices.show_notice(
            Notice(_STARTER, "Save as…", self._commands.save_copy) if self._commands.is_starter else None
        )
