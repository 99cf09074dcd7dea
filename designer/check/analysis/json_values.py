"""Walks the values of a fixture."""

from collections.abc import Iterable, Iterator
from typing import Any

Steps = tuple[str | int, ...]


def leaves(value: Any, steps: Steps = ()) -> Iterator[tuple[Steps, Any]]:
    """Each value that is neither an object nor a list, with the way to it."""
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*steps, step))
    else:
        yield steps, value


def path_text(steps: Iterable[str | int], *, any_item: bool = False) -> str:
    """`$.rows[2].name`, or `$.rows[].name` for that place in any item."""
    return "$" + "".join(
        f".{step}" if isinstance(step, str) else f"[{'' if any_item else step}]" for step in steps
    )
