"""Finds the records of a response, however they are wrapped."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from designer.infer import words
from designer.infer.formats import is_iso_date, to_number
from designer.infer.leaves import spread
from designer.infer.paths import (
    EACH,
    Items,
    Steps,
    is_blank,
    is_nameable,
    path_text,
    read_one,
    rows_at,
    rows_of,
)

_MAX_DEPTH = 7
_MAX_MEMBERS = 200
_HEADING_KEYS = re.compile(r"(column|col|field|header|heading)s?( names| headers)?|meta")
_ITEM_WRAPPERS = ("node", "_source", "data", "document", "resource", "record", "item")


@dataclass(frozen=True)
class Records:
    steps: Steps
    rows: list[Any]
    # Names for parts of a row that have none: the cells of a list, the key and value of a map.
    headings: Mapping[Steps, str] = field(default_factory=dict)

    @property
    def path(self) -> str:
        return path_text(self.steps) or "[]"

    @property
    def name(self) -> str:
        """What the data calls them, in words; empty where it says only `items` or the like."""
        keys = [words.key_words(step) for step in self.steps if isinstance(step, str)]
        return next((key for key in reversed(keys) if not _is_generic(key)), "")


def _is_generic(key: str) -> bool:
    return bool(words.LIST.match(key) or words.WRAPPER.match(key) or key in ("response", "embedded", "d"))


def find_lists(data: Any) -> list[Records]:
    """The likeliest first."""
    return sorted(_lists(data, (), None), key=_likelihood, reverse=True)


def _likelihood(records: Records) -> float:
    keys = [words.key_words(step) for step in records.steps if isinstance(step, str)]
    first = records.rows[0]
    # Of two series, the one with the longer figures is no likelier.
    shape = re.sub(r"[\d.]+", "0000", str(first)[:2000]) if isinstance(first, list) else str(first)[:2000]
    breadth = len(shape) / 20 if isinstance(first, dict | list) else 0.2
    score = math.log(len(records.rows) + 1) + math.log(breadth + 1) - 0.2 * len(keys)
    score += 2 * any(words.LIST.match(key) for key in keys[-2:])
    return score - 6 * any(words.ASIDE.search(key) for key in keys)


def _lists(value: Any, steps: Steps, holder: dict[str, Any] | None) -> Iterator[Records]:
    if isinstance(value, list) and (rows := rows_of(value)):
        if all(isinstance(row, list) for row in spread(rows)):
            yield _cell_rows(rows, steps, holder or {})
        elif len(rows) == 1 and _is_envelope(rows[0]) and len(steps) < _MAX_DEPTH:
            yield from _lists(rows[0], (*steps, value.index(rows[0])), None)
        elif not steps and len(rows) == 2 and isinstance(rows[0], dict) and isinstance(rows[1], list):
            yield from _lists(rows[1], (value.index(rows[1]),), None)
        elif grouped := _grouped_list(rows):
            yield Records((*steps, EACH, grouped, EACH), rows_at(rows, (EACH, grouped, EACH)))
        elif isinstance(rows[0], dict) or not steps or len(holder or ()) <= 3:
            inner = _item_wrapper(rows)
            yield (
                Records((*steps, EACH, inner), rows_at(rows, (EACH, inner)))
                if inner
                else Records(steps, rows, _boxed_headings(rows[0], holder or {}))
            )
    elif isinstance(value, dict) and len(steps) < _MAX_DEPTH:
        if _is_columnar(value):
            yield Records(steps, rows_of(value))
        elif _is_keyed(value):
            dated = is_iso_date(next(iter(value)))
            spoken = not any(character.isdigit() for character in "".join(list(value)[:20]))
            named = isinstance(steps[-1], str) and steps[-1] if steps else "value"
            measure: dict[Steps, str] = (
                {} if isinstance(next(iter(value.values())), dict) else {("value",): named or "value"}
            )
            key = "date" if dated else "key" if spoken else "id"
            yield Records(steps, rows_of(value), {("key",): key, **measure})
        else:
            for key, member in list(value.items())[:_MAX_MEMBERS]:
                if is_nameable(key):
                    yield from _lists(member, (*steps, key), value)


def _item_wrapper(rows: list[Any]) -> str | None:
    """`node` in a list of edges: the one member of each item that is the record."""
    sample = spread(rows)
    if not all(isinstance(row, dict) for row in sample):
        return None
    inner = [key for key in sample[0] if all(isinstance(row.get(key), dict) for row in sample)]
    known = (key for key in inner if key == "node" or (key in _ITEM_WRAPPERS and len(sample[0]) <= 2))
    return next(known, inner[0] if inner and all(len(row) == 1 for row in sample) else None)


def _grouped_list(rows: list[Any]) -> str | None:
    """The records' key, where each item is only some ids round a list of them."""
    if not all(isinstance(row, dict) for row in rows):
        return None
    told = [
        (key, member)
        for row in spread(rows)
        for key, member in row.items()
        if not is_blank(member) and not words.MACHINE.search(words.key_words(key))
    ]
    if len({key for key, _ in told}) != 1 or not is_nameable(told[0][0]):
        return None
    # A boxed cell has one member, and a record has more.
    are_records = (
        isinstance(member, list) and all(isinstance(one, dict) and len(one) > 1 for one in member)
        for _, member in told
    )
    return told[0][0] if all(are_records) else None


def _is_envelope(item: Any) -> bool:
    """A list of one result set, as batch and query APIs return."""
    return isinstance(item, dict) and any(
        words.LIST.match(words.key_words(key)) and key != "items" and isinstance(member, list) and member
        for key, member in item.items()
    )


