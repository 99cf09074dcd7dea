"""A height that never settles."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from designer.web.preview.pane import Pane
from designer.web.probes.sharing import ask

if TYPE_CHECKING:
    from designer.web.offscreen.headless import HeadlessBrowser

ORDER = 75


def measure(browser: "HeadlessBrowser", panes: Sequence[Pane]) -> list[Any]:
    return ask(browser, panes, "height", "trial")
