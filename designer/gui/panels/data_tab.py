"""The Data tab: the fixture as text, with what breaks the schema marked at its line."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from designer.base.errors import DesignerError
from designer.base.files import read_bytes, read_text
from designer.base.parsing import parse_json, pretty_json
from designer.gui.controls import dialogs
from designer.gui.controls.widgets import ElidedLabel, column, label, row
from designer.gui.shell import Shell
from designer.project.app_files import fixture_files
from designer.project.edits import Files
from designer.project.fixture_lines import schema_marks
from designer.project.fixtures import FixtureFile, parse_fixture
from designer.project.scaffold import new_fixture_path, require_safe_name

_worker = ThreadPoolExecutor(1, "schema")


def install(shell: Shell) -> None:
    shell.add_page("right", "Data", lambda: DataTab(shell), 40, "Ctrl+Shift+D")
    shell.label_page("Data", "Sample")


class DataTab(QWidget):
    _validated = Signal(object)

    def __init__(self, shell: Shell) -> None:
        from designer.gui.editor.file_editor import FileEditor

        super().__init__()
        self._shell, self._workspace = shell, shell.workspace
        self._pending: Future[dict[int, str]] | None = None
        self._file: FixtureFile | None = None
        self.editor = FileEditor(shell, "The sample data", narrow=True)
        self._name = ElidedLabel(kind="title")
        self._hint = label(
            "This app has no sample data yet. Add some, or drop a file here.", "muted", wrap=True
        )
        self.adding = self._menu(
            {
                "Empty sample": partial(
                    self._ask_name, "New sample", "Add", "new", lambda path: {path: "{}\n"}
                ),
                "Duplicate this one": self._duplicate,
                "Paste from the clipboard": self._paste,
                "From a file…": shell.commands.add_fixture,
                "Generate stress samples": shell.commands.add_stress_fixtures,
            }
        )
        self.changing = self._menu(
            {
                "Find and replace": self.editor.find_bar.open,
                "Tidy the JSON": self._tidy,
                "Rename…": self._rename,
                "Delete": self._delete,
            }
        )
        self._edit = QPushButton("Edit")
        add = QPushButton("Add")
        for control, menu in ((add, self.adding), (self._edit, self.changing)):
            control.setMenu(menu)
        top = row(add, self._edit, gap=6)
        top.insertWidget(0, self._name, 1)
        layout = column(top, self._hint, self.editor.saving, margins=(0, 4, 0, 4), gap=6)
        layout.insertWidget(2, self.editor, 1)
        self.setLayout(layout)
        self._validated.connect(self._mark)
        for signal in (self._workspace.view_changed, self._workspace.reread_done):
            signal.connect(self._follow)

    def _menu(self, entries: dict[str, Callable[[], object]]) -> QMenu:
        menu = QMenu(self)
        for title, run in entries.items():
            menu.addAction(title).triggered.connect(lambda _=False, run=run: self._or_tell(run))
        return menu

    def _or_tell(self, run: Callable[[], object]) -> None:
        with dialogs.or_tell(self, root=self._workspace.content.project.root):
            run()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def _follow(self) -> None:
        content = self._workspace.content
        if not self.isVisible() or self._workspace.edits.previewing:
            return
        files = fixture_files(content.project, content.app) if content.app else []
        self._file = next((file for file in files if file.name == content.fixture_name), None)
        path = self._file.path if self._file else None
        self.editor.show_file(path)
        self._name.setText(content.fixture_name or "No sample data")
        self._hint.setVisible(path is None and content.app is not None)
        self._edit.setEnabled(path is not None)
        self._pending = None
        if content.app and content.fixture and not any(one.file == path for one in content.problems):
            self._pending = _worker.submit(schema_marks, content.project, content.app, content.fixture)
            self._pending.add_done_callback(self._validated.emit)
        else:
            self.editor.set_marks({})

    def _mark(self, done: Future[dict[int, str]]) -> None:
        # A broken schema is told of above the board.
        with suppress(DesignerError):
            if done is self._pending:
                self.editor.set_marks(done.result())

    def _ask_name(self, title: str, verb: str, suggestion: str, make: Callable[[Path], Files]) -> None:
        project, app = self._workspace.content.project, self._workspace.content.app
        if app is None:
            raise DesignerError("add an app first")

        def use(name: str) -> None:
            if renaming and name == suggestion:
                return
            require_safe_name(name, "a sample")
            if (path := new_fixture_path(project, app, name)).stem != name:
                raise DesignerError(f"There is a sample named {name} already.")
            if self._workspace.edits.apply(f"{verb} the sample {name}", make(path)):
                self._workspace.set_view(fixture=name, state="data")

        renaming = verb == "Rename"
        free = suggestion if renaming else new_fixture_path(project, app, suggestion).stem
        dialogs.ask_text(self, title, "The sample's name.", verb, free, use)

    def _current(self) -> tuple[Path, bytes]:
        if self._file is None:
            raise DesignerError("there is no sample to start from")
        return self._file.path, read_bytes(self._file.path, self._file.within)

    def _duplicate(self) -> None:
        old, content = self._current()
        self._ask_name("Duplicate the sample", "Add", old.stem, lambda path: {path: content})

    def _rename(self) -> None:
        old, content = self._current()
        self._ask_name("Rename the sample", "Rename", old.stem, lambda path: {path: content, old: None})

    def _delete(self) -> None:
        if path := self.editor.path:
            view = self._workspace.view
            show = partial(self._workspace.set_view, app=view.app, fixture=view.fixture)
            self._shell.commands.delete(f"the sample {view.fixture}", {path: None}, show)

    def _paste(self) -> None:
        text = QGuiApplication.clipboard().text().replace("\r\n", "\n")
        if not text.strip():
            raise DesignerError("the clipboard holds no text")
        saved = parse_fixture("pasted", Path("the clipboard"), text).text
        self._ask_name("Paste sample data", "Add", "pasted", lambda path: {path: saved})

    def _tidy(self) -> None:
        path, _ = self._current()
        self._workspace.edits.apply(
            f"Tidy {path.name}", {path: pretty_json(parse_json(read_text(path), path))}
        )
