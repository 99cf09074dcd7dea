"""Host presets: one data file each, in presets/."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from designer.base.errors import DesignerError

State = Literal["loading", "empty", "data", "updating", "error"]
STATES: tuple[State, ...] = ("loading", "empty", "data", "updating", "error")
MCP_APPS, LOCALBOSSES = "mcp-apps", "localbosses"
_FOLDER = Path(__file__).parent / "presets"


@dataclass(frozen=True)
class Preset:
    name: str
    title: str
    description: str
    protocols: tuple[str, ...]
    canvas: Mapping[str, str]
    sandbox: tuple[str, ...]
    display_modes: tuple[str, ...]
    capabilities: Mapping[str, Any]

    @property
    def states(self) -> tuple[State, ...]:
        """LocalBosses has no way to report an error."""
        return tuple(state for state in STATES if state != "error" or MCP_APPS in self.protocols)


def preset_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.json"))


@cache
def load_preset(name: str) -> Preset:
    if name not in (names := preset_names()):
        raise DesignerError(f"there is no host named {name!r}. The hosts are: {', '.join(names)}")
    values = json.loads((_FOLDER / f"{name}.json").read_bytes())
    return Preset(
        name=name,
        title=values["title"],
        description=values["description"],
        protocols=tuple(values["protocols"]),
        canvas=values["canvas"],
        sandbox=tuple(values["sandbox"]),
        display_modes=tuple(values["displayModes"]),
        capabilities=values["capabilities"],
    )
