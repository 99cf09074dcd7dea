"""The host's side of MCP Apps, version 2026-01-26."""

from typing import Any

from designer import __version__
from designer.host.app_requests import answer_request
from designer.host.container import first_mode, host_context
from designer.host.events import INVALID_PARAMS, Call, Event, Message
from designer.host.handshake import INITIALIZE, INITIALIZED, envelope_fault, initialize_fault, is_opening
from designer.host.playback import PlaybackStep
from designer.host.scene import Scene
from designer.host.setting import DISPLAY_MODES

PROTOCOL_VERSION = "2026-01-26"
_CANCEL_REASON = "The user stopped the response."


def _notification(name: str, params: Message) -> Message:
    return {"jsonrpc": "2.0", "method": f"ui/notifications/{name}", "params": params}


class McpApps:
    def __init__(self, scene: Scene, events: list[Event]) -> None:
        self.scene = scene
        self.display_mode = first_mode(scene)
        self._events = events
        self._told: Message = {}
        # The modes that the app says it can take; None where it does not say.
        self._app_modes: list[Any] | None = None
        self.opened = False
        self.initialized = False
        self.height: float | None = None
        self._answered = False
        self._fault: str | None = None

    @property
    def fault(self) -> str | None:
        """The step of the handshake that is wrong or, so far, missing."""
        if self.initialized:
            return None
        if self._fault is None and self._answered:
            return (
                f"The host answered {INITIALIZE}, but the app never sent {INITIALIZED}, so it gets no data."
            )
        return self._fault

    @property
    def waiting(self) -> bool:
        return self._answered and not self.initialized and self._fault is None

    def receive(self, message: Any) -> list[Message]:
        if is_opening(message):
            return self._open(message)
        if not isinstance(message, dict) or not isinstance(method := message.get("method"), str):
            return []
        fault = envelope_fault(message)
        if method == INITIALIZED:
            return self._complete(
                fault or ("has an id, but it is a notification" if "id" in message else None)
            )
        if fault:
            return []
        if "id" in message:
            return self._answer(Call(method, message.get("params", {}), message["id"]))
        if method == "ui/notifications/size-changed":
            height = message.get("params", {}).get("height")
            self.height = height if type(height) in (int, float) else self.height
        return []

    def _open(self, message: Any) -> list[Message]:
        self.opened, self.initialized, self._answered, self._fault = True, False, False, None
        dropped = envelope_fault(message)
        if fault := dropped or initialize_fault(message):
            self._fault = f"{INITIALIZE} {fault}. The app gets no data."
            return (
                [] if dropped else Call(INITIALIZE, {}, message.get("id")).error(INVALID_PARAMS, self._fault)
            )
        self._answered = True
        modes = message["params"]["appCapabilities"].get("availableDisplayModes")
        self._app_modes = modes if isinstance(modes, list) else None
        self._told = host_context(self.scene, self.display_mode)
        answer = {
            "protocolVersion": PROTOCOL_VERSION,
            "hostInfo": {"name": "MCP App Designer", "version": __version__},
            "hostCapabilities": dict(self.scene.preset.capabilities),
            "hostContext": self._told,
        }
        return Call(INITIALIZE, {}, message["id"]).result(answer)

    def _complete(self, fault: str | None) -> list[Message]:
        if self.initialized:
            return []
        if fault or not self._answered:
            self._fault = (
                self._fault or f"{INITIALIZED} {fault or f'came before {INITIALIZE}'}. The app gets no data."
            )
            return []
        self.initialized = True
        # The scheme or the width may have changed since the host answered.
        changes = self._context_changes()
        return changes if self.scene.playback else [*changes, *self.begin_call(), *self.deliver()]

    def begin_call(self) -> list[Message]:
        return [_notification("tool-input", {"arguments": self.scene.tool_input})]

    def deliver(self) -> list[Message]:
        result = self.scene.tool_result()
        return [] if result is None else [_notification("tool-result", result)]

    def perform(self, step: PlaybackStep) -> list[Message]:
        if step.fixture:
            return [
                _notification("tool-result", self.scene.result_of(step.fixture.data, step.fixture.result))
            ]
        if step.kind == "cancel":
            return [_notification("tool-cancelled", {"reason": _CANCEL_REASON})]
        name = "tool-input-partial" if step.kind == "partial" else "tool-input"
        return [_notification(name, {"arguments": step.arguments})]

    def change_scene(self, scene: Scene) -> list[Message]:
        self.scene = scene
        return self._context_changes()

    def set_display_mode(self, mode: str) -> list[Message]:
        if mode in self.scene.preset.display_modes and (self._app_modes is None or mode in self._app_modes):
            self.display_mode = mode
        return self._context_changes()

    def _context_changes(self) -> list[Message]:
        if not self.initialized:
            return []
        before, self._told = self._told, host_context(self.scene, self.display_mode)
        changed = {key: value for key, value in self._told.items() if before.get(key) != value}
        return [_notification("host-context-changed", changed)] if changed else []

    def teardown(self) -> list[Message]:
        request = {"jsonrpc": "2.0", "id": "teardown", "method": "ui/resource-teardown", "params": {}}
        return [request] if self.initialized else []

    def _answer(self, call: Call) -> list[Message]:
        if call.method != "ui/request-display-mode":
            return answer_request(self.scene, call, self._events)
        if (mode := call.params.get("mode")) not in DISPLAY_MODES:
            return call.error(INVALID_PARAMS, f"{call.method} needs a mode: {', '.join(DISPLAY_MODES)}")
        changes = self.set_display_mode(mode)
        return call.result({"mode": self.display_mode}) + changes
