"""Undo, redo and save, and the banner for edits that are not safely on disk."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QFrame, QLineEdit, QPushButton, QWidget

from designer.base.errors import DesignerError, Problem, shown_path
from designer.gui.controls.widgets import label, row
from designer.gui.shell import Shell
from designer.project.variants import as_variant, variant_names

_Keys = QKeySequence.StandardKey
_Choices = dict[str, Callable[[], object]]


def install(shell: Shell) -> None:
    shell.add_banner(SafetyBanner(shell))
    HistoryActions(shell)


class HistoryActions(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window)
        self._shell, self._edits = shell, shell.workspace.edits
        make = shell.actions.make
        self.undo = make("&Undo", partial(self._travel, back=True), "Ctrl+Z")
        self.redo = make("&Redo", partial(self._travel, back=False), "Ctrl+Shift+Z; Ctrl+Y")
        # Their short names, which do not change with the step.
        self.undo.setIconText("Undo")
        self.redo.setIconText("Redo")
        self.save = make("&Save typed text", self._edits.save, "Ctrl+S")
        shell.add_actions("Edit", self.undo, self.redo, self.save)
        self._edits.changed.connect(self._follow)
        self._edits.undo_refused.connect(self._tell_refusal)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch_focus)
        self._follow()

    def _travel(self, *, back: bool) -> None:
        """Goes to the app that the step changes, so that nothing is undone unseen."""
        workspace, history = self._shell.workspace, self._edits.history
        steps = history.done if back else history.undone
        paths = [path for step in steps[-1:] for path in step.after]
        # A notice about the step, or an offer to undo it, is out of date.
        self._shell.commands.noticed.emit(None)
        (self._edits.undo if back else self._edits.redo)()
        apps = workspace.content.project.apps
        changed = [app for app in apps if any(path.is_relative_to(app.path) for path in paths)]
        if changed and workspace.view.app not in [app.name for app in changed]:
            workspace.set_view(app=changed[0].name)
        app = workspace.content.app
        if app and len(paths) == 1 and paths[0] != app.layout_file:
            for name in variant_names(app):
                if as_variant(app, name).layout_file == paths[0]:
                    workspace.set_view(variant=name)

    def _follow(self) -> None:
        history = self._edits.history
        for action, verb, steps in ((self.undo, "&Undo", history.done), (self.redo, "&Redo", history.undone)):
            what = steps[-1].label.replace("&", "&&") if steps else ""
            action.setText(f"{verb} {what[:1].lower()}{what[1:]}".strip())
            action.setEnabled(bool(steps))
        self.save.setEnabled(bool(history.drafts))

    def _tell_refusal(self, problem: Problem, skip: Callable[[], None]) -> None:
        cause = problem.describe(self._edits.history.root)
        self._shell.notify(f"That step is left as it is. {cause}.", "Skip the step", skip)

    def _watch_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, QLineEdit | QAbstractSpinBox) and new.window() is self._shell.window:
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A field undoes its own typing; once that is in a file, undo is the window's."""
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        typing = isinstance(watched, QLineEdit) and watched.isModified()
        return not typing and (event.matches(_Keys.Undo) or event.matches(_Keys.Redo))


class SafetyBanner(QFrame):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.setProperty("kind", "caution")
        self._shell, self._edits = shell, shell.workspace.edits
        self._choices: _Choices = {}
        self.text = label(wrap=True)
        self.buttons = [QPushButton(), QPushButton()]
        for button in self.buttons:
            button.clicked.connect(partial(self._choose, button))
        layout = row(*self.buttons, margins=(16, 5, 8, 5))
        layout.insertWidget(0, self.text, 1)
        self.setLayout(layout)
        self._edits.changed.connect(self._follow)
        shell.workspace.reread_done.connect(self._follow)
        self.hide()
        if self._edits.recovered:
            self._follow()

    def _choose(self, button: QPushButton) -> None:
        self._choices[button.text()]()

    def _state(self) -> tuple[str, _Choices]:
        edits, root = self._edits, self._edits.history.root
        try:
            conflicts = edits.history.conflicts()
        except DesignerError:
            conflicts = []
        if conflicts:
            path = conflicts[0]
            text = (
                f"{shown_path(path, root)} changed on disk under your unsaved edit. Both versions are kept."
            )
            keep = partial(self._resolve, path)
            return text, {"Use mine": partial(keep, True), "Use the one on disk": partial(keep, False)}
        if edits.failure and edits.history.drafts:
            text = f"Not saved: {edits.failure.describe(root)}. Your edit is kept, even if you quit."
            return text, {"Try again": edits.save, "Discard": edits.discard}
        if edits.failure:
            return f"Nothing was changed: {edits.failure.describe(root)}.", {"OK": edits.dismiss_failure}
        if edits.recovered:
            names = ", ".join(shown_path(path, root) for path in edits.recovered)
            return f"Unsaved text is back from last time: {names}.", {
                "Save": edits.save,
                "Discard": edits.discard,
            }
        return "", {}

    def _resolve(self, path: Path, keep_mine: bool) -> None:
        if copy := self._edits.resolve(path, keep_mine=keep_mine):
            self._shell.notify(f"The other version is in {shown_path(copy, self._edits.history.root)}.")

    def _follow(self) -> None:
        text, self._choices = self._state()
        self.text.setText(text)
        for button, title in zip(self.buttons, [*self._choices, "", ""], strict=False):
            button.setText(title)
            button.setVisible(bool(title))
        self.setVisible(bool(text))
