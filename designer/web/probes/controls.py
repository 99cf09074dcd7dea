"""The kinds of control in a cell, which tell where pressing should start."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from designer.web.preview.pane import Pane
from designer.web.probes.sharing import ask

if TYPE_CHECKING:
    from designer.web.offscreen.headless import HeadlessBrowser

ORDER = 12


def measure(browser: "HeadlessBrowser", panes: Sequence[Pane]) -> list[Any]:
    """Only the first scheme is looked at, at the narrowest and the widest width."""
    if (context := browser.context) is None or panes[0].scene.cell.state in ("loading", "updating"):
        return [None] * len(panes)
    ends = min(context.cell_widths), max(context.cell_widths)
    chosen = [
        pane
        for pane in panes
        if (cell := pane.scene.cell).width in ends and cell.scheme == context.schemes[0]
    ]
    found = dict(zip(chosen, ask(browser, chosen, "press", "keys"), strict=True))
    return [found.get(pane) for pane in panes]
