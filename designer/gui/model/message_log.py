"""The model behind the message log."""

import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import islice
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, QTimer

from designer.gui.chrome import Chrome
from designer.gui.controls.row_list import Index
from designer.host.scene import Scene
from designer.host.traffic import Sender, Traffic

MAX_ENTRIES = 2000
_MAX_CHARACTERS = 50_000_000
COLUMNS = ("Time", "Direction", "Panes", "Message", "Content")
_DIRECTIONS = {"host": "Host → app", "app": "App → host", "console": "Console", "user": "You"}
# Every pane says the same things; within this reach they share a line.
_MERGE_ENTRIES, _MERGE_TIME = 60, timedelta(seconds=3)


@dataclass
class Entry:
    traffic: Traffic
    time: datetime
    # The app and the state.
    origin: str
    widths: list[int] = field(default_factory=list)
    # The app, the state and the host, for the audit trail.
    place: dict[str, str] = field(default_factory=dict)

    def record(self) -> dict[str, Any]:
        traffic, content = self.traffic, self.traffic.text
        with suppress(ValueError, RecursionError):
            content = content if traffic.source == "console" else json.loads(content)
        time = self.time.astimezone().isoformat(timespec="milliseconds")
        told = {"from": traffic.source, "title": traffic.title, "level": traffic.level, "content": content}
        return {"time": time, **self.place, "widths": sorted(self.widths), **told}

    def cells(self) -> tuple[str, ...]:
        traffic = self.traffic
        panes = f"{self.origin} {', '.join(map(str, sorted(self.widths)))}".strip()
        return (
            f"{self.time:%H:%M:%S.%f}"[:-3],
            _DIRECTIONS[traffic.source],
            panes,
            traffic.title,
            traffic.gist,
        )


class MessageLog(QAbstractTableModel):
    def __init__(self, chrome: Chrome, parent: QObject) -> None:
        super().__init__(parent)
        self.shown: list[Entry] = []
        self._chrome = chrome
        self._entries: deque[Entry] = deque()
        self._characters = 0
        self._dropped = 0
        self._source: Sender | None = None
        self._words: list[str] = []
        self._soon = QTimer(self, singleShot=True, interval=150)
        self._soon.timeout.connect(self._refresh)

    def add(self, traffic: Traffic, scene: Scene | None) -> None:
        now = datetime.now()
        origin, widths = (
            (f"{scene.cell.app} · {scene.cell.state} ·", [scene.cell.width]) if scene else ("", [])
        )
        place = {"app": scene.cell.app, "state": scene.cell.state, "host": scene.preset.name} if scene else {}
        twins = [
            entry
            for entry in islice(reversed(self._entries), _MERGE_ENTRIES if scene else 0)
            if entry.place == place and widths[0] not in entry.widths
            if now - entry.time < _MERGE_TIME and entry.traffic == traffic
        ]
        if twins:
            twins[-1].widths += widths
        else:
            self._entries.append(Entry(traffic, now, origin, widths, place))
            self._characters += len(traffic.text)
            while len(self._entries) > MAX_ENTRIES or self._characters > _MAX_CHARACTERS:
                self._characters -= len(self._entries.popleft().traffic.text)
                self._dropped += 1
        if not self._soon.isActive():
            self._soon.start()

    def audit_trail(self) -> str:
        """JSON Lines: every entry, whatever the filter, after one that counts those that no longer fit."""
        records = [{"dropped": self._dropped}] if self._dropped else []
        return "".join(json.dumps(record) + "\n" for record in [*records, *map(Entry.record, self._entries)])

    def clear(self) -> None:
        self._entries.clear()
        self._characters = self._dropped = 0
        self._refresh()

    def set_source(self, source: Sender | None) -> None:
        self._source = source
        self._refresh()

    def set_search(self, text: str) -> None:
        self._words = text.casefold().split()
        self._refresh()

    def _matches(self, entry: Entry) -> bool:
        if self._source not in (None, entry.traffic.source):
            return False
        text = " ".join((*entry.cells()[2:4], entry.traffic.text)).casefold() if self._words else ""
        return all(word in text for word in self._words)

    def _refresh(self) -> None:
        self.beginResetModel()
        self.shown = list(filter(self._matches, self._entries))
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.shown)

    def columnCount(self, _parent: Index | None = None) -> int:
        return len(COLUMNS)

    def headerData(self, section: int, _orientation: Qt.Orientation, role: int = 0) -> Any:
        return COLUMNS[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.shown[index.row()].cells()[index.column()]
        if role == Qt.ItemDataRole.ForegroundRole:
            level = self.shown[index.row()].traffic.level
            plain = "text" if COLUMNS[index.column()] in ("Direction", "Message") else "muted"
            return self._chrome.colour(plain if level == "info" else level)
        return None
