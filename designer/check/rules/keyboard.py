"""A control that Tab cannot reach or that shows no focus, and focus that is lost or trapped."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from designer.base.files import read_text
from designer.check.analysis.extra_scenes import try_scenes
from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule
from designer.host.scene import Cell, Scene

_MESSAGES = {
    "handler": 'Tab cannot reach {}, which acts as a control. Make it a <button>, or add tabindex="0" and a key handler',
    "pointer": "Tab cannot reach {}, which has the pointer of a control. Make it a <button>, or put one in it",
    "tabindex": "Tab cannot reach {}, because its tabindex is negative",
    "hidden-input": "Tab cannot reach the input behind {}. Hide it with opacity, not with display or visibility",
    "no-focus": "{} looks the same when it has the focus. Give it an outline on :focus-visible",
    "focus-lost": "The focus is lost when {} is pressed, because it goes away",
    "focus-trap": "The focus is trapped at {}: neither Tab nor Escape leads out",
}
_ADVICE = {
    "no-focus": "Remove outline: none, or draw a ring of your own on :focus-visible.",
    "focus-lost": "Call focus() on what takes its place, or on the control next to it.",
    "focus-trap": "Let Tab move on, or make Escape close the view and return the focus to what opened it.",
}
_ADDS_LISTENER = re.compile(r"""["'`]click["'`]|\.onclick\s*=""")
_MARKER = Path(__file__).with_name("mark_click_listeners.js")
# What must stay in front of any script, or the page would be laid out in quirks mode.
_PREAMBLE = re.compile(r"(?>\s*<!--.*?-->)*\s*<!doctype[^>]*>|", re.IGNORECASE | re.DOTALL)


def judge(context: Context, observations: Sequence[Observation]) -> Iterator[Fault]:
    for seen in observations:
        yield from _faults(seen, seen.scene.cell)
    # One cell of each fixture is loaded again, to learn which plain elements a script listens to.
    fed = {one.scene.cell.fixture: one.scene for one in observations if one.scene.cell.state == "data"}
    scenes = [scene for scene in fed.values() if _ADDS_LISTENER.search(scene.app.provenance.script)]
    for scene, again in zip(
        scenes, try_scenes(context, list(map(_marking, scenes)), "keyboard"), strict=True
    ):
        if again:
            yield from _faults(again, scene.cell)


def _marking(scene: Scene) -> Scene:
    html = _PREAMBLE.sub(
        lambda found: f"{found[0]}<script>{read_text(_MARKER)}</script>", scene.app.html, count=1
    )
    return replace(scene, app=replace(scene.app, html=html))


def _faults(seen: Observation, cell: Cell) -> Iterator[Fault]:
    for found in seen.measured["keyboard"]:
        kind = found["fault"] if "focus" in found["fault"] else "unreachable"
        yield Fault(
            _MESSAGES[found["fault"]].format(found["kind"]),
            "warning" if kind == "focus-lost" else "error",
            data={"kind": kind, "elements": found["elements"]},
            selector=found["selector"],
            cause=f"{kind} {found['kind']}",
            where=(cell,),
            advice=_ADVICE.get(kind, ""),
        )


RULE = Rule(
    "keyboard",
    judge_cells=judge,
    needs=("keyboard",),
    after_presses=True,
    advice="Use a <button>, a link or a field for whatever can be pressed, with no negative tabindex.",
)
