"""Lists the values that a set of records holds, however deep, each with its path and a label."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from designer.infer import words
from designer.infer.paths import EACH, Steps, is_blank, is_nameable, path_text

SAMPLED_ROWS = 200
_MAX_DEPTH = 6
_MAX_LEAVES = 1500
_SAID_BY_FORMAT = re.compile(
    r" (at|on|pct|cents|micros|money|set|utc|ref|in cents|date time|cent amount)$|(?<=ed) "
    r"(time|date|timestamp)$|(?<=s) count$"
)
_UNIT = re.compile(r"(?: in)? (ms|secs?|seconds|minutes|bytes|kb|mb|gb|kg|grams|km)$")
_SPELT_OUT = {"Dt": "Date", "Ts": "Time", "Html URL": "Link", "Qty": "Quantity", "Total amt": "Total"}


@dataclass
class Leaf:
    steps: Steps
    # The steps as people would name them: a column of a row that is a list has its heading here.
    names: tuple[str, ...]
    rows: int
    values: list[Any] = field(default_factory=list)
    filled_rows: set[int] = field(default_factory=set)

    @property
    def path(self) -> str:
        return path_text(self.steps)

    @property
    def fill(self) -> float:
        return len(self.filled_rows) / self.rows

    @property
    def distinct(self) -> int:
        return len(set(self.values))

    @property
    def key(self) -> str:
        return words.key_words(self.names[-1]) if self.names else ""

    @cached_property
    def subject(self) -> tuple[str, ...]:
        """The names that say what this is: `fields.assignee.displayName` is about the assignee."""
        # A search engine's `_source` wraps the record, and an article's `source` is its publisher.
        names = [
            name for name in self.names if name == "source" or not words.WRAPPER.match(words.key_words(name))
        ]
        # A date that may be a range, as `Due.date.start`.
        if len(names) > 2 and names[-2:] == ["date", "start"]:
            names.pop()
        while len(names) > 1 and (
            (last := words.key_words(names[-1])) in words.NAMING or words.TYPE_KEY.match(last)
        ):
            names.pop()
        return tuple(names or self.names[-1:])

    @cached_property
    def words(self) -> str:
        return " ".join(map(words.key_words, self.subject))

    @property
    def label(self) -> str:
        first, *rest = self.subject or ("Value",)
        if rest and words.key_words(rest[-1]).startswith(words.key_words(first)):
            first, rest = rest[-1], []
        if rest and words.key_words(first) in ("address", "metadata"):
            first, rest = rest[-1], []
        label = words.humanise(
            f"{first}_{rest[-1]}" if rest and " " not in first else " ".join([first, *rest])
        )
        label = _UNIT.sub(r" (\1)", label)
        return label if " " in first else _SPELT_OUT.get(label) or _SAID_BY_FORMAT.sub("", label)

    def mostly(self, test: Callable[[Any], object]) -> bool:
        """One "n/a" in a column must not change what it is."""
        return sum(bool(test(value)) for value in self.values) > len(self.values) * 0.7


def spread(rows: Sequence[Any]) -> Sequence[Any]:
    """Rows from all over the list, since a sorted list begins with rows that are alike."""
    return rows[:: len(rows) // SAMPLED_ROWS + 1]


def leaves_of(rows: Sequence[Any], headings: Mapping[Steps, str] | None = None) -> list[Leaf]:
    rows, headings = spread(rows), headings or {}
    found: dict[Steps, Leaf] = {}
    for number, row in enumerate(rows):
        for steps, value in _scalars(row, (), headings):
            if steps not in found and len(found) < _MAX_LEAVES:
                names = (headings.get(steps[: at + 1], step) for at, step in enumerate(steps))
                said = tuple(name for name in names if isinstance(name, str) and name)
                found[steps] = Leaf(steps, said, len(rows))
            if steps in found:
                found[steps].values.append(value)
                found[steps].filled_rows.add(number)
    return list(found.values())


def _scalars(value: Any, steps: Steps, headings: Mapping[Steps, str]) -> Iterator[tuple[Steps, Any]]:
    if not isinstance(value, dict | list):
        if not is_blank(value):
            yield steps, value
    elif len(steps) >= _MAX_DEPTH:
        return
    elif isinstance(value, dict):
        for key, member in value.items():
            if is_nameable(key):
                yield from _scalars(member, (*steps, key), headings)
    elif not steps or (*steps, 0) in headings:
        for index, cell in enumerate(value[:100]):
            yield from _scalars(cell, (*steps, index), headings)
    elif EACH not in steps:
        for item in value[:10]:
            yield from _scalars(item, (*steps, EACH), headings)
