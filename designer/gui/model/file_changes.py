"""Turns a burst of file events into one signal on the GUI thread."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from designer.project.watch import FileEvent, WatchedPaths, Watcher

# In ms: enough for an editor to truncate and write; the longest a steady stream is held; and how
# long a file may be gone before it is believed to be deleted.
_BURST, _LONGEST, _REMOVAL = 5, 200, 1000
# In ms: how long the panes have to paint an edit before the files are read again for its echo.
_HOLD = 400


class FileChanges(QObject):
    changed = Signal()
    _heard = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.failure: str | None = None
        self._paths = WatchedPaths()
        self._restructured = False
        self._heard.connect(self._hear, Qt.ConnectionType.QueuedConnection)
        self._watcher = Watcher(self._heard.emit)
        self._burst, self._longest, self._removal = self._timers = [
            QTimer(self, singleShot=True, interval=interval, timerType=Qt.TimerType.PreciseTimer)
            for interval in (_BURST, _LONGEST, _REMOVAL)
        ]
        for timer in self._timers:
            timer.timeout.connect(self._announce)
        self._hold = QTimer(self, singleShot=True, interval=_HOLD)

    def hold(self) -> None:
        """The window has just written files, and has read them already."""
        self._hold.start()

    def watch(self, paths: WatchedPaths, *, again: bool = False) -> None:
        if paths == self._paths and not again:
            return
        self._paths, self.failure = paths, None
        try:
            self._watcher.watch(paths)
        except OSError as error:
            self.failure = error.strerror

    def close(self) -> None:
        self.blockSignals(True)
        self._watcher.close()

    def _hear(self, change: FileEvent) -> None:
        self._restructured = self._restructured or change.restructured
        if change.removal:
            self._removal.start()
            return
        self._burst.start()
        if not self._longest.isActive():
            self._longest.start()

    def _announce(self) -> None:
        for timer in self._timers:
            timer.stop()
        if self._hold.isActive():
            self._longest.start()
            return
        # The watches come first: what changes while they are laid is seen by the reading that follows.
        if self._restructured:
            self._restructured = False
            self.watch(self._paths, again=True)
        self.changed.emit()
