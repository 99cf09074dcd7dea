"""What has been said in the chat, and what apps have last told the model."""

from collections import deque
from datetime import datetime, timedelta

from PySide6.QtCore import QObject, Signal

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
    cleared = Signal()
    # With the app and its words.
    app_wrote = Signal(str, str)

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
        self.cleared.emit()
        self.changed.emit()

    def add(self, speaker: str, text: str) -> None:
        self.messages.append((datetime.now(), speaker, text))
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
            self.app_wrote.emit(app, notification.text)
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
