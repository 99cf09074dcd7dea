"""One web view that holds all panes. The window and the headless commands both draw on it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, QUrl, Signal
from PySide6.QtWebEngineCore import QWebEngineFrame
from PySide6.QtWebEngineWidgets import QWebEngineView

from designer.builder.changes import takes_data_in_place
from designer.host.events import Notification
from designer.host.playback import Playback
from designer.host.sandbox import allowed_features, sandbox_flags
from designer.host.scene import Scene
from designer.host.traffic import Level, Traffic
from designer.web.engine.bridge import Bridge
from designer.web.engine.documents import BOARD_HOST, BOARD_URL, PROXY_PATH, board_page
from designer.web.engine.heartbeat import Heartbeat
from designer.web.engine.network import Network
from designer.web.engine.page import BoardPage, delete_now
from designer.web.engine.scheme import Pending, Response, as_file
from designer.web.engine.startup import SCHEME
from designer.web.preview.fetches import Fetches
from designer.web.preview.host_effects import ConsentPrompt, Responder
from designer.web.preview.mount import PATIENCE
from designer.web.preview.page_requests import PageRequests
from designer.web.preview.pane import Pane

_MAX_FAILED_STARTS = 3
# A declared frame is its server's own page, so it may do anything within that origin.
_FRAMED_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'none'"
ENGINE_FAILURE = (
    "the browser engine does not start. In a container that forbids Chromium's sandbox, "
    "set QTWEBENGINE_DISABLE_SANDBOX=1"
)


@dataclass(frozen=True)
class Slot:
    """A place on the board. A pane lives for as long as its slot's key and its app stay the same."""

    key: str
    scene: Scene
    row: str = ""
    # Stands above the pane in place of its width.
    caption: str = ""
    # The conversation that is drawn round it: see `Chat` in pages/protocol.d.ts.
    chat: Mapping[str, object] | None = None


@dataclass(frozen=True)
class Note:
    level: Level
    text: str
    # Counts in its pane's badge, but is not listed above the panes, which would move them.
    quiet: bool = False


