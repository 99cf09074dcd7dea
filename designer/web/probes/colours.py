"""What is painted on what. Flat colour is worked out from styles; all else is photographed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from designer.check.colours.samples import Colours, ColourSample, flat_sample, paint_of
from designer.check.findings import Unmeasured

if TYPE_CHECKING:
    from designer.check.colours.pixels import PixelSampler
    from designer.web.offscreen.headless import HeadlessBrowser
    from designer.web.preview.pane import Pane

ORDER = 50
# Each round pictures one more place of a scroller, or one more hovered or focused element.
_MAX_ROUNDS = 60
# Marks are judged against what is this far round them.
_MARGIN = 8


def measure(browser: "HeadlessBrowser", panes: "Sequence[Pane]") -> list[Colours | Unmeasured]:
    """A trial is one kind of element hovered or focused. Once made, it stands for its like in all cells."""
    outcomes: dict[str, Colours] = browser.memo.setdefault(__name__, {})
    done, with_paints = set(outcomes), not panes[0].scene.app.provenance.is_foreign
    surveys: dict[Pane, Any] = {}
    failures: dict[Pane, Unmeasured] = {}
    for pane in panes:
        question = {
            "withPaints": with_paints,
            "scheme": pane.scene.cell.scheme,
            "done": list(done),
            "app": hash(pane.scene.app.html) % 2**53,
        }
        [answer] = browser.ask([pane], "colours", "survey", question)
        if answer.error:
            failures[pane] = Unmeasured(f"its colours could not be read: {answer.error}")
        else:
            surveys[pane] = answer.value
            done.update(answer.value["trials"])
    needing_pictures = [pane for pane, survey in surveys.items() if survey["needPictures"]]
    pictured = _photograph(browser, {pane: surveys[pane]["readings"] for pane in needing_pictures})
    unfinished = dict(
        zip(needing_pictures, browser.ask(needing_pictures, "colours", "unfinished"), strict=True)
    )

    results: dict[Pane, Colours] = {}
    for pane, survey in surveys.items():
        seen = pictured[pane].samples() if pane in pictured else {}
        missed = {*(unfinished[pane].value or ()), *pictured[pane].lost()} if pane in pictured else set()
        # The page at rest is the trial with no name, and is never shared.
        outcomes.pop("", None)
        for trial in survey["trials"]:
            if trial not in outcomes:
                outcomes[trial] = _outcome(survey, trial, seen, missed)
        results[pane] = Colours.of_all(outcomes[trial] for trial in survey["trials"])
    return [failures.get(pane) or results[pane] for pane in panes]


def _outcome(survey: Any, trial: str, pictured: dict[int, list[ColourSample]], missed: set[int]) -> Colours:
    readings = {index: one for index, one in enumerate(survey["readings"]) if one["trial"] == trial}
    return Colours(
        tuple(
            sample
            for index, one in readings.items()
            for sample in ([flat_sample(one)] if one["layers"] else pictured.get(index, ()))
        ),
        tuple(paint_of(paint) for paint in survey["paints"] if paint["trial"] == trial),
        (
            *((one["what"], one["selector"]) for index, one in readings.items() if index in missed),
            *(() if trial else map(tuple, survey["missed"])),
        ),
    )


def _photograph(
    browser: "HeadlessBrowser", readings: "dict[Pane, list[dict[str, Any]]]"
) -> "dict[Pane, PixelSampler]":
    if not readings:
        return {}
    # Imported here because numpy is slow to load, and most pages are all flat colour.
    from designer.check.colours.pixels import PixelSampler
    from designer.web.offscreen.camera import as_array

    samplers = {pane: PixelSampler(own) for pane, own in readings.items()}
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
        for mode in ("bare", "inked", "inverse") if lettered else ("bare",):
            browser.ask(list(spans), "colours", "repaint", mode)
            takes.append(map(as_array, browser.camera.strips(list(spans), list(spans.values()))))
        for pane, *pictures in zip(spans, *takes, strict=True):
            samplers[pane].add(stages[pane], pictures, spans[pane][0])
    return samplers
