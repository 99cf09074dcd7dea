"""The browser behind `check`, `shot` and `export`: a board with no screen."""

import itertools
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime
from functools import partial
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QTimer

from designer.base.errors import DesignerError
from designer.builder.changes import follows_resizing, takes_data_in_place
from designer.check.context import Context
from designer.check.observation import Observation, Spot, Stop
from designer.check.pressing import Exploration
from designer.host.scene import Scene
from designer.web.engine.heartbeat import MAX_RENDERER_BYTES
from designer.web.engine.interruption import interruption_deferred, listen_for_interruption
from designer.web.offscreen.camera import Camera, as_png
from designer.web.offscreen.determinism import FIXED_NOW, make_deterministic
from designer.web.offscreen.explorer import Explorer
from designer.web.offscreen.growth import grows_without_end
from designer.web.offscreen.pressed_pane import PressedPane
from designer.web.preview.board import ENGINE_FAILURE, Board, Slot
from designer.web.preview.mount import PATIENCE
from designer.web.preview.pane import Pane
from designer.web.preview.probe_calls import ProbeResult
from designer.web.preview.step_runner import PageGoneError
from designer.web.probes import Probe, load_probes

_BATCH = 8
_DEADLINE_SECONDS = 60
_ELEMENTS_A_SECOND = 1000
_STYLE_RULES_A_SECOND = 2000


