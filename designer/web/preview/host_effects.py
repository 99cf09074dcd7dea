"""Carries out what a session cannot do by itself: wait, ask the user, or call a server."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Protocol

from PySide6.QtCore import QObject, QTimer, Signal
from shiboken6 import isValid

from designer.host.events import (
    INTERNAL_ERROR,
    Call,
    ConsentRequest,
    DelayedMessages,
    Message,
    Navigation,
    NeedsConsent,
    Notification,
    OpenLink,
    Refusal,
    SaveFiles,
    Unanswered,
)
from designer.host.scene import Scene
from designer.host.session import Session
from designer.host.traffic import Traffic
from designer.project.results import error_result
from designer.web.engine.network import Network

# A page that calls again after every answer is looked at all the same.
_MAX_AWAITED = 8
_MAX_MALFORMED = 20


class Reply(Protocol):
    def __call__(self, result: Mapping[str, Any] | None, error: str = "") -> None:
        """On the GUI thread, at any time. With no result, the app gets `error` as a JSON-RPC error."""


# Takes `tools/call`, `resources/read` or `resources/list`, with the request's params.
Responder = Callable[[Scene, str, Message, Reply], object]


@dataclass(frozen=True, eq=False)
class ConsentPrompt:
    """Something that an app may do only if the user agrees."""

    scene: Scene
    request: ConsentRequest
    answer: Callable[[bool], None]


def describe_request(request: ConsentRequest) -> str:
    if isinstance(request, OpenLink):
        return f"open {request.url}"
    if isinstance(request, SaveFiles):
        return "save " + ", ".join(file.url or file.name for file in request.files)
    return f"use {request.what}"


def decision(request: ConsentRequest, agreed: bool) -> Traffic:
    """The user's answer, for the log."""
    return Traffic("user", "allowed" if agreed else "not allowed", json.dumps(describe_request(request)))


class BoardServices(Protocol):
    """What a load of an app may use of its board."""

    responder: Responder | None
    attended: bool
    network: Network

    def ask_user(self, ask: ConsentPrompt) -> None: ...

    def announce(self, notification: Notification, scene: Scene) -> None: ...


class HostEffects(QObject):
    to_post = Signal(object)
    # A call that was made while the app loaded has been answered.
    settled = Signal()
    # A playback has reached a stage.
    staged = Signal(str)
    traffic = Signal(object)

    def __init__(self, session: Session, services: BoardServices, parent: QObject) -> None:
        super().__init__(parent)
        # Whether the app has finished loading once. What it does from then on follows the user's actions.
        self.past_load = False
        # Whether the app is being torn down.
        self.leaving = False
        # Why the host refused messages that were themselves at fault.
        self.malformed: dict[str, None] = {}
        self._session, self._services = session, services
        self._awaited: set[object] = set()
        self._holds = 0

    @property
    def busy(self) -> bool:
        return bool(self._awaited)

    def hold(self) -> Callable[[], None]:
        """Keeps a loading app from counting as drawn, until the returned function is called."""
        token = object()
        self._holds += 1
        if not self.past_load and self._holds <= _MAX_AWAITED:
            self._awaited.add(token)

        def release() -> None:
            if token in self._awaited:
                self._awaited.remove(token)
                self.settled.emit()

        return release

    def run(self) -> None:
        for event in self._session.take_events():
            if isinstance(event, Refusal) and event.malformed and len(self.malformed) < _MAX_MALFORMED:
                self.malformed[event.text] = None
            if isinstance(event, Call):
                self._forward(event)
            elif isinstance(event, DelayedMessages):
                self._post_later(event)
            elif isinstance(event, NeedsConsent):
                self._services.ask_user(
                    ConsentPrompt(self._session.scene, event.request, partial(self._decided, event))
                )
            elif isinstance(event, Navigation):
                self._services.announce(replace(event, unprompted=not self.past_load), self._session.scene)
            # What plain HTML asks for as it loads is most likely its own tool.
            elif self.past_load or not (isinstance(event, Unanswered) and event.got_fixture):
                self._services.announce(event, self._session.scene)

    def _forward(self, call: Call) -> None:
        release = self.hold()

        def reply(result: Mapping[str, Any] | None, error: str = "") -> None:
            if isValid(self):
                failed = call.error(INTERNAL_ERROR, error or "The server gave no result")
                self.to_post.emit(failed if result is None else self._session.settle(call, result))
                release()

        if responder := self._services.responder:
            responder(self._session.scene, call.method, call.params, reply)
        else:
            reply(None, "The server is no longer connected")

    def _post_later(self, later: DelayedMessages) -> None:
        def post() -> None:
            if self.leaving and later.label:
                return
            self.to_post.emit(later.messages)
            if later.label:
                self.staged.emit(later.label)

        # A check wants the picture that a slow reply ends in, not the wait.
        if later.delay and (self._services.attended or later.label):
            QTimer.singleShot(later.delay, self, post)
        else:
            post()

    def _decided(self, asked: NeedsConsent, agreed: bool) -> None:
        if isValid(self):
            self.traffic.emit(decision(asked.request, agreed))
            self.to_post.emit(asked.call.result({} if agreed else error_result("The user did not agree.")))
