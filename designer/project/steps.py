"""What a user does in an app and what should follow, as a scenario and a finding list it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.parsing import line_of_key

MAX_STEPS = 200
# Each kind of step, and the further keys that it takes.
_KINDS = {
    "click": {"nth", "tools_fail"},
    "fill": {"with", "nth", "tools_fail"},
    "press": {"tools_fail"},
    "expect_call": {"arguments"},
    "expect_text": set[str](),
}


@dataclass(frozen=True)
class Step:
    kind: str
    # A control's accessible name, a key, a tool's name or a text.
    name: str
    # What is filled in, or the expected arguments as JSON.
    value: str = ""
    # Which of the controls with that name, counted from 1.
    nth: int = 1
    # Whether the tool calls that it makes are answered with a failure.
    tools_fail: bool = False

    def as_json(self) -> dict[str, Any]:
        item: dict[str, Any] = {self.kind: self.name}
        if self.kind == "fill":
            item["with"] = self.value
        elif self.value:
            item["arguments"] = json.loads(self.value)
        return (
            item
            | ({"nth": self.nth} if self.nth > 1 else {})
            | ({"tools_fail": True} if self.tools_fail else {})
        )

    def __str__(self) -> str:
        name = f'"{self.name}"' + (f" (number {self.nth})" if self.nth > 1 else "")
        words = {
            "click": f"click {name}",
            "fill": f'fill {name} with "{self.value}"',
            "press": f"press {self.name}",
            "expect_call": f"expect a call to {self.name}",
            "expect_text": f"expect the text {name}",
        }
        return words[self.kind] + (" while the server fails" if self.tools_fail else "")


def describe_steps(steps: Iterable[Step]) -> str:
    return ", then ".join(map(str, steps))


def step_from_json(item: Any) -> Step:
    """Raises ValueError with the cause."""
    kinds = [kind for kind in _KINDS if kind in item] if isinstance(item, dict) else []
    if len(kinds) != 1:
        raise ValueError(f"must be an object with exactly one of {', '.join(_KINDS)}")
    [kind] = kinds
    if unknown := sorted(item.keys() - _KINDS[kind] - {kind, "$comment"}):
        raise ValueError(f'has "{unknown[0]}", which does not go with "{kind}"')
    if not isinstance(item[kind], str) or not item[kind].strip():
        raise ValueError(f'needs some text after "{kind}"')
    if type(nth := item.get("nth", 1)) is not int or nth < 1:
        raise ValueError('needs a whole number from 1 up after "nth"')
    if not isinstance(arguments := item.get("arguments", {}), dict):
        raise ValueError('needs an object after "arguments"')
    value = json.dumps(arguments, ensure_ascii=False) if arguments else ""
    if kind == "fill":
        if not isinstance(given := item.get("with"), str | int | float):
            raise ValueError('needs "with", and the text to fill in')
        value = given if isinstance(given, str) else json.dumps(given)
    return Step(kind, item[kind], value, nth, bool(item.get("tools_fail")))


def parse_steps(value: Any, path: Path, text: str) -> tuple[Step, ...]:
    if not isinstance(value, list) or len(value) > MAX_STEPS:
        raise DesignerError(f"steps must be a list of at most {MAX_STEPS}", path, line_of_key(text, "steps"))
    steps = []
    for number, item in enumerate(value, 1):
        try:
            steps.append(step_from_json(item))
        except ValueError as error:
            raise DesignerError(f"step {number} {error}", path, line_of_key(text, "steps")) from None
    return tuple(steps)
