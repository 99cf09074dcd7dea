"""Whether an app that was sent its data once changes when it is sent again."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from designer.host.localbosses import DATA_MESSAGE
from designer.host.preset import LOCALBOSSES, MCP_APPS
from designer.web.preview.pane import Pane
from designer.web.probes.sharing import ask, shared

if TYPE_CHECKING:
    from designer.web.offscreen.headless import HeadlessBrowser

ORDER = 95
_DRAWING_MS = 150


def measure(browser: "HeadlessBrowser", panes: Sequence[Pane]) -> list[Any]:
    scene = panes[0].scene
    if not (scene.cell.state == "data" and scene.fixture and scene.app.provenance.is_foreign):
        return [None] * len(panes)
    seen = panes[0].observation()
    if seen.protocol == LOCALBOSSES:
        message = {"type": DATA_MESSAGE, "data": scene.data}
    elif seen.protocol == MCP_APPS and seen.connected:
        message = {"jsonrpc": "2.0", "method": "ui/notifications/tool-result", "params": scene.tool_result()}
    else:
        return [None] * len(panes)
    again = {"json": json.dumps(message), "delay": _DRAWING_MS}
    keys = dict.fromkeys(panes, ("delivery", scene.cell.fixture))
    return shared(browser, dict(keys), lambda fresh: ask(browser, fresh, "delivery", "resend", again))
