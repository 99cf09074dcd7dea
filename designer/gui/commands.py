"""The things that a designer asks for that need a dialog, a new file or a check."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QFileDialog, QWidget

from designer import api
from designer.base.errors import DesignerError
from designer.base.files import exists
from designer.base.outputs import OwnerOf, refuse_overwrite, remember
from designer.check.findings import Report
from designer.check.reporting.reports import counted
from designer.gui.checking.check_job import CheckJob
from designer.gui.checking.sentences import sentence_for
from designer.gui.controls import dialogs
from designer.gui.controls.app_choice import AppChoice
from designer.gui.model.new_samples import sample_files
from designer.gui.model.preferences import Preferences
from designer.gui.model.workspace import Workspace
from designer.project.edits import Files, write_files
from designer.project.fixtures import FixtureFile, load_fixture, parse_fixture
from designer.project.load import load_project
from designer.project.model import OPENER_SUFFIX, PROJECT_FILE, Project
from designer.project.scaffold import copy_project, create_project

_FIXTURE_SUFFIXES = (".json", ".txt", ".md", ".csv", ".tsv", ".xlsx", ".xlsm")


@dataclass(frozen=True)
class Notice:
    text: str
    # The text of a button, and what it does.
    offer: str = ""
    take: Callable[[], object] | None = None
    # Stays through further edits, and when another app is chosen.
    lasting: bool = False


def starter_project(preferences: Preferences) -> Project:
    if not (preferences.starter / PROJECT_FILE).exists():
        create_project(preferences.starter, recipes=True)
    return load_project(preferences.starter)


def confirm_overwrite(window: QWidget, error: api.OverwriteError) -> bool:
    text = f"These files are yours, or were changed after they were exported:\n\n{error.listing}"
    return dialogs.confirm(window, "Replace these files?", text, "Replace and keep copies")


def show_folder(folder: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(folder))


class Commands(QObject):
    noticed = Signal(object)
    findings_wanted = Signal()
    _written = Signal(object, object, object)
    # With the data to start from, as a Path or a text, or None.
    new_app_wanted = Signal(object)
    # A Path and a line, for the Code tab.
    source_wanted = Signal(object, int)

    def __init__(self, workspace: Workspace, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._preferences, self._window = workspace, preferences, window
        self.job = CheckJob(self)
        self.job.failed.connect(lambda cause: dialogs.tell(window, "The check could not run", cause))
        self.job.running_changed.connect(workspace.checks.hold)
        workspace.opened.connect(self.job.cancel)
        self._worker = ThreadPoolExecutor(1, "export")
        self._written.connect(self._tell_written)

    @property
    def _project(self) -> Project:
        return self._workspace.content.project

    @property
    def is_starter(self) -> bool:
        return self._project.path == self._preferences.starter

    @property
    def nearby(self) -> Path:
        """Where file dialogs start."""
        return Path.home() if self.is_starter else self._project.root.parent

    def open(self, path: Path) -> None:
        with dialogs.or_tell(self._window, "That cannot be opened"):
            self._workspace.open(load_project(path))

    def open_folder(self) -> None:
        title = "Open a project or a folder of HTML files"
        if folder := QFileDialog.getExistingDirectory(self._window, title, str(self.nearby)):
            self.open(Path(folder))

    def open_file(self) -> None:
        kinds = f"HTML files and projects (*.html *.htm *{OPENER_SUFFIX} {PROJECT_FILE})"
        file, _ = QFileDialog.getOpenFileName(self._window, "Open an HTML file", str(self.nearby), kinds)
        if file:
            self.open(Path(file))

    def open_starter(self) -> None:
        with dialogs.or_tell(self._window, "The starter cannot be opened"):
            self._workspace.open(starter_project(self._preferences))

    def take_dropped(self, path: Path) -> None:
        if path.is_file() and path.suffix.lower() in _FIXTURE_SUFFIXES:
            self.take_data(path)
        else:
            self.open(path)

    def new_project(self) -> None:
        def create(folder: Path) -> None:
            create_project(folder, empty=not samples.isChecked())

        about, suggestion = "A project is a folder of plain files.", self.nearby / "My apps"
        samples = QCheckBox("Start with a sample app for each template")
        samples.setChecked(True)
        if folder := dialogs.ask_folder(
            self._window, "New project", about, "Create", suggestion, create, samples
        ):
            self.open(folder)

    def save_copy(self) -> None:
        def copy(to: Path) -> None:
            copy_project(root, to)
            # Text typed into a file that is not on disk yet.
            new = {path: draft.content for path, draft in drafts.items() if not path.exists()}
            write_files({to / path.relative_to(root): content for path, content in new.items()}, to)

        root, drafts = self._project.root, self._workspace.edits.history.drafts
        about = "The project's apps and theme are copied to this folder, and the copy is opened."
        suggestion = self.nearby / ("My apps" if self.is_starter else f"{root.name} copy")
        if folder := dialogs.ask_folder(self._window, "Save project as", about, "Save", suggestion, copy):
            self.open(folder)

    def add_fixture(self) -> None:
        kinds = f"Data, tool results and model replies (*{' *'.join(_FIXTURE_SUFFIXES)})"
        if file := QFileDialog.getOpenFileName(self._window, "Add sample data", str(self.nearby), kinds)[0]:
            self.take_data(Path(file))

    def take_data(self, source: Path | str) -> None:
        """A file or a pasted text becomes a sample of the current app, or else the first app."""
        content = self._workspace.content
        if content.app is None:
            self.new_app_wanted.emit(source)
            return
        with dialogs.or_tell(self._window, "That cannot be used as sample data"):
            if isinstance(source, Path):
                fixture, what = load_fixture(FixtureFile(source.stem, source)), source.name
            else:
                fixture, what = parse_fixture("pasted", Path("the clipboard"), source), "What you pasted"
            name, files = sample_files(content, content.app, fixture)
            if self._workspace.edits.apply(f"Add the sample {name}", files):
                self._workspace.set_view(fixture=name, state="data")
                if not content.app.plain:
                    said = "".join(f" {note}." for note in fixture.notes[:3])
                    self._offer_new_app(source, f"{what} is now sample data for {content.app.title}.{said}")

    def _offer_new_app(self, source: Path | str, text: str) -> None:
        def make_app() -> None:
            if self._workspace.edits.history.done[-1:] == added:
                self._workspace.edits.undo()
            self.new_app_wanted.emit(source)

        added = self._workspace.edits.history.done[-1:]
        self.noticed.emit(Notice(text, "Make a new app of it", make_app))

    def delete(self, what: str, files: Files, show: Callable[[], None]) -> None:
        """Deletes, and offers to bring the files back. That may come after other edits, which must stay."""
        edits = self._workspace.edits

        def bring_back() -> None:
            if not any(map(exists, before)) and edits.apply(f"Bring back {what}", before):
                show()

        if edits.apply(f"Delete {what}", files):
            before = edits.history.done[-1].before
            self.noticed.emit(Notice(f"Deleted {what}.", "Undo", bring_back, lasting=True))

    def add_stress_fixtures(self) -> None:
        from designer.infer.stress import stress_files, stress_owner

        if app := self._workspace.content.app:
            with dialogs.or_tell(self._window, root=self._project.root):
                files = stress_files(self._project, app)
                if (
                    files
                    and self.may_replace(files, stress_owner)
                    and self._workspace.edits.apply("Generate stress samples", files)
                ):
                    remember(files)
                    self._workspace.set_view(fixture=next(iter(files)).stem, state="data")
                    text = f"{app.title} has {len(files)} stress samples. F steps through them."
                    self.noticed.emit(Notice(text))

    def may_replace(self, files: dict[Path, str], owner_of: OwnerOf) -> bool:
        """Asks before an edit that generates files replaces any that are the user's."""
        try:
            refuse_overwrite(files, self._project.root, owner_of)
        except api.OverwriteError as error:
            text = (
                f"These files are yours, or you have changed them. Undo brings them back.\n\n{error.listing}"
            )
            return dialogs.confirm(self._window, "Replace these files?", text, "Replace")
        return True

    def show_app_folder(self) -> None:
        app = self._workspace.content.app
        show_folder(self._project.root if app is None else app.path.parent if app.plain else app.path)

    def check_all(self) -> None:
        self._check(self._workspace.content.preset.name, lambda _: self.findings_wanted.emit())

    def _check(self, host: str, then: Callable[[Report], None], apps: Sequence[str] = ()) -> None:
        """The check reads the disk, so typed text is saved first."""
        workspace = self._workspace
        if not workspace.edits.save():
            return
        shown = host == workspace.content.preset.name
        stamps = workspace.checks.stamps(workspace.content) if shown else {}
        stamps = {name: stamp for name, stamp in stamps.items() if not apps or name in apps}

        def done(report: Report) -> None:
            workspace.checks.take(stamps, report, whole=shown and not apps)
            then(report)

        self.job.start(self._project.path, host, done, apps=apps)

    def export(self) -> None:
        # The hand-off's templates and their libraries are slow to load.
        from designer.export.handoff import check_destination

        project = self._project
        key = f"export/{project.path.as_posix()}"
        suggestion = Path(self._preferences.text(key) or self.nearby / f"{project.root.name}-handoff")
        about = "The apps are checked, then written here with their sample data and tokens. Other files here stay."
        choice, chosen = AppChoice(project.apps), list[str]()

        def use(folder: Path) -> None:
            if not choice.chosen:
                raise DesignerError("Tick at least one app.")
            check_destination(project, folder)
            chosen[:] = choice.chosen if len(choice.chosen) < len(project.apps) else []

        if out := dialogs.ask_folder(self._window, "Export", about, "Export", suggestion, use, choice):
            self._preferences.set(key, str(out))
            self.export_to(out, chosen)

    def export_to(self, out: Path, apps: Sequence[str] = ()) -> None:
        """With no apps named, all of them."""
        if not self._workspace.edits.save():
            return
        with dialogs.or_tell(self._window, "Nothing was exported"):
            # Read afresh: the board may be showing a last good version.
            current = load_project(self._project.path)
            prepared = self._worker.submit(api.prepare_export, current.path, out, apps=apps)
            self._check(current.host, lambda report: self._checked(prepared, report), apps)

    def _checked(self, prepared: Future[api.PreparedExport], report: Report) -> None:
        if errors := [sentence_for(finding) for finding in report.findings if finding.severity == "error"]:
            self.findings_wanted.emit()
            title = f"The check found {counted(len(errors), 'error')}"
            if not dialogs.confirm(self._window, title, "\n\n".join(errors[:4]), "Export anyway"):
                return
        self._write(prepared, report)

    def _write(self, prepared: Future[api.PreparedExport], report: Report, *, force: bool = False) -> None:
        writing = self._worker.submit(lambda: prepared.result().write(force=force))
        writing.add_done_callback(lambda done: self._written.emit(done, prepared, report))

    def _tell_written(
        self, done: Future[api.ExportResult], prepared: Future[api.PreparedExport], report: Report
    ) -> None:
        if isinstance(error := done.exception(), api.OverwriteError):
            if confirm_overwrite(self._window, error):
                self._write(prepared, report, force=True)
            return
        with dialogs.or_tell(self._window, "The export did not finish"):
            result, out = done.result(), prepared.result().out
            exported = f"Exported {counted(len(result.apps), 'app')} to the folder {out.name}"
            text = (
                ". ".join(
                    [
                        exported,
                        f"The check has {counted(len(report.findings), 'finding')}"
                        if report.findings
                        else "The check passed",
                        *result.notes,
                    ]
                )
                + "."
            )
            self.noticed.emit(Notice(text, "Show folder", lambda: show_folder(out)))

    def close(self) -> None:
        self.job.close()
        self._worker.shutdown(cancel_futures=True)
