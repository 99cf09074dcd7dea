"""Reads usage logs a line at a time."""

import json
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError

MAX_LINE_CHARACTERS = 4 * 1024 * 1024
_BAD_LINES_NAMED = 5


def _is_duration(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value < 1e12 and math.isfinite(value)


# Each event, with the member that the report needs of it and the test of that member.
_EVENTS: Mapping[str, tuple[str, Callable[[Any], bool]]] = {
    "prompt": ("retry", lambda value: value is None or type(value) is bool),
    "tool_call": ("tool", lambda value: isinstance(value, str)),
    "app_data": ("ok", lambda value: type(value) is bool),
    "render": ("ms", _is_duration),
    "error": ("message", lambda value: isinstance(value, str)),
    "thread_end": ("completed", lambda value: type(value) is bool),
}


@dataclass(frozen=True, slots=True)
class Event:
    kind: str
    # In UTC, such as 2027-W03.
    week: str
    fields: Mapping[str, Any]
    file: Path
    line: int


@dataclass
class BadLines:
    count: int = 0
    # The first few, each with its place and its cause.
    first: list[str] = field(default_factory=list)

    def add(self, file: Path, line: int, cause: str) -> None:
        self.count += 1
        if len(self.first) < _BAD_LINES_NAMED:
            self.first.append(f"{file}:{line}: {cause}")


def read_events(files: Sequence[Path], bad: BadLines) -> Iterator[Event]:
    for file in dict.fromkeys(files):
        for number, text in enumerate(_lines(file), 1):
            if text is None:
                bad.add(file, number, f"the line is over {MAX_LINE_CHARACTERS >> 20} MB long")
            elif text.strip():
                try:
                    yield _event(text, file, number)
                except ValueError as error:
                    bad.add(file, number, str(error))


def _lines(file: Path) -> Iterator[str | None]:
    """None stands for a line that is too long to hold."""
    try:
        with file.open(encoding="utf-8-sig", errors="replace") as stream:
            while text := stream.readline(MAX_LINE_CHARACTERS):
                is_whole = text.endswith("\n") or len(text) < MAX_LINE_CHARACTERS
                yield text if is_whole else None
                while text and not (is_whole or text.endswith("\n")):
                    text = stream.readline(MAX_LINE_CHARACTERS)
    except OSError as error:
        raise DesignerError(f"cannot be read: {error.strerror}", file) from error


def _event(text: str, file: Path, line: int) -> Event:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise ValueError("this is no JSON object in UTF-8")
    if not isinstance(kind := fields.get("event"), str) or kind not in _EVENTS:
        raise ValueError(f"event must be one of {', '.join(_EVENTS)}")
    member, is_valid = _EVENTS[kind]
    if not is_valid(fields.get(member)):
        raise ValueError(f"{member} is missing, or is not what a {kind} event has there")
    try:
        time = datetime.fromisoformat(fields["time"])
        year, week, _ = (time.astimezone(UTC) if time.tzinfo else time).isocalendar()
    except (KeyError, TypeError, ValueError, OverflowError):
        raise ValueError("time must be in ISO 8601") from None
    return Event(kind, f"{year}-W{week:02}", fields, file, line)
