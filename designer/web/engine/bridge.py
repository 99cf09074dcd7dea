"""The one channel between Python and the board page. It carries batches of JSON both ways."""

import json
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal, Slot
from PySide6.QtWebChannel import QWebChannel
from PySide6.QtWebEngineCore import QWebEnginePage


class _Endpoint(QObject):
    """All that the page can see."""

    commands = Signal(str)
    posted = Signal(str)

    @Slot(str)
    def post(self, batch: str) -> None:
        self.posted.emit(batch)


class Bridge(QObject):
    received = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.ready = False
        self._queue: list[dict[str, Any]] = []
        # Each with its place in the batch.
        self._texts: dict[str, int] = {}
        self._declared: dict[str, dict[str, Any]] = {}
        self._endpoint = _Endpoint(self)
        self._endpoint.posted.connect(self._receive)
        # Commands sent in one turn of the event loop reach all panes in the same frame.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self.flush)

    def attach(self, page: QWebEnginePage) -> None:
        channel = QWebChannel(page)
        channel.registerObject("endpoint", self._endpoint)
        page.setWebChannel(channel)

    def send(self, command: str, **details: Any) -> None:
        """Waits in a queue until the page is ready.

        A detail named `json`, which may be megabytes, goes on a line of its own, and once for all panes.
        """
        if "json" in details:
            details["json"] = self._texts.setdefault(details["json"], len(self._texts))
        self._queue.append({"type": command, **details})
        self._soon.start()

    def declare(self, command: str, **details: Any) -> None:
        """Sends a command that says how things stand, unless the page knows already."""
        if self._declared.get(command) != details:
            self._declared[command] = details
            self.send(command, **details)

    def flush(self) -> None:
        if self.ready and self._queue:
            lines, self._queue, self._texts = [json.dumps(self._queue), *self._texts], [], {}
            # Half of a surrogate pair is legal in JSON, but would not pass through Qt.
            self._endpoint.commands.emit("\n".join(lines).encode(errors="backslashreplace").decode())

    def reset(self) -> None:
        """The page is gone, and so is the meaning of what was queued for it."""
        self.ready = False
        self._queue.clear()
        self._texts.clear()
        self._declared.clear()

    def _receive(self, batch: str) -> None:
        for event in json.loads(batch):
            self.ready = self.ready or event["type"] == "ready"
            self.received.emit(event)
        self.flush()
