"""Controls that Tab cannot reach, or that show no focus."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from designer.web.preview.pane import Pane
from designer.web.probes.sharing import ask, keyed, shared

if TYPE_CHECKING:
    from designer.web.offscreen.headless import HeadlessBrowser

ORDER = 90
_CLICKS = re.compile(r"click|mousedown|mouseup|pointerdown|pointerup|<script[^>]*src", re.IGNORECASE)


def measure(browser: "HeadlessBrowser", panes: Sequence[Pane]) -> list[Any]:
    # A page that has replaced a stopped one starts without the focus, and :focus then matches nothing.
    browser.board.view.activateWindow()
    browser.board.view.setFocus()
    clicks = bool(_CLICKS.search(panes[0].scene.app.html))
    keys = keyed(
        browser,
        panes,
        "keyboard",
        lambda pane, look: (look["structure"], look["media"], pane.scene.cell.scheme),
    )
    return shared(browser, keys, lambda fresh: ask(browser, fresh, "keyboard", "examine", clicks))
