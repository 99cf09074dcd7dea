"""Waits for pixels, in our window and in a bare view."""

import json
import time
from collections.abc import Callable, Sequence
from itertools import accumulate, compress, count
from pathlib import Path

from PySide6.QtCore import QEventLoop, QRect, QTimer, QUrl
from PySide6.QtWebEngineWidgets import QWebEngineView

_DEADLINE = 120
_FIRST_PANE_EDGE = QRect(40, 0, 1, 120)
# Whether the frames of a page have drawn their data.
_HAS_DATA = "[...document.querySelectorAll('iframe')].every((one) => one.contentDocument.body?.dataset.state === 'data')"


def wait(condition: Callable[[], object]) -> None:
    loop, timer, deadline = QEventLoop(), QTimer(interval=3), time.monotonic() + _DEADLINE
    timer.timeout.connect(lambda: loop.quit() if condition() or time.monotonic() > deadline else None)
    timer.start()
    loop.exec()
    # A running timer that another thread collects takes the process down.
    timer.stop()
    if time.monotonic() > deadline:
        raise TimeoutError("what was awaited never came")


def rest(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def evaluate(view: QWebEngineView, code: str) -> str:
    answers: list[str] = []
    view.page().runJavaScript(f"JSON.stringify({code})", 0, answers.append)
    wait(lambda: answers)
    return answers[0]


class Panes:
    """Looks at a point near the top of each pane, where the page's own background shows."""

    def __init__(self, view: QWebEngineView, xs: Sequence[int], y: int) -> None:
        self.view, self._xs, self._y = view, xs, y

    def _each_painted(self, colour: str) -> list[bool]:
        strip = self.view.grab(QRect(0, self._y, self.view.width(), 1)).toImage()
        return [strip.pixelColor(x, 0).name() == colour for x in self._xs]

    def painted(self, colour: str) -> bool:
        return all(self._each_painted(colour))

    def time_until(self, colour: str, act: Callable[[], object]) -> float:
        return max(self.times_until(colour, act))

    def times_until(self, colour: str, act: Callable[[], object]) -> list[float]:
        """In ms, for each pane."""
        start, times = time.perf_counter(), dict[int, float]()

        def look() -> bool:
            painted = self._each_painted(colour)
            for number in compress(count(), painted):
                times.setdefault(number, (time.perf_counter() - start) * 1000)
            return all(painted)

        act()
        wait(look)
        return [times[number] for number in sorted(times)]


def first_pane_painted(view: QWebEngineView, colour: str) -> bool:
    """Looks down the board's left edge, since the page would not tell the place while other panes load."""
    strip = view.grab(_FIRST_PANE_EDGE).toImage()
    return any(strip.pixelColor(0, y).name() == colour for y in range(strip.height()))


def board_panes(view: QWebEngineView) -> Panes:
    boxes = "[...document.querySelectorAll('.pane:not([hidden]) .frame')].map((one) => one.getBoundingClientRect())"
    found = json.loads(evaluate(view, boxes))
    return Panes(view, [round(box["x"] + box["width"] / 2) for box in found], round(found[0]["y"]) + 3)


def bare_panes(site: Path, size: tuple[int, int], widths: Sequence[float], y: int = 2) -> Panes:
    view = QWebEngineView()
    view.resize(*size)
    view.load(QUrl.fromLocalFile(site / "index.html"))
    view.show()
    loaded: list[bool] = []
    view.loadFinished.connect(loaded.append)
    wait(lambda: loaded)
    while evaluate(view, _HAS_DATA) != "true":
        pass
    return Panes(view, [round(right - 20) for right in accumulate(widths)], y)
