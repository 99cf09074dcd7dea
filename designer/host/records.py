"""Finds the rows and records in data of any shape."""

from collections.abc import Iterator
from typing import Any

KeyPath = tuple[str, ...]


def table(holder: Any, *keys: str) -> dict[str, Any]:
    """The object under `keys`, or an empty one where there is anything else."""
    for key in keys:
        holder = holder.get(key) if isinstance(holder, dict) else None
    return holder if isinstance(holder, dict) else {}


def _lists(data: Any, keys: KeyPath) -> Iterator[tuple[KeyPath, list[Any]]]:
    if isinstance(data, list) and any(isinstance(item, dict) for item in data):
        yield keys, data
    elif isinstance(data, dict):
        for key, value in data.items():
            yield from _lists(value, (*keys, key))


def main_list(data: Any) -> tuple[KeyPath, list[Any]] | None:
    """The list of objects that holds the most values, and the keys that lead to it."""

    def weight(found: tuple[KeyPath, list[Any]]) -> int:
        return sum(len(item) for item in found[1] if isinstance(item, dict))

    return max(_lists(data, ()), key=weight, default=None)


def with_value(data: Any, keys: KeyPath, value: Any) -> Any:
    """A copy of `data` that has `value` at `keys`."""
    return {**data, keys[0]: with_value(data[keys[0]], keys[1:], value)} if keys else value


def objects_in(data: Any) -> Iterator[dict[str, Any]]:
    """The outer ones first."""
    level = [data]
    while level:
        yield from (item for item in level if isinstance(item, dict))
        containers = (item for item in level if isinstance(item, dict | list))
        level = [
            child for item in containers for child in (item.values() if isinstance(item, dict) else item)
        ]
