"""The sweep. Each cell covers the widths from its own up to the next cell's, so together they cover all."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from designer.check.findings import Unmeasured
from designer.check.sweep import widths_of_cell
from designer.web.pane import Pane
from designer.web.probes.sharing import fingerprints, keyed, result_of, shared
from designer.web.questions import Answer

if TYPE_CHECKING:
    from designer.web.headless import HeadlessBrowser

ORDER = 80
_HEARS_SIZE = re.compile(r"""["'`]resize["'`]|onresize|ResizeObserver|matchMedia|<script[^>]*\bsrc""")
_DEBOUNCED = re.compile(
    r"(?:resize\b|ResizeObserver\().{0,200}?(?:setTimeout\(|debounce|throttle)", re.DOTALL
)
_DEBOUNCE_MS = 350
_NUMBER = re.compile(r"(?<![\w.#])(\d{3})(?![\d.])")
_COMPARED = re.compile(r"(?:[<>]=?|[wW]idth\s*:)\s*(\d{3})(?!\d)")
_FEW_NUMBERS = 40
# Real frames are slow, so they are taken this far apart, and then wherever two neighbours disagree.
_FRAME_STRIDE, _DEBOUNCED_STRIDE = 4, 25


@dataclass
class _Sweep:
    widths: Sequence[int]
    pace: str = "still"
    delay: int = 0
    # The causes seen at each width that has been tried.
    tried: dict[int, set[tuple[str, str]]] = field(default_factory=dict)
    sightings: dict[tuple[str, str], dict[str, Any]] = field(default_factory=dict)
    failure: Unmeasured | None = None

    def next_widths(self, turning_points: frozenset[int]) -> list[int]:
        if self.failure:
            return []
        if self.tried:
            gaps = (pair for pair in pairwise(sorted(self.tried)) if pair[1] - pair[0] > 1)
            middles = ((low + high) // 2 for low, high in gaps if self.tried[low] != self.tried[high])
            return [width for width in middles if width in self.widths]
        if self.pace != "frames":
            return list(self.widths)
        samples = self.widths[:: _DEBOUNCED_STRIDE if self.delay else _FRAME_STRIDE]
        return sorted({*samples, self.widths[-1], *turning_points.intersection(self.widths)})

    def take(self, widths: list[int], result: Any) -> None:
        if isinstance(result, Unmeasured):
            self.failure = result
            return
        self.tried |= {width: set() for width in widths}
        for sighting in result:
            cause = (sighting["rule"], sighting["kind"])
            kept = self.sightings.setdefault(cause, sighting)
            kept["by"] = max(kept["by"], sighting["by"])
            for width in sighting["widths"]:
                self.tried[width].add(cause)

    def result(self) -> Any:
        if self.failure:
            return self.failure
        causes: set[tuple[str, str]] = set()
        by_width = {width: (causes := self.tried.get(width, causes)) for width in self.widths}
        return [
            sighting | {"widths": [width for width in self.widths if cause in by_width[width]]}
            for cause, sighting in self.sightings.items()
        ]


@lru_cache(maxsize=2)
def _turning_points(html: str) -> frozenset[int]:
    """The widths that the app's own code names, and their neighbours."""
    numbers = set(_NUMBER.findall(html))
    numbers = numbers if len(numbers) <= _FEW_NUMBERS else set(_COMPARED.findall(html))
    return frozenset(int(number) + step for number in numbers for step in (-1, 0, 1))


def _ask_each(browser: "HeadlessBrowser", name: str, questions: dict[Pane, Any]) -> dict[Pane, Any]:
    """Each pane has its own question, and they wait for their frames together."""
    answers: dict[Pane, Answer] = {}
    for pane, args in questions.items():
        pane.ask("layout", name, args, lambda answer, pane=pane: answers.update({pane: answer}))  # type: ignore[misc]
    browser.wait_until(lambda: len(answers) == len(questions))
    return {pane: result_of(answer) for pane, answer in answers.items()}


def _sweep(browser: "HeadlessBrowser", sweeps: dict[Pane, _Sweep], redraws: bool) -> list[Any]:
    app = next(iter(sweeps)).scene.app
    points = _turning_points(app.html)
    if redraws or _HEARS_SIZE.search(app.foreign_script):
        _choose_paces(browser, sweeps, points, bool(_DEBOUNCED.search(app.foreign_script)))
    while due := {pane: widths for pane, sweep in sweeps.items() if (widths := sweep.next_widths(points))}:
        plans = {
            pane: {"widths": due[pane], "pace": sweeps[pane].pace, "delay": sweeps[pane].delay}
            for pane in due
        }
        for pane, result in _ask_each(browser, "sweep", plans).items():
            sweeps[pane].take(due[pane], result)
    return [sweep.result() for sweep in sweeps.values()]


def _choose_paces(
    browser: "HeadlessBrowser", sweeps: dict[Pane, _Sweep], points: frozenset[int], debounced: bool
) -> None:
    """Most apps that watch their size only report it. A few real frames tell those that redraw."""
    wide = {pane: sweep for pane, sweep in sweeps.items() if list(sweep.widths) != [pane.scene.cell.width]}
    delay = _DEBOUNCE_MS if debounced else 0
    scouts = {
        pane: {
            "widths": sorted({sweep.widths[0], sweep.widths[-1], *points.intersection(sweep.widths)}),
            "delay": delay,
        }
        for pane, sweep in wide.items()
    }
    for pane, pace in _ask_each(browser, "scout", scouts).items():
        if isinstance(pace, Unmeasured):
            sweeps[pane].failure = pace
        else:
            sweeps[pane].pace, sweeps[pane].delay = ("frames", delay) if pace == "late" else (pace, 0)


def measure(browser: "HeadlessBrowser", panes: Sequence[Pane]) -> list[Any]:
    widths = {pane: widths_of_cell(browser.context, pane.scene.cell.width) for pane in panes}

    def key(pane: Pane, look: Any) -> Hashable:
        scheme = pane.scene.cell.scheme if look["bySchemeAndWidth"] else None
        return look["markup"], look["boxes"], pane.scene.cell.width, scheme

    # Markup that differs from one width to the next was made by a script that measures.
    markups = {look["markup"] for look in fingerprints(browser, panes) if not isinstance(look, Unmeasured)}
    return shared(
        browser,
        keyed(browser, panes, "layout", key),
        lambda fresh: _sweep(browser, {pane: _Sweep(widths[pane]) for pane in fresh}, len(markups) > 1),
    )
