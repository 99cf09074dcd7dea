"""What the headless browser measures for the rules. A rule names the modules here that it needs."""

import importlib
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, Protocol, cast

if TYPE_CHECKING:
    from designer.web.offscreen.headless import HeadlessBrowser
    from designer.web.preview.pane import Pane


class Probe(Protocol):
    # Lower runs first. Those that only look come before those that disturb the page.
    ORDER: int

    def measure(self, browser: "HeadlessBrowser", panes: "Sequence[Pane]") -> Sequence[Any]:
        """One result for each pane. The panes show one state and fixture of one app."""


def load_probes(names: Collection[str]) -> dict[str, Probe]:
    probes = {name: cast(Probe, importlib.import_module(f"{__name__}.{name}")) for name in sorted(names)}
    return dict(sorted(probes.items(), key=lambda entry: entry[1].ORDER))
