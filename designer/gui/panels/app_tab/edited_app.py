"""The app that the tab edits, and the one way by which its controls change it."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

from PySide6.QtCore import QObject, Signal

from designer.gui.controls import dialogs
from designer.gui.shell import Shell
from designer.project.app_edits import set_settings
from designer.project.model import App
from designer.project.templates import Template
from designer.web.preview.probe_calls import ProbeResult


class EditedApp(QObject):
    # The app's settings, its fixture, or what its panes show.
    changed = Signal()

    def __init__(self, shell: Shell, app: App, template: Template, parent: QObject) -> None:
        super().__init__(parent)
        self.shell, self.workspace, self.template = shell, shell.workspace, template
        self._app, self.project = app, shell.workspace.content.project
        # From the probe `fields`: what the app chose to show, and the tone of each status.
        self.shown: list[dict[str, Any]] = []
        self.tones: dict[str, str] = {}
        self._edits_made = 0

    @property
    def app(self) -> App:
        """Also once the view has moved on, for a text box that is only now losing the focus."""
        project = self.workspace.content.project
        found = project.find(self._app.name) if project.root == self.project.root else None
        # An app.toml that is broken for now names no template.
        if found and found.template == self.template.name:
            self.project, self._app = project, found
        return self._app

    @property
    def data(self) -> Any:
        fixture = self.workspace.content.fixture
        return fixture.data if fixture else None

    def option(self, key: str) -> Any:
        """The default stands in for a value of the wrong type, which the board reports."""
        option = self.template.options[key]
        value = self.app.options.get(key, option.default)
        return option.default if option.objection(value) else value

    def set_option(self, key: str, value: Any, run: Hashable = None) -> None:
        option = self.template.options[key]
        self.write(
            f"Change {option.label.lower()}",
            {("options", key): None if value == option.default else value},
            run,
        )

    def write(self, label: str, changes: Mapping[Any, Any], run: Hashable = None) -> None:
        app = self.app
        self._edits_made += 1
        if any(keys[0] == "mapping" for keys in changes):
            self.shown = []
        with dialogs.or_tell(self.shell.window, root=self.project.root):
            self.workspace.edits.apply(label, set_settings(self.project, app, changes), run=run)
        self.changed.emit()

    def look_at_panes(self) -> None:
        board = self.workspace.board
        panes = [pane for pane in board.panes.values() if pane.scene.cell.state in ("data", "updating")]
        if board.ready and panes:
            widest = max(panes, key=lambda pane: pane.scene.cell.width)
            widest.ask("fields", "shown", None, self._keeping("shown"))
            widest.ask("fields", "statuses", None, self._keeping("tones"))

    def _keeping(self, name: str) -> Callable[[ProbeResult], None]:
        asked_at = self._edits_made

        def keep(answer: ProbeResult) -> None:
            if (
                asked_at == self._edits_made
                and answer.value is not None
                and answer.value != getattr(self, name)
            ):
                setattr(self, name, answer.value)
                self.changed.emit()

        return keep

    def close(self) -> None:
        """Answers that are on their way are dropped."""
        self._edits_made += 1
