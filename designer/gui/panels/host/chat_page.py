"""The drawer's page for the chat: its messages, the model's context, and a prompt box."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from designer.gui.chrome import monospace
from designer.gui.controls.widgets import STRETCH, clipped, column, frame, icon_button, label, named, row
from designer.gui.panels.host.prompt_box import PromptBox
from designer.gui.panels.host.talk import Talk
from designer.gui.panels.host.transcript import Transcript
from designer.gui.shell import Shell


class ChatPage(QWidget):
    def __init__(self, transcript: Transcript, shell: Shell, talk: Talk | None = None) -> None:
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
        layout = column(row(*halves, gap=12), gap=6)
        self.setLayout(layout)
        if talk:
            layout.addWidget(box := PromptBox(shell, talk))
            box.follow_view(in_chat=False)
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
