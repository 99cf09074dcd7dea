"""Fingerprints of each cell."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from designer.web.preview.pane import Pane
from designer.web.probes.sharing import fingerprints

if TYPE_CHECKING:
    from designer.web.offscreen.headless import HeadlessBrowser

ORDER = 10


def measure(browser: "HeadlessBrowser", panes: Sequence[Pane]) -> list[Any]:
    return fingerprints(browser, panes)
