"""Every action of the window, with its shortcut, kept in step with the workspace."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QWidget

from designer.gui.chrome import APPEARANCES, Chrome
from designer.gui.commands import Commands
from designer.gui.model.view import ZOOMS
from designer.gui.model.workspace import Workspace
from designer.host.preset import STATES, load_preset, preset_names
from designer.theme.model import SCHEMES

_STATE_TIPS = {
    "loading": "The tool is running and has no result yet",
    "empty": "The result has nothing in it",
    "data": "The chosen sample data is the result",
    "updating": "Data is shown while new data is on its way",
    "error": "The tool failed",
}
# Each view's title, key and tip.
_MODES = {
    "widths": ("Widths", "W", "Every width side by side"),
    "single": ("Single", "S", "One pane at any width"),
    "chat": ("In chat", "C", "In a conversation, on a desktop and on a phone"),
    "sheet": ("Sheet", "A", "All states by all widths"),
}


class Actions(QObject):
    def __init__(self, workspace: Workspace, commands: Commands, chrome: Chrome, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._commands, self._chrome, self._window = workspace, commands, chrome, window
        self._icons: dict[QAction, tuple[str, str]] = {}
        self._make_commands()
        self._make_choices()
        chrome.changed.connect(self._paint_icons)
        workspace.view_changed.connect(self._follow)
        commands.job.running_changed.connect(self._follow)
        self._follow()

    def make(
        self, text: str, run: Callable[[], object], keys: str = "", tip: str = "", icon: str = ""
    ) -> QAction:
        action = QAction(text, self)
        action.triggered.connect(lambda: run())
        action.setShortcuts(QKeySequence.listFromString(keys) if keys else [])
        shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip((tip or action.iconText()) + (f"  ({shortcut})" if shortcut else ""))
        if icon:
            self._set_icon(action, icon, "muted")
        self._window.addAction(action)
        return action

    def _make_commands(self) -> None:
        make, commands, workspace = self.make, self._commands, self._workspace
        self.new_project = make("&New project…", commands.new_project, "Ctrl+N", icon="plus")
        self.open_folder = make("&Open folder…", commands.open_folder, "Ctrl+O", icon="folder")
        self.open_file = make("Open &HTML file…", commands.open_file, "Ctrl+Shift+O", icon="file")
        self.open_starter = make("Open the s&tarter", commands.open_starter)
        self.save_copy = make("&Save project as…", commands.save_copy, "Ctrl+Shift+S")
        self.export = make("&Export…", commands.export, "Ctrl+E", "Check, then write the hand-off folder")
        self.quit = make("&Quit", self._window.close, "Ctrl+Q")
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)

        self.add_app = make(
            "&New app…",
            lambda: commands.new_app_wanted.emit(None),
            "Ctrl+Shift+N",
            "Add an app from a template",
            "plus",
        )
        self.add_fixture = make(
            "Add sample &data…", commands.add_fixture, "", "Add a file of sample data", "plus"
        )
        self.show_folder = make(
            "Show &files", commands.show_app_folder, "Ctrl+Shift+E", "Show the app's folder", "folder"
        )
        self.reload = make(
            "&Reload panes", workspace.reload, "Ctrl+R; F5", "Load every pane afresh", "reload"
        )
        self.steps = [
            make("Next app", partial(workspace.step_app, 1), "J; Ctrl+PgDown"),
            make("Previous app", partial(workspace.step_app, -1), "K; Ctrl+PgUp"),
            make("Next sample", partial(workspace.step_fixture, 1), "F"),
            make("Previous sample", partial(workspace.step_fixture, -1), "Shift+F"),
        ]
        self.check_all = make(
            "&Check all", commands.check_all, "Ctrl+K", "Check every app, state and width", "check"
        )
        self.cancel_check = make("C&ancel check", commands.job.cancel, icon="close")
        self.switch_scheme = make("Switch light and dark", self._switch_scheme, "D")
        self.zoom_in = make("Zoom in", partial(self.step_zoom, 1), "Ctrl+=; Ctrl++")
        self.zoom_out = make("Zoom out", partial(self.step_zoom, -1), "Ctrl+-")

    def _make_choices(self) -> None:
        states = (
            (state, state.capitalize(), str(n), _STATE_TIPS[state]) for n, state in enumerate(STATES, 1)
        )
        schemes = (
            (scheme, scheme.capitalize(), "", f"Preview in {scheme}  (D switches)") for scheme in SCHEMES
        )
        presets = map(load_preset, preset_names())
        zooms = ((zoom, f"{zoom:.0%}", "Ctrl+1" if zoom == 1 else "", "") for zoom in ZOOMS)
        options: dict[str, Iterable[tuple[Any, str, str, str]]] = {
            "state": states,
            "mode": ((mode, *wording) for mode, wording in _MODES.items()),
            "scheme": schemes,
            "host": ((preset.name, preset.title, "", preset.description) for preset in presets),
            "zoom": [(None, "Fit to window", "Ctrl+0", ""), *zooms],
        }
        # By field of the view, then by value.
        self.choices = {
            field: self._group(values, partial(self._choose, field)) for field, values in options.items()
        }
        appearances = ((name, name.capitalize(), "", "") for name in APPEARANCES)
        self.appearances = self._group(appearances, self._chrome.set_appearance)
        self.appearances[self._chrome.appearance].setChecked(True)

    def _group(
        self, values: Iterable[tuple[Any, str, str, str]], choose: Callable[[Any], None]
    ) -> dict[Any, QAction]:
        group, actions = QActionGroup(self), {}
        for value, text, keys, tip in values:
            actions[value] = group.addAction(self.make(text, partial(choose, value), keys, tip))
            actions[value].setCheckable(True)
        return actions

    def _choose(self, field: str, value: Any) -> None:
        # The sheet shows every state, so choosing one means leaving it.
        leave_sheet = {"mode": "widths"} if field == "state" and self._workspace.view.mode == "sheet" else {}
        self._workspace.set_view(**{field: value}, **leave_sheet)

    def _switch_scheme(self) -> None:
        self._workspace.set_view(scheme="light" if self._workspace.view.scheme == "dark" else "dark")

    def step_zoom(self, step: int) -> None:
        beyond = [zoom for zoom in ZOOMS[::step] if (zoom - self._workspace.scale) * step > 0.005]
        if beyond:
            self._workspace.set_view(zoom=beyond[0])

    def _set_icon(self, action: QAction, name: str, role: str) -> None:
        self._icons[action] = (name, role)
        action.setIcon(self._chrome.icon(name, role))

    def _paint_icons(self) -> None:
        for action, (name, role) in self._icons.items():
            action.setIcon(self._chrome.icon(name, role))

    def _follow(self) -> None:
        view, content, busy = self._workspace.view, self._workspace.content, self._commands.job.running
        for field, actions in self.choices.items():
            current = content.preset.name if field == "host" else getattr(view, field)
            for value, action in actions.items():
                action.setChecked(value == current and not (field == "state" and view.mode == "sheet"))
        for state, action in self.choices["state"].items():
            action.setEnabled(state in content.preset.states)
        designed, can_check = not content.project.plain, bool(content.project.apps) and not busy
        self.add_app.setEnabled(designed)
        self.save_copy.setEnabled(designed)
        self.export.setEnabled(designed and can_check)
        self.add_fixture.setEnabled(content.app is not None)
        self.check_all.setEnabled(can_check)
        self.cancel_check.setEnabled(busy)
