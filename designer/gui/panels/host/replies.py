"""Tells of calls that were refused or had no reply, and offers to write the reply."""

import json
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QSpinBox

from designer.base.errors import DesignerError, shown_path
from designer.base.parsing import parse_json
from designer.gui.chrome import monospace
from designer.gui.controls.dialogs import Form
from designer.gui.controls.widgets import STRETCH, label, named, row
from designer.gui.shell import Shell
from designer.host.events import Notification, Refusal, Unanswered
from designer.host.scene import Scene
from designer.host.scene_setup import replies_file
from designer.project.replies import MAX_DELAY, with_reply
from designer.web.engine.console import shortened


class ReplyOffers(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window)
        self._shell = shell
        self._last_refusal: tuple[str, Notification] | None = None
        shell.workspace.board.announced.connect(self._hear)

    def _hear(self, notification: Notification, scene: Scene) -> None:
        app = self._shell.workspace.content.project.find(scene.cell.app)
        title = app.title if app else scene.cell.app
        # An app may repeat a request on every change, and a dismissed notice should stay away.
        if isinstance(notification, Refusal) and self._last_refusal != (scene.cell.app, notification):
            self._last_refusal = (scene.cell.app, notification)
            self._shell.notify(f"The host refused {title}: {shortened(notification.text)}.")
        elif isinstance(notification, Unanswered):
            outcome = "it got the sample data" if notification.got_fixture else "the call failed"
            text = f"{title} called {_in_words(notification)}. That has no reply yet, so {outcome}."
            self._shell.notify(text, "Create a reply…", partial(self._ask, notification, scene))

    def _ask(self, call: Unanswered, scene: Scene) -> None:
        workspace = self._shell.workspace
        project = workspace.content.project
        if (app := project.find(scene.cell.app)) is None:
            return
        in_scenario = scene.scenario if scene.scenario and scene.scenario.is_scenario else None
        path = in_scenario.path if in_scenario else replies_file(app)
        result = named(QPlainTextEdit('{\n  "ok": true\n}', tabChangesFocus=True), "The result, as JSON")
        result.setFont(monospace())
        result.setFixedHeight(150)
        exact = QCheckBox("Only for these arguments")
        exact.setEnabled(bool(call.arguments))
        fails = QCheckBox("Fail with")
        cause = named(QLineEdit("The tool failed."), "The error’s text")
        cause.setEnabled(False)
        fails.toggled.connect(cause.setEnabled)
        fails.toggled.connect(result.setDisabled)
        delay = named(QSpinBox(suffix=" ms", maximum=MAX_DELAY, singleStep=100), "Delay")

        def submit() -> None:
            entry: dict[str, Any] = {"tool": call.tool}
            entry |= {"arguments": call.arguments} if exact.isChecked() else {}
            entry |= (
                {"error": cause.text()} if fails.isChecked() else {"result": _result(result.toPlainText())}
            )
            entry |= {"delay": delay.value()} if delay.value() else {}
            workspace.edits.apply(
                f"Add a reply to {call.tool}", {path: with_reply(path, project.root, entry)}
            )

        arguments = shortened(json.dumps(call.arguments, ensure_ascii=False))
        Form(
            self._shell.window,
            f"A reply to {shortened(call.tool)}",
            "Create",
            label(
                f"Called with {arguments}. The reply goes in {shown_path(path, project.root)}.",
                "muted",
                wrap=True,
            ),
            result,
            row(fails, cause),
            row(exact, STRETCH, label("After"), delay),
            submit=submit,
        ).open()


def _in_words(call: Unanswered) -> str:
    sent = ", ".join(
        f"{name} {json.dumps(value, ensure_ascii=False)}" for name, value in call.arguments.items()
    )
    return shortened(f"{call.tool} with {sent}" if sent else call.tool)


def _result(text: str) -> Any:
    try:
        return parse_json(text)
    except DesignerError as error:
        raise DesignerError(f"Line {error.problem.line or 1}: {error.problem.cause}.") from error
