"""Finds the numbers in a sample whose digits a host would lose."""

from collections.abc import Iterator
from typing import Any

# JavaScript holds every whole number up to this one exactly.
_LARGEST_EXACT = 2**53 - 1
_MOST_NOTES = 5


def precision_notes(data: Any) -> tuple[str, ...]:
    """One for each key that holds such a number."""
    found: dict[str, int] = {}
    for key, number in _long_integers(data, "The list"):
        found.setdefault(key, number)
    return tuple(
        f"{key} holds {number}, which has too many digits for JavaScript, so a host rounds it. "
        "Have the server send it as a string, in quotes"
        for key, number in list(found.items())[:_MOST_NOTES]
    )


def _long_integers(value: Any, name: str) -> Iterator[tuple[str, int]]:
    if isinstance(value, dict):
        for key, member in value.items():
            yield from _long_integers(member, f'"{key}"')
    elif isinstance(value, list):
        for item in value:
            yield from _long_integers(item, name)
    elif type(value) is int and abs(value) > _LARGEST_EXACT:
        yield name, value
