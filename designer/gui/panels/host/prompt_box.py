"""Where the designer types to the model, and names it."""

from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QPushButton

from designer.base.errors import DesignerError
from designer.gui.controls.dialogs import Form
from designer.gui.controls.widgets import column, label, menu_text, named, row
from designer.gui.panels.host.talk import NAME_SETTING, URL_SETTING, Talk
from designer.gui.shell import Shell


class PromptBox(QFrame):
    def __init__(self, shell: Shell, talk: Talk) -> None:
        super().__init__()
        self._shell, self._talk = shell, talk
        self.field = named(QLineEdit(placeholderText="Ask as a user would"), "Prompt")
        self.go, self.model, self.save = QPushButton(), QPushButton(), QPushButton("Save as a case")
        self.live, self.status = QCheckBox("Live data"), label(kind="muted", wrap=True)
        self.go.setProperty("kind", "primary")
        self.model.setToolTip("Choose the model")
        self.live.setToolTip("Call the connected server, in place of the sample data")
        self.save.setToolTip("Keep this turn for mcp-designer eval, with these calls as the right ones")
        outcome = row(self.save)
        outcome.insertWidget(0, self.status, 1)
        self.setLayout(column(outcome, row(self.field, self.live, self.model, self.go), gap=6))
        self.field.returnPressed.connect(self._send)
        self.go.clicked.connect(lambda: talk.stop() if talk.is_busy else self._send())
        self.model.clicked.connect(lambda: ask_model(shell, talk))
        self.save.clicked.connect(talk.save_case)
        self.live.clicked.connect(talk.use_live_data)
        talk.changed.connect(self._follow)
        self._follow()

    def follow_view(self, *, in_chat: bool) -> None:
        """The In chat view has a box on the board, and the other views have one in the drawer."""
        workspace = self._shell.workspace

        def follow() -> None:
            self.setVisible((workspace.view.mode == "chat") == in_chat)

        workspace.view_changed.connect(follow)
        follow()

    def _send(self) -> None:
        prompt, talk = self.field.text().strip(), self._talk
        if prompt and not talk.is_busy and (talk.model_name or ask_model(self._shell, talk)):
            self.field.clear()
            talk.send(prompt)

    def _follow(self) -> None:
        talk = self._talk
        self.go.setText("Stop" if talk.is_busy else "Send")
        name = talk.model_name if len(talk.model_name) <= 18 else f"{talk.model_name[:17]}…"
        self.model.setText(menu_text(name) or "Model…")
        self.status.setText(talk.status[:400])
        self.status.setVisible(bool(talk.status))
        self.save.setVisible(talk.can_save and not talk.is_busy)
        self.live.setVisible(self._shell.workspace.live_tools.connection is not None)
        self.live.setChecked(talk.uses_live_data)


def add_floating_prompt_box(shell: Shell, talk: Talk) -> None:
    box = PromptBox(shell, talk)
    box.setProperty("kind", "notice")
    box.setContentsMargins(12, 8, 8, 8)
    shell.add_banner(box)
    box.follow_view(in_chat=True)


def ask_model(shell: Shell, talk: Talk) -> bool:
    from designer.models.keys import origin, store_key

    saved = shell.preferences
    url = named(QLineEdit(saved.text(URL_SETTING), placeholderText="http://localhost:11434/v1"), "Address")
    name = named(QLineEdit(saved.text(NAME_SETTING), placeholderText="qwen3"), "Model")
    key = named(QLineEdit(placeholderText="If it needs one. Kept in the keychain, for this address"), "Key")
    key.setEchoMode(QLineEdit.EchoMode.Password)

    def submit() -> None:
        origin(address := url.text().strip())
        if not name.text().strip():
            raise DesignerError("type the model's name")
        if key.text().strip():
            store_key(address, key.text().strip())
        saved.set(URL_SETTING, address)
        saved.set(NAME_SETTING, name.text().strip())
        talk.changed.emit()

    about = (
        "Any OpenAI-compatible address works, and so does Anthropic’s. The model is sent your prompts, "
        "the tools’ descriptions and results, and what the apps tell it."
    )
    fields = (column(label(one.accessibleName()), one, gap=4) for one in (url, name, key))
    form = Form(
        shell.window, "Choose a model", "Use it", label(about, "muted", wrap=True), *fields, submit=submit
    )
    return bool(form.exec())
