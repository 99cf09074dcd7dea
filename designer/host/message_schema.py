"""What the schema of the MCP Apps SDK, or a host's own capabilities, would refuse in an app's message."""

from collections.abc import Mapping
from typing import Any

# Each kind of content block, with the name of its modality and the keys that must hold text.
_BLOCKS = {
    "text": ("text", ("text",)),
    "image": ("image", ("data", "mimeType")),
    "audio": ("audio", ("data", "mimeType")),
    "resource_link": ("resourceLink", ("uri", "name")),
    "resource": ("resource", ()),
}
_LOG_LEVELS = ("debug", "info", "notice", "warning", "error", "critical", "alert", "emergency")


def require_content(params: Mapping[str, Any], modalities: Mapping[str, Any], host: str) -> None:
    """Raises ValueError, with the cause. A host that names no modalities has not ruled any out."""
    used = [_modality(block) for block in params.get("content", [])]
    used += ["structuredContent"] if params.get("structuredContent") else []
    if modalities and (refused := [one for one in used if one not in modalities]):
        raise ValueError(f"has {refused[0]}, but {host} takes only {', '.join(modalities)}")


def _modality(block: Any) -> str:
    kind = block.get("type") if isinstance(block, dict) else None
    if not isinstance(kind, str) or kind not in _BLOCKS:
        raise ValueError(f"needs each content block to have a type: {', '.join(_BLOCKS)}")
    modality, keys = _BLOCKS[kind]
    if lacking := [key for key in keys if not isinstance(block.get(key), str)]:
        raise ValueError(f"needs {lacking[0]}, as a string, in a block of type {kind}")
    match block:
        case {"resource": {"uri": str(), "text": str()} | {"uri": str(), "blob": str()}}:
            pass
        case {"type": "resource"}:
            raise ValueError("needs a uri, and text or a blob, in an embedded resource")
    return modality


def notification_fault(method: str, params: Mapping[str, Any]) -> str | None:
    if method == "ui/notifications/size-changed":
        wrong = [key for key in ("width", "height") if type(params.get(key, 0)) not in (int, float)]
        return f"needs its {wrong[0]} as a number" if wrong else None
    if method == "notifications/message" and params.get("level") not in _LOG_LEVELS:
        return f"needs a level: {', '.join(_LOG_LEVELS)}"
    return None
