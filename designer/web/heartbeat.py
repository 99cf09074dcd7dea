"""Ends a renderer that has stopped answering or grows without end. All frames share it, and give no sign."""

import os
import signal
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWebEngineCore import QWebEnginePage

from designer.check.observation import Stop

HANG_SECONDS = 5
# Array buffers lie outside the script engine's own limit, and could fill the whole machine.
MAX_RENDERER_BYTES = 2 << 30


class Heartbeat(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.ended_for: Stop | None = None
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
        self._missed += 1
        if self._renderer_size() > MAX_RENDERER_BYTES:
            self.end_renderer("crash")
        elif self._page and self._missed <= HANG_SECONDS:
            self._page.runJavaScript("0", 0, self._answered)
        else:
            self.end_renderer()

    def _renderer_size(self) -> int:
        import psutil

        with suppress(psutil.Error):
            if self._page and (process := self._page.renderProcessPid()) > 0:
                return int(psutil.Process(process).memory_info().rss)
        return 0

    def end_renderer(self, reason: Stop = "hang") -> None:
        if self._page and (process := self._page.renderProcessPid()) > 0:
            self.stop()
            self.ended_for = reason
            with suppress(OSError):
                os.kill(process, getattr(signal, "SIGKILL", signal.SIGTERM))

    def _answered(self, _result: object) -> None:
        self._missed = 0
