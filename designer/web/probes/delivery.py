"""Whether an app that was sent its data over LocalBosses changes when it is sent again."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from designer.host.localbosses import DATA_MESSAGE
from designer.host.preset import LOCALBOSSES
from designer.web.preview.pane import Pane
from designer.web.probes.sharing import ask, shared

if TYPE_CHECKING:
    from designer.web.offscreen.headless import HeadlessBrowser

ORDER = 95
_DRAWING_MS = 150


def measure(browser: "HeadlessBrowser", panes: Sequence[Pane]) -> list[Any]:
    scene = panes[0].scene
    sent_once = (
        scene.cell.state == "data" and scene.fixture and panes[0].observation().protocol == LOCALBOSSES
    )
    if not (sent_once and scene.app.plain):
        return [None] * len(panes)
    again = {"json": json.dumps({"type": DATA_MESSAGE, "data": scene.data}), "delay": _DRAWING_MS}
    keys = dict.fromkeys(panes, ("delivery", scene.cell.fixture))
    return shared(browser, dict(keys), lambda fresh: ask(browser, fresh, "delivery", "resend", again))
