"""The Qt application. macOS hands it a double-clicked file in an event, and not as an argument."""

import sys

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    file_opened = Signal(str)

    # An event filter here would be called for every event of every object.
    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        # macOS also reports the words of the command line as files.
        if event.file() and event.file() not in (*sys.orig_argv, *sys.argv):
            self.file_opened.emit(event.file())
        return True
