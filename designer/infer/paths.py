"""The paths of a mapping, such as `results[].properties.email`, read as the apps' runtime reads them."""

import re
from collections.abc import Iterable
from enum import Enum
from typing import Any


class Items(Enum):
    EACH = "[]"
    AFTER_FIRST = "[1:]"


EACH = Items.EACH
PathStep = str | int | Items
Steps = tuple[PathStep, ...]

_STEP = re.compile(r'\["(.*?)"\]|\[(\d+)\]|(\[(?:1:)?\])|([^.\[\]]+)')
_NEEDS_QUOTES = re.compile(r"[.\[\]|,]| \+ |^\s|\s$")
_UNNAMEABLE = re.compile(r'[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]|"\]')
_OPERATOR = re.compile(r'(?:\[".*?"\]|(?! \+ )[^|])+')


def is_nameable(key: str) -> bool:
    """Whether a path can hold this key."""
    return bool(key) and not _UNNAMEABLE.search(key)


def path_text(steps: Iterable[PathStep]) -> str:
    def text(step: PathStep) -> str:
        if isinstance(step, Items):
            return step.value
        if isinstance(step, int):
            return f"[{step}]"
        return f'["{step}"]' if _NEEDS_QUOTES.search(step) else f".{step}"

    return "".join(map(text, steps)).removeprefix(".")


def parse_path(path: str) -> Steps:
    return tuple(
        int(index) if index else Items(items) if items else quoted or key
        for quoted, index, items, key in _STEP.findall(path)
    )


def paths_in(expression: str) -> list[Steps]:
    """The paths of `a|b` (the first with a value) or of `a + b` (both, joined)."""
    return [parse_path(part.strip().removeprefix("+ ")) for part in _OPERATOR.findall(expression)]


def is_blank(value: Any) -> bool:
    return not value.strip() if isinstance(value, str) else value in (None, [], {})


def read_all(value: Any, steps: Steps) -> list[Any]:
    """Everything at the path: one value, none, or one for each item of the lists that it crosses."""
    found = [value]
    for step in steps:
        if isinstance(step, Items):
            start = 0 if step is EACH else 1
            found = [item for held in found if isinstance(held, list) for item in held[start:]]
        elif isinstance(step, int):
            found = [held[step] for held in found if isinstance(held, list) and step < len(held)]
        else:
            found = [held[step] for held in found if isinstance(held, dict) and step in held]
    return found


def read_one(value: Any, steps: Steps) -> Any:
    return next(iter(read_all(value, steps)), None)


def rows_of(value: Any) -> list[Any]:
    """A list's items; for an object, its lists side by side, or else its members as `{key, value}`."""
    if not isinstance(value, dict):
        return [item for item in value if item is not None] if isinstance(value, list) else []
    if value and all(isinstance(member, list) for member in value.values()):
        return [dict(zip(value, cells, strict=True)) for cells in zip(*value.values(), strict=False)]
    return [{"key": key, "value": member} for key, member in value.items()]


def rows_at(data: Any, steps: Steps) -> list[Any]:
    crosses_a_list = any(isinstance(step, Items) for step in steps)
    return rows_of(read_all(data, steps) if crosses_a_list else read_one(data, steps))