class HeadlessBrowser:
    def __init__(self, now: datetime | None = FIXED_NOW) -> None:
        """Apps are told that it is `now`; with None they get the real time."""
        listen_for_interruption()
        self._now = now
        self._deterministic_page: object = None
        self.board = Board()
        self.board.reuses_panes = True
        self.board.set_look(mode="stack")
        self.board.view.resize(800, 600)
        self.board.view.show()
        self._probes: dict[str, Probe] = {}
        # For probes: the run that they are part of, and a place for what they learn of one app.
        self.context: Context | None = None
        self.memo: dict[Any, Any] = {}
        self.camera = Camera(self.board, self.wait_until)
        # Wakes the event loop, so that deadlines and Ctrl+C are noticed.
        self._ticker = QTimer(self.board, interval=15)
        self._ticker.start()

    def close(self) -> None:
        self.board.close()

    def observe(
        self,
        scenes: Sequence[Scene],
        *,
        pictures: bool = False,
        needs: Collection[str] = (),
        context: Context | None = None,
    ) -> Iterator[Observation]:
        self._probes, self.context, self.memo = load_probes(needs), context, {}
        self._drop_leftovers()
        self._clear_panes(scenes)
        self.board.patience = PATIENCE
        stops_in_a_row = 0
        for _, group in itertools.groupby(scenes, key=_moment_of):
            seen = list(self._observe_group(list(group), pictures, singly=stops_in_a_row > 0))
            yield from seen
            stops_in_a_row = stops_in_a_row + 1 if seen[-1].stopped else 0
            if stops_in_a_row == 2:
                break
            if all(one.handshake_fault for one in seen):
                # It has had its full time once.
                self.board.show([])
                self.board.patience = PATIENCE // 4

    def explore(
        self,
        scenes: Sequence[Scene],
        scenarios: Sequence[Scene],
        needs: Collection[str],
        context: Context,
        pressed: Callable[[int], None],
    ) -> Exploration:
        pane = PressedPane(self, needs)
        explorer = Explorer(pane, needs, context.depth)
        # What a press shows is laid out at its cell's width only.
        self._probes, self.context, self.memo = (
            load_probes(needs),
            replace(context, widths=context.cell_widths),
            {},
        )
        self._prepare_page()
        self._clear_panes([*scenarios, *scenes])
        self.board.patience = PATIENCE
        try:
            for scene in scenarios:
                with suppress(PageGoneError):
                    explorer.follow(scene, scene.fixture.steps if scene.fixture else ())
            with suppress(PageGoneError):
                explorer.explore(scenes, pressed)
        except _RendererEndedError:
            explorer.result.seen.append(pane.bare(pane.steps or ()))
        self._clear_panes([scene for scene in (*scenarios, *scenes) if takes_data_in_place(scene.app)])
        return explorer.result

    def _clear_panes(self, scenes: Sequence[Scene]) -> None:
        """A pane that is kept has the probes and axe loaded, and compiled for speed."""
        panes = self.board.panes.values()
        if scenes and all(_can_serve(pane, scenes[0]) for pane in panes):
            for pane in panes:
                pane.clear()
        else:
            self.board.show([])

    def _drop_leftovers(self) -> None:
        """Memory that earlier apps took must not count against the next."""
        board = self.board
        if board.heartbeat.renderer_bytes > MAX_RENDERER_BYTES // 2:
            board.show([])
            self._end_renderer("memory")

    def _end_renderer(self, reason: Stop) -> None:
        page = self.board.page
        self.board.heartbeat.end_renderer(reason)
        self._wait(lambda: self.board.page is not page)

    def _prepare_page(self) -> None:
        if self._deterministic_page is not self.board.page:
            self._deterministic_page = self.board.page
            make_deterministic(self.board.page, self._now)

    def _observe_group(self, scenes: list[Scene], pictures: bool, *, singly: bool) -> Iterator[Observation]:
        """Ends at the first cell that stops the renderer."""
        while scenes:
            # A batch has one scene for each slot.
            slots = len({_slot_key(scene, pictures) for scene in scenes})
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
        self._prepare_page()
        # A pane serves again for the next state or fixture, unless a picture has moved it or it was stopped.
        if pictures or any(pane.stopped for pane in board.panes.values()):
            board.show([])
        shown = {key: (pane.mount, pane.scene.cell.width) for key, pane in board.panes.items()}
        board.show([Slot(_slot_key(scene, pictures), scene) for scene in scenes])
        for key, pane in board.panes.items():
            mount, width = shown.get(key, (None, 0))
            if mount and mount is pane.mount and width != pane.scene.cell.width and mount.ready:
                mount.advance()
        self.camera.stow()
        self._wait(lambda: board.ready)
        panes = list(board.panes.values())
        try:
            if not pictures:
                seen = self.measure(panes, self._probes)
                if (
                    scenes[0].app.provenance.script
                    and not seen[0].stopped
                    and grows_without_end(self, panes[0])
                ):
                    self._end_renderer("memory")
                    raise _RendererEndedError
                return seen
            self.ask([pane for pane in panes if not pane.stopped], "settle", "finishAnimations")
            return [
                replace(pane.observation(), text=text, png=as_png(picture))
                for pane, (picture, text) in zip(panes, self.camera.portraits(panes), strict=True)
            ]
        except _RendererEndedError:
            return [pane.observation() for pane in panes]

    def measure(self, panes: list[Pane], needs: Collection[str]) -> list[Observation]:
        # Taken first: what a probe stirs up is no fault of the app's.
        seen = [pane.observation() for pane in panes]
        live = [pane for pane, one in zip(panes, seen, strict=True) if one.exists and not one.stopped]
        measured: dict[Pane, dict[str, Any]] = {pane: {} for pane in panes}
        probes = {name: probe for name, probe in self._probes.items() if name in needs}
        if not (probes and live):
            return seen
        elements = max(answer.value or 0 for answer in self.ask(live, "settle", "finish"))
        heartbeat = self.board.heartbeat
        usual = heartbeat.patience
        # Measuring a very large page or style sheet takes long enough to look like a hang.
        most_rules = live[0].scene.app.html.count("}")
        heartbeat.patience = usual + elements // _ELEMENTS_A_SECOND + most_rules // _STYLE_RULES_A_SECOND
        try:
            for name, probe in probes.items():
                for pane, result in zip(live, probe.measure(self, live), strict=True):
                    measured[pane][name] = result
        finally:
            heartbeat.patience = usual
        return [replace(one, measured=measured[pane]) for pane, one in zip(panes, seen, strict=True)]

    def close_ups(self, scene: Scene, spots: Sequence[Spot]) -> list[bytes | None]:
        [seen] = self.observe([scene], pictures=True)
        pictures: list[bytes | None] = []
        with suppress(_RendererEndedError, PageGoneError):
            if scene.cell.steps and not seen.stopped:
                PressedPane(self).go_to(scene, scene.cell.steps)
                self.camera.portraits(list(self.board.panes.values()))
            for pane, spot in itertools.product(self.board.panes.values(), () if seen.stopped else spots):
                [place] = self.ask([pane], "close_up", "show", asdict(spot))
                pictures.append(place.value and as_png(self.camera.close_up(pane, *place.value)))
        return pictures + [None] * (len(spots) - len(pictures))

    def ask(self, panes: Sequence[Pane], probe: str, name: str, args: Any = None) -> list[ProbeResult]:
        """Runs a function of pages/probes/PROBE.js in each pane, and waits for all."""
        answers: dict[Pane, ProbeResult] = {}
        for pane in panes:
            pane.ask(probe, name, args, partial(answers.__setitem__, pane))
        self.wait_until(lambda: len(answers) == len(panes))
        return [answers[pane] for pane in panes]

    def _wait(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + _DEADLINE_SECONDS + self.board.heartbeat.patience
        while not condition():
            if self.board.failed:
                raise DesignerError(ENGINE_FAILURE)
            if time.monotonic() > deadline:
                self._give_up()
                deadline = time.monotonic() + _DEADLINE_SECONDS
            self.process_events()
        with interruption_deferred():
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def process_events(self) -> None:
        with interruption_deferred():
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def _give_up(self) -> None:
        """An app that answers the heartbeat but never finishes loading has hung all the same."""
        if not self.board.bridge.ready:
            raise DesignerError(ENGINE_FAILURE)
        self.board.heartbeat.end_renderer()

    def wait_until(self, condition: Callable[[], object]) -> None:
        """Gives up the batch if an app stops the renderer meanwhile."""

        def stopped() -> bool:
            return any(pane.stopped for pane in self.board.panes.values())

        self._wait(lambda: stopped() or condition())
        if stopped():
            raise _RendererEndedError


class _RendererEndedError(Exception):
    pass


def _slot_key(scene: Scene, pictures: bool) -> str:
    """Scenes with the same slot share one load. Our runtime follows a change of scheme, and a template of width."""
    if follows_resizing(scene.app) and not pictures:
        return "any width"
    return f"{scene.cell.width} {scene.cell.scheme if scene.app.provenance.script else ''}"


def _moment_of(scene: Scene) -> tuple[str, str]:
    return scene.cell.state, scene.cell.fixture


def _can_serve(pane: Pane, scene: Scene) -> bool:
    is_harmless = pane.scene.app == scene.app or takes_data_in_place(pane.scene.app)
    return is_harmless and pane.patience == PATIENCE and not pane.stopped
