"""Lets cells that cannot differ share one measurement."""

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any

from designer.builder.changes import follows_resizing
from designer.check.findings import Unmeasured
from designer.web.preview.pane import Pane
from designer.web.preview.probe_calls import ProbeResult

if TYPE_CHECKING:
    from designer.web.offscreen.headless import HeadlessBrowser


def result_of(answer: ProbeResult) -> Any:
    return Unmeasured(f"the probe failed with {answer.error}") if answer.error else answer.value


def ask(
    browser: "HeadlessBrowser", panes: Sequence[Pane], probe: str, name: str, args: Any = None
) -> list[Any]:
    return list(map(result_of, browser.ask(panes, probe, name, args))) if panes else []


def shared(
    browser: "HeadlessBrowser",
    keys: dict[Pane, Hashable],
    measure: Callable[[list[Pane]], Sequence[Any]],
) -> list[Any]:
    """A result for each pane. Of those with one key, in all of the app's cells, only the first is measured."""
    first = {key: pane for pane, key in reversed(keys.items()) if key not in browser.memo}
    fresh = [pane for pane in keys if pane in first.values()]
    if fresh:
        browser.memo.update(zip((keys[pane] for pane in fresh), measure(fresh), strict=True))
    return [browser.memo[key] for key in keys.values()]


def fingerprints(browser: "HeadlessBrowser", panes: Sequence[Pane]) -> list[Any]:
    keys: dict[Pane, Hashable] = {pane: ("look", pane.scene.cell) for pane in panes}
    is_template = bool(panes) and follows_resizing(panes[0].scene.app)
    return shared(browser, keys, lambda fresh: ask(browser, fresh, "look", "fingerprints", is_template))


def drawn_data(browser: "HeadlessBrowser", pane: Pane) -> str | None:
    """Names the part of a template's page that shows the data, as it is in this cell.

    Where that had no fault in one state, a probe need not examine it again in the next.
    """
    [look] = fingerprints(browser, [pane])
    if isinstance(look, Unmeasured) or not look["data"]:
        return None
    scene = pane.scene
    return f"{hash(scene.app.html)} {scene.cell.scheme} {look['media']} {look['data']}"


def keyed(
    browser: "HeadlessBrowser", panes: Sequence[Pane], topic: str, key: Callable[[Pane, Any], Hashable]
) -> dict[Pane, Hashable]:
    """Keys made from each pane's fingerprints. A pane that has none shares with no other."""
    return {
        pane: (topic, pane.scene.cell if isinstance(look, Unmeasured) else key(pane, look))
        for pane, look in zip(panes, fingerprints(browser, panes), strict=True)
    }
