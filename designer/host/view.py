"""What a host knows of one showing of an app, whichever protocol told it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from designer.host.container import first_mode, offered_modes
from designer.host.scene import Scene


@dataclass
class SavedState:
    """The app's view state. It outlives a load, as it outlives a host's drawing the conversation again."""

    value: Any = None


@dataclass
class View:
    display_mode: str
    saved: SavedState = field(default_factory=SavedState)
    # The computer's own `locale` and `timeZone`, which a host sends unless the designer has chosen others.
    reader: Mapping[str, str] = field(default_factory=dict)
    height: float | None = None
    # The modes that the app says it can take; None where it does not say.
    app_modes: list[Any] | None = None
    # Whether the app has asked to be removed.
    closed: bool = False

    @classmethod
    def of(cls, scene: Scene) -> "View":
        return cls(first_mode(scene))

    def switch_to(self, scene: Scene, mode: str) -> None:
        """The resource's modes take precedence over those of the handshake."""
        # A phone has no room for a floating panel.
        mode = "fullscreen" if mode == "pip" and scene.device.touch else mode
        allowed = scene.resource.display_modes or self.app_modes is None or mode in self.app_modes
        if allowed and mode in offered_modes(scene):
            self.display_mode = mode


def size_in_bytes(state: Any) -> int:
    return len(json.dumps(state, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace"))
