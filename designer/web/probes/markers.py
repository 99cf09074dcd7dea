"""What became of the markers that the injection rule put in a fixture."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from designer.check.rules.injection import PREFIX
from designer.web.preview.pane import Pane
from designer.web.probes.sharing import ask

if TYPE_CHECKING:
    from designer.web.offscreen.headless import HeadlessBrowser

ORDER = 10


def measure(browser: "HeadlessBrowser", panes: Sequence[Pane]) -> list[Any]:
    return ask(browser, panes, "markers", "find", PREFIX)
