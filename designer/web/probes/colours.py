"""What is painted on what. Flat colour is worked out from styles; all else is photographed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from designer.check.colours.sightings import Colours, flat_sighting, paint_of
from designer.check.findings import Unmeasured

if TYPE_CHECKING:
    from designer.check.colours.pixels import Sittings
    from designer.web.headless import HeadlessBrowser
    from designer.web.pane import Pane

ORDER = 50
# Each round pictures one more place of a scroller, or one more hovered or focused element.
_MAX_ROUNDS = 60
# Marks are judged against what is this far round them.
_MARGIN = 8


def measure(browser: "HeadlessBrowser", panes: "Sequence[Pane]") -> list[Colours | Unmeasured]:
    with_paints = not panes[0].scene.app.plain
    answers = browser.ask(panes, "colours", "survey", {"withPaints": with_paints})
    surveys = {pane: answer.value for pane, answer in zip(panes, answers, strict=True) if not answer.error}
    sitting = [pane for pane, survey in surveys.items() if survey["sitters"]]
    pictured = _photograph(browser, {pane: surveys[pane]["readings"] for pane in sitting})
    unfinished = dict(zip(sitting, browser.ask(sitting, "colours", "unfinished"), strict=True))

    results: list[Colours | Unmeasured] = []
    for pane, answer in zip(panes, answers, strict=True):
        if answer.error:
            results.append(Unmeasured(f"its colours could not be read: {answer.error}"))
            continue
        readings = answer.value["readings"]
        sightings, missed = [flat_sighting(reading) for reading in readings if reading["layers"]], []
        if pane in pictured:
            sightings += pictured[pane].sightings()
            missed = [readings[index] for index in (*(unfinished[pane].value or ()), *pictured[pane].lost())]
        paints = tuple(map(paint_of, answer.value["paints"]))
        results.append(
            Colours(tuple(sightings), paints, tuple((one["what"], one["selector"]) for one in missed))
        )
    return results


def _photograph(
    browser: "HeadlessBrowser", readings: "dict[Pane, list[dict[str, Any]]]"
) -> "dict[Pane, Sittings]":
    if not readings:
        return {}
    # Imported here because numpy is slow to load, and most pages are all flat colour.
    from designer.check.colours.pixels import Sittings
    from designer.web.camera import as_array

    sittings = {pane: Sittings(own) for pane, own in readings.items()}
    waiting = list(readings)
    for _ in range(_MAX_ROUNDS):
        answers = browser.ask(waiting, "colours", "stage")
        stages = {pane: answer.value for pane, answer in zip(waiting, answers, strict=True) if answer.value}
        if not (waiting := list(stages)):
            break
        places = {pane: [place for one in stage for place in one["places"]] for pane, stage in stages.items()}
        spans = {
            pane: (max(min(p[1] for p in own) - _MARGIN, 0), max(p[3] for p in own) + _MARGIN)
            for pane, own in places.items()
            if own
        }
        lettered = any(readings[pane][one["reading"]].get("text") for pane in spans for one in stages[pane])
        takes = []
        for pose in ("bare", "inked", "inverse") if lettered else ("bare",):
            browser.ask(list(spans), "colours", "strike", pose)
            takes.append(map(as_array, browser.camera.strips(list(spans), list(spans.values()))))
        for pane, *pictures in zip(spans, *takes, strict=True):
            sittings[pane].add(stages[pane], pictures, spans[pane][0])
    return sittings
