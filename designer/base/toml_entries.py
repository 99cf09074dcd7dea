"""The entries of a `[[list.of.tables]]` as pieces of text.

tomlkit gives the lines above a heading to the table before it, so it cannot move an entry whole.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any

Span = tuple[int, int]
# The lines between two tables. The group is the comments that stand right above the second.
_GAP = re.compile(r"^[ \t]*\n(?:[ \t]*(?:#.*)?\n)*?((?:[ \t]*#.*\n)*)\Z", re.MULTILINE)


def _headings(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    last = 0
    for line in re.finditer(r"^[ \t]*\[.*\n", text, re.MULTILINE):
        try:
            tomllib.loads(text[last : line.start()])
        except tomllib.TOMLDecodeError:
            # The bracket is inside a text or a list of several lines.
            continue
        last = line.start()
        yield last, tomllib.loads(line[0])


def entry_spans(text: str, keys: Sequence[str | int]) -> list[Span]:
    """Each entry with its inner tables and the comments right above it. The text ends in a line break."""
    spans: list[Span] = []
    start, section = None, 0
    for at, heading in [*_headings(text), (len(text), {})]:
        held: Any = heading
        for key in keys:
            held = held.get(key) if isinstance(held, dict) else None
        gap = _GAP.search(text, section, at)
        section = at
        if isinstance(held, dict):
            continue
        if start is not None:
            spans.append((start, gap.start() if gap else at))
        start = None if held is None else gap.start(1) if gap else at
    return spans


def with_entries(text: str, spans: Sequence[Span], entries: Sequence[str]) -> str:
    """The entries take the places of the spans, and what lies between those stays where it is."""
    places = [*entries[: len(spans) - 1], "\n".join(entries[len(spans) - 1 :])]
    result, at = "", 0
    for number, (start, end) in enumerate(spans):
        entry = places[number] if number < len(places) else ""
        result += text[at:start]
        if not entry and result.endswith("\n\n"):
            result = result[:-1]
        result, at = result + entry, end
    return result + text[at:]
