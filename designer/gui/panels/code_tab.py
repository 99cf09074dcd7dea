"""The Code tab: the files of the current app and of its project."""

from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from designer.base.errors import shown_path
from designer.base.files import exists, visible
from designer.builder.styles import STYLE_COPY
from designer.gui.controls.inputs import Combo
from designer.gui.controls.widgets import STRETCH, column, frame, icon_button, named, row
from designer.gui.editor.outside_editor import choose_editor, open_outside
from designer.gui.shell import Shell
from designer.project.app_files import fixture_files, schema_file
from designer.project.model import APP_FILE, MARKUP_FILE, PROJECT_FILE
from designer.project.templates import BLOCKS, LAYOUT_TEMPLATE, LOCALES

_OWN_FILES = ("style.css", "app.js", MARKUP_FILE, APP_FILE, "schema.json")


def install(shell: Shell) -> None:
    def show_source(path: Path, line: int) -> None:
        page = shell.show_page("Code")
        assert isinstance(page, CodeTab)
        page.open(path, line)

    shell.add_page("drawer", "Code", lambda: CodeTab(shell), 40, "Ctrl+Shift+C")
    shell.commands.source_wanted.connect(show_source)
    shell.add_actions(
        "Edit",
        shell.actions.make("Choose my &editor…", lambda: choose_editor(shell.window, shell.preferences)),
    )


class CodeTab(QWidget):
    def __init__(self, shell: Shell) -> None:
        from designer.gui.editor.file_editor import FileEditor

        super().__init__()
        self._shell, self._workspace = shell, shell.workspace
        self._paths: list[Path] = []
        self._app: Path | None = None
        self.editor = FileEditor(shell, "Code")
        self.files = named(Combo(), "File")
        self.files.setMinimumContentsLength(10)
        self.files.activated.connect(lambda index: self.editor.show_file(self._paths[index]))
        self.files.setMaximumWidth(280)
        find = shell.actions.make("Find and replace", self.editor.find_bar.open, icon="search")
        outside = QPushButton("Open in my editor")
        outside.clicked.connect(self._open_outside)
        tools = row(STRETCH, icon_button(find), gap=6)
        tools.insertWidget(0, self.files, 1)
        self.tools = frame(tools)
        # Under the text, since a laptop's drawer has no room for these beside its tabs.
        foot = row(outside, gap=6)
        foot.addLayout(self.editor.saving, 1)
        self.setLayout(column(self.editor, foot, gap=6))
        self._workspace.reviewed.connect(self._follow)
        self._workspace.view_changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def open(self, path: Path, line: int) -> None:
        self.editor.show_file(path)
        self._follow()
        self.editor.area.go_to(max(line, 1))
        self.editor.area.setFocus()

    def _offered(self) -> list[Path]:
        project, app = self._workspace.content.project, self._workspace.content.app
        paths: list[Path] = []
        if app and app.plain:
            siblings = self._workspace.board.siblings
            paths += [app.path, *sorted(path for path in siblings if path.suffix in (".css", ".js"))]
            paths += (schema_file(project, app) or ())[:1]
        elif app:
            is_layout = app.template == LAYOUT_TEMPLATE
            paths += [*[app.layout_file] * is_layout, *(app.path / name for name in _OWN_FILES)]
            paths += visible(project.root / BLOCKS, "*.json") if is_layout else []
            paths += filter(exists, [app.path / STYLE_COPY])
        paths += [file.path for file in fixture_files(project, app)] if app else []
        if not project.plain:
            paths += visible(project.root / LOCALES, "*.po")
            paths += [*visible(project.root / "theme", "*.json"), project.root / PROJECT_FILE]
        return paths + list(self._workspace.edits.history.drafts)

    def _follow(self) -> None:
        if not self.isVisible():
            return
        content, paths, current = self._workspace.content, self._offered(), self.editor.path
        if (app := content.app.path if content.app else None) != self._app:
            # The same kind of file in the next app, if it has one.
            alike = (path for path in paths if current and path.name == current.name)
            self._app, current = app, next(alike, next(iter(paths), None))
        self._paths = list(dict.fromkeys([*paths, *filter(None, [current])]))
        names = [self._name(path) for path in self._paths]
        if names != [self.files.itemText(index) for index in range(self.files.count())]:
            self.files.clear()
            self.files.addItems(names)
        self.files.setCurrentIndex(self._paths.index(current) if current else -1)
        self.editor.show_file(current)

    def _name(self, path: Path) -> str:
        content = self._workspace.content
        base = content.app.path if content.app and path.is_relative_to(content.app.path) else None
        name = shown_path(path, base or content.project.root)
        return (path.name if Path(name).is_absolute() else name) + ("" if exists(path) else " (new)")

    def _open_outside(self) -> None:
        path, edits = self.editor.path, self._workspace.edits
        if path is None or not edits.save():
            return
        if not path.exists() and not edits.apply(f"Add {path.name}", {path: ""}):
            return
        if not open_outside(path, self, self._shell.preferences):
            self._shell.notify("The editor did not start. Choose another in the Edit menu.")