def _cell_rows(rows: list[list[Any]], steps: Steps, holder: dict[str, Any]) -> Records:
    first = rows[0]
    for key, member in holder.items():
        columns: Any = member.get("fields") or member.get("columns") if isinstance(member, dict) else member
        fits = isinstance(columns, list) and len(columns) == len(first) and columns[:1] != [first]
        if fits and (_HEADING_KEYS.fullmatch(words.key_words(key)) or isinstance(member, dict)):
            return Records(steps, rows, {(at,): _heading(column, at) for at, column in enumerate(columns)})
    if len(rows) > 1 and all(isinstance(cell, str) and to_number(cell) is None for cell in first):
        headings: dict[Steps, str] = {(at,): _heading(cell, at) for at, cell in enumerate(first)}
        return Records((*steps, Items.AFTER_FIRST), rows[1:], headings)
    names = ["time", str(steps[-1]) if steps else "value"] if len(first) == 2 else []
    return Records(
        steps, rows, {(at,): _heading(name, at) for at, name in enumerate(names or [""] * len(first))}
    )


def _boxed_headings(row: Any, holder: dict[str, Any]) -> dict[Steps, str]:
    """Reports box each cell, as `{"metricValues": [{"value": 3}]}`, and name the columns beside the rows."""
    if not isinstance(row, dict):
        return {}
    headings: dict[Steps, str] = {}
    for key, cells in row.items():
        if not (isinstance(cells, list) and all(isinstance(cell, dict) and len(cell) == 1 for cell in cells)):
            return {}
        kind = words.key_words(key).partition(" ")[0]
        for name, member in holder.items():
            columns = member.get("fields") if isinstance(member, dict) else member
            said = words.key_words(name).removeprefix(f"{kind} ")
            is_named = isinstance(member, dict) or _HEADING_KEYS.fullmatch(said)
            if is_named and isinstance(columns, list) and len(columns) == len(cells):
                headings[(key,)] = ""
                for at, (cell, column) in enumerate(zip(cells, columns, strict=True)):
                    headings |= {(key, at): _heading(column, at), (key, at, *cell): ""}
    return headings


def _heading(column: Any, at: int) -> str:
    if isinstance(column, dict):
        column = next((column[key] for key in ("label", "title", "name", "key", "id") if column.get(key)), "")
    return str(column) or f"Column {at + 1}"


def _is_columnar(value: dict[str, Any]) -> bool:
    columns = list(value.values())
    return len(columns) > 1 and all(
        isinstance(cells, list)
        and len(cells) == len(columns[0]) > 1
        and not any(isinstance(cell, dict | list) for cell in cells[:20])
        for cells in columns
    )


def _is_keyed(value: dict[str, Any]) -> bool:
    """A map from ids, dates or names to things of one kind, rather than one thing with named parts."""
    keys, members = list(value)[:50], list(value.values())[:50]
    if len(members) < 2:
        return False
    coded = all(re.search(r"\d{2}|^\d|^[A-Z]{2,5}$|^[A-Za-z]{1,5}[-_]?\d+$", key) for key in keys)
    if all(to_number(member) is not None for member in members):
        return len(members) > 4 and (coded or (all(key[:1].isupper() for key in keys) and len(members) > 8))
    if not all(isinstance(member, dict) and member for member in members):
        return False
    shared = set.intersection(*map(set, members))
    alike = len(shared) >= 2 and len(shared) * 2 > max(map(len, members))
    is_figure = {"value", "amount", "type"} & shared
    return (coded and bool(shared)) or (alike and len(members) > 2 and not is_figure)


def find_subject(data: Any) -> Steps:
    """The one thing that a response is about, inside envelopes such as `data.user`."""
    steps: Steps = ()
    while len(steps) < _MAX_DEPTH:
        value = read_one(data, steps)
        if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
            steps += (0,)
            continue
        if not isinstance(value, dict):
            break
        own = [key for key in _own_keys(value) if key != "status" and not words.ASIDE.search(key)]
        if len(own) != 1 or not isinstance(value[own[0]], dict):
            break
        steps += (own[0],)
    return steps


def _own_keys(value: dict[str, Any]) -> list[str]:
    return [
        key
        for key, member in value.items()
        if not is_blank(member)
        and is_nameable(key)
        and not key.startswith(("@", "$"))
        and not words.ENVELOPE.match(said := words.key_words(key))
        and not words.PAGING.search(said)
    ]


def is_one_thing(data: Any, records: Records) -> bool:
    """Whether the list is only a part of the response's subject, as lines are of an invoice."""
    at = find_subject(data)
    subject = read_one(data, at)
    if not isinstance(subject, dict) or len(records.steps) <= len(at) or at[-1:] == (0,):
        return False
    own = [words.key_words(key) for key in _own_keys(subject) if key != records.steps[len(at)]]
    paged = any(words.PAGING.search(words.key_words(key)) for key in subject) and len(own) < 12
    identified = any(re.fullmatch(r"(\w+ )?(id|number|uuid)|key|sku", key) for key in own)
    named = any(words.TITLE.match(key) or words.STATUS.search(key) for key in own)
    slight = len(records.rows) <= 3 and not words.LIST.match(words.key_words(str(records.steps[-1])))
    if paged or (len(records.rows) > 30 and len(own) < 12):
        return False
    return len(own) >= (3 if identified or (slight and named) else 6 if named or slight else 12)
