"""Ends a renderer that has stopped answering. All frames share it, and a loop in one gives no other sign."""

import os
import signal
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWebEngineCore import QWebEnginePage

HANG_SECONDS = 5


class Heartbeat(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.ended_renderer = False
        self._page: QWebEnginePage | None = None
        # Beats, not clock time: a laptop that slept has not hung.
        self._missed = 0
        self._timer = QTimer(self, interval=1000)
        self._timer.timeout.connect(self._beat)

    def start(self, page: QWebEnginePage) -> None:
        self._page, self.ended_renderer, self._missed = page, False, 0
        self._timer.start()

    def stop(self) -> None:
        self._page = None
        self._timer.stop()

    def _beat(self) -> None:
        self._missed += 1
        if self._page and self._missed <= HANG_SECONDS:
            self._page.runJavaScript("0", 0, self._answered)
        else:
            self.end_renderer()

    def end_renderer(self) -> None:
        if self._page and (process := self._page.renderProcessPid()) > 0:
            self.stop()
            self.ended_renderer = True
            with suppress(OSError):
                os.kill(process, getattr(signal, "SIGKILL", signal.SIGTERM))

    def _answered(self, _result: object) -> None:
        self._missed = 0
