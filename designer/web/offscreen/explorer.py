"""Presses an app's distinct controls, and follows its scenarios' steps."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from designer.check.observation import Observation
from designer.check.pressing import MAX_PRESSES, Exploration, Reason
from designer.host.events import Message
from designer.host.scene import Scene
from designer.project.steps import Step, step_from_json
from designer.web.offscreen.pressed_pane import PressedPane
from designer.web.preview.step_runner import Outcome, PageGoneError

_MAY_TRAP = re.compile(r"key(?:down|Down)|focus\(|<script[^>]*\bsrc")


@dataclass(frozen=True)
class _Move:
    """One press. Filling a form's fields is part of pressing its button."""

    scene: Scene
    before: tuple[Step, ...]
    depth: int
    # As pages/probes/press/moves.js lists it.
    control: dict[str, Any]
    # The page's signature before it.
    signature: str
    filled: bool = False
    fails: bool = False
    # Whether the same press did nothing with the fields empty.
    was_dead: bool = False
    # Pressed again with no new control beside it. A second Clear rightly does nothing.
    is_repeat: bool = False

    @property
    def step(self) -> Step:
        return replace(step_from_json(self.control["step"]), tools_fail=self.fails)

    @property
    def lead_up(self) -> tuple[Step, ...]:
        return (*self.before, *map(step_from_json, self.control["fills"] if self.filled else ()))


