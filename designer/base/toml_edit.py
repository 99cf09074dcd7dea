"""Changes one value in TOML text. Comments, order and unknown keys stay."""

import json
import tomllib
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from operator import getitem
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Item

from designer.base.errors import DesignerError
from designer.base.json_edit import Keys
from designer.base.parsing import parse_toml
from designer.base.toml_entries import entry_spans, with_entries

_FAILURES = (TOMLKitError, LookupError, TypeError, AttributeError, ValueError)


def set_toml(text: str, keys: Keys, value: Any) -> str:
    """Missing tables are made. In a list of tables, those that only move keep their comments."""
    return _verified(
        text,
        keys,
        lambda values: _put(values, keys, value),
        lambda whole: _set(whole, keys, value),
        # Among dotted keys, a new heading would take in the keys below it.
        lambda whole: _edited(whole, keys, on_one_line(value)),
    )


def remove_toml(text: str, keys: Keys) -> str:
    def remove(values: Any) -> None:
        with suppress(LookupError, TypeError):
            del _at(values, keys[:-1])[keys[-1]]

    def without(whole: str) -> str:
        if spans := entry_spans(whole, keys):
            return with_entries(whole, spans, [])
        remove(document := tomlkit.parse(whole))
        return document.as_string()

    return _verified(text, keys, remove, without)


def _verified(text: str, keys: Keys, change: Callable[[Any], None], *ways: Callable[[str], str]) -> str:
    """The first way that reads back as `change` asks. In some layouts tomlkit silently gives other values."""
    wanted, last_break = parse_toml(text), "\n" if text and not text.endswith("\n") else ""
    with suppress(*_FAILURES):
        change(wanted)
        for way in ways:
            with suppress(*_FAILURES):
                new = way(text + last_break).removesuffix(last_break)
                if _meaning(tomllib.loads(new)) == _meaning(wanted):
                    return new
    name = ".".join(map(str, keys))
    raise DesignerError(f"{name} cannot be changed as the file is laid out. Change it in the file's text")


def _at(values: Any, keys: Keys) -> Any:
    return reduce(getitem, keys, values)


def _meaning(values: dict[str, Any]) -> str:
    """An empty table says no more than a missing one."""

    def filled(table: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in table.items() if value != {}}

    return json.dumps(json.loads(json.dumps(values, default=str), object_hook=filled), sort_keys=True)


def _set(text: str, keys: Keys, value: Any) -> str:
    is_tables = isinstance(value, list) and all(isinstance(table, dict) for table in value)
    if not is_tables or not (spans := entry_spans(text, keys)):
        return _edited(text, keys, value)
    if not value:
        return _edited(with_entries(text, spans, []), keys, [])
    spare = [(text[start:end], _at(tomllib.loads(text[start:end]), keys)) for start, end in spans]
    moved = []
    for table in value:
        place = next((at for at, (_, old) in enumerate(spare) if old == [table]), None)
        moved.append(None if place is None else spare.pop(place)[0])
    heading = f"[[{'.'.join(tomlkit.key(str(key)).as_string() for key in keys)}]]\n"
    entries = [
        _edited(entry or (spare.pop(0)[0] if spare else heading), [*keys, 0], table)
        for entry, table in zip(moved, value, strict=True)
    ]
    return with_entries(text, spans, entries)


def _edited(text: str, keys: Keys, value: Any) -> str:
    document = tomlkit.parse(text)
    _put(document, keys, value)
    return document.as_string()


def on_one_line(value: Any) -> Item:
    """Tables in it are inline, with no headings."""
    holder = tomlkit.array()
    holder.append(value)
    return tomlkit.value(holder.as_string()[1:-1])


def _put(holder: Any, keys: Keys, value: Any) -> None:
    key, *inner = keys
    if not inner:
        _assign(holder, key, value)
    elif isinstance(key, int) or key in holder:
        _put(holder[key], inner, value)
    else:
        holder[key] = reduce(lambda held, name: {name: held}, reversed(inner), value)


def _assign(holder: Any, key: str | int, value: Any) -> None:
    if isinstance(key, int) and key == len(holder):
        holder.append(value)
        return
    old = holder[key] if isinstance(key, int) else holder.get(key)
    if isinstance(old, dict) and isinstance(value, dict):
        for name in [name for name in old if name not in value]:
            del old[name]
        for name, member in value.items():
            _assign(old, name, member)
    elif isinstance(old, list) and isinstance(value, list) and value:
        for place, item in enumerate(value):
            _assign(old, place, item)
        del old[len(value) :]
    elif old is None or old != value or isinstance(old, bool) != isinstance(value, bool):
        holder[key] = value
