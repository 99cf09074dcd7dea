"""Finds an app that takes memory without end while it is still the one on the board, so no other is blamed."""

from typing import TYPE_CHECKING

from designer.web.preview.pane import Pane

if TYPE_CHECKING:
    from designer.web.offscreen.headless import HeadlessBrowser

# Growth in two ticks of its timers that is worth following, and the growth in all that ends the app.
_SUSPECT_BYTES, _ENDLESS_BYTES = 16 << 20, 768 << 20


def grows_without_end(browser: "HeadlessBrowser", pane: Pane) -> bool:
    """Runs its timers ahead for as long as the renderer grows with them."""
    heartbeat = browser.board.heartbeat
    first = last = heartbeat.renderer_bytes
    while browser.ask([pane], "press", "tick")[0].value:
        size = heartbeat.renderer_bytes
        if size - last < _SUSPECT_BYTES or size - first > _ENDLESS_BYTES:
            return size - first > _ENDLESS_BYTES
        last = size
    return False
