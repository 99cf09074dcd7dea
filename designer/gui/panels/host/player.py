"""Play, streamed input and the cancelled call, with delays that the designer chooses."""

from contextlib import suppress
from dataclasses import asdict, fields

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QSpinBox, QToolButton

from designer.base.errors import DesignerError
from designer.gui.controls.dialogs import Form
from designer.gui.controls.widgets import STRETCH, icon_button, label, named, row
from designer.gui.menus import fill
from designer.gui.shell import Shell
from designer.host.playback import Delays, Playback, cancelled_call, play, streamed_input
from designer.host.preset import MCP_APPS
from designer.project.app_files import fixture_files
from designer.project.fixtures import EMPTY_FIXTURE, Fixture, load_fixture
from designer.project.replies import MAX_DELAY

_STYLE = """
QToolButton#player { border-color: $outline; padding: 4px 20px 4px 5px; }
QToolButton#player:focus { border-color: $accent; }
QToolButton#player::menu-button { border: 0; width: 20px; }
QToolButton#player::menu-arrow { image: url("$icons/arrow-down.svg"); width: 12px; height: 12px; }
"""
_STAGES = {
    "loading": "Loading, before the data or the cancellation",
    "data": "Data, before the update starts",
    "updating": "Updating, before the new data",
    "row": "Between streamed rows",
}


class Player(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window)
        self._shell, self._workspace = shell, shell.workspace
        make = shell.actions.make
        self._play = make("&Play", self.play, "P", "Play loading, data, updating and new data", "play")
        self._stream = make("&Stream the input", self.stream, "Shift+P", "Send the tool’s input row by row")
        self._cancel = make("Ca&ncel the call", self.cancel, "", "Start the tool call, then cancel it")
        actions = (self._play, self._stream, self._cancel, make("&Delays…", self._ask_delays))
        shell.add_actions("Host", *actions)
        control = icon_button(self._play)
        control.setMenu(fill(QMenu(control), actions))
        control.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        control.setObjectName("player")
        shell.add_style(_STYLE)
        shell.add_tool(control)
        self._workspace.view_changed.connect(self._follow)
        self._follow()

    @property
    def delays(self) -> Delays:
        saved = {field.name: self._shell.preferences.text(f"delays/{field.name}") for field in fields(Delays)}
        return Delays(**{name: min(int(text), MAX_DELAY) for name, text in saved.items() if text.isdecimal()})

    def play(self) -> None:
        if first := self._workspace.content.shown_fixture:
            self._perform(play(first, self._fixture_after(first), self.delays))

    def stream(self) -> None:
        if fixture := self._workspace.content.shown_fixture:
            self._perform(streamed_input(fixture, self.delays))

    def cancel(self) -> None:
        self._perform(cancelled_call(self._workspace.content.shown_fixture, self.delays))

    def _perform(self, playback: Playback) -> None:
        mode = self._workspace.view.mode
        self._workspace.set_view(state="data", mode="widths" if mode == "sheet" else mode)
        self._workspace.board.perform(playback)

    def _fixture_after(self, first: Fixture) -> Fixture:
        """The next in the list that can be read, else the same data again."""
        content = self._workspace.content
        files = fixture_files(content.project, content.app) if content.app else []
        at = next((number for number, file in enumerate(files) if file.name == first.name), 0)
        for file in files[at + 1 :] + files[:at]:
            with suppress(DesignerError):
                if file.name != EMPTY_FIXTURE:
                    return load_fixture(file)
        return first

    def _ask_delays(self) -> None:
        boxes = {
            name: named(QSpinBox(suffix=" ms", maximum=MAX_DELAY, singleStep=100, value=delay), _STAGES[name])
            for name, delay in asdict(self.delays).items()
        }

        def submit() -> None:
            for name, box in boxes.items():
                self._shell.preferences.set(f"delays/{name}", str(box.value()))

        lines = (row(label(box.accessibleName()), STRETCH, box) for box in boxes.values())
        Form(self._shell.window, "Delays", "Set", *lines, submit=submit).open()

    def _follow(self) -> None:
        content = self._workspace.content
        hosted = content.built is not None and not content.built.provenance.is_page
        mcp = hosted and MCP_APPS in content.preset.protocols
        self._play.setEnabled(hosted and content.shown_fixture is not None)
        self._stream.setEnabled(mcp and content.shown_fixture is not None)
        self._cancel.setEnabled(mcp)