class Explorer:
    """Its budget is a count, and its order is fixed, so that every machine presses the same."""

    def __init__(self, pane: PressedPane, needs: Collection[str], depth: int) -> None:
        self._pane, self._needs, self._depth = pane, needs, depth
        self._waiting: list[_Move] = []
        self._known: set[str] = set()
        self._signatures: set[str] = set()
        self.result = Exploration()

    def follow(self, scene: Scene, steps: Sequence[Step]) -> None:
        """Stops at the first step that fails."""
        self._pane.load(scene)
        self._pane.shapes.update(self._pane.ask("survey")["shapes"])
        for count, step in enumerate(steps, 1):
            try:
                outcome = self._pane.perform(step, patient=True)
            except PageGoneError:
                outcome = Outcome("the app's page was gone")
            if outcome.fault:
                failed = {"why": outcome.fault, "selector": outcome.selector}
                self.result.seen.append(replace(self._pane.bare(steps[:count]), failed_step=failed))
                return
            self.result.seen.append(self._pane.bare(steps[:count]))
        # Measuring moves the focus, which would change what later steps do, so only the end is measured.
        self._look(steps, self._pane.ask("survey"))

    def explore(self, scenes: Sequence[Scene], pressed: Callable[[int], None]) -> None:
        for scene in scenes:
            self._pane.load(scene)
            survey = self._pane.ask("survey")
            self._pane.shapes.update(survey["shapes"])
            self._signatures.add(survey["signature"])
            self._discover(scene, (), 1, survey)
            self._look_for_trap(scene, ())
            # The first scene is the one that most readers see, so the others get what it leaves of the budget.
            while self._waiting and self.result.presses < MAX_PRESSES:
                move = min(self._waiting, key=self._urgency)
                self._waiting.remove(move)
                try:
                    self._press(move)
                except PageGoneError:
                    self._pane.steps = None
                    self._skip("reach", move.step.name)
                pressed(self.result.presses)
        for move in self._waiting:
            self._skip("budget", move.step.name)

    def _urgency(self, move: _Move) -> tuple[object, ...]:
        """First one control of each place, and among those the ones that need no fresh load."""
        rank = 0 if move.filled or move.fails else move.control["rank"]
        return rank > 0, move.before != self._pane.steps, move.depth, rank

    def _skip(self, reason: Reason, name: str) -> None:
        self.result.unreached.setdefault(reason, []).append(name)

    def _discover(
        self, scene: Scene, steps: tuple[Step, ...], depth: int, survey: Any, again: str = ""
    ) -> None:
        is_repeat = all(control["key"] in self._known for control in survey["moves"])
        for control in survey["moves"]:
            if control["key"] in self._known and control["key"] != again:
                continue
            is_new = control["key"] not in self._known
            self._known.add(control["key"])
            signature, filled = survey["signature"], control["disabled"]
            move = _Move(scene, steps, depth, control, signature, filled=filled, is_repeat=is_repeat)
            if control["idle"]:
                continue
            if depth <= self._depth:
                self._waiting.append(move)
            elif is_new:
                self._skip("depth", move.step.name)

    def _press(self, move: _Move) -> None:
        pane, control = self._pane, move.control
        self.result.presses += 1
        if not pane.go_to(move.scene, move.lead_up) or (outcome := pane.perform(move.step)).fault:
            pane.steps = None
            self._skip("reach", move.step.name)
            return
        steps, survey = (*move.lead_up, move.step), pane.ask("survey")
        can_fill = control["fills"] and not move.filled
        if (
            can_fill
            and not move.fails
            and not outcome.calls
            and self._waits_for_fields(move, outcome, survey)
        ):
            self._waiting.append(replace(move, filled=True, was_dead=not outcome.acted))
        must_act = control["mustAct"] and not move.is_repeat
        is_dead = not outcome.acted and must_act and not can_fill and move.was_dead == move.filled
        unsaved = [call["name"] for call in outcome.calls if not (move.fails or _has_reply(move.scene, call))]
        for name in unsaved:
            self._skip("reply", name)
        # An app whose tool is not known gets its fixture for any call, which no server would send.
        is_guess = bool(unsaved) and move.scene.tool is None
        if outcome.calls and not move.fails and (is_guess or not unsaved):
            self._waiting.append(replace(move, fails=True))
        if is_guess:
            pane.steps = None
            return
        seen = replace(pane.bare(steps), dead_control=control if is_dead else None)
        self.result.seen.append(
            _with_focus_fault(seen, "focus-lost", control) if outcome.lost_focus else seen
        )
        if survey["signature"] == move.signature and not outcome.calls:
            pane.steps = move.before
        if survey["signature"] in self._signatures:
            return
        self._signatures.add(survey["signature"])
        is_new = not pane.shapes.issuperset(survey["shapes"])
        has_new_controls = any(one["key"] not in self._known for one in survey["moves"])
        if not move.fails:
            # A wizard's Next leads on from each of its steps.
            leads_on = control["isButton"] and not outcome.calls and (is_new or not control["inRow"])
            leads_on = leads_on and not (can_fill and control["submits"] and not has_new_controls)
            self._discover(move.scene, steps, move.depth + 1, survey, control["key"] if leads_on else "")
        self._look(steps, survey)
        if has_new_controls:
            self._look_for_trap(move.scene, steps)

    def _waits_for_fields(self, move: _Move, outcome: Outcome, survey: Any) -> bool:
        """A button that leads to new controls with its fields empty did not need them."""
        leads_on = any(one["key"] not in self._known for one in survey["moves"])
        return not outcome.acted or move.control["submits"] or (move.control["nearFields"] and not leads_on)

    def _look(self, steps: Sequence[Step], survey: Any) -> None:
        is_new = not self._pane.shapes.issuperset(survey["shapes"])
        self.result.seen += self._pane.look(steps, survey, thorough=is_new)

    def _look_for_trap(self, scene: Scene, steps: tuple[Step, ...]) -> None:
        if "keyboard" not in self._needs or not _MAY_TRAP.search(scene.app.provenance.script):
            return
        if not self._pane.go_to(scene, steps):
            return
        seen, signature = self._pane.bare((*steps, Step("press", "Tab"))), self._pane.ask("signature")
        if trap := self._pane.find_trap():
            self.result.seen.append(_with_focus_fault(seen, "focus-trap", trap))
        elif self._pane.ask("signature") != signature:
            self._pane.steps = None


def _has_reply(scene: Scene, call: Message) -> bool:
    return call["name"] == scene.tool or bool(scene.reply_to(call["name"], call.get("arguments") or {}))


def _with_focus_fault(seen: Observation, fault: str, control: dict[str, Any]) -> Observation:
    found = {"fault": fault, "kind": control["kind"], "selector": control["selector"], "elements": 1}
    return replace(seen, measured={"keyboard": [found]})
