"""The results of full checks, each for as long as its app's files stay the same; and the background check."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from designer.base.files import visible
from designer.check.findings import Finding, Report
from designer.gui.checking.check_job import CheckJob
from designer.gui.model.content import Content
from designer.project.app_files import fixture_files
from designer.project.model import PROJECT_FILE, App
from designer.project.templates import ASSETS, BLOCKS, LOCALES

# The designer has paused for this many ms before the current app is checked.
_PAUSE = 1000
Stamp = tuple[object, ...]
# What any app of a project may draw on.
_SHARED = (f"{BLOCKS}/*", f"{ASSETS}/**/*", f"{LOCALES}/*")


def _file_stamp(path: Path) -> object:
    with suppress(OSError):
        status = path.stat()
        return path, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return None


class Checks(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.in_background = False
        # The last check of everything, while all of it still holds.
        self.report: Report | None = None
        self.job = CheckJob(self, low_priority=True)
        self.job.running_changed.connect(self.changed)
        self.job.failed.connect(self._note_failure)
        self._content: Content | None = None
        self._results: dict[str, tuple[Stamp, tuple[Finding, ...]]] = {}
        self._attempt: tuple[str, Stamp] | None = None
        self._soon = QTimer(self, singleShot=True, interval=_PAUSE)
        self._soon.timeout.connect(self._start)

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(finding for _, found in self._results.values() for finding in found)

    @property
    def pending(self) -> bool:
        return self.job.running or self._soon.isActive()

    def has_checked(self, app: str | None) -> bool:
        return app in self._results

    def stamps(self, content: Content) -> dict[str, Stamp]:
        """To be taken as a check starts, since files may change while it runs."""
        return {app.name: self._stamp(content, app) for app in content.project.apps}

    def _stamp(self, content: Content, app: App) -> Stamp:
        project = content.project
        files = [file.path for file in fixture_files(project, app)]
        if app.plain:
            files += visible(app.path.parent, "*.*")[:500]
        else:
            files += [
                project.root / PROJECT_FILE,
                *visible(project.root, "theme/*"),
                *visible(app.path, "*.*"),
                *(file for shared in _SHARED for file in visible(project.root, shared)),
            ]
        return (content.preset.name, *map(_file_stamp, files))

    def take(self, stamps: dict[str, Stamp], report: Report, *, whole: bool = False) -> None:
        for name, stamp in stamps.items():
            self._results[name] = (
                stamp,
                tuple(finding for finding in report.findings if finding.app == name),
            )
        self.report = report if whole else self.report
        self.changed.emit()

    def pause(self) -> None:
        """An edit is under way, and the preview needs the processor."""
        self._soon.stop()
        if self.job.running:
            self._attempt = None
            self.job.cancel()

    def follow(self, content: Content, *, saved: bool) -> None:
        """`check` reads the disk, so it waits while some text is not `saved`."""
        self._content = content
        for name, (stamp, _) in list(self._results.items()):
            app = content.project.find(name)
            if app is None or self._stamp(content, app) != stamp:
                del self._results[name]
                self.report = None
        app = content.app
        if not (self.in_background and saved and app and not content.problems) or app.name in self._results:
            self.pause()
        elif self._attempt != (app.name, self._stamp(content, app)):
            self.pause()
            self._soon.start()

    def clear(self) -> None:
        self.pause()
        self._results, self.report, self._attempt = {}, None, None

    def _start(self) -> None:
        if (content := self._content) and (app := content.app):
            self._attempt = (app.name, self._stamp(content, app))
            done = partial(self.take, dict([self._attempt]))
            self.job.start(content.project.path, content.preset.name, done, app.name)

    def _note_failure(self, cause: str) -> None:
        if self._attempt:
            name, stamp = self._attempt
            message = f"The background check could not run: {cause}"
            advice = "Mend what is named here, and choose Check all."
            failure = Finding("check", "review", name, message, None, (), {}, advice=advice)
            self.take({name: stamp}, Report(0, (failure,)))