class Board(QObject):
    # Something about a pane's observation or readiness may have changed.
    changed = Signal()
    # A Traffic entry, and the Scene of its pane or None.
    traffic = Signal(object, object)
    # What the user did on the board page itself, or what it measured.
    page_event = Signal(object)
    # A Pane, the name of a probe in it, and what that told of its own accord.
    told = Signal(object, str, object)
    # An Ask, on an attended board.
    asked = Signal(object)
    # A Notification, and the Scene of the app that it came from.
    announced = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self.panes: dict[str, Pane] = {}
        # By host: panes that are off the board, and whose apps may still be answering the teardown.
        self._leaving: dict[str, Pane] = {}
        self.patience = PATIENCE
        # Answers the apps' calls in place of their scenarios, from their next load on.
        self.responder: Responder | None = None
        # Whether somebody is there to answer `asked`, and to watch a slow reply.
        self.attended = False
        # Whether one pane may show one app after another, where they hold no script but ours.
        self.reuses_panes = False
        self.network = Network(self)
        self._page_requests = PageRequests(self)
        self._slots: Sequence[Slot] = ()
        self.look: dict[str, Any] = {}
        self._failed_starts = 0
        self._pardoned = False

        self.view = QWebEngineView()
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.bridge = Bridge(self)
        self.bridge.received.connect(self._receive)
        self.heartbeat = Heartbeat(self)
        self._open_page()

    def _open_page(self) -> None:
        self.page = BoardPage(self._respond, self._gate)
        self._page_requests.listen_to(self.page)
        self.page.console.connect(self._read_console)
        self.page.renderProcessTerminated.connect(self._renderer_ended)
        self.bridge.attach(self.page)
        self.view.setPage(self.page)
        self.page.load(QUrl(BOARD_URL))

    def _replace_page(self) -> None:
        """Qt 6.12 can leave a restarted renderer without our scripts, so page and profile are made anew."""
        old = self.page
        self._open_page()
        self.page.setBackgroundColor(old.backgroundColor())
        old.dispose()

    @property
    def ready(self) -> bool:
        return self.bridge.ready and all(pane.ready for pane in self.panes.values())

    @property
    def failed(self) -> bool:
        return self._failed_starts >= _MAX_FAILED_STARTS

    @property
    def siblings(self) -> frozenset[Path]:
        """The files beside plain HTML that the panes have asked for."""
        return frozenset(path for pane in self.panes.values() for path in pane.siblings)

    def show(self, slots: Sequence[Slot]) -> None:
        self._pardoned = False
        kept, self.panes, self._slots = self.panes, {}, slots
        for slot in slots:
            pane = kept.get(slot.key)
            if pane and self._frame_of(pane.scene) == self._frame_of(slot.scene):
                self.panes[slot.key] = kept.pop(slot.key)
            else:
                self.panes[slot.key] = self._new_pane(slot.scene)
        for pane in kept.values():
            # In a check, an app that lingered could be the cause of the next one's findings.
            pane.close(patiently=self.attended)
            pane.blockSignals(True)
            self._leaving[pane.host] = pane
        self._arrange()
        for slot in slots:
            self.panes[slot.key].show(slot.scene)
        self.changed.emit()

    def set_look(self, **look: Any) -> None:
        """Mode, zoom, colours and the like: see `Look` in pages/protocol.d.ts."""
        self.look = self.look | look
        self.bridge.declare("look", look=self.look)

    def annotate(self, notes: Mapping[str, Sequence[Note]]) -> None:
        panes = [
            {"id": pane.host, "blank": pane.observation().blank, "stopped": bool(pane.stopped)}
            | {"notes": [asdict(note) for note in notes.get(key, ())]}
            for key, pane in self.panes.items()
        ]
        self.bridge.declare("annotate", panes=panes)

    def reload(self) -> None:
        for pane in self.panes.values():
            pane.load(keep_last_good=False, keep_state=True)
        self.changed.emit()

    def perform(self, playback: Playback) -> None:
        for pane in self.panes.values():
            pane.load(keep_last_good=False, playback=playback)
        self.changed.emit()

    def ask_user(self, ask: ConsentPrompt) -> None:
        if self.attended:
            self.asked.emit(ask)
        else:
            ask.answer(False)

    def announce(self, notification: Notification, scene: Scene) -> None:
        self.announced.emit(notification, scene)

    def close(self) -> None:
        self.heartbeat.stop()
        for source in (self, self.bridge):
            source.blockSignals(True)
        self.panes = {}
        delete_now(self.view)
        self.page.dispose()
        delete_now(self)

    def _frame_of(self, scene: Scene) -> tuple[object, ...]:
        """Another app gets another origin, and another host gets its own sandbox and permissions."""
        owner = None if self.reuses_panes and takes_data_in_place(scene.app) else scene.app.source
        return owner, scene.preset, sandbox_flags(scene), allowed_features(scene)

    def _new_pane(self, scene: Scene) -> Pane:
        pane = Pane(scene, self.bridge, self.patience, self._proxy_frame, self, self)
        pane.told.connect(partial(self.told.emit, pane))
        pane.changed.connect(self.changed)
        pane.traffic.connect(partial(self._relay, pane))
        return pane

    def _proxy_frame(self, host: str) -> QWebEngineFrame | None:
        return next((frame for frame in self.page.mainFrame().children() if frame.url().host() == host), None)

    def _relay(self, pane: Pane, entry: Traffic) -> None:
        self.traffic.emit(entry, pane.scene)

    def _arrange(self) -> None:
        panes = [
            {
                "id": (pane := self.panes[slot.key]).host,
                "url": pane.origin + PROXY_PATH,
                "sandbox": sandbox_flags(slot.scene),
                "title": f"{slot.scene.cell.app}, {slot.scene.cell.state}",
                "width": slot.scene.cell.width,
                "row": slot.row,
                "caption": slot.caption,
                "chat": slot.chat,
                "allow": allowed_features(slot.scene),
                "border": slot.scene.resource.prefers_border,
            }
            for slot in self._slots
        ]
        self.bridge.declare("arrange", panes=panes)

    def _pane_at(self, host: str) -> Pane | None:
        return next((pane for pane in self.panes.values() if pane.host == host), None)

    def _fetches_of(self, asker: str) -> Fetches | None:
        """A declared frame does not say which pane it is in, but all panes run the same app."""
        is_framed = self.network.real_url(QUrl(f"{SCHEME}://{asker}")) is not None
        pane = next(iter(self.panes.values()), None) if is_framed else self._pane_at(asker)
        return pane.fetches if pane else None

    def _gate(self, url: QUrl, asker: str) -> QUrl | None:
        return fetches.relay_url(url) if (fetches := self._fetches_of(asker)) else None

    def _respond(self, url: QUrl, asker: str, headers: Mapping[str, str]) -> Response | Pending | QUrl | None:
        if (outside := self.network.real_url(url)) is not None:
            fetches = self._fetches_of(asker)
            reply = fetches.load_file(outside) if fetches else None
            return Pending(reply, partial(as_file, policy=_FRAMED_POLICY)) if reply else None
        if url.host() == BOARD_HOST:
            return None if asker else board_page()
        allowed = asker == url.host() or (asker == BOARD_HOST and url.path() == PROXY_PATH)
        pane = self._pane_at(url.host())
        return pane.respond(url, headers) if pane and allowed else None

    def _receive(self, event: dict[str, Any]) -> None:
        if event["type"] == "removed":
            self._forget(event["pane"])
        elif "pane" in event:
            leaving = self._leaving if self.attended and event["type"] == "message" else {}
            if pane := self._pane_at(event["pane"]) or leaving.get(event["pane"]):
                pane.handle(event)
        elif event["type"] == "ready":
            self._failed_starts = 0
            self.heartbeat.start(self.page)
            self.changed.emit()
        elif event["type"] == "run-again":
            self.reload()
        else:
            self.page_event.emit(event)

    def _forget(self, host: str) -> None:
        if pane := self._leaving.pop(host, None):
            pane.deleteLater()

    def _read_console(self, level: Level, text: str, line: int, source: str) -> None:
        url = QUrl(source)
        if url.scheme() != SCHEME:
            # A script that named itself, or a line with no place: all panes run the same app.
            for pane in self.panes.values():
                pane.read_console(level, text, line, source)
        elif url.host() == BOARD_HOST or url.path() == PROXY_PATH:
            if level == "error":
                self.traffic.emit(Traffic("console", "board", text, level), None)
        elif owner := self._pane_at(url.host()):
            owner.read_console(level, text, line, source)

    def _renderer_ended(self) -> None:
        self.heartbeat.stop()
        if self.bridge.ready:
            self.bridge.reset()
            for host in list(self._leaving):
                self._forget(host)
            # The designer may have left the app at fault already. What never ran gets one more try.
            self._pardoned = not self._pardoned and not any(pane.started for pane in self.panes.values())
            for pane in self.panes.values():
                pane.stop(self.heartbeat.ended_for or "crash")
            self.set_look()
            self._arrange()
            if self._pardoned:
                self.reload()
        else:
            self._failed_starts += 1
        if not self.failed:
            # The page cannot be replaced from inside its own signal.
            QTimer.singleShot(0, self, self._replace_page)
        self.changed.emit()
