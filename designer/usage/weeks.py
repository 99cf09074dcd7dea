"""Adds a log's events up by week, and holds the figures against their targets."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.usage.log import BadLines, Event, read_events

# One prompt in this many is judged.
_SAMPLE_EVERY = 20
MAX_JUDGED_A_WEEK = 200
_MAX_FAILURES, _MAX_ERROR_KINDS, _MAX_CALLS = 10, 1000, 20


@dataclass(frozen=True)
class Measure:
    key: str
    title: str
    is_time: bool = False
    # A time must be under it, and a rate over it.
    target: float | None = None

    def text(self, value: float | None) -> str:
        """Cut, never rounded, so that a figure does not seem to reach what it has not."""
        if value is None:
            return "–"
        return f"{value // 10 / 100:.2f} s" if self.is_time else f"{round(value * 10_000, 6) // 1 / 100:g}%"

    def misses(self, value: float | None) -> bool:
        if value is None or self.target is None:
            return False
        return value >= self.target if self.is_time else value <= self.target

    @property
    def goal(self) -> str:
        return (
            "" if self.target is None else f"{'under' if self.is_time else 'over'} {self.text(self.target)}"
        )


MEASURES = (
    Measure("parse_success", "APP_DATA parsed", target=0.98),
    Measure("render_p50_ms", "First render, median", is_time=True, target=3000),
    Measure("render_p95_ms", "First render, 95th percentile", is_time=True, target=8000),
    Measure("retry_rate", "Prompts retried"),
    Measure("completion_rate", "Threads completed"),
    Measure("tool_correctness", "Right tool chosen"),
)


@dataclass
class Turn:
    prompt: str
    calls: list[Mapping[str, Any]] = field(default_factory=list)


# Whether the right tools were called, or None where that could not be judged.
Judge = Callable[[Turn], bool | None]


@dataclass
class _Week:
    # By kind of event: how many there were, and how many of them were true.
    seen: Counter[str] = field(default_factory=Counter)
    true: Counter[str] = field(default_factory=Counter)
    times: "array[float]" = field(default_factory=lambda: array("d"))
    sample: list[Turn] = field(default_factory=list)

    def count(self, kind: str, outcome: Any) -> None:
        self.seen[kind] += 1
        self.true[kind] += bool(outcome)

    def figures(self) -> dict[str, Any]:
        import numpy

        def rate(kind: str) -> float | None:
            return self.true[kind] / self.seen[kind] if self.seen[kind] else None

        median, slow = numpy.percentile(self.times, (50, 95)).tolist() if self.times else (None, None)
        return {
            "parse_success": rate("app_data"),
            "render_p50_ms": median,
            "render_p95_ms": slow,
            "retry_rate": rate("prompt"),
            "completion_rate": rate("thread_end"),
            "tool_correctness": rate("judged"),
            "prompts": self.seen["prompt"],
            "tool_calls": self.seen["tool_call"],
            "errors": self.seen["error"],
            "judged": self.seen["judged"],
        }


class UsageReport:
    def __init__(self, files: Sequence[Path], judge: Judge | None = None) -> None:
        self.bad_lines = BadLines()
        self.errors: Counter[str] = Counter()
        # The places of the latest payloads that failed and were logged.
        self.failures: list[dict[str, Any]] = []
        # Renders that an app timed itself, and sampled prompts that the model gave no verdict on.
        self.timed_from_load = self.not_judged = 0
        self._weeks: dict[str, _Week] = defaultdict(_Week)
        self._open_turns: dict[str, Turn] = {}
        for event in read_events(files, self.bad_lines):
            self._add(event)
        if not self._weeks and self.bad_lines.count:
            raise DesignerError(f"no line is a usage event. {self.bad_lines.first[0]}")
        if judge:
            self._judge_samples(judge)
        self.weeks: list[dict[str, Any]] = [
            {"week": name} | self._weeks[name].figures() for name in sorted(self._weeks)
        ]

    @property
    def missed(self) -> list[str]:
        return [
            f"{week['week']}: {one.title} is {one.text(week[one.key])}, and should be {one.goal}"
            for week in self.weeks
            for one in MEASURES
            if one.misses(week[one.key])
        ]

    def _judge_samples(self, judge: Judge) -> None:
        for week in self._weeks.values():
            for verdict in map(judge, week.sample):
                if verdict is None:
                    self.not_judged += 1
                else:
                    week.count("judged", verdict)

    def _add(self, event: Event) -> None:
        week, fields, kind = self._weeks[event.week], event.fields, event.kind
        week.count(kind, fields.get({"prompt": "retry", "app_data": "ok"}.get(kind, "completed")))
        if kind == "render":
            week.times.append(fields["ms"])
            self.timed_from_load += fields.get("from") == "load"
        elif kind == "error":
            message = fields["message"][:200]
            if message in self.errors or len(self.errors) < _MAX_ERROR_KINDS:
                self.errors[message] += 1
        elif kind == "app_data":
            if not fields["ok"] and isinstance(fields.get("raw"), str):
                place = {"file": str(event.file), "line": event.line, "app": str(fields.get("app", ""))}
                self.failures = [*self.failures[1 - _MAX_FAILURES :], place]
        else:
            self._follow_thread(event, week)

    def _follow_thread(self, event: Event, week: _Week) -> None:
        fields, thread = event.fields, str(event.fields.get("thread"))
        if event.kind == "tool_call":
            if (turn := self._open_turns.get(thread)) and len(turn.calls) < _MAX_CALLS:
                turn.calls.append({"tool": fields["tool"], "arguments": fields.get("arguments")})
            return
        self._open_turns.pop(thread, None)
        if event.kind == "prompt" and isinstance(text := fields.get("text"), str):
            if week.seen["with_text"] % _SAMPLE_EVERY == 0 and len(week.sample) < MAX_JUDGED_A_WEEK:
                week.sample.append(Turn(text[:4000]))
                self._open_turns[thread] = week.sample[-1]
            week.seen["with_text"] += 1
