"""Repeats steps in a pane of the window, as a check did them."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer, Signal

from designer.project.steps import Step
from designer.web.preview.board import Board
from designer.web.preview.pane import Pane
from designer.web.preview.step_runner import PageGoneError, StepRunner, Waiting


class Replay(QObject):
    # The step that could not be done, and why.
    failed = Signal(object, str)

    def __init__(self, board: Board, parent: QObject) -> None:
        super().__init__(parent)
        self._board = board
        self._running: tuple[Pane, Waiting[None]] | None = None
        self._condition: Callable[[], object] = lambda: True
        self._timer = QTimer(self, interval=15)
        self._timer.timeout.connect(self._go_on)

    def start(self, pane: Pane, steps: Sequence[Step], then: Callable[[], object]) -> None:
        self.stop()
        self._running, self._condition = (pane, self._perform(pane, steps, then)), lambda: True
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        self._running = None

    def _perform(self, pane: Pane, steps: Sequence[Step], then: Callable[[], object]) -> Waiting[None]:
        runner = StepRunner(self._board, pane)
        with suppress(PageGoneError):
            yield from runner.start()
            for step in steps:
                if fault := (yield from runner.perform(step)).fault:
                    self.failed.emit(step, fault)
                    break
            runner.hand_back()
            then()

    def _go_on(self) -> None:
        if (
            not self._running
            or self._running[0].stopped
            or self._running[0] not in self._board.panes.values()
        ):
            self.stop()
        elif self._condition():
            if condition := next(self._running[1], None):
                self._condition = condition
            else:
                self.stop()
