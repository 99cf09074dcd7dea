"""The room that a host gives an app, and the context that tells the app about it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from designer import __version__
from designer.host.scene import Scene

# Only `window.openai` has it.
MODAL = "modal"
# These stand for a window or a floating panel, whose heights no recording gives.
_MODE_HEIGHTS = {"fullscreen": 760, "pip": 360, MODAL: 520}
_STANDALONE_HEIGHT = 640
MODE_TITLES = {"inline": "Inline", "fullscreen": "Fullscreen", "pip": "Picture in picture", MODAL: "Modal"}


@dataclass(frozen=True)
class ContainerSize:
    # In px; None where the frame follows the app.
    max_height: int | None = None
    # Whether the frame is that high whatever the app needs.
    fixed: bool = False


def offered_modes(scene: Scene) -> list[str]:
    """Those of the host that the resource does not rule out."""
    declared = scene.resource.display_modes
    return [mode for mode in scene.preset.display_modes if not declared or mode in declared] or ["inline"]


def first_mode(scene: Scene) -> str:
    if scene.setting.display_mode in scene.preset.display_modes:
        return scene.setting.display_mode
    offered = offered_modes(scene)
    return scene.resource.preferred_mode if scene.resource.preferred_mode in offered else offered[0]


def unreported_height(scene: Scene, mode: str) -> int | None:
    """The frame's height until the app reports one; None where the host needs no report."""
    return None if container_size(scene, mode).fixed else scene.preset.first_height


def container_size(scene: Scene, mode: str) -> ContainerSize:
    container, cap, device = scene.preset.container, scene.setting.max_height, scene.device
    if scene.app.provenance.is_page:
        return ContainerSize(cap or _STANDALONE_HEIGHT, fixed=True)
    if mode == "fullscreen" and device.height:
        return ContainerSize(cap or device.height, fixed=True)
    if mode in _MODE_HEIGHTS:
        return ContainerSize(cap or _MODE_HEIGHTS[mode], fixed=True)
    limits = (container.get("height"), container.get("maxHeight"), device.inline_height)
    return ContainerSize(cap or min(filter(None, limits), default=None), fixed="height" in container)


def host_context(scene: Scene, mode: str, reader: Mapping[str, str] | None = None) -> dict[str, Any]:
    """Never a null: one fails the handshake of apps on the official SDK."""
    preset, device, room = scene.preset, scene.device, container_size(scene, mode)
    flexible = mode == "inline" and "maxWidth" in preset.container
    dimensions = {"maxWidth" if flexible else "width": scene.cell.width}
    if room.max_height:
        dimensions["height" if room.fixed else "maxHeight"] = room.max_height
    tool = scene.resource.tool or ({"name": scene.tool} if scene.tool else None)
    variables = preset.variables.get(scene.cell.scheme)
    context: dict[str, Any] = {
        "theme": scene.cell.scheme,
        "displayMode": mode,
        "availableDisplayModes": list(preset.display_modes),
        "containerDimensions": dimensions,
        "platform": device.platform or preset.context.get("platform", "desktop"),
        "userAgent": device.user_agent or preset.context.get("userAgent", f"mcp-app-designer/{__version__}"),
        "deviceCapabilities": {"hover": not device.touch, "touch": device.touch},
        "safeAreaInsets": device.safe_area(mode),
        "styles": variables and {"variables": dict(variables)},
        "locale": scene.setting.locale or (reader or {}).get("locale"),
        "timeZone": scene.setting.time_zone or (reader or {}).get("timeZone"),
        "toolInfo": tool and {"tool": _listing(tool)},
    }
    return {key: value for key, value in context.items() if value}


def _listing(tool: Any) -> dict[str, Any]:
    return {"inputSchema": {"type": "object"}} | {key: part for key, part in tool.items() if part is not None}
