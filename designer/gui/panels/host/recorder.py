"""Record: what the designer does in an app becomes a scenario with steps, which `check` replays."""

import json
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit

from designer.base.errors import DesignerError
from designer.gui.controls.dialogs import Form
from designer.gui.controls.widgets import icon_button, label, named
from designer.gui.shell import Shell
from designer.host.offline_server import NO_REPLY
from designer.host.scene import Scene
from designer.project.fixtures import as_scenario
from designer.project.scaffold import new_fixture_path
from designer.project.steps import MAX_STEPS, Step, step_from_json
from designer.web.preview.mount import Mount
from designer.web.preview.pane import Pane
from designer.web.preview.probe_calls import ProbeResult

_LISTED = 10
_MAX_EXPECTED = 80


class Recorder(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window)
        self._shell, self._workspace = shell, shell.workspace
        self._pane: Pane | None = None
        self._mount: Mount | None = None
        self._steps: list[Step] = []
        self._text_before = ""
        tip = "Record what you do in the app, for the checks to repeat"
        self._action = shell.actions.make("&Record", self._toggle, "", tip, "record")
        self._action.setCheckable(True)
        shell.add_actions("Host", self._action)
        button = icon_button(self._action)
        button.setObjectName("record")
        shell.add_style("QToolButton#record:checked { background: $selected; border-color: $accent; }")
        shell.add_tool(button)
        self._workspace.board.changed.connect(self._follow_board)
        self._workspace.board.told.connect(self._hear)
        self._workspace.replay.failed.connect(lambda step, why: shell.notify(f"Could not {step}: {why}."))

    def _toggle(self) -> None:
        if self._pane and self._mount:
            self._pane.ask("record", "stop")
            self._pane.ask("press", "text", None, self._finish)
        elif self._action.isChecked():
            self._begin()
        else:
            self._pane = None

    def _begin(self) -> None:
        workspace = self._workspace
        workspace.let_input_through()
        workspace.set_view(state="data", mode="single")
        self._pane, self._steps = next(iter(workspace.board.panes.values()), None), []
        self._action.setChecked(self._pane is not None)
        if self._pane:
            self._pane.load(keep_last_good=False)

    def _follow_board(self) -> None:
        if (pane := self._pane) is None:
            return
        is_there = pane in self._workspace.board.panes.values()
        if self._mount and not (is_there and pane.mount is self._mount):
            # The app has opened another, or was edited. What was done up to here is still a flow.
            self._finish(ProbeResult())
        elif not is_there:
            self._pane = None
            self._action.setChecked(False)
        elif not self._mount and pane.mount and pane.mount.ready:
            self._mount = pane.mount
            self._calls, self._scene = pane.mount.session.tool_calls, pane.scene
            self._calls.clear()
            pane.ask("record", "start")
            pane.ask("press", "text", None, self._started)

    def _started(self, text: ProbeResult) -> None:
        self._text_before = text.value or ""
        self._shell.notify("Recording. Use the app, then press Record again.")

    def _hear(self, pane: Pane, probe: str, details: Any) -> None:
        if pane is not self._pane or probe != "record":
            return
        self._expect_calls()
        step, last = step_from_json(details), self._steps[-1] if self._steps else None
        # Each letter that is typed tells the field's whole text.
        if last and step.kind == "fill" and (last.kind, last.name, last.nth) == ("fill", step.name, step.nth):
            self._steps.pop()
        self._steps.append(step)

    def _expect_calls(self) -> None:
        while self._calls:
            call = self._calls.popleft()
            arguments = json.dumps(call["arguments"], ensure_ascii=False) if call.get("arguments") else ""
            self._steps.append(Step("expect_call", call["name"], arguments))

    def _finish(self, text: ProbeResult) -> None:
        if self._pane is None:
            return
        self._expect_calls()
        self._pane = self._mount = None
        self._action.setChecked(False)
        if not self._steps:
            self._shell.notify("Nothing was recorded.")
            return
        old = {*self._text_before.splitlines(), *(step.value for step in self._steps)}
        # The preview's own complaint would be gone, and the flow would fail, once the tool had a reply.
        lines = (text.value or "").splitlines()
        fresh = (line.strip() for line in lines if line not in old and NO_REPLY not in line)
        self._offer(self._scene, self._steps[: MAX_STEPS - 1], next(filter(None, fresh), "")[:_MAX_EXPECTED])

    def _offer(self, scene: Scene, steps: list[Step], appeared: str) -> None:
        name = named(QLineEdit("flow"), "The scenario’s name")
        expected = named(QLineEdit(appeared, placeholderText="Nothing in particular"), "The text to expect")
        lines = [f"{number}.  {step}" for number, step in enumerate(steps[:_LISTED], 1)]
        lines += [f"and {len(steps) - _LISTED} more"] if len(steps) > _LISTED else []
        Form(
            self._shell.window,
            "Save the recording",
            "Save",
            label("\n".join(lines), "muted", wrap=True),
            label("At the end, the app should show"),
            expected,
            label("Name"),
            name,
            submit=partial(self._save, scene, steps, name, expected),
        ).open()

    def _save(self, scene: Scene, steps: list[Step], name: QLineEdit, expected: QLineEdit) -> None:
        project, title = self._workspace.content.project, name.text().strip()
        if not title.strip(".") or set(title) & set('/\\:*?"<>|'):
            raise DesignerError("Give it a name that a file can have, such as save-contact.")
        last = [Step("expect_text", text)] if (text := expected.text().strip()) else []
        path = new_fixture_path(project, project.app(scene.cell.app), title)
        if self._workspace.edits.apply("Record a flow", {path: as_scenario(scene.fixture, [*steps, *last])}):
            self._shell.notify(f"Saved {path.name}. Every check now repeats its steps.")
