"""Visible text that may be junk. The rule decides."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from designer.check.rules.junk_text import JUNK
from designer.web.preview.pane import Pane
from designer.web.probes.sharing import ask, keyed, shared

if TYPE_CHECKING:
    from designer.web.offscreen.headless import HeadlessBrowser

ORDER = 15


def measure(browser: "HeadlessBrowser", panes: Sequence[Pane]) -> list[Any]:
    keys = keyed(browser, panes, "junk", lambda _, look: (look["structure"], look["values"], look["media"]))
    return shared(browser, keys, lambda fresh: ask(browser, fresh, "junk", "find", JUNK.pattern))
