"""Host presets: one data file each, in presets/."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

from designer.base.errors import DesignerError
from designer.theme.model import SCHEMES

State = Literal["loading", "empty", "data", "updating", "error"]
STATES: tuple[State, ...] = ("loading", "empty", "data", "updating", "error")
MCP_APPS, LOCALBOSSES, STANDALONE = "mcp-apps", "localbosses", "standalone"
OPENAI = "openai"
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
    # `width` or `maxWidth`, and `height` or `maxHeight`, as the host was seen to send them.
    container: Mapping[str, int] = field(default_factory=dict)
    # The style variables of the host's context, by scheme.
    variables: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # What the host itself sets on the app's page, by scheme. VS Code's style variables refer to these.
    page_variables: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # The date of the recording; empty for a host that imitates no product.
    recorded: str = ""
    # What it calls itself in the handshake, and the `platform` and `userAgent` of its context.
    host_info: Mapping[str, str] = field(default_factory=dict)
    context: Mapping[str, str] = field(default_factory=dict)
    # What it adds to the default policy: keywords and schemes by directive, and domains by the keys of `ui.csp`.
    csp: Mapping[str, list[str]] = field(default_factory=dict)
    # The frame's height until the app reports one. None where the frame follows the content by itself.
    first_height: int | None = None

    @property
    def max_width(self) -> int | None:
        return self.container.get("width") or self.container.get("maxWidth")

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
    variables = values.get("variables", {})
    return Preset(
        name=name,
        title=values["title"],
        description=values["description"],
        protocols=tuple(values["protocols"]),
        canvas=values["canvas"],
        sandbox=tuple(values["sandbox"]),
        display_modes=tuple(values["displayModes"]),
        capabilities=values["capabilities"],
        container=values.get("container", {}),
        variables={scheme: variables.get("both", {}) | variables.get(scheme, {}) for scheme in SCHEMES},
        page_variables=values.get("pageVariables", {}),
        recorded=values.get("recorded", ""),
        host_info=values.get("hostInfo", {}),
        context=values.get("context", {}),
        csp=values.get("csp", {}),
        first_height=values.get("firstHeight"),
    )
