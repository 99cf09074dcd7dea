"""What moves by itself."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from designer.builder.changes import takes_data_in_place
from designer.check.findings import Unmeasured
from designer.web.preview.pane import Pane
from designer.web.probes.sharing import ask, keyed, shared

if TYPE_CHECKING:
    from designer.web.offscreen.headless import HeadlessBrowser

ORDER = 30
_DRIVES = re.compile(r"requestAnimationFrame|setInterval")


def measure(browser: "HeadlessBrowser", panes: Sequence[Pane]) -> list[Any]:
    app = panes[0].scene.app
    driven = bool(_DRIVES.search(app.provenance.script))
    # Our runtime follows the preference itself, which leaves the style sheets to be tried.
    reduced = takes_data_in_place(app)
    name = "listReduced" if reduced else "list"
    keys = keyed(browser, panes, "motion", lambda _, look: (look["structure"], look["media"]))
    results = shared(browser, keys, lambda fresh: ask(browser, fresh, "motion", name, driven))
    # Cells in the same conditions move alike under reduced motion too, so the rule tries one of them.
    return [
        result
        if isinstance(result, Unmeasured)
        else {"motions": result, "conditions": repr(key), "reduced": reduced}
        for result, key in zip(results, keys.values(), strict=True)
    ]
