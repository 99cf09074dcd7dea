"""What the directories' guidelines ask about a page."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from designer.web.preview.pane import Pane
from designer.web.probes.sharing import ask

if TYPE_CHECKING:
    from designer.web.offscreen.headless import HeadlessBrowser

ORDER = 30


def measure(browser: "HeadlessBrowser", panes: Sequence[Pane]) -> list[Any]:
    scene = panes[0].scene
    colours = [name for name in scene.preset.variables.get("light", {}) if name.startswith("--color-")]
    args = {"insets": scene.device.safe_area("inline"), "hostColours": colours}
    return ask(browser, panes, "guidelines", "survey", args)
