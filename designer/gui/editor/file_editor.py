"""One file in a text area. What is typed is the file's unsaved text, which the panes show."""

import time
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from designer.base.errors import DesignerError, Problem, shown_path
from designer.base.files import exists, is_inside, read_text
from designer.gui.controls.widgets import ElidedLabel, column, label, named, row, sentence
from designer.gui.editor.find_bar import FindBar
from designer.gui.editor.text_area import TextArea
from designer.gui.shell import Shell

# Past these a text box stalls the window.
_MAX_CHARACTERS, _MAX_LINE = 2_000_000, 200_000
# Typing with no longer pause than this, in seconds, is one undo step.
_PAUSE = 1.0


class FileEditor(QWidget):
    def __init__(self, shell: Shell, name: str, *, narrow: bool = False) -> None:
        super().__init__()
        self.path: Path | None = None
        self._workspace, self._edits = shell.workspace, shell.workspace.edits
        self._loaded: Path | None = None
        self._last_key, self._run = 0.0, object()
        self._own_marks: Mapping[int, str] = {}
        self._refusal = ""
        self.area = named(TextArea(shell.chrome), name)
        self.find_bar = FindBar(self.area, stacked=narrow)
        self.mistake = label(kind="mistake", wrap=True)
        self._state = ElidedLabel(kind="muted")
        self._save, self._discard = QPushButton("Save"), QPushButton("Discard")
        self._save.clicked.connect(lambda: self._edits.save())
        self._discard.clicked.connect(lambda: self._edits.discard())
        # For the owner to place.
        self.saving = row(self._discard, self._save, gap=6)
        self.saving.insertWidget(0, self._state, 1)
        self.setLayout(column(self.find_bar, self.area, self.mistake, gap=6))

        find = QAction(
            "Find and replace", self, shortcutContext=Qt.ShortcutContext.WidgetWithChildrenShortcut
        )
        # Replace has no standard key on macOS, where Cmd+H hides the application.
        keys = (QKeySequence.StandardKey.Find, QKeySequence.StandardKey.Replace)
        find.setShortcuts([shortcut for key in keys for shortcut in QKeySequence.keyBindings(key)])
        find.triggered.connect(self.find_bar.open)
        self.addAction(find)
        self.area.typed.connect(self._keep_typing)
        self.area.cursorPositionChanged.connect(self._explain)
        self._edits.changed.connect(self._follow)
        self._workspace.reread_done.connect(self._follow)
        self._workspace.reviewed.connect(self._mark)

    def show_file(self, path: Path | None) -> None:
        if path != self.path:
            self.path, self._own_marks = path, {}
        self._follow()

    def set_marks(self, marks: Mapping[int, str]) -> None:
        """Beside the problems and findings that name this file."""
        self._own_marks = marks
        self._mark()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def _keep_typing(self) -> None:
        now = time.monotonic()
        self._run = self._run if now - self._last_key < _PAUSE else object()
        self._last_key = now
        if self.path:
            self._edits.type_in(self.path, self.area.text, self._run)

    def _read(self, root: Path) -> str:
        if self.path is None or not exists(self.path):
            return ""
        # A template's source may lie anywhere, but no link in the folder, or among fixtures beside it, leads out.
        within = next((folder for folder in (root, root.parent) if self.path.is_relative_to(folder)), None)
        text = read_text(self.path, within)
        if len(text) > _MAX_CHARACTERS or max(map(len, text.split("\n"))) > _MAX_LINE:
            raise DesignerError("this is too large to edit here. Open it in your own editor")
        return text

    def _follow(self) -> None:
        if not self.isVisible() or self._edits.previewing:
            return
        path, root = self.path, self._workspace.content.project.root
        try:
            text, self._refusal = self._read(root), ""
        except DesignerError as error:
            text, self._refusal = "", sentence(Problem(error.problem.cause))
        own = path is not None and is_inside(path, root)
        self.area.syntax.suffix = path.suffix.lower() if path else ""
        self.area.show_text(text, afresh=path != self._loaded)
        self.area.setReadOnly(bool(self._refusal) or not own)
        self.area.setPlaceholderText(
            f"Type to start {shown_path(path, root)}" if path and own and not self._refusal else ""
        )
        self._loaded = path
        unsaved = path in self._edits.history.drafts
        self._state.setText(
            "Not saved" if unsaved else "" if own or not path else "Read-only: not in this folder"
        )
        for control in (self._save, self._discard):
            control.setVisible(unsaved)
        self._mark()

    def _mark(self) -> None:
        root = self._workspace.content.project.root
        marks = {
            finding.data["line"]: finding.message
            for finding in self._workspace.findings
            if finding.data.get("line") and root / finding.data.get("file", "") == self.path
        }
        marks |= self._own_marks
        marks |= {
            problem.line or 1: problem.cause
            for problem in self._workspace.problems
            if problem.file == self.path
        }
        self.area.mark_lines(marks if self.path else {})
        self._explain()

    def _explain(self) -> None:
        marks, here = self.area.marks, self.area.textCursor().blockNumber() + 1
        line = here if here in marks else min(marks, default=0)
        more = f" (and {len(marks) - 1} more)" if len(marks) > 1 else ""
        self.mistake.setText(self._refusal or (f"Line {line}: {marks[line]}{more}" if line else ""))
        self.mistake.setVisible(bool(self.mistake.text()))
