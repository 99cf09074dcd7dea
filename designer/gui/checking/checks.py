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

# The designer has paused for this many ms before the current app is checked, and then the others.
_PAUSE = 1000
# In one run, so that the findings of a large project come in bit by bit.
_MOST_APPS = 10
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
        # What the background check is to look at, or is looking at.
        self._attempt: dict[str, Stamp] | None = None
        self._held = False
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

    def unchecked(self, content: Content) -> int:
        return sum(app.name not in self._results for app in content.project.apps)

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
        self._attempt = None
        self.job.cancel()

    def hold(self, held: bool) -> None:
        """While the designer waits for another check, which would do the same work."""
        self._held = held
        if held:
            self.pause()
        else:
            self.changed.emit()

    def follow(self, content: Content, *, saved: bool) -> None:
        """`check` reads the disk, so it waits while some text is not `saved`."""
        self._content = content
        for name, (stamp, _) in list(self._results.items()):
            app = content.project.find(name)
            if app is None or self._stamp(content, app) != stamp:
                del self._results[name]
                self.report = None
        may_run = self.in_background and saved and not (self._held or content.problems)
        if not (may_run and (due := self._due(content))):
            self.pause()
        elif self._attempt != due:
            self.pause()
            self._attempt = due
            self._soon.start()

    def _due(self, content: Content) -> dict[str, Stamp]:
        """The current app comes first. The others follow so that an export finds their results in the cache."""
        if content.app is None:
            return {}
        is_first = content.app.name not in self._results or content.project.plain
        apps = [
            app
            for app in ([content.app] if is_first else content.project.apps)
            if app.name not in self._results
        ]
        return {app.name: self._stamp(content, app) for app in apps[:_MOST_APPS]}

    def clear(self) -> None:
        self.pause()
        self._results, self.report, self._attempt = {}, None, None

    def _start(self) -> None:
        if (content := self._content) and (due := self._due(content)):
            self._attempt = due
            self.job.start(content.project.path, content.preset.name, partial(self.take, due), apps=list(due))

    def _note_failure(self, cause: str) -> None:
        if self._attempt:
            message = f"The background check could not run: {cause}"
            advice = "Mend what is named here, and choose Check all."
            failures = (
                Finding("check", "review", name, message, None, (), {}, advice=advice)
                for name in self._attempt
            )
            self.take(self._attempt, Report(0, tuple(failures)))
