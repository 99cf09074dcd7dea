"""One load of an app in a pane: its conversation with the host, and when it has finished drawing."""

import itertools
import json
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from designer.builder.changes import draws_at_once
from designer.check.observation import Observation
from designer.host.container import MODE_TITLES, container_size, first_mode, unreported_height
from designer.host.events import Message
from designer.host.sandbox import allowed_features, sandbox_flags
from designer.host.scene import Scene
from designer.host.session import Session
from designer.host.traffic import Traffic, describe_message
from designer.host.view import SavedState, View
from designer.web.engine.reader import reader_context
from designer.web.preview.fetches import Fetches
from designer.web.preview.host_effects import BoardServices, HostEffects
from designer.web.preview.load_log import LoadLog
from designer.web.preview.message_text import message_text

# How long an app may take over its next handshake step or its first poll, in ms.
PATIENCE = 4000
# A slow app replaces the previous view after this long, drawn or not.
_SHOW_ANYWAY = 500
# Quiet spells, in ms, after which somebody else's script is taken to have drawn, and to have finished.
_DRAWN, _FINISHED = 40, 150
_MAX_EXTRA_WAITS = 8
_ids = itertools.count(1)


class Mount(QObject):
    drawn = Signal()
    changed = Signal()
    traffic = Signal(object)

    def __init__(
        self,
        scene: Scene,
        origin: str,
        send: Callable[..., None],
        patience: int,
        services: BoardServices,
        parent: QObject,
        saved: SavedState | None = None,
    ) -> None:
        super().__init__(parent)
        self.id = next(_ids)
        view = View(first_mode(scene), saved or SavedState(), reader_context())
        self.session = Session(scene, has_server=services.responder is not None, view=view)
        self.load_log = LoadLog(scene.app, origin)
        self.effects = HostEffects(self.session, services, self)
        self.effects.to_post.connect(self.post)
        self.effects.settled.connect(self.advance)
        self.effects.staged.connect(self._reach_stage)
        self.effects.traffic.connect(self.traffic)
        self.fetches = Fetches(self, origin, services)
        self._stage = ""
        self.started = False
        # Set while a program presses its controls: what it then fetches must reach no live server.
        self.cut_off = False
        self.ready = False
        # Whether its page has refused a patch, and so is older than its scene.
        self.outdated = False
        self._send = send
        self._requests: dict[str, dict[str, str]] = {"app": {}, "host": {}}
        self._wait_id = 0
        self._after_wait: Callable[[dict[str, Any]], None] = self._after_data
        self._extra_waits = 0
        self._posted_since_wait = False
        self._out_of_patience = False
        self._ignored_updating = False
        self._look: dict[str, Any] = {}
        self._mutations_at_load = 0
        self._quiet_for = 0
        self._patience = QTimer(self, singleShot=True, interval=patience)
        self._patience.timeout.connect(self._stop_waiting)
        # Our runtime is sure to draw, and its skeleton would cost the board its scroll position.
        delay = _SHOW_ANYWAY if scene.app.provenance.is_foreign or scene.playback else patience
        self._show_anyway = QTimer(self, singleShot=True, interval=delay)
        self._show_anyway.timeout.connect(self.drawn)

    @property
    def scene(self) -> Scene:
        return self.session.scene

    def command(self, name: str, **details: Any) -> None:
        self._send(name, mount=self.id, **details)

    def load(self) -> None:
        scene, setting = self.scene, self.scene.setting
        is_foreign = bool(scene.app.provenance.script)
        stand_ins = {
            "any-fetch": scene.app.provenance.is_page or bool(scene.app.dev_origin),
            "socket": bool(scene.app.dev_origin),
            "web-fetch": "connectDomains" in scene.resource.csp
            or (is_foreign and "connectDomains" in scene.preset.csp),
            "motion": setting.reduced_motion,
            "touch": scene.device.touch and scene.device.user_agent,
            "console": is_foreign,
            "webgl": is_foreign,
        }
        self.command(
            "load",
            url=self.load_log.document_url(self.id),
            sandbox=sandbox_flags(scene),
            allow=allowed_features(scene),
            standIns={name: start for name, start in stand_ins.items() if start} | self.session.stand_ins(),
            needs={
                "reducedMotion": setting.reduced_motion,
                "touch": scene.device.touch,
                "rightToLeft": setting.right_to_left,
                "textScale": setting.text_scale,
            },
            room=self._room(),
            drawsAtOnce=draws_at_once(scene.app),
            hearsStorage=scene.app.provenance.is_foreign or "storage" in scene.app.html,
        )

    def retire(self, *, patiently: bool = True) -> None:
        teardown = [] if self.session.view.closed else self.session.teardown()
        self.post(teardown)
        # A playback stops, but a call that the app makes to save its work is still answered.
        self.effects.leaving = True
        self.fetches.abort_all()
        self.command("retire", awaited=[request["id"] for request in teardown if patiently])

    def go_inline(self) -> None:
        self.set_display_mode("inline")

    def set_display_mode(self, mode: str) -> None:
        self.post(self.session.set_display_mode(mode))
        self.command("room", room=self._room())

    def _room(self) -> dict[str, Any]:
        mode = self.session.display_mode
        room = container_size(self.scene, mode)
        tag = self._stage or ("" if mode == "inline" else MODE_TITLES[mode])
        closed = self.session.view.closed
        return {
            "maxHeight": room.max_height,
            "fixed": room.fixed,
            "mode": mode,
            "tag": "Closed by the app" if closed else tag,
            "closed": closed,
            # Our runtime reports its height only once it is shown, and a short frame until then would flash.
            "unreported": unreported_height(self.scene, mode)
            if self.scene.app.provenance.is_foreign
            else None,
        }

    def _reach_stage(self, label: str) -> None:
        self._stage = label
        self.command("room", room=self._room())

    def observation(self) -> Observation:
        return Observation(
            scene=self.scene,
            protocol=self.session.protocol,
            connected=self.session.connected,
            script_errors=tuple(self.load_log.errors),
            requests=tuple(self.load_log.requests),
            refusals=tuple(self.load_log.refusals),
            handshake_fault=self.session.handshake_fault if self.ready else None,
            tried_handshake=self.session.tried_handshake,
            reads_data=self.session.reads_data,
            blank=self.ready and self._look["blank"],
            black_on_dark=self.ready and self._look["blackOnDark"],
            unchanged_since_load=self.ready and self._look["mutations"] == self._mutations_at_load,
            ignored_updating=self._ignored_updating,
            lacks_openai=self.session.lacks_openai,
            malformed=tuple(self.effects.malformed),
            lacks_height=self.ready
            and self.session.reported_height is None
            and bool(self._room()["unreported"]),
        )

    def post(self, messages: list[Message]) -> None:
        for message in messages:
            text = message_text(message, self.scene.fixture)
            self._posted_since_wait = True
            self.command("post", **text.post)
            self._log("host", message, text.whole)

    def handle(self, event: dict[str, Any]) -> None:
        match event["type"]:
            case "message":
                self._receive(event["json"])
            case "loaded":
                self._mutations_at_load = event["mutations"]
                self.post(self.session.page_loaded())
                self.effects.run()
                self._show_anyway.start()
                self.advance()
            case "quiet" if event["wait"] == self._wait_id:
                self._quiet(event)
            case "fetch" | "socket-send" if self.cut_off:
                pass
            case "fetch":
                self.fetches.start(event)
            case "socket-send":
                self.fetches.send_text(event["id"], event["text"])
            case "fetch-abort":
                self.fetches.abort(event["id"])
            case "navigation":
                self.load_log.add_request(event["url"], "navigation")
                self.changed.emit()
            case "flood":
                text = f"More than {event['limit']} messages in a second; the rest are dropped."
                self.traffic.emit(Traffic("console", "flood", text, "warning"))

    def poll(self, url: str) -> str:
        was_waiting = self.session.waiting
        body = self.session.poll()
        self.traffic.emit(Traffic("app", "poll", json.dumps(url)))
        self.traffic.emit(Traffic("host", "reply to poll", body or "null"))
        if was_waiting:
            self.advance()
        # A custom scheme cannot answer 204, so "not yet" is the empty value.
        return body or "null"

    def _receive(self, text: str) -> None:
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            message = None
        self._log("app", message, text)
        session = self.session
        before, height = (session.connected, session.waiting, session.protocol), session.reported_height
        mode, was_closed = session.display_mode, session.view.closed
        self.post(session.receive(message))
        if session.view.closed and not was_closed:
            self.post(session.teardown())
        if (session.display_mode, session.view.closed) != (mode, was_closed):
            self.command("room", room=self._room())
        if session.reported_height != height:
            self.command("height", height=session.reported_height)
            if height is None and self.ready:
                self.changed.emit()
        if before != (session.connected, session.waiting, session.protocol):
            self._out_of_patience = False
            self.advance()
        self.effects.run()

    def _log(self, source: Any, message: Any, text: str) -> None:
        is_request = isinstance(message, dict) and "method" in message
        asker = source if is_request else {"app": "host", "host": "app"}[source]
        self.traffic.emit(describe_message(source, message, text, self._requests[asker]))

    def advance(self) -> None:
        """Starts the wait for a finished picture again, from wherever the conversation stands."""
        if not self.session.loaded or self.effects.leaving:
            return
        self.ready = False
        self._wait_id += 1
        if self.session.waiting and not self._out_of_patience:
            self._patience.start()
        else:
            self._patience.stop()
            self._extra_waits = 0
            self._wait(0 if draws_at_once(self.scene.app) else _DRAWN, self._after_data)

    def _stop_waiting(self) -> None:
        self._out_of_patience = True
        self.advance()

    def _wait(self, quiet: int, then: Callable[[dict[str, Any]], None]) -> None:
        """Our runtime draws at once, so only a stream or somebody else's script needs a quiet spell."""
        self._wait_id += 1
        self._after_wait, self._posted_since_wait = then, False
        self._quiet_for = (
            quiet if self.scene.app.provenance.script or self.scene.app.provenance.is_page else 0
        )
        to_swap = then == self._after_data and not self.session.conversation
        self.command("await-quiet", wait=self._wait_id, quiet=self._quiet_for, toSwap=to_swap)

    def _quiet(self, look: dict[str, Any]) -> None:
        if self.effects.busy:
            # The answer starts the wait again.
            return
        # A reply that crossed with this report has not been drawn yet.
        if self._posted_since_wait and self._extra_waits < _MAX_EXTRA_WAITS:
            self._extra_waits += 1
            self._wait(self._quiet_for, self._after_wait)
        else:
            self._after_wait(look)

    def _after_data(self, look: dict[str, Any]) -> None:
        conversation = self.session.conversation
        if conversation and (question := conversation.next_question()):
            self.command("type", text=question)
            self.advance()
            return
        if not self.scene.app.provenance.script:
            self._after_rest(look)
            return
        self.drawn.emit()
        self._wait(_FINISHED + self.session.timer_delay, self._after_rest)

    def _after_rest(self, look: dict[str, Any]) -> None:
        if messages := self.session.follow_up():
            self.post(messages)
            self._wait(_FINISHED, lambda after: self._finish(after, after["mutations"] == look["mutations"]))
        else:
            self._finish(look, self._ignored_updating)

    def _finish(self, look: dict[str, Any], ignored_updating: bool) -> None:
        self.ready, self._look, self._ignored_updating = True, look, ignored_updating
        self.effects.past_load = True
        self._show_anyway.stop()
        self.drawn.emit()
        self.changed.emit()
