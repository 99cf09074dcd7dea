"""Carries out steps in a pane, with real input. The window and `check` both do so here."""

import difflib
import json
from collections.abc import Callable, Generator
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QPointF

from designer.host.events import Message
from designer.host.traffic import Traffic
from designer.project.replies import contains
from designer.project.steps import Step
from designer.web.engine.console import shortened
from designer.web.preview import real_input
from designer.web.preview.board import Board
from designer.web.preview.pane import Pane
from designer.web.preview.probe_calls import ProbeResult

T = TypeVar("T")
# Yields conditions, and goes on once each holds.
Waiting = Generator[Callable[[], object], None, T]

# In ms of the app's own time: what a press is given, and then what a control or an expectation is given to appear.
# The first is short of a second, so that a message that goes away by itself is still there.
_ANSWER_MS, _PATIENT_MS, _TRIES = 990, 500, 10
_LOADING_MS = 190
_MAX_EXCHANGES = 12
_FAULTS = {
    "missing": "no control on show has that name",
    "disabled": "it is disabled",
    "covered": "something else covers it, or it is out of reach",
    "option": "it has no such option",
    "value": "it does not take that value",
}


@dataclass(frozen=True)
class Outcome:
    # Why the step could not be done, or what was there in place of the expected.
    fault: str = ""
    selector: str | None = None
    # Whether anything changed, or was sent.
    acted: bool = True
    lost_focus: bool = False
    calls: tuple[Message, ...] = ()


class PageGoneError(Exception):
    pass


class StepRunner:
    """For one load of an app."""

    def __init__(self, board: Board, pane: Pane) -> None:
        self._board, self._pane = board, pane
        # Those that no expectation has taken yet.
        self._calls: list[Message] = []
        self._heard: list[Message] = []
        self._answers = self._complaints = 0

    def ask(self, name: str, args: Any = None) -> Waiting[Any]:
        answers: list[ProbeResult] = []
        self._pane.ask("press", name, args, answers.append)
        yield lambda: answers
        if answers[0].error:
            raise PageGoneError(answers[0].error)
        return answers[0].value

    def start(self) -> Waiting[None]:
        """Once the app is connected its timers are run ahead, which is quicker than waiting for them."""
        pane, scene = self._pane, self._pane.scene
        fetches = (
            scene.app.dev_origin or scene.app.provenance.is_page or "fetch(" in scene.app.provenance.script
        )

        def is_connected() -> bool:
            if (mount := pane.mount) is None:
                return False
            hurries = not (fetches or self._board.attended)
            return mount.ready or (hurries and mount.session.loaded and not mount.session.waiting)

        yield is_connected
        assert pane.mount
        self._mount = pane.mount
        self._mount.traffic.connect(self._hear)
        self._mount.cut_off = bool(scene.app.dev_origin or scene.setting.network)
        yield from self.settle(_LOADING_MS + self._mount.session.timer_delay)
        yield from self.ask("outcome")
        self._take_calls()

    def hand_back(self) -> None:
        """The app is the user's again."""
        self._mount.cut_off = False

    def _hear(self, entry: Traffic) -> None:
        self._answers += entry.source == "host"
        self._complaints += entry.source == "console" and entry.level != "info"

    def settle(self, span: int = _ANSWER_MS) -> Waiting[None]:
        for exchange in range(_MAX_EXCHANGES):
            answers = self._answers
            is_done = yield from self.ask("pass", {"until": span, "restart": not exchange})
            if is_done and answers == self._answers:
                break

    def _take_calls(self) -> tuple[Message, ...]:
        known, self._heard = self._heard, list(self._mount.session.tool_calls)
        fresh = tuple(call for call in self._heard if not any(call is other for other in known))
        self._calls += fresh
        return fresh

    def perform(self, step: Step, *, patient: bool = True) -> Waiting[Outcome]:
        """A patient step gives its control, or what it expects, five seconds to appear."""
        outcome = yield from self._attempt(step)
        for _ in range(_TRIES if patient else 0):
            if not outcome.fault:
                break
            yield from self.settle(_PATIENT_MS)
            outcome = yield from self._attempt(step)
        return outcome

    def _attempt(self, step: Step) -> Waiting[Outcome]:
        self._take_calls()
        if step.kind == "expect_call":
            return Outcome(self._unmet_call(step))
        if step.kind == "expect_text":
            text = yield from self.ask("text")
            is_there = _plain(step.name) in _plain(text)
            return Outcome("" if is_there else f'the app shows "{shortened(" ".join(text.split()))}"')
        complaints = self._complaints
        self._mount.session.tools_fail = step.tools_fail
        fault, selector = yield from self.give_input(step)
        if not fault:
            yield from self.settle()
        seen = yield from self.ask("outcome")
        self._mount.session.tools_fail = False
        # The sandbox tells only the console what it has refused.
        acted = seen["acted"] or self._complaints != complaints
        return Outcome(fault, selector, acted, seen["lostFocus"] and not fault, self._take_calls())

    def give_input(self, step: Step) -> Waiting[tuple[str, str | None]]:
        """Why it could not be given, and to which element."""
        view = self._board.view
        view.activateWindow()
        view.setFocus()
        plan = yield from self.ask("begin", asdict(step))
        if fault := plan.get("fault"):
            near = difflib.get_close_matches(step.value or step.name, plan.get("names", ()), 1)
            return _FAULTS[fault] + (f'. The nearest is "{near[0]}"' if near else ""), plan.get("selector")
        keys = real_input.keys_for(step.value) if plan.get("types") else []
        if step.kind == "press":
            if (key := real_input.key_named(step.name)) is None:
                return "there is no such key. Try a name such as Enter, Escape, ArrowDown or Shift+Tab", None
            keys = [key]
        for key in keys:
            real_input.press(view, key)
        if point := plan.get("point"):
            real_input.click(view, (yield from self._aim(point)))
        has_arrived = yield from self.ask("arrival", 1 if point else len(keys))
        if point:
            real_input.move_away(view)
        return "" if has_arrived else "the input did not reach it", None

    def _aim(self, point: dict[str, float]) -> Waiting[QPointF]:
        board, aimed = self._board, []

        def hear(event: dict[str, Any]) -> None:
            if event["type"] == "aimed":
                aimed.append(event)

        board.page_event.connect(hear)
        try:
            board.bridge.send("aim", id=self._pane.host, **point)
            yield lambda: aimed
        finally:
            board.page_event.disconnect(hear)
        return QPointF(aimed[0]["x"], aimed[0]["y"]) * board.view.zoomFactor()

    def _unmet_call(self, step: Step) -> str:
        wanted = json.loads(step.value or "{}")
        for number, call in enumerate(self._calls):
            if call["name"] == step.name and contains(call.get("arguments") or {}, wanted):
                del self._calls[number]
                return ""
        if same := [call for call in self._calls if call["name"] == step.name]:
            given = json.dumps(same[-1].get("arguments") or {}, ensure_ascii=False)
            return f"it was called with {shortened(given)}, and not with {shortened(step.value)}"
        others = ", ".join(dict.fromkeys(call["name"] for call in self._calls))
        return f"the app called only {shortened(others)}" if others else "the app called no tool"


def _plain(text: str) -> str:
    """Styles may change the case, and wrap the lines."""
    return " ".join(text.split()).casefold()
