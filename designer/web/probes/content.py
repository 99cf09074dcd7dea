"""Whether a cell shows anything, its broken pictures, and the height that it has reported."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from designer.web.preview.pane import Pane
from designer.web.probes.sharing import ask

if TYPE_CHECKING:
    from designer.web.offscreen.headless import HeadlessBrowser

ORDER = 12


def _height(pane: Pane) -> float | None:
    return pane.mount.session.reported_height if pane.mount else None


def measure(browser: "HeadlessBrowser", panes: Sequence[Pane]) -> list[Any]:
    app = panes[0].scene.app
    lacks_webgl = any(refusal.cause == "webgl" for refusal in panes[0].observation().refusals)
    args = {
        "usesWebGl": "webgl" in app.provenance.script and not lacks_webgl,
        "withHidden": not app.provenance.is_foreign,
    }
    ask(browser, [pane for pane in panes if _height(pane) == 0], "content", "catchUp")
    return [
        found | {"height": _height(pane)} if isinstance(found, dict) else found
        for pane, found in zip(panes, ask(browser, panes, "content", "examine", args), strict=True)
    ]
