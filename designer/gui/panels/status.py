"""The status bar: live reload, the handshake, a running check, and the app's size."""

from PySide6.QtWidgets import QProgressBar, QStatusBar

from designer.builder.built import SIZE_BUDGET, size_text
from designer.gui.actions import Actions
from designer.gui.checking.check_job import CheckJob
from designer.gui.controls.widgets import frame, icon_button, label, named, row
from designer.gui.model.workspace import Workspace
from designer.host.preset import MCP_APPS, STANDALONE


class Status(QStatusBar):
    def __init__(self, workspace: Workspace, job: CheckJob, actions: Actions) -> None:
        super().__init__(sizeGripEnabled=False)
        self._workspace = workspace
        self._watching, self._protocol, self._size, self._checking = (label() for _ in range(4))
        self._bar = named(QProgressBar(textVisible=False), "Progress of the check")
        self._bar.setFixedWidth(120)
        self._progress = frame(row(self._checking, self._bar, icon_button(actions.cancel_check), gap=4))
        self._progress.hide()
        self.setFixedHeight(28)
        self.addPermanentWidget(frame(row(self._watching, self._protocol, None, gap=0)), 1)
        self.addPermanentWidget(self._progress)
        self.addPermanentWidget(self._size)
        workspace.reviewed.connect(self._follow)
        job.running_changed.connect(self._show_job)
        job.progressed.connect(self._show_progress)

    def _show_job(self, running: bool) -> None:
        self._progress.setVisible(running)
        self._checking.setText("Checking…")
        self._bar.setRange(0, 0)

    def _show_progress(self, done: int, total: int) -> None:
        self._checking.setText(f"Checked {done} of {total} cells")
        self._bar.setRange(0, total)
        self._bar.setValue(done)

    def _follow(self) -> None:
        failure, built = self._workspace.files.failure, self._workspace.content.built
        self._watching.setText(f"Live reload is off: {failure}" if failure else "Watching for changes")
        self._size.setText(f"{size_text(built.size)} of {SIZE_BUDGET // 1024} KB" if built else "")
        self._protocol.setText(self._describe_protocol())

    def _describe_protocol(self) -> str:
        board = self._workspace.board
        seen = [pane.observation() for pane in board.panes.values()]
        if not seen:
            return ""
        if any(one.stopped for one in seen):
            return "The app was stopped"
        if any(one.handshake_fault for one in seen):
            return "The handshake failed"
        if not all(one.connected for one in seen):
            return "Waiting for the app…"
        known = {
            MCP_APPS: "MCP Apps handshake complete",
            STANDALONE: "A standalone page, with no host protocol",
        }
        return known.get(seen[0].protocol, "Speaking LocalBosses")
