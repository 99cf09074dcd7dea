"""Changes one value in TOML text. Comments, order and unknown keys stay."""

from collections.abc import Sequence
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array

Keys = Sequence[str | int]


def set_toml(text: str, keys: Keys, value: Any) -> str:
    """Missing tables are made. In a list of tables, those that only move keep their comments."""
    document = tomlkit.parse(text)
    holder: Any = document
    for depth, key in enumerate(keys[:-1]):
        if isinstance(key, str) and key not in holder:
            for inner in reversed(keys[depth + 1 :]):
                value = {inner: value}
            keys = keys[: depth + 1]
            break
        holder = holder[key]
    _assign(holder, keys[-1], value)
    return tomlkit.dumps(document)


def _same(old: Any, new: Any) -> bool:
    old, new = (value.unwrap() if hasattr(value, "unwrap") else value for value in (old, new))
    return bool(old == new) and isinstance(old, bool) == isinstance(new, bool)


def _assign(holder: Any, key: str | int, value: Any) -> None:
    if isinstance(key, int) and key == len(holder):
        holder.append(value)
        return
    old = holder[key] if isinstance(key, int) else holder.get(key)
    if _same(old, value):
        return
    if isinstance(old, dict) and isinstance(value, dict):
        _update(old, value)
    elif isinstance(old, AoT) and value and all(isinstance(table, dict) for table in value):
        _rearrange(old, value)
    elif isinstance(old, Array) and isinstance(value, list):
        _refill(old, value)
    else:
        holder[key] = value


def _update(table: Any, values: dict[str, Any]) -> None:
    for key in [key for key in table if key not in values]:
        del table[key]
    for key, value in values.items():
        _assign(table, key, value)


def _rearrange(tables: AoT, wanted: list[dict[str, Any]]) -> None:
    spare, kept = list(tables), []
    for values in wanted:
        place = next((at for at, table in enumerate(spare) if _same(table, values)), None)
        kept.append(None if place is None else spare.pop(place))
    del tables[:]
    for values, table in zip(wanted, kept, strict=True):
        if table is None:
            table = spare.pop(0) if spare else tomlkit.table()
            _update(table, values)
        tables.append(table)


def _refill(array: Array, values: list[Any]) -> None:
    for place, value in enumerate(values):
        _assign(array, place, value)
    del array[len(values) :]


def remove_toml(text: str, keys: Keys) -> str:
    document = tomlkit.parse(text)
    holder: Any = document
    try:
        for key in keys[:-1]:
            holder = holder[key]
        del holder[keys[-1]]
    except LookupError:
        return text
    return tomlkit.dumps(document)
