"""The way by which every edit in the window reaches the project's files."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from designer.base.errors import DesignerError, Problem
from designer.base.files import set_unsaved
from designer.gui.model.recovery import Recovery
from designer.project.edits import Files
from designer.project.history import History, OutsideChangeError, UndoStep

# In ms: the pause in typing after which the panes follow, and the longest that a draft is in memory alone.
_TYPING_PAUSE, _RECOVERY_DELAY = 150, 100


class Edits(QObject):
    # What a reader of the files would see has changed.
    files_changed = Signal()
    # The history, the drafts or the failure have changed.
    changed = Signal()
    # The Problem, and a function that drops the step so that those before it can be undone.
    undo_refused = Signal(object, object)

    def __init__(self, recovery_folder: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.history = History(Path())
        # Why the last edit could not be written.
        self.failure: Problem | None = None
        self.recovered: tuple[Path, ...] = ()
        self.previewing = False
        self._recovery_folder = recovery_folder
        self._recovery: Recovery | None = None
        self._store_soon = QTimer(self, singleShot=True, interval=_RECOVERY_DELAY)
        self._store_soon.timeout.connect(self._store)
        self._announce_soon = QTimer(self, singleShot=True)
        self._announce_soon.timeout.connect(self.files_changed)

    def open(self, root: Path) -> None:
        self.close()
        self.history, self.failure = History(root), None
        self._recovery = Recovery(self._recovery_folder, root)
        with suppress(DesignerError, OSError):
            self.history.drafts = self._recovery.adopt()
        self.recovered = tuple(self.history.drafts)
        self._overlay({})
        self.changed.emit()

    def close(self) -> None:
        self._store()
        self._announce_soon.stop()
        if self._recovery:
            self._recovery.close()
        self._recovery = None
        set_unsaved({})

    def apply(self, label: str, files: Files, *, run: Hashable = None) -> bool:
        """Writes one undo step, and returns whether it is on disk. The window tells of a failure.

        Steps in a row with the same `run`, such as the clicks of a spin box, become one.
        """
        return self._attempt(lambda: self.history.apply(label, files, run=run))

    def preview(self, files: Mapping[Path, str]) -> None:
        """Shows texts in the panes, and to all readers, until the next preview or edit."""
        self._overlay(files)
        self._announce_soon.start(0)

    def type_in(self, path: Path, text: str, run: Hashable) -> None:
        failure = self.failure
        try:
            self.history.apply(f"Typing in {path.name}", {path: text}, typed=True, run=run)
        except DesignerError as error:
            failure = error.problem
        self._settle(failure)
        self._announce_soon.start(_TYPING_PAUSE)

    def save(self) -> bool:
        return not self.history.drafts or self._attempt(self.history.save)

    def discard(self) -> None:
        """Goes back to what is on disk, as a step that can be undone."""
        self._attempt(self.history.discard)

    def undo(self) -> None:
        self._travel(self.history.undo, self.history.done)

    def redo(self) -> None:
        self._travel(self.history.redo, self.history.undone)

    def resolve(self, path: Path, *, keep_mine: bool) -> Path | None:
        copies: list[Path | None] = []
        self._attempt(lambda: copies.append(self.history.resolve(path, keep_mine=keep_mine)))
        return copies[0] if copies else None

    def dismiss_failure(self) -> None:
        self._settle(None)

    def _travel(self, move: Callable[[], None], steps: list[UndoStep]) -> None:
        def skip() -> None:
            steps[:] = [other for other in steps if other is not step]
            self.changed.emit()

        def attempt() -> None:
            try:
                move()
            except OutsideChangeError as error:
                self.undo_refused.emit(error.problem, skip)

        if steps:
            step = steps[-1]
            self._attempt(attempt)

    def _attempt(self, change: Callable[[], None]) -> bool:
        failure = None
        try:
            change()
        except DesignerError as error:
            failure = error.problem
        except OSError as error:
            failure = Problem(str(error.strerror), Path(error.filename) if error.filename else None)
        self._settle(failure)
        self._announce_soon.stop()
        self.files_changed.emit()
        return failure is None

    def _settle(self, failure: Problem | None) -> None:
        self.failure = failure
        self.recovered = tuple(path for path in self.recovered if path in self.history.drafts)
        self._overlay({})
        if not self._store_soon.isActive():
            self._store_soon.start()
        self.changed.emit()

    def _overlay(self, previews: Mapping[Path, str]) -> None:
        self.previewing = bool(previews)
        drafts = {path: draft.content for path, draft in self.history.drafts.items()}
        set_unsaved(
            drafts | {path: text.encode(errors="backslashreplace") for path, text in previews.items()}
        )

    def _store(self) -> None:
        self._store_soon.stop()
        # On a full disk the draft is still in memory, and the failed save has said so.
        with suppress(DesignerError, OSError):
            if self._recovery:
                self._recovery.store(self.history.drafts)
