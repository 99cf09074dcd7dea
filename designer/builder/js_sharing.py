"""Writes once, under a short name, the strings, property names and globals that a bundle repeats."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from designer.builder.js_shrinker import Statement

# Globals that no page replaces, so that a shorter name for one stays true.
_FIXED = {"Array", "JSON", "Map", "Math", "Number", "Object", "Set", "String", "document"}
_FIXED |= {"Boolean", "Infinity", "null", "undefined", "window"}
# How a member or a key is written once its name is in a variable.
_COMPUTED = {"?.": "?.[{}]", ".": "[{}]", ":": "[{}]"}
# Their functions need no `this`.
_HOLDERS = {"JSON", "Math", "Object"}
_OTHER_HELPERS = {"Array.isArray", "Number.isFinite"}
_CALL = re.compile(r"\w+\.(?!hasOwnProperty|toString|valueOf|call|apply|bind)\w+\(")
_WORTH_A_NAME = 4


def fixed_globals(statements: Sequence[Statement]) -> set[str]:
    """Not one that may be missing, or that the code may replace, as in `window.Map = …`."""
    unsure = {name for each in statements for name in each.usage.assigned | each.usage.tested}
    parts = {part for each in statements for part in each.parts[1::2]}
    return {name for name in _FIXED - unsure if f".{name}" not in parts}


def with_whole_helpers(
    written: Sequence[tuple[Path, Statement]], scopes: Mapping[Path, Container[str]], fixed: set[str]
) -> tuple[list[tuple[Path, Statement]], set[str]]:
    """Makes one part of each function such as `Math.max` that is often called. Gives those, too."""

    def calls(path: Path, parts: Sequence[str]) -> Iterator[tuple[int, str]]:
        for at in range(1, len(parts) - 3, 2):
            if (holder := parts[at]) in fixed and holder not in scopes[path] and not parts[at + 1]:
                name = holder + parts[at + 2]
                if (holder in _HOLDERS or name in _OTHER_HELPERS) and _CALL.match(name + parts[at + 3]):
                    yield at, name

    found = [list(calls(path, statement.parts)) for path, statement in written]
    counts = Counter(name for each in found for _, name in each)
    helpers = {name for name, count in counts.items() if count >= _WORTH_A_NAME}
    joined = []
    for (path, statement), places in zip(written, found, strict=True):
        parts = list(statement.parts)
        for at, name in reversed(places):
            if name in helpers:
                parts[at : at + 3] = [name]
        joined.append((path, replace(statement, parts=tuple(parts))))
    return joined, helpers


@lru_cache(maxsize=4096)
def sharing(part: str) -> tuple[str, str]:
    """The value that a variable would hold for it, and how that variable would be written in its place."""
    for mark, form in _COMPUTED.items():
        if part.startswith(mark):
            name = part.removeprefix(mark)
            return name if name[0] in "\"'" else f'"{name}"', form
    return part, "{}"


def repeated(parts: Iterable[str], fixed: set[str]) -> Counter[str]:
    """The strings, property names and globals that take less room when written once and given a name."""
    counts, saved = Counter[str](), Counter[str]()
    for part, count in Counter(parts).items():
        value, form = sharing(part)
        if value[0] in "\"'" or value in fixed:
            counts[value] += count
            saved[value] += count * (len(part.removeprefix(":")) - len(form.format("A0")))
    return Counter({value: count for value, count in counts.items() if saved[value] > len(f"A0,{value}") - 1})


def declaration(values: dict[str, str]) -> str:
    """Plain strings are shortest as one text that is split."""
    plain = {name: value[1:-1] for name, value in values.items() if re.fullmatch(r'"[^|\\]*"', value)}
    parts = [f"{name}={value}" for name, value in values.items() if name not in plain]
    if plain:
        parts.append(f'[{",".join(plain)}]="{"|".join(plain.values())}".split("|")')
    return f"const {','.join(parts)};" if parts else ""
