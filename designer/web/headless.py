"""The browser behind `check`, `shot` and `export`: a board with no screen."""

import itertools
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QBuffer, QCoreApplication, QEvent, QEventLoop, QIODevice, QRect, QTimer
from PySide6.QtGui import QColor, QImage, QPainter

from designer.base.errors import DesignerError
from designer.check.observation import Observation
from designer.host.scene import Scene
from designer.web.board import ENGINE_FAILURE, Board, Slot
from designer.web.mount import PATIENCE
from designer.web.pane import Pane
from designer.web.probes import Probe, load_probes
from designer.web.questions import Answer

_BATCH = 8
_DEADLINE_SECONDS = 60
_MAX_VIEW_WIDTH, _MAX_VIEW_HEIGHT = 2560, 2048
# A canvas animates without touching the DOM, so its picture is taken until it holds still.
_STILL_SECONDS, _MAX_STILL_TRIES = 0.1, 15


class HeadlessBrowser:
    def __init__(self) -> None:
        self.board = Board()
        self.board.set_look(mode="stack")
        self.board.view.resize(800, 600)
        self.board.view.show()
        self.board.page_event.connect(self._note_event)
        self._answers: dict[str, dict[str, Any]] = {}
        self._probes: dict[str, Probe] = {}
        self._markers = itertools.cycle(range(1, 256))
        # Wakes the event loop, so that deadlines and Ctrl+C are noticed.
        self._ticker = QTimer(self.board, interval=15)
        self._ticker.start()

    def close(self) -> None:
        self.board.close()

    def observe(
        self, scenes: Sequence[Scene], *, pictures: bool = False, needs: Collection[str] = ()
    ) -> Iterator[Observation]:
        self._probes = load_probes(needs)
        self.board.show([])
        self.board.patience = PATIENCE
        stops_in_a_row = 0
        for _, group in itertools.groupby(scenes, key=lambda scene: (scene.cell.state, scene.cell.fixture)):
            seen = list(self._observe_group(list(group), pictures, singly=stops_in_a_row > 0))
            yield from seen
            stops_in_a_row = stops_in_a_row + 1 if seen[-1].stopped else 0
            if stops_in_a_row == 2:
                break
            if all(one.handshake_fault for one in seen):
                # It has had its full time once.
                self.board.show([])
                self.board.patience = PATIENCE // 4

    def _observe_group(self, scenes: list[Scene], pictures: bool, *, singly: bool) -> Iterator[Observation]:
        """Ends at the first cell that stops the renderer."""
        while scenes:
            # A batch has one scene for each slot.
            slots = len({_slot_key(scene) for scene in scenes})
            batch = scenes[: 1 if singly else min(slots, _BATCH)]
            seen = self._observe_batch(batch, pictures)
            if seen[0].stopped and len(batch) > 1:
                # Panes share a thread, so eight slow ones look like one that hangs.
                singly = True
                continue
            yield from seen
            scenes = [] if seen[0].stopped else scenes[len(batch) :]

    def _observe_batch(self, scenes: Sequence[Scene], pictures: bool) -> list[Observation]:
        board = self.board
        # A pane serves again for the next state or fixture, unless a picture has moved it or it was stopped.
        if pictures or any(pane.stopped for pane in board.panes.values()):
            board.show([])
        board.show([Slot(_slot_key(scene), scene) for scene in scenes])
        self._wait(lambda: board.ready)
        panes = list(board.panes.values())
        try:
            if not pictures:
                return self._measure(panes)
            return [seen for row in _rows(panes) for seen in self._photograph(row)]
        except _RendererEndedError:
            return [pane.observation() for pane in panes]

    def _measure(self, panes: list[Pane]) -> list[Observation]:
        # Taken first: what a probe stirs up is no fault of the app's.
        seen = [pane.observation() for pane in panes]
        live = [pane for pane, one in zip(panes, seen, strict=True) if one.exists and not one.stopped]
        measured: dict[Pane, dict[str, Any]] = {pane: {} for pane in panes}
        for name, probe in self._probes.items() if live else ():
            for pane, result in zip(live, probe.measure(self, live), strict=True):
                measured[pane][name] = result
        return [replace(one, measured=measured[pane]) for pane, one in zip(panes, seen, strict=True)]

    def ask(self, panes: Sequence[Pane], probe: str, name: str, args: Any = None) -> list[Answer]:
        """Runs a function of pages/probes/PROBE.js in each pane, and waits for all."""
        answers: dict[Pane, Answer] = {}
        for pane in panes:
            pane.ask(probe, name, args, partial(answers.__setitem__, pane))
        self._wait_while_running(lambda: len(answers) == len(panes))
        return [answers[pane] for pane in panes]

    def _note_event(self, event: dict[str, Any]) -> None:
        self._answers[event["type"]] = event

    def _wait(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + _DEADLINE_SECONDS
        while not condition():
            if self.board.failed:
                raise DesignerError(ENGINE_FAILURE)
            if time.monotonic() > deadline:
                self._give_up()
                deadline = time.monotonic() + _DEADLINE_SECONDS
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _give_up(self) -> None:
        """An app that answers the heartbeat but never finishes loading has hung all the same."""
        if not self.board.bridge.ready:
            raise DesignerError(ENGINE_FAILURE)
        self.board.heartbeat.end_renderer()

    def _wait_while_running(self, condition: Callable[[], object]) -> None:
        def stopped() -> bool:
            return any(pane.stopped for pane in self.board.panes.values())

        self._wait(lambda: stopped() or condition())
        if stopped():
            raise _RendererEndedError

    def _photograph(self, panes: list[Pane]) -> Iterator[Observation]:
        ids = [pane.host for pane in panes]
        self._answers.clear()
        self.board.bridge.send("freeze", ids=ids)
        self._wait_while_running(lambda: "frozen" in self._answers)
        frozen = self._answers["frozen"]["panes"]
        widths = [pane.scene.cell.width for pane in panes]
        height = max(pane["height"] for pane in frozen)

        sheet = self._grab_row(ids, sum(widths), height)
        for _ in range(_MAX_STILL_TRIES if any(pane["hasCanvas"] for pane in frozen) else 0):
            until = time.monotonic() + _STILL_SECONDS
            self._wait_while_running(lambda until=until: time.monotonic() > until)  # type: ignore[misc]
            before, sheet = sheet, self._grab_row(ids, sum(widths), height)
            if before == sheet:
                break
        for pane, look, left in zip(panes, frozen, itertools.accumulate([0, *widths]), strict=False):
            picture = sheet.copy(left, 0, pane.scene.cell.width, look["height"])
            yield replace(pane.observation(), text=look["text"], png=_png(picture))

    def _grab_row(self, ids: list[str], width: int, height: int) -> QImage:
        """The panes side by side, pieced together where they are taller than the view."""
        view = self.board.view
        step = min(height, _MAX_VIEW_HEIGHT)
        # One more row of pixels holds the marker. Growing only spares the engine most resizes.
        view.resize(max(view.width(), width), max(view.height(), step + 1))
        sheet = QImage(width, height, QImage.Format.Format_RGB32)
        for top in range(0, height, step):
            tile = self._grab_tile(ids, top, QRect(0, 1, width, step))
            with QPainter(sheet) as painter:
                painter.drawImage(0, top, tile)
        return sheet

    def _grab_tile(self, ids: list[str], top: int, area: QRect) -> QImage:
        """A grab is stale until the pixel that was painted along with the change shows in it."""
        view = self.board.view
        marker = QColor(next(self._markers), 7, 77)
        self.board.bridge.send("expose", ids=ids, top=top, marker=marker.name())
        corner = QRect(view.width() - 1, 0, 1, 1)
        self._wait_while_running(lambda: view.grab(corner).toImage().pixelColor(0, 0) == marker)
        return view.grab(area).toImage()


class _RendererEndedError(Exception):
    pass


def _slot_key(scene: Scene) -> str:
    """Our runtime is known to follow a change of scheme, so one load of it serves for both."""
    return f"{scene.cell.width} {scene.cell.scheme if scene.app.foreign_script else ''}"


def _rows(panes: list[Pane]) -> Iterator[list[Pane]]:
    row: list[Pane] = []
    for pane in panes:
        if row and sum(other.scene.cell.width for other in [*row, pane]) > _MAX_VIEW_WIDTH:
            yield row
            row = []
        row.append(pane)
    yield row


def _png(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG", 80)  # type: ignore[call-overload]
    return bytes(buffer.data().data())
