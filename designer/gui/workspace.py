"""The one object that panels talk to: what is open, what is shown of it, and what is wrong with it."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from designer.base.errors import Problem
from designer.check.findings import Finding, in_order
from designer.gui.arrangement import arrange
from designer.gui.checks import Checks
from designer.gui.content import Content, ContentReader
from designer.gui.edits import Edits
from designer.gui.file_changes import FileChanges
from designer.gui.inspection import Inspection
from designer.gui.review import FileReview, counted_notes, notes_for, review_files, review_panes, unwaived
from designer.gui.view import View
from designer.project.model import Project
from designer.project.watch import interest_in
from designer.web.board import ENGINE_FAILURE, Board

# In ms. Panes come first: the panels catch up once those have had time to be painted, or after the longest wait.
_TICK, _PAINTING, _LONGEST_WAIT, _LONGEST_WAIT_IN_A_DRAG = 50, 100, 1000, 300
# The fields of a view that can change with no file being read again.
_LAYOUT_FIELDS = ("state", "scheme", "mode", "width", "zoom")


class Workspace(QObject):
    opened = Signal()
    view_changed = Signal()
    content_changed = Signal()
    # Findings, problems or the state of the panes.
    reviewed = Signal()
    # Some pane has drawn. The engine needs this thread no more for the rest, so it is free for other work.
    pane_drawn = Signal()
    # The files have been read again, though nothing on the board may have changed.
    reread_done = Signal()
    closing = Signal()
    _files_reviewed = Signal(object)

    def __init__(self, project: Project, view: View, recovery_folder: Path) -> None:
        super().__init__()
        self.board = Board()
        self.board.changed.connect(self._follow_board)
        self.board.page_event.connect(self._board_event)
        self.inspection = Inspection(self.board, self)
        self.view = view
        self.scale = 1.0
        self.findings: tuple[Finding, ...] = ()
        self.checks = Checks(self)
        self.checks.changed.connect(self._review_soon)
        self.files = FileChanges(self)
        self.files.changed.connect(self.reread)
        self.edits = Edits(recovery_folder, self)
        self.edits.files_changed.connect(self._follow_edit)
        self._worker = ThreadPoolExecutor(1, "review")
        self._file_review = FileReview()
        self._pending_review: Future[FileReview] | None = None
        self._files_reviewed.connect(self._take_file_review)
        self._announced: Content | None = None
        self._reviewed_scenes: object = None
        self._review_timer = QTimer(self, singleShot=True, interval=_TICK)
        self._review_timer.timeout.connect(self._review_when_painted)
        self._waited = self._at_rest = 0
        self.open(project, view)

    @property
    def problems(self) -> tuple[Problem, ...]:
        engine = (Problem(ENGINE_FAILURE),) if self.board.failed else ()
        return tuple(dict.fromkeys(engine + self.content.problems + self._file_review.problems))

    def open(self, project: Project, view: View | None = None) -> None:
        self.view = view or replace(self.view, app=None, fixture=None, host=None)
        self._file_review = FileReview()
        self.checks.clear()
        self.inspection.set_picking(False)
        self._reader = ContentReader(project)
        self.edits.open(project.root)
        self.files.watch(interest_in(project))
        self._read()
        self.opened.emit()
        self._announce()

    def set_view(self, **changes: Any) -> None:
        before = self.view
        if changes.get("app", before.app) != before.app:
            changes.setdefault("fixture", None)
            self.inspection.select("")
        self.inspection.mark(None)
        self.view = replace(before, **changes)
        if replace(before, **{field: getattr(self.view, field) for field in _LAYOUT_FIELDS}) != self.view:
            # The theme's findings hold for every app and fixture.
            self._file_review = FileReview(
                tuple(one for one in self._file_review.findings if one.app is None)
            )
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
        mode = {} if cell.width in self.content.project.widths else {"mode": "single"}
        self.set_view(
            app=cell.app, fixture=cell.fixture, state=cell.state, scheme=cell.scheme, width=cell.width, **mode
        )
        self.inspection.mark(finding.selector)

    def reread(self) -> None:
        self._reviewed_scenes = None
        self.checks.pause()
        self._read()
        self._review_soon()
        for pane in self.board.panes.values():
            pane.reload_if_siblings_changed()
        self.reread_done.emit()

    def _follow_edit(self) -> None:
        """What the designer has just removed is not missed, as a file that vanishes from outside is."""
        self.reread()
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
        self.blockSignals(True)
        self._review_timer.stop()
        self.checks.job.close()
        self.files.close()
        self.edits.close()
        self._worker.shutdown(cancel_futures=True)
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

    def _follow_board(self) -> None:
        self._review_soon()
        if any(pane.ready for pane in self.board.panes.values()):
            self.pane_drawn.emit()

    def _review_soon(self) -> None:
        if not self._review_timer.isActive():
            self._review_timer.start()

    def _review_when_painted(self) -> None:
        """The engine loads and paints by way of this thread, so work done here would hold the panes up."""
        self._waited += _TICK
        self._at_rest = self._at_rest + _TICK if self.board.ready else 0
        longest = _LONGEST_WAIT_IN_A_DRAG if self.edits.previewing else _LONGEST_WAIT
        if self._at_rest > _PAINTING or self._waited >= longest:
            self._waited = self._at_rest = 0
            self._review()
        else:
            self._review_timer.start()

    def _review(self) -> None:
        content, panes = self.content, self.board.panes
        if self._announced != content:
            self._announce()
        self.files.watch(interest_in(content.project, self.board.siblings))
        scenes = [pane.scene for pane in panes.values()]
        # Not before the panes have drawn: a large fixture's validation would compete with them.
        if self.board.ready and self._reviewed_scenes != (content, scenes):
            self._reviewed_scenes = (content, scenes)
            if self._pending_review:
                self._pending_review.cancel()
            self._pending_review = self._worker.submit(review_files, content, scenes)
            self._pending_review.add_done_callback(self._files_reviewed.emit)

        seen = {key: pane.observation() for key, pane in panes.items()}
        live = unwaived(content, review_panes(content, list(seen.values())) + self._file_review.findings)
        self.checks.follow(content, saved=not (self.edits.history.drafts or self.edits.previewing))
        # A check's version of a finding wins, as it knows every cell that shows it.
        merged = {_identity(finding): finding for finding in live + self.checks.findings}
        self.findings = in_order(merged.values())
        on_board = set(map(_identity, live))
        rest = [finding for finding in self.findings if _identity(finding) not in on_board]
        self.board.annotate(
            {
                key: notes_for(content, one, live, panes[key].shows_last_good) + counted_notes(one, rest)
                for key, one in seen.items()
            }
        )
        self.reviewed.emit()

    def _take_file_review(self, done: Future[FileReview]) -> None:
        if done is self._pending_review and not done.cancelled():
            self._file_review = done.result()
            self._review_soon()


def _identity(finding: Finding) -> tuple[str, str | None, str]:
    return finding.rule, finding.app, finding.cause or finding.message
