"""From an edit on the canvas to four painted panes, and how smoothly the drop line follows the pointer."""

import json
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

from benchmarks.projects import table_project
from benchmarks.results import Result
from designer.layout.edits.move import move
from designer.layout.edits.properties import set_property
from designer.layout.edits.tree import Slot
from designer.web.engine.startup import start_application

if TYPE_CHECKING:
    from designer.gui.window import MainWindow

_REPEATS, _ALLOWED_STALL, _DRAG_STEPS = 11, 50, 150
_FIRST = "root.children.0"
# An edit holds no colour, so these rules paint the page by what comes first in it.
_BY_TAG = {"h1": "#204010", "h2": "#402010"}
_TAG_RULES = "".join(
    f'body:has({tag}[data-node="{_FIRST}"]) {{ background: {to} }}' for tag, to in _BY_TAG.items()
)
_TIME_FRAMES = "(window.times = [], (function next() { times.push(performance.now()); requestAnimationFrame(next) })(), 0)"


def _layout(nodes: int) -> dict[str, Any]:
    def card(number: int) -> dict[str, Any]:
        line = [
            {"type": "text", "text": f"{{{{ data.data[{number % 25}].name }}}}"},
            {"type": "badge", "text": "New"},
        ]
        children = [{"type": "text", "text": f"Card {number}"}, {"type": "row", "children": line}]
        return {"type": "card", "children": children}

    headings = [
        {"type": "text", "text": style, "style": style} for style in ("title", "heading", "title", "heading")
    ]
    return {
        "root": {"type": "stack", "padding": "xl", "children": [*headings, *map(card, range(nodes // 5 - 1))]}
    }


def measure(scratch: Path) -> Iterator[Result]:
    start_application(headless=True)
    for nodes in (30, 300):
        yield from _measure(scratch / f"project {nodes}", nodes)


def _measure(project: Path, nodes: int) -> Iterator[Result]:
    from benchmarks.pixels import rest
    from benchmarks.window import open_and_wait
    from designer.gui.launch import dispose

    app = table_project(project, template="layout")
    (app / "layout.json").write_text(json.dumps(_layout(nodes), indent=2), encoding="utf-8")
    window, panes = open_and_wait(project, background=False)
    window.show_page("Layers")
    editor, style = window.workspace.layout, app / "style.css"
    editor.select([_FIRST])

    def timed(colour: str, act: Callable[[], object]) -> float:
        rest(0.7)
        return panes.time_until(colour, act)

    def loads() -> int:
        return sum(text.count("ui/initialize") for text in heard)

    saves, moves, changes, heard = [], [], [], list[str]()
    save = partial(style.write_text, encoding="utf-8")
    timed(_BY_TAG["h1"], partial(save, _TAG_RULES))
    window.workspace.board.traffic.connect(lambda entry, _scene: heard.append(repr(entry)))
    swap = partial(editor.apply, "Move", lambda text: move(text, [_FIRST], Slot("root", 2)))
    # By turns, so that all meet the same load.
    for turn in range(_REPEATS):
        colour = f"#10{turn:02x}40"
        saves.append(timed(colour, partial(save, f"body {{ background: {colour} }}")))
        timed(_BY_TAG["h1"], partial(save, _TAG_RULES))
        moves += [timed(_BY_TAG[tag], swap) for tag in ("h2", "h1")]
        for tag, value in (("h2", "heading"), ("h1", "title")):
            change = partial(set_property, addresses=[_FIRST], key="style", value=value)
            changes.append(timed(_BY_TAG[tag], partial(editor.apply, "Change", change)))
    if loads():
        raise RuntimeError("an edit loaded the app again")
    for work, times in (("A move", moves), ("A property change", changes)):
        yield Result(f"{work} among {nodes} nodes, against a style save", median(times), median(saves), 1.5)
    if nodes == 300:
        yield Result(
            "Longest stall of the drop line among 300 nodes, against the limit",
            _drag(window),
            _ALLOWED_STALL,
            1,
        )
    dispose(window)


def _drag(window: "MainWindow") -> float:
    """The longest gap between the page's frames, or between turns of the GUI thread."""
    from PySide6.QtCore import QPoint, Qt
    from PySide6.QtTest import QTest

    from benchmarks.pixels import evaluate, rest

    view, handle, left = window.workspace.board.view, window.windowHandle(), Qt.MouseButton.LeftButton
    box = json.loads(
        evaluate(view, "document.querySelector('.pane:not([hidden]) .window').getBoundingClientRect()")
    )
    start = view.mapTo(window, QPoint(round(box["x"]) + 30, round(box["y"]) + 25))
    before = window.workspace.layout.text
    QTest.mouseMove(handle, start)
    rest(1)
    QTest.mousePress(handle, left, pos=start)
    rest(0.3)
    evaluate(view, _TIME_FRAMES)
    ticks = [time.perf_counter() * 1000]
    for step in range(_DRAG_STEPS):
        QTest.mouseMove(handle, start + QPoint(0, 3 * step))
        rest(0.008)
        ticks.append(time.perf_counter() * 1000)
    frames = json.loads(evaluate(view, "times"))
    QTest.mouseRelease(handle, left, pos=start + QPoint(0, 3 * _DRAG_STEPS))
    rest(1)
    if window.workspace.layout.text == before:
        raise RuntimeError("the drag moved nothing")
    return float(max(later - earlier for times in (ticks, frames) for earlier, later in pairwise(times)))
