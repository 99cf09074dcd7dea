"""The sweep. Each cell covers the widths from its own up to the next cell's, so together they cover all."""

import re
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from designer.builder.changes import follows_resizing
from designer.check.analysis.stock_layout import has_stock_layout
from designer.check.analysis.sweep import widths_of_cell
from designer.check.findings import Unmeasured
from designer.host.container import container_size, first_mode
from designer.web.preview.pane import Pane
from designer.web.preview.probe_calls import ProbeResult
from designer.web.probes.sharing import drawn_data, fingerprints, keyed, result_of, shared

if TYPE_CHECKING:
    from designer.web.offscreen.headless import HeadlessBrowser

ORDER = 80
_HEARS_SIZE = re.compile(r"""["'`]resize["'`]|onresize|ResizeObserver|matchMedia|<script[^>]*\bsrc""")
_DEBOUNCED = re.compile(
    r"(?:resize\b|ResizeObserver\().{0,200}?(?:setTimeout\(|debounce|throttle)", re.DOTALL
)
_DEBOUNCE_MS = 350
_NUMBER = re.compile(r"(?<![\w.#])(\d{3})(?![\d.])")
_COMPARED = re.compile(r"(?:[<>]=?|[wW]idth\s*:)\s*(\d{3})(?!\d)")
_FEW_NUMBERS = 40
# In elements. Laying such a page out 521 times would take minutes.
_HUGE_PAGE = 5000
# A huge page is swept in parts of this many elements times widths, so that no wait looks like a hang.
_ELEMENT_LAYOUTS = 300_000


@lru_cache(maxsize=2)
def _turning_points(html: str) -> frozenset[int]:
    """The widths that the app's own code names, and their neighbours."""
    numbers = set(_NUMBER.findall(html))
    numbers = numbers if len(numbers) <= _FEW_NUMBERS else set(_COMPARED.findall(html))
    return frozenset(int(number) + step for number in numbers for step in (-1, 0, 1))


@lru_cache(maxsize=2)
def _hears_size(script: str) -> bool:
    return bool(_HEARS_SIZE.search(script))


def _ask_each(browser: "HeadlessBrowser", name: str, questions: dict[Pane, Any]) -> dict[Pane, Any]:
    """Each pane has its own question, and they wait for their frames together."""
    answers: dict[Pane, ProbeResult] = {}
    for pane, args in questions.items():
        pane.ask("layout", name, args, lambda answer, pane=pane: answers.update({pane: answer}))  # type: ignore[misc]
    browser.wait_until(lambda: len(answers) == len(questions))
    return {pane: result_of(answer) for pane, answer in answers.items()}


def _sweep(browser: "HeadlessBrowser", panes: list[Pane], redraws: bool) -> list[Any]:
    app = panes[0].scene.app
    delay = _DEBOUNCE_MS if _DEBOUNCED.search(app.provenance.script) else 0
    widths = {pane: widths_of_cell(browser.context, pane.scene.cell.width) for pane in panes}
    # Most apps that watch their size only report it. A few real frames tell those that redraw.
    scouted = [
        pane for pane in panes if len(widths[pane]) > 1 and (redraws or _hears_size(app.provenance.script))
    ]
    marks = {pane: sorted(_turning_points(app.html).intersection(widths[pane])) for pane in scouted}
    scouts = {pane: {"widths": [*marks[pane], widths[pane][-1]], "delay": delay} for pane in scouted}
    paces = dict.fromkeys(panes, "still") | _ask_each(browser, "scout", scouts)
    size = max(look["size"] if isinstance(look, dict) else 1 for look in fingerprints(browser, panes))
    is_stock = has_stock_layout(app)
    plans = {
        pane: {"marks": marks.get(pane, []), "everyWidth": size <= _HUGE_PAGE and not is_stock}
        | {"data": drawn_data(browser, pane)}
        | ({"pace": "frames", "delay": delay} if pace == "late" else {"pace": pace, "delay": 0})
        for pane, pace in paces.items()
        if not isinstance(pace, Unmeasured)
    }
    results: dict[Pane, Any] = paces | {pane: [] for pane in plans}
    share = max(_ELEMENT_LAYOUTS // size, 1)
    for start in range(0, max(map(len, widths.values())), share):
        parts = {
            pane: plan | {"widths": part}
            for pane, plan in plans.items()
            if (part := widths[pane][start : start + share])
        }
        for pane, found in _ask_each(browser, "sweep", parts).items():
            if isinstance(results[pane], list):
                results[pane] = found if isinstance(found, Unmeasured) else results[pane] + found
    return [results[pane] for pane in panes]


def measure(browser: "HeadlessBrowser", panes: Sequence[Pane]) -> list[Any]:
    def key(pane: Pane, look: Any) -> Hashable:
        scheme = pane.scene.cell.scheme if look["bySchemeAndWidth"] else None
        return look["markup"], look["boxes"], pane.scene.cell.width, scheme

    # Markup that differs from one width to the next was made by a script that measures.
    markups = {look["markup"] for look in fingerprints(browser, panes) if not isinstance(look, Unmeasured)}
    scene = panes[0].scene
    # A template that is resized shows one width at a time. It may fold where the host limits its height.
    is_limited = bool(container_size(scene, first_mode(scene)).max_height)
    may_fold = is_limited and follows_resizing(scene.app) and not scene.app.provenance.is_page
    return shared(
        browser,
        keyed(browser, panes, "layout", key),
        lambda fresh: _sweep(browser, fresh, len(markups) > 1 or may_fold),
    )
