"""Shows beside the panes the text that the model, and a client without apps, gets."""

from typing import Any

from PySide6.QtCore import QObject

from designer.gui.controls.widgets import clipped
from designer.gui.model.content import Content
from designer.gui.model.view import View
from designer.gui.shell import Shell
from designer.host.app_requests import text_of
from designer.host.fallback import fallback_text


class TextBeside(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window)
        self._workspace = shell.workspace
        tip = "Show the tool’s text beside the app"
        self._action = shell.actions.make("&Text fallback", self._follow, "T", tip)
        self._action.setCheckable(True)
        shell.add_actions("Host", self._action)
        self._workspace.view_changed.connect(self._follow)
        self._workspace.board.page_event.connect(self._board_event)

    def _board_event(self, event: dict[str, Any]) -> None:
        if event["type"] == "hide-aside":
            self._action.setChecked(False)
            self._follow()

    def _follow(self) -> None:
        aside = None
        if self._action.isChecked():
            about, text = _fallback(self._workspace.view, self._workspace.content)
            aside = {"title": "Text fallback", "about": about, "text": clipped(text)}
        self._workspace.board.set_look(aside=aside)


def _fallback(view: View, content: Content) -> tuple[str, str]:
    scene = content.scene("data" if view.mode == "sheet" else view.state, view.width, view.scheme)
    if scene and scene.app.provenance.is_page:
        return "A standalone page has no tool, and so no text.", ""
    if scene is None or content.app is None or (result := scene.tool_result()) is None:
        return "The tool has no result in this state.", ""
    if result.get("isError") or (scene.fixture and scene.fixture.result is not None):
        text = text_of(result["content"])
        lacking = "This result has no text, so a client without apps shows nothing."
        return (
            "The result’s own text, for the model and for a client without apps." if text else lacking,
            text,
        )
    about = "What the model, and a client without apps, gets when this project is served."
    return about, fallback_text(content.app.title, scene.data, scene.app.layout)
