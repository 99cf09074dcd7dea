"""Decides when the window's checks run, and merges what they find."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QObject, QTimer, Signal

from designer.check.findings import Finding, in_order
from designer.gui.checking.checks import Checks
from designer.gui.checking.review import (
    FileReview,
    counted_notes,
    notes_for,
    review_files,
    review_panes,
    unwaived,
)
from designer.gui.model.content import Content
from designer.gui.model.edits import Edits
from designer.web.preview.board import Board

# In ms. Panes come first: a review waits until they have had time to be painted, or for the longest wait.
_TICK, _PAINTING, _LONGEST_WAIT, _LONGEST_WAIT_IN_A_DRAG = 50, 100, 1000, 300


class CheckScheduler(QObject):
    # The panes are painted, and a review is about to begin.
    due = Signal()
    reviewed = Signal()
    _files_reviewed = Signal(object)

    def __init__(self, board: Board, edits: Edits, content: Callable[[], Content], parent: QObject) -> None:
        super().__init__(parent)
        self._board, self._edits, self._content = board, edits, content
        self.findings: tuple[Finding, ...] = ()
        self.file_review = FileReview()
        self.checks = Checks(self)
        self.checks.changed.connect(self.review_soon)
        self._worker = ThreadPoolExecutor(1, "review")
        self._pending: Future[FileReview] | None = None
        self._files_reviewed.connect(self._take_file_review)
        self._reviewed_scenes: object = None
        self._timer = QTimer(self, singleShot=True, interval=_TICK)
        self._timer.timeout.connect(self._review_when_painted)
        self._waited = self._at_rest = 0

    def forget_project(self) -> None:
        self.file_review = FileReview()
        self.checks.clear()

    def forget_app(self) -> None:
        """The theme's findings hold for every app and fixture."""
        self.file_review = FileReview(tuple(one for one in self.file_review.findings if one.app is None))

    def files_changed(self) -> None:
        self._reviewed_scenes = None
        self.checks.pause()

    def review_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def close(self) -> None:
        self._timer.stop()
        self.checks.job.close()
        self._worker.shutdown(cancel_futures=True)

    def _review_when_painted(self) -> None:
        """The engine loads and paints by way of this thread, so work done here would hold the panes up."""
        self._waited += _TICK
        self._at_rest = self._at_rest + _TICK if self._board.ready else 0
        longest = _LONGEST_WAIT_IN_A_DRAG if self._edits.previewing else _LONGEST_WAIT
        if self._at_rest > _PAINTING or self._waited >= longest:
            self._waited = self._at_rest = 0
            self.due.emit()
            self._review(self._content())
        else:
            self._timer.start()

    def _review(self, content: Content) -> None:
        panes = self._board.panes
        scenes = [pane.scene for pane in panes.values()]
        # Not before the panes have drawn: a large fixture's validation would compete with them.
        if self._board.ready and self._reviewed_scenes != (content, scenes):
            self._reviewed_scenes = (content, scenes)
            if self._pending:
                self._pending.cancel()
            self._pending = self._worker.submit(review_files, content, scenes)
            self._pending.add_done_callback(self._files_reviewed.emit)

        seen = {key: pane.observation() for key, pane in panes.items()}
        live = unwaived(content, review_panes(content, list(seen.values())) + self.file_review.findings)
        self.checks.follow(content, saved=not (self._edits.history.drafts or self._edits.previewing))
        # A check's version of a finding wins, as it knows every cell that shows it.
        merged = {_identity(finding): finding for finding in live + self.checks.findings}
        self.findings = in_order(merged.values())
        on_board = set(map(_identity, live))
        rest = [finding for finding in self.findings if _identity(finding) not in on_board]
        self._board.annotate(
            {
                key: notes_for(content, one, live, panes[key].shows_last_good) + counted_notes(one, rest)
                for key, one in seen.items()
            }
        )
        self.reviewed.emit()

    def _take_file_review(self, done: Future[FileReview]) -> None:
        if done is self._pending and not done.cancelled():
            self.file_review = done.result()
            self.review_soon()


def _identity(finding: Finding) -> tuple[str, str | None, str]:
    return finding.rule, finding.app, finding.cause or finding.message
