"""The one object that panels talk to: what is open, what is shown of it, and what is wrong with it."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from designer.base.errors import Problem
from designer.check.findings import Finding
from designer.gui.checking.scheduler import CheckScheduler
from designer.gui.model.content import Content, ContentReader
from designer.gui.model.edits import Edits
from designer.gui.model.file_changes import FileChanges
from designer.gui.model.inspection import Inspection
from designer.gui.model.layout_editor import LayoutEditor
from designer.gui.model.live_tools import LiveTools
from designer.gui.model.pane_layout import arrange
from designer.gui.model.replay import Replay
from designer.gui.model.view import View
from designer.project.model import Project
from designer.project.watch import watched_paths
from designer.web.preview.board import ENGINE_FAILURE, Board

# The fields of a view that can change with no file being read again.
_LAYOUT_FIELDS = ("state", "scheme", "mode", "width", "zoom")


class Workspace(QObject):
    opened = Signal()
    view_changed = Signal()
    content_changed = Signal()
    # Findings, problems or the state of the panes.
    reviewed = Signal()
    # The panes are painted, or have taken too long. This thread is now free for other work.
    pane_drawn = Signal()
    # The files have been read again, though nothing on the board may have changed.
    reread_done = Signal()
    closing = Signal()

    def __init__(
        self, project: Project, view: View, recovery_folder: Path, board: Board | None = None
    ) -> None:
        super().__init__()
        self.board = board or Board()
        self.board.page_event.connect(self._board_event)
        self.inspection = Inspection(self.board, self)
        self.replay = Replay(self.board, self)
        self.live_tools = LiveTools(self)
        self.view = view
        self.scale = 1.0
        self.files = FileChanges(self)
        self.files.changed.connect(self.reread)
        self.edits = Edits(recovery_folder, self)
        self.edits.files_changed.connect(self._follow_edit)
        self.layout = LayoutEditor(self.edits, lambda: self.content, self)
        self._scheduler = CheckScheduler(self.board, self.edits, lambda: self.content, self)
        self.board.changed.connect(self._scheduler.review_soon)
        self._scheduler.due.connect(self._catch_up)
        self._scheduler.due.connect(self.pane_drawn)
        self._scheduler.reviewed.connect(self.reviewed)
        self.checks = self._scheduler.checks
        self._announced: Content | None = None
        self.open(project, view)

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self._scheduler.findings

    @property
    def problems(self) -> tuple[Problem, ...]:
        engine = (Problem(ENGINE_FAILURE),) if self.board.failed else ()
        return tuple(dict.fromkeys(engine + self.content.problems + self._scheduler.file_review.problems))

    def open(self, project: Project, view: View | None = None) -> None:
        self.view = view or replace(self.view, app=None, fixture=None, host=None, variant=None)
        if "scheme" in project.settings:
            self.view = replace(self.view, scheme=project.scheme)
        self._scheduler.forget_project()
        self.inspection.set_picking(False)
        self._reader = ContentReader(project)
        self.edits.open(project.root)
        self.files.watch(watched_paths(project))
        self._read()
        self.opened.emit()
        self._announce()

    def set_view(self, **changes: Any) -> None:
        before = self.view
        self.replay.stop()
        if changes.get("app", before.app) != before.app:
            changes.setdefault("fixture", None)
            changes.setdefault("variant", None)
            self.inspection.select("")
        self.inspection.mark(None)
        self.view = replace(before, **changes)
        same = replace(before, **{field: getattr(self.view, field) for field in _LAYOUT_FIELDS}) == self.view
        # The other variants are built only while they are on show.
        if not same or (before.mode == "variants") != (self.view.mode == "variants"):
            self._scheduler.forget_app()
            self._read()
        else:
            arrange(self.board, self.view, self.content)
        self._announce()

    def step_app(self, step: int) -> None:
        self._step("app", [app.name for app in self.content.project.apps], step)

    def step_fixture(self, step: int) -> None:
        self._step("fixture", list(self.content.fixture_names), step)

    def _step(self, field: str, names: list[str], step: int) -> None:
        current = getattr(self.view, field)
        if names:
            self.set_view(
                **{field: names[(names.index(current) + step) % len(names) if current in names else 0]}
            )

    def go_to(self, finding: Finding) -> None:
        if not finding.where:
            self.set_view(
                app=finding.app or self.view.app, scheme=finding.data.get("scheme", self.view.scheme)
            )
            return
        here = (self.view.state, self.view.scheme)
        cell = next((cell for cell in finding.where if (cell.state, cell.scheme) == here), finding.where[0])
        # A fault may lie between the project's widths.
        mode = {} if cell.width in self.content.project.widths and not cell.steps else {"mode": "single"}
        self.set_view(
            app=cell.app, fixture=cell.fixture, state=cell.state, scheme=cell.scheme, width=cell.width, **mode
        )
        if cell.steps and (pane := next(iter(self.board.panes.values()), None)):
            self.let_input_through()
            pane.load(keep_last_good=False)
            self.replay.start(pane, cell.steps, lambda: self.inspection.mark(finding.selector))
        else:
            self.inspection.mark(finding.selector)

    def let_input_through(self) -> None:
        """Inspect and Design would take a click for themselves."""
        self.inspection.set_picking(False)
        self.layout.set_designing(False)

    def reread(self) -> None:
        self._scheduler.files_changed()
        self._read()
        self._scheduler.review_soon()
        for pane in self.board.panes.values():
            pane.reload_if_siblings_changed()
        self.reread_done.emit()

    def _follow_edit(self) -> None:
        """What the designer has just removed is not missed, as a file that vanishes from outside is."""
        self.reread()
        if self.layout.file and not self.edits.previewing:
            self.files.hold()
        content = self.content
        if content.app and not content.project.find(content.app.name):
            self.set_view(app=None)
        elif content.fixture_name and content.fixture_name not in content.fixture_names:
            self.set_view(fixture=None)
        if not self.edits.previewing:
            self._announce()

    def reload(self) -> None:
        self.reread()
        self.board.reload()

    def close(self) -> None:
        self.closing.emit()
        self.replay.stop()
        self.blockSignals(True)
        self._scheduler.close()
        self.files.close()
        self.edits.close()
        self.board.close()

    def _read(self) -> None:
        content = self.content = self._reader.read(self.view)
        state = self.view.state if self.view.state in content.preset.states else "data"
        # Pinned, so that a new file that sorts first does not take over the board.
        self.view = replace(
            self.view,
            app=content.app.name if content.app else None,
            fixture=content.fixture_name,
            state=state,
        )
        arrange(self.board, self.view, self.content)
        if self.layout.file:
            # The panes draw while the panels follow the edit.
            self.board.bridge.flush()
        self.layout.reread()

    def _announce(self) -> None:
        if self._announced != self.content:
            self._announced = self.content
            self.content_changed.emit()
        self.view_changed.emit()

    def _board_event(self, event: dict[str, Any]) -> None:
        if event["type"] == "width":
            self.set_view(width=event["width"])
        elif event["type"] == "escape" and self.inspection.picking:
            self.inspection.set_picking(False)
        elif event["type"] == "scale":
            self.scale = event["scale"]
            self.inspection.set_scale(self.scale)
            self.view_changed.emit()

    def _catch_up(self) -> None:
        if self._announced != self.content:
            self._announce()
        self.files.watch(watched_paths(self.content.project, self.board.siblings))
