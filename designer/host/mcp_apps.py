"""The host's side of MCP Apps, version 2026-01-26."""

from typing import Any

from designer import __version__
from designer.host.handshake import INITIALIZE, INITIALIZED, envelope_fault, initialize_fault, is_opening
from designer.host.scene import Scene

Message = dict[str, Any]

PROTOCOL_VERSION = "2026-01-26"
_METHOD_NOT_FOUND, _INVALID_PARAMS = -32601, -32602


def _notification(name: str, params: Message) -> Message:
    return {"jsonrpc": "2.0", "method": f"ui/notifications/{name}", "params": params}


def _result(request: Message, result: Message) -> Message:
    return {"jsonrpc": "2.0", "id": request["id"], "result": result}


def _error(request: Message, code: int, text: str) -> Message:
    return {"jsonrpc": "2.0", "id": request["id"], "error": {"code": code, "message": text}}


def _context(scene: Scene) -> Message:
    """Never a null: one fails the handshake of apps on the official SDK."""
    context: Message = {
        "theme": scene.cell.scheme,
        "displayMode": "inline",
        "availableDisplayModes": list(scene.preset.display_modes),
        "containerDimensions": {"width": scene.cell.width},
        "platform": "desktop",
        "deviceCapabilities": {"hover": True, "touch": False},
    }
    if scene.app.tool:
        context["toolInfo"] = {"tool": {"name": scene.app.tool, "inputSchema": {"type": "object"}}}
    return context


class McpApps:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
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
            return self._answer(message, method, message.get("params", {}))
        if method == "ui/notifications/size-changed":
            height = message.get("params", {}).get("height")
            self.height = height if type(height) in (int, float) else self.height
        return []

    def _open(self, message: Any) -> list[Message]:
        self.opened, self.initialized, self._answered, self._fault = True, False, False, None
        dropped = envelope_fault(message)
        if fault := dropped or initialize_fault(message):
            self._fault = f"{INITIALIZE} {fault}. The app gets no data."
            return [] if dropped or "id" not in message else [_error(message, _INVALID_PARAMS, self._fault)]
        self._answered = True
        answer = {
            "protocolVersion": PROTOCOL_VERSION,
            "hostInfo": {"name": "MCP App Designer", "version": __version__},
            "hostCapabilities": dict(self.scene.preset.capabilities),
            "hostContext": _context(self.scene),
        }
        return [_result(message, answer)]

    def _complete(self, fault: str | None) -> list[Message]:
        if self.initialized:
            return []
        if fault or not self._answered:
            self._fault = (
                self._fault or f"{INITIALIZED} {fault or f'came before {INITIALIZE}'}. The app gets no data."
            )
            return []
        self.initialized = True
        return [*self.begin_call(), *self.deliver()]

    def begin_call(self) -> list[Message]:
        return [_notification("tool-input", {"arguments": {}})]

    def deliver(self) -> list[Message]:
        result = self.scene.tool_result()
        return [] if result is None else [_notification("tool-result", result)]

    def change_scene(self, scene: Scene) -> list[Message]:
        before, self.scene = _context(self.scene), scene
        changed = {key: value for key, value in _context(scene).items() if before.get(key) != value}
        return [_notification("host-context-changed", changed)] if changed and self.initialized else []

    def teardown(self) -> list[Message]:
        request = {"jsonrpc": "2.0", "id": "teardown", "method": "ui/resource-teardown", "params": {}}
        return [request] if self.initialized else []

    def _answer(self, request: Message, method: str, params: Message) -> list[Message]:
        match method:
            case "tools/call":
                return self._call_tool(request, params.get("name"))
            case "ui/message" if params.get("role") != "user" or not isinstance(params.get("content"), list):
                return [
                    _error(request, _INVALID_PARAMS, 'ui/message needs role "user" and an array as content')
                ]
            case "ui/open-link" if not isinstance(params.get("url"), str):
                return [_error(request, _INVALID_PARAMS, "ui/open-link needs a url")]
            case "ping" | "ui/message" | "ui/open-link" | "ui/update-model-context":
                return [_result(request, {})]
            case "ui/request-display-mode":
                return [_result(request, {"mode": "inline"})]
        return [_error(request, _METHOD_NOT_FOUND, f"Method not found: {method}")]

    def _call_tool(self, request: Message, name: Any) -> list[Message]:
        if not isinstance(name, str):
            return [_error(request, _INVALID_PARAMS, "tools/call needs a name")]
        # Plain HTML has no known tool, so any call may be the one that its fixture came from.
        if self.scene.app.tool not in (None, name):
            text = f"The preview has no reply for the tool {name}."
            return [_result(request, {"isError": True, "content": [{"type": "text", "text": text}]})]
        result = self.scene.tool_result()
        return [] if result is None else [_result(request, result)]
