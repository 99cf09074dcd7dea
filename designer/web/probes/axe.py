"""axe-core's violations. Most of its rules read no geometry, so cells of one structure share a run."""

import importlib.util
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from designer.base.errors import DesignerError
from designer.base.files import read_text
from designer.check.findings import Unmeasured
from designer.web.preview.pane import Pane
from designer.web.preview.probe_calls import ISOLATED_WORLD
from designer.web.probes.sharing import ask, drawn_data, fingerprints, keyed, shared

if TYPE_CHECKING:
    from designer.web.offscreen.headless import HeadlessBrowser

ORDER = 20
_LOADING_MS = 30_000
_BY_SIZE, _BY_COLOUR = "target-size", "link-in-text-block"


@cache
def _script() -> str:
    """Found by path, since importing the package would bring in Playwright."""
    spec = importlib.util.find_spec("axe_playwright_python")
    if spec is None or spec.origin is None:
        raise DesignerError("the a11y rule needs the package axe-playwright-python. Install it with pip")
    source = read_text(Path(spec.origin).with_name("axe.min.js"))
    # Given a window with no document, axe takes both anew from each element that it is run on.
    return f"(function (window) {{{source}\n}})(globalThis.axeHome = {{ getComputedStyle }})"


def _run(browser: "HeadlessBrowser", panes: list[Pane], choice: dict[str, list[str]]) -> list[Any]:
    lacking = [
        pane for pane, has in zip(panes, ask(browser, panes, "axe", "isLoaded", 0), strict=True) if not has
    ]
    for pane in lacking:
        if frame := pane.questions.proxy_frame():
            frame.runJavaScript(_script(), ISOLATED_WORLD, lambda _: None)
    ask(browser, lacking, "axe", "isLoaded", _LOADING_MS)
    # One after another, so that the heartbeat is answered in between.
    return [_run_in(browser, pane, choice) for pane in panes]


def _run_in(browser: "HeadlessBrowser", pane: Pane, choice: dict[str, list[str]]) -> Any:
    data = drawn_data(browser, pane)
    key = ("passed axe", repr(choice), data)
    [violations] = ask(browser, [pane], "axe", "run", {**choice, "withoutData": key in browser.memo})
    if data and violations == []:
        browser.memo[key] = True
    return violations


def measure(browser: "HeadlessBrowser", panes: Sequence[Pane]) -> list[Any]:
    keys = keyed(browser, panes, "axe", lambda _, look: look["structure"])
    runs = [shared(browser, keys, lambda fresh: _run(browser, fresh, {"without": [_BY_SIZE, _BY_COLOUR]}))]
    looks = dict(zip(panes, fingerprints(browser, panes), strict=True))

    def run_alone(rule: str, needed: str, key: Any) -> list[Any]:
        chosen = [pane for pane, look in looks.items() if isinstance(look, Unmeasured) or look[needed]]
        results = shared(
            browser, keyed(browser, chosen, rule, key), lambda fresh: _run(browser, fresh, {"only": [rule]})
        )
        by_pane = dict(zip(chosen, results, strict=True))
        return [by_pane.get(pane, []) for pane in panes]

    runs.append(run_alone(_BY_SIZE, "hasCrowdedTarget", lambda _, look: (look["structure"], look["boxes"])))
    runs.append(
        run_alone(
            _BY_COLOUR,
            "hasBareLink",
            lambda pane, look: (look["structure"], look["media"], pane.scene.cell.scheme),
        )
    )
    return [_joined(results) for results in zip(*runs, strict=True)]


def _joined(results: Sequence[Any]) -> Any:
    failed = next((result for result in results if isinstance(result, Unmeasured)), None)
    return failed or [violation for result in results for violation in result]
