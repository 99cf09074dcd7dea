"""Tells a table's headings and records from the titles, totals and notes round them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from designer.project.cells import is_figure, is_nothing, kind_of, number_of

_TOTAL_WORDS = (
    "(grand |sub-?)?totals?|sum|summe|gesamt(summe|betrag)?|zwischensumme|insgesamt|totale|totaal|totalt"
    "|totaux|suma|summa|razem|celkem|toplam|итого|всего|合計|合计|总计|小計|합계"
)
_TOTAL = re.compile(rf"({_TOTAL_WORDS})(:.*)?", re.I)
_PERHAPS_TOTAL = re.compile(rf"\b({_TOTAL_WORDS}|overall|combined)\b|^(all|gesamt)", re.I)
_STATISTIC = re.compile(r"(average|avg|mean|median|count|durchschnitt|mittelwert)[.:]?", re.I)
_FOOTNOTE = re.compile(r"[*†©#]\D|[^\d:]{2,30}:(\s|$)|(generated|exported|printed|end of|page \d)", re.I)
_SOURCE = re.compile(r"(sources?|notes?|quelle|generated|exported|printed)( \w+)?:", re.I)
_TITLE = re.compile(r"\d|:$|:\s|\b(report|export|statement|summary|overview|bericht)$", re.I)
_USUAL_HEADING = re.compile(
    r"id|name|title|date|status|type|category|city|country|region|e-?mail|phone|role|team|department|customer"
    r"|company|product|item|description|amount|price|sales|revenue|quantity|field|value",
    re.I,
)
_ADDRESS = re.compile(r"[^\s@]+@[^\s@]+\.\w+|https?://\S+")
# Headings are looked for in this many lines.
TOP = 200


@dataclass(frozen=True)
class Line:
    number: int
    cells: list[str]
    after_gap: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""


def cell_name(column: int, row: int) -> str:
    """As a spreadsheet names it: column 0 of row 2 is A2."""
    letters, rest = "", column + 1
    while rest:
        rest, letter = divmod(rest - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"


def heading_index(lines: Sequence[Line]) -> int:
    first = _first_full_line(lines)
    for at in range(first + 1, min(len(lines) - 1, first + 30)):
        if _is_words(lines[at]) and _is_preamble(lines[first:at], lines[at], lines[at + 1 :]):
            return at
    return first


def _first_full_line(lines: Sequence[Line]) -> int:
    """Titles and notes above the headings fill fewer cells than a row, and stop short of its end."""
    counts = Counter(len(line.filled) for line in lines)
    usual = max(counts, key=lambda count: counts[count] * min(count, 4))

    def heads(cells: list[str], below: list[str]) -> bool:
        filled, reaches_edge = sum(map(bool, cells)), any(cells[usual - 1 :])
        # A pivot table has no heading in its corner.
        if not cells[0] and reaches_edge and filled == usual - 1:
            return True
        words_below = sum(bool(cell) and not re.search(r"\d", cell) for cell in below) >= usual
        is_note = (
            not reaches_edge and words_below and (cells[0].endswith(":") or re.search(r"\d", "".join(cells)))
        )
        return filled > usual // 2 and not is_note

    pairs = pairwise([*(line.cells for line in lines), []])
    return next(at for at, (cells, below) in enumerate(pairs) if heads(cells, below))


def _is_words(line: Line) -> bool:
    """Years are words too, beside one that is not."""
    cells = line.filled
    kinds = {kind_of(cell) for cell in cells}
    return len(cells) > 1 and None in kinds and kinds <= {None, "year"} and not any(map(is_nothing, cells))


def _heads_values(line: Line, values: Sequence[Line]) -> bool:
    """Whether it has a word over every column of numbers or dates, and there is one."""
    typed = []
    for at in range(max(len(other.cells) for other in values)):
        kinds = [kind_of(other.cell(at)) for other in values if not is_nothing(other.cell(at))]
        if kinds and sum(map(bool, kinds)) > len(kinds) * 0.7:
            typed.append(bool(line.cell(at)) and kind_of(line.cell(at)) not in set(kinds) - {None})
    return bool(typed) and all(typed)


def _is_preamble(above: Sequence[Line], heading: Line, below: Sequence[Line]) -> bool:
    width = len(heading.filled)
    widest = max(len(line.filled) for line in above)
    if widest > width or any(line.cells == heading.cells for line in above):
        return False
    is_set_apart = heading.after_gap and not below[0].after_gap
    is_titled = all(any(map(_TITLE.search, line.filled)) for line in above)
    if widest < width and is_set_apart and len(below[0].filled) > widest:
        return True
    *above_usual, usual = (
        sum(bool(_USUAL_HEADING.fullmatch(c)) for c in one.cells) for one in (*above, heading)
    )
    if len(above) < 3 and usual > 1 and not any(above_usual):
        return True
    if not _heads_values(heading, below[:20]):
        return False
    is_table = len(above) > 1 and _is_words(above[0]) and _heads_values(above[0], above[1:])
    return not is_table and (is_set_apart or is_titled or widest < width)


def data_in_headings(heading: Line, body: Sequence[Line]) -> int | None:
    """The column of a heading that is a value like those under it, as where a table has no headings."""
    numbers = [number for cell in heading.cells if (number := number_of(cell, ".")) is not None]
    steps = {after - before for before, after in pairwise(numbers)}
    # Sizes or weeks across the top.
    if not heading.cells[0] or (len(numbers) > 2 and len(steps) == 1 and 0 < min(steps) <= 10):
        return None
    for at, cell in enumerate(heading.cells):
        kinds = {kind_of(line.cell(at)) for line in body[:20] if not is_nothing(line.cell(at))}
        kind = kind_of(cell)
        if kind and (kinds == {kind} or (kind == "number" and kinds and kinds <= {"number", "year"})):
            return at
        if _ADDRESS.fullmatch(cell) and any(_ADDRESS.fullmatch(line.cell(at)) for line in body[:20]):
            return at
    return None


def may_be_record(heading: Line, body: Sequence[Line]) -> bool:
    """In a table of nothing but text, only a usual word shows that the first row holds headings."""
    words = (word for cell in heading.cells for word in re.split(r"[\s_]+", cell))
    is_text = not any(kind_of(cell) for line in body[:20] for cell in line.filled)
    return is_text and not any(map(_USUAL_HEADING.fullmatch, words))


def second_table(body: Sequence[Line]) -> int | None:
    """Where other headings start after a gap."""
    for at in range(1, len(body) - 1):
        line, after = body[at], body[at + 1 : at + 21]
        if line.after_gap and not after[0].after_gap:
            line, after = (after[0], after[1:]) if len(line.filled) == 1 else (line, after)
            above = body[max(at - 20, 0) : at]
            if after and _is_words(line) and _heads_values(line, above) and _heads_values(line, after):
                return at
    return None


def footnote_count(body: Sequence[Line]) -> int:
    """How many of the last lines are remarks. A record may have only its first cell, too."""
    start = len(body)
    while start > 1 and (len(body[start - 1].filled) == 1 or _SOURCE.match(body[start - 1].filled[0])):
        start -= 1
    if len(body[start - 1].filled) == 1:
        return 0
    for at in range(start, len(body)):
        text, before = body[at].filled[0], body[at - 1]
        is_apart = (body[at].after_gap and not before.after_gap) or _TOTAL.fullmatch(before.filled[0])
        is_sentence = len(body[at].cells) == 1 and text.count(" ") > 2
        if not is_figure(text) and (is_apart or is_sentence or _FOOTNOTE.match(text)):
            return len(body) - at
    return 0


def split_totals(body: Sequence[Line], mark: str) -> tuple[list[Line], list[Line], list[Line]]:
    """The records, the rows that would count them twice in a chart, and records that may be such rows."""
    end = len(body)
    while end > 1 and _is_named_total(body[end - 1], or_statistic=True):
        end -= 1
    if not any(map(_is_named_total, body[end:])):
        end = len(body)
    records: list[Line] = []
    totals: list[Line] = []
    group = 0
    for at, line in enumerate(body[:end]):
        is_last = at == end - 1
        is_unnamed = is_last and len(records) > 1 and not line.cells[0] and all(map(is_figure, line.filled))
        is_unnamed = is_unnamed and all(other.cells[0] for other in records[:TOP])
        parts = [records[group:], *([records] if at >= end - 2 else []), *([] if at else [body[1:end]])]
        if (is_unnamed or _names_total(line)) and any(_adds_up(line, part, mark) for part in parts):
            totals.append(line)
            group = len(records)
        else:
            records.append(line)
    last = records[-1]
    is_doubtful = _names_total(last) or (len(records) > 3 and _adds_up(last, records[:-1], mark))
    return records, [*totals, *body[end:]], [last] if is_doubtful and last is body[-1] else []


def _is_named_total(line: Line, *, or_statistic: bool = False) -> bool:
    first, *rest = line.filled
    is_named = _TOTAL.fullmatch(first) or (or_statistic and _STATISTIC.fullmatch(first))
    return bool(is_named) and all(is_figure(cell) or is_nothing(cell) for cell in rest)


def _names_total(line: Line) -> bool:
    """A label comes before the figures."""
    labels = takewhile(lambda cell: kind_of(cell) != "number", line.cells[:3])
    return any(len(cell) < 60 and _PERHAPS_TOTAL.search(cell) for cell in labels)


def _adds_up(line: Line, others: Sequence[Line], mark: str) -> bool:
    """Rates and averages do not add up, so one figure is enough beside the word "total", and else half."""
    figures = {at: number for at, cell in enumerate(line.cells) if (number := number_of(cell, mark))}
    if not figures or len(others) < (1 if re.search(rf"\b({_TOTAL_WORDS})\W*$", line.filled[0], re.I) else 2):
        return False
    sums = {at: sum(number_of(other.cell(at), mark) or 0 for other in others) for at in figures}
    # Each part may have been rounded for the export.
    close = sum(
        abs(sums[at] - total) <= min(abs(total) / 500, len(others) / 2) for at, total in figures.items()
    )
    return close > 0 if re.search(r"\btotal", line.filled[0], re.I) else close * 2 >= len(figures)
