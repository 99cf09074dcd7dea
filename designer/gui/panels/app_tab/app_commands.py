"""Duplicate, rename, delete and customise the current app, and make its stress samples."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from designer.gui.controls import dialogs
from designer.gui.shell import Shell
from designer.project import app_edits, customise
from designer.project.app_files import free_name
from designer.project.edits import Files
from designer.project.model import MARKUP_FILE, App, Project


class AppCommands(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window)
        self._shell, self._workspace = shell, shell.workspace
        self.duplicate = self._action("&Duplicate app…", self._duplicate, "Ctrl+D")
        self.rename = self._action("Re&name app…", self._rename)
        self.delete = self._action("De&lete app", self._delete)
        self.stress = shell.actions.make("Generate &stress samples", shell.commands.add_stress_fixtures)
        self.blocks = QMenu("&Customise template", shell.window)
        self.blocks.aboutToShow.connect(self._list_blocks)
        shell.add_actions(
            "App", self.duplicate, self.rename, self.delete, self.blocks.menuAction(), self.stress
        )
        self._workspace.view_changed.connect(self._enable)
        self._enable()

    def _action(self, text: str, run: Callable[[Project, App], object], keys: str = "") -> QAction:
        return self._shell.actions.make(text, partial(self._run, run), keys)

    def _run(self, run: Callable[[Project, App], object]) -> None:
        content = self._workspace.content
        if content.app:
            with dialogs.or_tell(self._shell.window, root=content.project.root):
                run(content.project, content.app)

    def _enable(self) -> None:
        content = self._workspace.content
        for action in (self.duplicate, self.rename, self.delete, self.blocks.menuAction()):
            action.setEnabled(bool(content.app and not content.app.plain))
        self.stress.setEnabled(content.app is not None)

    def _ask_name(self, verb: str, about: str, app: App, name: str, edit: Callable[[str], Files]) -> None:
        def use(name: str) -> None:
            unchanged = name == app.name and verb == "Rename"
            if not unchanged and self._workspace.edits.apply(f"{verb} the app {app.name}", edit(name)):
                self._workspace.set_view(app=name)

        # Only files that are on disk are copied.
        if self._workspace.edits.save():
            dialogs.ask_text(self._shell.window, f"{verb} app", about, verb, name, use)

    def _duplicate(self, project: Project, app: App) -> None:
        name = free_name(f"{app.name[:54]}-copy", lambda name: project.find(name) is not None)
        about = "The copy has the same settings, styles and sample data, and a tool of its own."
        self._ask_name("Duplicate", about, app, name, partial(app_edits.duplicate_app, project, app))

    def _rename(self, project: Project, app: App) -> None:
        about = "The name is that of the app’s folder and of its exported file. Links from other apps follow."
        self._ask_name("Rename", about, app, app.name, partial(app_edits.rename_app, project, app))

    def _delete(self, _project: Project, app: App) -> None:
        if self._workspace.edits.save():
            show = partial(self._workspace.set_view, app=app.name)
            self._shell.commands.delete(f"the app {app.name}", app_edits.delete_app(app), show)

    def _list_blocks(self) -> None:
        self.blocks.clear()
        self._run(self._add_blocks)

    def _add_blocks(self, project: Project, app: App) -> None:
        copied = customise.copied_blocks(project, app)
        for block in [*customise.block_names(app), None]:
            if block is None:
                self.blocks.addSeparator()
            action = self.blocks.addAction(f"The {block} block" if block else "The whole template")
            action.setCheckable(True)
            action.setChecked(block in copied or customise.is_whole_copy(project, app))
            action.triggered.connect(partial(self._run, partial(self._customise, block)))

    def _customise(self, block: str | None, project: Project, app: App) -> None:
        from designer.styling.template_copy import copy_styles

        files = customise.customise(project, app, block) | ({} if block else copy_styles(app))
        what = f"the {block} block" if block else "the template"
        if self._workspace.edits.apply(f"Customise {what}", files):
            line = customise.copied_blocks(project, app).get(block or "", 1)
            self._shell.commands.source_wanted.emit(app.path / MARKUP_FILE, line)
