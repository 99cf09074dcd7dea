"""Calls a tool that the app itself provides, as the model would."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QComboBox, QPlainTextEdit

from designer.base.errors import DesignerError
from designer.base.parsing import parse_json
from designer.gui.chrome import monospace
from designer.gui.controls.dialogs import Form
from designer.gui.controls.widgets import label, named
from designer.gui.shell import Shell
from designer.host.app_requests import text_of
from designer.host.events import AppToolResult, AppTools, Notification
from designer.host.mcp_apps import call_app_tool
from designer.host.scene import Scene
from designer.web.engine.console import shortened


class AppToolCaller(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window)
        self._shell = shell
        self._tools: dict[str, tuple[Mapping[str, Any], ...]] = {}
        self._action = shell.actions.make("Call one of the app’s too&ls…", self._ask)
        shell.add_actions("Host", self._action)
        shell.workspace.board.announced.connect(self._hear)
        shell.workspace.opened.connect(self._tools.clear)
        shell.workspace.view_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._action.setEnabled(bool(self._tools.get(self._shell.workspace.view.app or "")))

    def _hear(self, notification: Notification, scene: Scene) -> None:
        if isinstance(notification, AppTools):
            self._tools[scene.cell.app] = notification.tools
            self._follow()
        elif isinstance(notification, AppToolResult):
            result = notification.result
            text = text_of(blocks) if isinstance(blocks := result.get("content"), list) else ""
            outcome = "failed" if result.get("isError") else "answered"
            self._shell.notify(shortened(f"{notification.tool} {outcome}: {text or 'no text'}"))

    def _ask(self) -> None:
        workspace = self._shell.workspace
        choice = named(QComboBox(), "Tool")
        choice.addItems([tool["name"] for tool in self._tools.get(workspace.view.app or "", ())])
        arguments = named(QPlainTextEdit("{}", tabChangesFocus=True), "The arguments, as JSON")
        arguments.setFont(monospace())
        arguments.setFixedHeight(120)

        def submit() -> None:
            if not isinstance(given := parse_json(arguments.toPlainText()), dict):
                raise DesignerError("The arguments must be a JSON object.")
            for pane in workspace.board.panes.values():
                pane.post(call_app_tool(choice.currentText(), given))

        hint = label("Arguments, as JSON", "muted")
        Form(
            self._shell.window, "Call one of the app’s tools", "Call", choice, hint, arguments, submit=submit
        ).open()
