"""Finds and changes one value in JSON text. Every other character stays as it was."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

Keys = Sequence[str | int]
_SPACE = re.compile(r"\s*")
_BETWEEN = re.compile(r"\s*[,:]?\s*")
_read = json.JSONDecoder().raw_decode


@dataclass(frozen=True)
class Span:
    """Offsets of a member: where its key starts, and where its value starts and ends."""

    key: str | int
    lead: int
    start: int
    end: int


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _members(text: str, start: int) -> Iterator[Span]:
    if text[start] not in "{[":
        return
    at, index = _skip(_SPACE, text, start + 1), 0
    while text[at] not in "}]":
        lead, key = at, index
        if text[start] == "{":
            key, at = _read(text, at)
            at = _skip(_BETWEEN, text, at)
        end = _read(text, at)[1]
        yield Span(key, lead, at, end)
        at, index = _skip(_BETWEEN, text, end), index + 1


def locate(text: str, keys: Keys) -> list[Span]:
    """The whole document, then each step of `keys` for as far as it exists. The text must be valid."""
    start = _skip(_SPACE, text, 0)
    trail = [Span("", start, start, len(text.rstrip()))]
    for key in keys:
        # Of two equal keys a parser takes the last.
        matches = [member for member in _members(text, trail[-1].start) if member.key == key]
        if not matches:
            break
        trail.append(matches[-1])
    return trail


def _margin(text: str, at: int) -> str:
    line = text[text.rfind("\n", 0, at) + 1 : at]
    return line[: len(line) - len(line.lstrip())]


def _written(text: str, value: Any, margin: str, *, spread: bool) -> str:
    step = re.search(r"\n([ \t]+)", text)
    indent = step[1] if step and spread else None
    dumped = json.dumps(value, ensure_ascii=False, indent=indent, allow_nan=False)
    return dumped.replace("\n", "\n" + margin).encode(errors="backslashreplace").decode()


def set_json(text: str, keys: Keys, value: Any) -> str:
    """Missing objects on the way are made. An index just past a list's end appends."""
    trail = locate(text, keys)
    last, missing = trail[-1], keys[len(trail) - 1 :]
    is_container = text[last.start] in "{["
    for key in reversed(missing[1:] if is_container else missing):
        value = {key: value} if isinstance(key, str) else [value]
    if missing and is_container:
        return _append(text, last, missing[0], value)
    old = text[last.start : last.end]
    if json.dumps(json.loads(old)) == json.dumps(value):
        return text
    new = _written(
        text, value, _margin(text, last.lead), spread="\n" in old or len(old) == 2 or not is_container
    )
    return text[: last.start] + new + text[last.end :]


def _append(text: str, holder: Span, key: str | int, value: Any) -> str:
    is_object = text[holder.start] == "{"
    members = list(_members(text, holder.start))
    if not members:
        new = _written(text, {key: value} if is_object else [value], _margin(text, holder.lead), spread=True)
        return text[: holder.start] + new + text[holder.end :]
    last = members[-1]
    spread = "\n" in text[holder.start : members[0].lead]
    margin = _margin(text, last.lead)
    name = f"{json.dumps(str(key), ensure_ascii=False)}: " if is_object else ""
    gap = f"\n{margin}" if spread else " "
    return f"{text[: last.end]},{gap}{name}{_written(text, value, margin, spread=spread)}{text[last.end :]}"


def remove_json(text: str, keys: Keys) -> str:
    trail = locate(text, keys)
    if not keys or len(trail) <= len(keys):
        return text
    holder, doomed = trail[-2:]
    members = list(_members(text, holder.start))
    place = members.index(doomed)
    if len(members) == 1:
        return text[: holder.start + 1] + text[holder.end - 1 :]
    if place == 0:
        return text[: doomed.lead] + text[members[1].lead :]
    return text[: members[place - 1].end] + text[doomed.end :]


def source_of(text: str, keys: Keys) -> str:
    """A value as it is written, without the margin of the line that it starts on."""
    span = locate(text, keys)[-1]
    return text[span.start : span.end].replace("\n" + _margin(text, span.lead), "\n")


def replace_source(text: str, keys: Keys, source: str) -> str:
    span = locate(text, keys)[-1]
    return text[: span.start] + source.replace("\n", "\n" + _margin(text, span.lead)) + text[span.end :]


def indent_of(text: str) -> str:
    step = re.search(r"\n([ \t]+)", text)
    return step[1] if step else "  "


def insert_source(text: str, keys: Keys, index: int, source: str) -> str:
    """Puts JSON text before an item of the list at `keys`, or at its end, spaced as the items are."""
    holder = locate(text, keys)[-1]
    members = list(_members(text, holder.start))
    if not members:
        lines = f"\n{source}".replace("\n", "\n" + indent_of(text))
        return replace_source(text, keys, f"[{lines}\n]" if "\n" in text.strip() else f"[{source}]")
    near = members[min(index, len(members) - 1)]
    margin = _margin(text, near.lead)
    gap = f"\n{margin}" if "\n" in text[holder.start : members[0].lead] else " "
    source = source.replace("\n", "\n" + margin)
    if index < len(members):
        return f"{text[: near.lead]}{source},{gap}{text[near.lead :]}"
    return f"{text[: near.end]},{gap}{source}{text[near.end :]}"
