"""Draws panes afresh, out of sight, at twice their size, and lays them out as on the canvas."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import groupby

from PySide6.QtCore import QCoreApplication, QEventLoop, QRect, Qt, QTimer
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter

from designer.base.errors import DesignerError
from designer.host.scene import Scene
from designer.web.offscreen.camera import Camera
from designer.web.preview.board import Board, Slot

DENSITY = 2
_BATCH = 4
_DEADLINE_SECONDS = 60
# In the app's pixels.
_GAP, _CAPTION = 32, 28


def picture_of(scenes: Sequence[Scene]) -> QImage:
    """One pane alone, or several with their captions, in a row for each state."""
    # Panes share a thread, so a whole sheet at once would look like an app that hangs.
    batches = (scenes[start : start + _BATCH] for start in range(0, len(scenes), _BATCH))
    portraits = [portrait for batch in batches for portrait in _portraits(batch)]
    return portraits[0] if len(scenes) == 1 else _sheet(scenes, portraits)


def caption_of(scene: Scene, among: Sequence[Scene]) -> str:
    """Its width, after whatever else tells it from the others."""
    host = scene.preset.title * any(other.preset.name != scene.preset.name for other in among)
    state = scene.cell.state.capitalize() * any(other.cell.state != scene.cell.state for other in among)
    return " · ".join(filter(None, (host, state, f"{scene.cell.width} px")))


def _portraits(scenes: Sequence[Scene]) -> list[QImage]:
    deadline = time.monotonic() + _DEADLINE_SECONDS

    def wait_until(condition: Callable[[], object]) -> None:
        while not condition():
            if (
                board.failed
                or time.monotonic() > deadline
                or any(one.stopped for one in board.panes.values())
            ):
                raise DesignerError("the app stopped, or did not finish drawing")
            flag = QEventLoop.ProcessEventsFlag
            QCoreApplication.processEvents(flag.WaitForMoreEvents | flag.ExcludeUserInputEvents)

    with closing(Board()) as board:
        # Wakes the event loop, so that the deadline is noticed.
        QTimer(board, interval=15).start()
        board.set_look(mode="stack")
        board.view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        board.view.resize(800, 600)
        board.view.show()
        wait_until(lambda: board.bridge.ready)
        camera = Camera(board, wait_until, DENSITY)
        board.show([Slot(str(number), scene) for number, scene in enumerate(scenes)])
        camera.stow()
        wait_until(lambda: board.ready)
        panes, settled = list(board.panes.values()), list[object]()
        for pane in panes:
            pane.ask("settle", "finishAnimations", None, settled.append)
        wait_until(lambda: len(settled) == len(panes))
        return [picture for picture, _ in camera.portraits(panes)]


def _sheet(scenes: Sequence[Scene], portraits: Sequence[QImage]) -> QImage:
    gap, caption = _GAP * DENSITY, _CAPTION * DENSITY
    places: list[QRect] = []
    for _, row in groupby(zip(scenes, portraits, strict=True), key=lambda pair: pair[0].cell.state):
        left, top = gap, max((place.y() + place.height() for place in places), default=0) + gap + caption
        for _, portrait in row:
            places.append(portrait.rect().translated(left, top))
            left += portrait.width() + gap
    sheet = QImage(
        max(place.x() + place.width() for place in places) + gap,
        max(place.y() + place.height() for place in places) + gap,
        QImage.Format.Format_RGB32,
    )
    if sheet.isNull():
        raise DesignerError("these panes are too large for one picture. Take them one at a time")
    ground, ink = ("#0b0c0e", "#dfe0e2") if scenes[0].cell.scheme == "dark" else ("#e9ebef", "#2b2e35")
    sheet.fill(QColor(ground))
    font = QGuiApplication.font()
    font.setPixelSize(13 * DENSITY)
    with QPainter(sheet) as painter:
        painter.setFont(font)
        painter.setPen(QColor(ink))
        for scene, portrait, place in zip(scenes, portraits, places, strict=True):
            painter.drawImage(place, portrait)
            painter.drawText(place.x(), place.y() - caption // 3, caption_of(scene, scenes))
    return sheet
