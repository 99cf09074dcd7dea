"""Runs `check` in a process of its own, so that no app can stall the window or disturb its panes."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, Signal

from designer.base.own_program import designer_command
from designer.check.findings import Report
from designer.check.reporting.reports import from_json


def _yield_processor(process_id: int) -> None:
    import psutil

    with suppress(psutil.Error):
        psutil.Process(process_id).nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))


class CheckJob(QObject):
    running_changed = Signal(bool)
    progressed = Signal(int, int)
    failed = Signal(str)

    def __init__(self, parent: QObject, *, low_priority: bool = False) -> None:
        super().__init__(parent)
        self._low_priority = low_priority
        self._process: QProcess | None = None
        self._messages: list[str] = []

    @property
    def running(self) -> bool:
        return self._process is not None

    def start(
        self,
        path: Path,
        host: str,
        done: Callable[[Report], None],
        app: str | None = None,
        apps: Sequence[str] = (),
        flags: Sequence[str] = (),
    ) -> None:
        self.cancel()
        process = self._process = QProcess(self)
        self._messages = []
        process.setReadChannel(QProcess.ProcessChannel.StandardError)
        process.readyReadStandardError.connect(self._read_messages)
        process.finished.connect(lambda: self._finish(done))
        process.errorOccurred.connect(lambda: self._finish(done))
        self.running_changed.emit(True)
        program, *command = designer_command(
            "check", str(path), "--format=json", "--progress", f"--host={host}", *flags
        )
        if self._low_priority:
            command.append("--jobs=1")
            process.started.connect(lambda: _yield_processor(process.processId()))
        process.start(program, command + [f"--app={name}" for name in (app, *apps) if name])

    def cancel(self) -> None:
        """Does not wait: the window must not stall on a process that is slow to die."""
        if process := self._process:
            for signal in (process.finished, process.errorOccurred, process.readyReadStandardError):
                signal.disconnect()
            process.finished.connect(process.deleteLater)
            process.kill()
            self._process = None
            self.running_changed.emit(False)

    def close(self) -> None:
        self.cancel()
        for process in self.findChildren(QProcess):
            process.waitForFinished(1000)

    def _release(self, process: QProcess) -> None:
        self._process = None
        process.deleteLater()
        self.running_changed.emit(False)

    def _read_messages(self) -> None:
        while self._process and self._process.canReadLine():
            line = self._process.readLine().toStdString().strip()
            if count := re.fullmatch(r"(\d+)/(\d+)", line):
                self.progressed.emit(int(count[1]), int(count[2]))
            else:
                self._messages.append(line.removeprefix("mcp-designer: "))

    def _finish(self, done: Callable[[Report], None]) -> None:
        if (process := self._process) is None:
            return
        self._read_messages()
        output = process.readAllStandardOutput().toStdString()
        self._release(process)
        try:
            report = from_json(output)
        except ValueError:
            self.failed.emit("\n".join(self._messages[-6:]) or process.errorString())
        else:
            done(report)
