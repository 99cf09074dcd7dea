"""The host's side of MCP Apps, version 2026-01-26, as the official SDK 2.2.0 speaks it."""

import re
from collections.abc import Mapping
from typing import Any

from designer import __version__
from designer.host.adapter import Adapter
from designer.host.app_requests import answer_request
from designer.host.container import host_context
from designer.host.events import (
    INVALID_PARAMS,
    METHOD_NOT_FOUND,
    AppToolResult,
    AppTools,
    Call,
    Event,
    Message,
    Refusal,
)
from designer.host.handshake import INITIALIZE, INITIALIZED, envelope_fault, initialize_fault, is_opening
from designer.host.message_schema import notification_fault
from designer.host.playback import PlaybackStep
from designer.host.preset import MCP_APPS
from designer.host.records import table
from designer.host.resource import MIME_TYPE
from designer.host.sandbox import granted_capabilities
from designer.host.scene import Scene
from designer.host.setting import DISPLAY_MODES
from designer.host.view import View, size_in_bytes
from designer.project.results import error_result

PROTOCOL_VERSION = "2026-01-26"
_CANCEL_REASON = "The user stopped the response."
# The ids of the host's own requests. A call to one of the app's tools adds the tool's name.
_TEARDOWN, _LIST_TOOLS, _CALL_TOOL = "teardown", "tools", "tool "


def _notification(name: str, params: Message) -> Message:
    return {"jsonrpc": "2.0", "method": f"ui/notifications/{name}", "params": params}


def _request(ticket: str, method: str, **params: Any) -> Message:
    return {"jsonrpc": "2.0", "id": ticket, "method": method, "params": params}


def call_app_tool(name: str, arguments: Mapping[str, Any]) -> list[Message]:
    """Calls a tool that the app itself provides, as the model would."""
    return [_request(_CALL_TOOL + name, "tools/call", name=name, arguments=arguments)]


class McpApps(Adapter):
    name = MCP_APPS
    status = "MCP Apps handshake complete"
    cue = re.compile(r"ui/(?:initialize|notifications/)")
    unsupported = (
        "The app speaks only MCP Apps. This host never answers ui/initialize; it sends mcp_app_data."
    )
    mime_types = (MIME_TYPE,)
    has_handshake = True

    def __init__(self, scene: Scene, events: list[Event], view: View | None = None) -> None:
        super().__init__(scene, events, view)
        self._told: Message = {}
        self._has_tools = False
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
        if not isinstance(message, dict):
            return []
        if not isinstance(method := message.get("method"), str):
            self._take_reply(message)
            return []
        # ChatGPT's own bridge shares the channel.
        if method.startswith("openai/") and str(message.get("id", "openai:")).startswith("openai:"):
            return []
        fault = envelope_fault(message)
        if method == INITIALIZED:
            return self._complete(
                fault or ("has an id, but it is a notification" if "id" in message else None)
            )
        if fault:
            self._events.append(Refusal(f"{method} {fault}", malformed=True))
            return []
        if "id" in message:
            return self._answer(Call(method, message.get("params", {}), message["id"]))
        return self._take_notification(method, message.get("params", {}))

    def _take_notification(self, method: str, params: Message) -> list[Message]:
        if fault := notification_fault(method, params):
            self._events.append(Refusal(f"{method} {fault}", malformed=True))
        elif method == "ui/notifications/size-changed":
            self.view.height = params.get("height", self.view.height)
        elif method == "ui/notifications/request-teardown":
            self.view.closed = True
        elif method == "notifications/tools/list_changed":
            return self._list_tools()
        return []

    def _list_tools(self) -> list[Message]:
        return [_request(_LIST_TOOLS, "tools/list")] if self._has_tools and self.initialized else []

    def _take_reply(self, reply: Message) -> None:
        ticket, result = reply.get("id"), table(reply, "result")
        if ticket == _LIST_TOOLS and isinstance(listed := result.get("tools"), list):
            self._events.append(
                AppTools(tuple(one for one in listed if isinstance(table(one).get("name"), str)))
            )
        elif isinstance(ticket, str) and ticket.startswith(_CALL_TOOL):
            failure = error_result(str(table(reply, "error").get("message")))
            self._events.append(
                AppToolResult(ticket.removeprefix(_CALL_TOOL), failure if "error" in reply else result)
            )

    def _open(self, message: Any) -> list[Message]:
        self.opened, self.initialized, self._answered, self._fault = True, False, False, None
        dropped = envelope_fault(message)
        if fault := dropped or initialize_fault(message):
            self._fault = f"{INITIALIZE} {fault}. The app gets no data."
            return (
                [] if dropped else Call(INITIALIZE, {}, message.get("id")).error(INVALID_PARAMS, self._fault)
            )
        self._answered = True
        offers, preset = message["params"]["appCapabilities"], self.scene.preset
        self._has_tools = "tools" in offers
        self.view.app_modes = (
            modes if isinstance(modes := offers.get("availableDisplayModes"), list) else None
        )
        self._told = self._context()
        # With nothing saved the key is left out, since a null fails the handshake of older SDKs.
        saved = self.view.saved.value if "viewState" in preset.capabilities else None
        answer = {
            "protocolVersion": PROTOCOL_VERSION,
            "hostInfo": dict(preset.host_info) or {"name": "MCP App Designer", "version": __version__},
            "hostCapabilities": granted_capabilities(self.scene),
            "hostContext": self._told | ({"viewState": saved} if isinstance(saved, dict) else {}),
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
        call = [] if self.scene.playback else [*self.begin_call(), *self.deliver()]
        return [*self.context_changes(), *call, *self._list_tools()]

    def start(self) -> list[Message]:
        """The end of the handshake has sent it all."""
        return []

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

    def _context(self) -> Message:
        mode = self.view.display_mode
        # A modal is ChatGPT's own, and no mode of this protocol.
        return host_context(self.scene, mode if mode in DISPLAY_MODES else "inline", self.view.reader)

    def context_changes(self) -> list[Message]:
        if not self.initialized:
            return []
        before, self._told = self._told, self._context()
        changed = {key: value for key, value in self._told.items() if before.get(key) != value}
        return [_notification("host-context-changed", changed)] if changed else []

    def teardown(self) -> list[Message]:
        return [_request(_TEARDOWN, "ui/resource-teardown")] if self.initialized else []

    def _answer(self, call: Call) -> list[Message]:
        if call.method == "ui/set-view-state":
            return self._save_state(call)
        if call.method != "ui/request-display-mode":
            return answer_request(self.scene, call, self._events)
        if (mode := call.params.get("mode")) not in DISPLAY_MODES:
            return call.error(INVALID_PARAMS, f"{call.method} needs a mode: {', '.join(DISPLAY_MODES)}")
        changes = self.set_display_mode(mode)
        return call.result({"mode": self.view.display_mode}) + changes

    def _save_state(self, call: Call) -> list[Message]:
        preset, state = self.scene.preset, call.params.get("state", ...)
        if (offer := preset.capabilities.get("viewState")) is None:
            code, text = METHOD_NOT_FOUND, f"{preset.title} does not offer {call.method}"
        elif not isinstance(state, dict | None):
            code, text = INVALID_PARAMS, f"{call.method} needs a state: an object, or null"
        elif size_in_bytes(state) > offer["maxBytes"]:
            code, text = INVALID_PARAMS, f"{call.method} takes at most {offer['maxBytes']:,} bytes"
        else:
            self.view.saved.value = state
            return call.result({})
        self._events.append(Refusal(text, malformed=code == INVALID_PARAMS))
        return call.error(code, text)


ADAPTER = McpApps
