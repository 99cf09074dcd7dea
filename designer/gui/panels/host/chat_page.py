"""What apps have said in the chat, and what they have last told the model."""

from collections import deque
from datetime import datetime, timedelta

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from designer.gui.chrome import monospace
from designer.gui.controls.widgets import STRETCH, clipped, column, frame, icon_button, label, named, row
from designer.gui.shell import Shell
from designer.host.events import ChatMessage, ModelContext, Notification
from designer.host.navigation import read_navigation
from designer.host.scene import Scene
from designer.web.engine.console import shortened

_MAX_MESSAGES = 200
# Every pane runs the same app; what they all say within this time is said once.
_ECHO = timedelta(seconds=1)


class Transcript(QObject):
    changed = Signal()

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window)
        self.messages: deque[tuple[datetime, str, str]] = deque(maxlen=_MAX_MESSAGES)
        # By app. An update replaces the one before.
        self.contexts: dict[str, str] = {}
        self.watched = False
        self._shell = shell
        shell.workspace.board.announced.connect(self._hear)
        shell.workspace.opened.connect(self.clear)

    def clear(self) -> None:
        self.messages.clear()
        self.contexts.clear()
        self.changed.emit()

    def _hear(self, notification: Notification, scene: Scene) -> None:
        app, now = scene.cell.app, datetime.now()
        if isinstance(notification, ChatMessage):
            if (
                self.messages
                and self.messages[-1][1:] == (app, notification.text)
                and now - self.messages[-1][0] < _ECHO
            ):
                return
            self.messages.append((now, app, notification.text))
            # Navigation shows for itself.
            notice = (
                ""
                if read_navigation(notification.text)
                else f"{app} wrote in the chat: {shortened(notification.text)}"
            )
        elif isinstance(notification, ModelContext):
            notice = "" if app in self.contexts else f"{app} updated the model’s context."
            self.contexts[app] = notification.text
        else:
            return
        self.changed.emit()
        if notice and not self.watched:
            self._shell.notify(" ".join(notice.split()), "Show", lambda: self._shell.show_page("Chat"))


class ChatPage(QWidget):
    def __init__(self, transcript: Transcript, shell: Shell) -> None:
        super().__init__()
        self._transcript = transcript
        self.messages = _text_box("Chat messages", "What an app writes in the chat for the user shows here.")
        self.context = _text_box(
            "Model context", "What an app tells the model, unseen by the user, shows here."
        )
        self.context.setFont(monospace())
        halves = (
            column(label(box.accessibleName().upper(), "heading"), box, gap=4)
            for box in (self.messages, self.context)
        )
        self.setLayout(row(*halves, gap=12))
        clear = shell.actions.make("Clear the chat", transcript.clear, icon="clear")
        self.tools = frame(row(STRETCH, icon_button(clear)))
        transcript.changed.connect(self._fill)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._transcript.watched = True
        self._fill()

    def hideEvent(self, _event: object) -> None:
        self._transcript.watched = False

    def _fill(self) -> None:
        if not self.isVisible():
            return
        said = (f"{time:%H:%M:%S}  {app}\n{clipped(text)}" for time, app, text in self._transcript.messages)
        self.messages.setPlainText("\n\n".join(said))
        self.messages.verticalScrollBar().setValue(self.messages.verticalScrollBar().maximum())
        told = (f"{app}\n{clipped(text)}" for app, text in self._transcript.contexts.items())
        self.context.setPlainText("\n\n".join(told))


def _text_box(name: str, placeholder: str) -> QPlainTextEdit:
    return named(QPlainTextEdit(readOnly=True, placeholderText=placeholder), name)
