"""Says what is wrong with an app's opening messages, in the words a pane shows."""

from typing import Any

from designer.host.setting import DISPLAY_MODES

INITIALIZE = "ui/initialize"
INITIALIZED = "ui/notifications/initialized"
_ENVELOPE = {"jsonrpc", "id", "method", "params"}


def is_opening(message: Any) -> bool:
    """Whether the app means to start a handshake, rightly or not."""
    if isinstance(message, str):
        return f'"{INITIALIZE}"' in message
    return isinstance(message, dict) and message.get("method") in (INITIALIZE, "initialize")


def envelope_fault(message: Any) -> str | None:
    """Why a host built on the official SDK would drop this request without a reply."""
    if not isinstance(message, dict):
        return "was sent as a JSON string; post the object itself"
    if message.get("jsonrpc") != "2.0":
        return 'lacks jsonrpc: "2.0"'
    if extra := sorted(message.keys() - _ENVELOPE):
        return f"has the extra key {extra[0]!r} beside method and params, so a host drops it"
    if "id" in message and type(message["id"]) not in (int, str):
        return "has an id that is neither a whole number nor text"
    if not isinstance(message.get("params", {}), dict):
        return "has params that are not an object"
    return None


def initialize_fault(message: dict[str, Any]) -> str | None:
    params = message.get("params", {})
    if message["method"] != INITIALIZE:
        return f'was sent as "initialize"; the method is "{INITIALIZE}"'
    if "id" not in message:
        return "has no id, so the host cannot answer it"
    for right, wrong in (("appInfo", "clientInfo"), ("appCapabilities", "capabilities")):
        if not isinstance(params.get(right), dict):
            return f"has {wrong} where it needs {right}" if wrong in params else f"lacks the object {right}"
    if not all(isinstance(params["appInfo"].get(key), str) for key in ("name", "version")):
        return "needs a name and a version, both text, in appInfo"
    modes = params["appCapabilities"].get("availableDisplayModes", [])
    if not isinstance(modes, list) or not all(mode in DISPLAY_MODES for mode in modes):
        return f"needs availableDisplayModes as a list of {', '.join(DISPLAY_MODES)}"
    if not isinstance(params.get("protocolVersion"), str):
        return "lacks protocolVersion"
    return None
