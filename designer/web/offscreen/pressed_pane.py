"""One pane of the headless board that is taken through steps, and measured where they lead."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from designer.check.observation import Observation
from designer.host.scene import Scene
from designer.project.steps import Step
from designer.web.preview.board import Slot
from designer.web.preview.step_runner import Outcome, StepRunner, T, Waiting

if TYPE_CHECKING:
    from designer.web.offscreen.headless import HeadlessBrowser

# These find nothing new in a view whose kinds of element have all been seen, and they cost the most.
_BY_SHAPE = {"axe", "colours", "keyboard"}
_TAB, _ESCAPE, _ENTER = (Step("press", name) for name in ("Tab", "Escape", "Enter"))
_MAX_TABS = 40
# A field for a date and a time has this many stops inside it.
_MAX_INNER_STOPS = 8
_MAX_EXITS = 4


class PressedPane:
    def __init__(self, browser: "HeadlessBrowser", needs: Collection[str] = ()) -> None:
        self._browser, self._needs = browser, set(needs)
        # What has been done since the app was loaded; None once a measurement has disturbed it.
        self.steps: tuple[Step, ...] | None = None
        self.shapes: set[str] = set()
        self.scene: Scene | None = None

    def _run(self, waiting: Waiting[T]) -> T:
        try:
            while True:
                self._browser.wait_until(next(waiting))
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]
        finally:
            waiting.close()

    def ask(self, name: str) -> Any:
        return self._run(self._runner.ask(name))

    def load(self, scene: Scene) -> None:
        self.scene, self.steps = scene, ()
        board = self._browser.board
        # A pane that is kept has the probes and axe loaded already.
        key, kept = next(iter(board.panes.items()), ("pressed", None))
        before = kept and kept.mount
        board.show([Slot(key, scene)])
        self.pane = board.panes[key]
        if before and self.pane.mount is before:
            self.pane.load(keep_last_good=False)
        self._browser.camera.stow()
        self._runner = StepRunner(board, self.pane)
        self._run(self._runner.start())

    def perform(self, step: Step, *, patient: bool = False) -> Outcome:
        if self.steps is not None:
            self.steps += (step,)
        return self._run(self._runner.perform(step, patient=patient))

    def go_to(self, scene: Scene, steps: tuple[Step, ...]) -> bool:
        """Loads the app again only if it has to."""
        if self.scene is not scene or self.steps is None or steps[: len(self.steps)] != self.steps:
            self.load(scene)
        return not any(self.perform(step).fault for step in steps[len(self.steps or ()) :])

    def bare(self, steps: Sequence[Step]) -> Observation:
        """What the app has thrown and asked for, with nothing measured."""
        assert self.scene
        scene = replace(self.scene, cell=replace(self.scene.cell, steps=tuple(steps)))
        return replace(self.pane.observation(), scene=scene)

    def look(self, steps: Sequence[Step], survey: dict[str, Any], *, thorough: bool) -> list[Observation]:
        """Measures the app as it is now. If it is `thorough`, its colours are read in the other scheme too."""
        self.shapes.update(survey["shapes"] if thorough else ())
        scene = self.bare(steps).scene
        self.pane.show(scene)
        if thorough and "keyboard" in self._needs:
            # After a click the browser shows no focus ring until a key has been pressed.
            self._run(self._runner.give_input(Step("press", "Shift")))
            self.ask("outcome")
        seen = self._browser.measure([self.pane], self._needs if thorough else self._needs - _BY_SHAPE)
        mount, context = self.pane.mount, self._browser.context
        if thorough and "colours" in self._needs and mount and mount.session.follows_scheme and context:
            for other in (scheme for scheme in context.schemes if scheme != scene.cell.scheme):
                self._show(replace(scene, cell=replace(scene.cell, scheme=other)))
                seen += self._browser.measure([self.pane], {"colours"})
                self._show(scene)
        has_thrown = self.pane.observation().script_errors != seen[0].script_errors
        if has_thrown or self.ask("signature") != survey["signature"]:
            self.steps = None
        return seen

    def _show(self, scene: Scene) -> None:
        self.pane.show(scene)
        self._run(self._runner.settle(0))
        self.ask("outcome")

    def find_trap(self) -> dict[str, Any] | None:
        """A control from which neither Tab, nor Escape, nor a button within reach leads out of the app."""
        if (suspect := self.ask("focusSuspect")) is None:
            return None
        self.steps = None
        if (circle := self._tab_round()) is None:
            return None
        self.perform(_ESCAPE)
        if (circle := self._tab_round()) is None:
            return None
        exits = [stop for stop in circle if stop["isButton"]]
        for button in exits[:_MAX_EXITS]:
            self._run(self._runner.ask("focusOn", button["selector"]))
            self.perform(_ENTER)
            if self._tab_round() != circle:
                return None
        return None if len(exits) > _MAX_EXITS else suspect

    def _tab_round(self) -> list[dict[str, Any]] | None:
        """The stops that Tab goes round, or None if it leaves the app."""
        stops: list[dict[str, Any]] = []
        for _ in range(_MAX_TABS):
            self._run(self._runner.give_input(_TAB))
            if (stop := self.ask("focus")) is None:
                return None
            if stop in stops and (stop != stops[-1] or stops.count(stop) > _MAX_INNER_STOPS):
                circle = {one["selector"]: one for one in stops[stops.index(stop) :]}
                return [circle[selector] for selector in sorted(circle)]
            stops.append(stop)
        return None
