"""Ends a renderer that has stopped answering or grows without end. All frames share it, and give no sign."""

import os
import signal
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWebEngineCore import QWebEnginePage

from designer.check.observation import Stop

# Of the renderer's own CPU time, so that a busy machine is not taken for a hung app.
HANG_SECONDS = 5
# A renderer that uses no CPU is given this many times as long.
_IDLE_FACTOR = 6
# Array buffers lie outside the script engine's own limit, and could fill the whole machine.
MAX_RENDERER_BYTES = 2 << 30


class Heartbeat(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.ended_for: Stop | None = None
        self.patience: float = HANG_SECONDS
        self._cpu_when_asked = 0.0
        self._page: QWebEnginePage | None = None
        # Beats, not clock time: a laptop that slept has not hung.
        self._missed = 0
        self._timer = QTimer(self, interval=1000)
        self._timer.timeout.connect(self._beat)

    def start(self, page: QWebEnginePage) -> None:
        self._page, self.ended_for, self._missed = page, None, 0
        self._timer.start()

    def stop(self) -> None:
        self._page = None
        self._timer.stop()

    def _beat(self) -> None:
        size, cpu = self._usage()
        if not self._missed:
            self._cpu_when_asked = cpu
        self._missed += 1
        busy = cpu - self._cpu_when_asked >= self.patience and self._missed > self.patience
        if size > MAX_RENDERER_BYTES:
            self.end_renderer("memory")
        elif busy or self._missed > _IDLE_FACTOR * self.patience:
            self.end_renderer()
        elif self._page:
            self._page.runJavaScript("0", 0, self._answered)

    @property
    def renderer_bytes(self) -> int:
        return self._usage()[0]

    def _usage(self) -> tuple[int, float]:
        """The renderer's size in bytes, and its CPU time in seconds."""
        import psutil

        with suppress(psutil.Error):
            if self._page and (number := self._page.renderProcessPid()) > 0:
                process = psutil.Process(number)
                return process.memory_info().rss, sum(process.cpu_times()[:2])
        return 0, 0.0

    def end_renderer(self, reason: Stop = "hang") -> None:
        if self._page and (process := self._page.renderProcessPid()) > 0:
            self.stop()
            self.ended_for = reason
            with suppress(OSError):
                os.kill(process, getattr(signal, "SIGKILL", signal.SIGTERM))

    def _answered(self, _result: object) -> None:
        self._missed = 0
