"""Finds the headings and the rows of a spreadsheet's CSV export, and reads them as records."""

import csv
import io
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.project.cells import decimal_mark, is_figure, is_nothing, read_column, unit_named

TABLE_SUFFIXES = (".csv", ".tsv")
_DELIMITERS = "\t;,|"
_SNIFFED = 65536
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|summe|gesamt)(:.*)?", re.I)
# A code fence, or the rule under the headings of a Markdown table.
_MARKDOWN = re.compile(r"```.*|(:?-{3,}:?)+")


@dataclass(frozen=True)
class Table:
    rows: list[dict[str, Any]]
    # The sign that a column's figures carried, as an ISO currency code or PERCENT.
    units: Mapping[str, str]
    # The names of the rows of totals that were left out.
    totals: Sequence[str] = ()


def is_table(text: str, path: Path | None = None) -> bool:
    """By the file's name or, for pasted text, by several lines with the same number of cells."""
    if path and path.suffix.lower() in (*TABLE_SUFFIXES, ".json"):
        return path.suffix.lower() != ".json"
    if text.lstrip().startswith(("{", "[", "<", "`")) or "APP_DATA:" in text:
        return False
    lines = sum(bool(line.strip()) for line in text[:_SNIFFED].splitlines())
    return max(_regularity(text, delimiter)[0] for delimiter in _DELIMITERS) >= max(2, lines // 3)


def read_table(text: str, path: Path | None = None) -> Table:
    if stated := re.match(r'"?sep=(.)"?\n', text):
        delimiter, text = stated[1], text[stated.end() - 1 :]
    else:
        delimiter = max(_DELIMITERS, key=lambda delimiter: _regularity(text, delimiter))
    lines = _lines(text, delimiter, path)
    if len(lines) < 2:
        raise DesignerError("a table needs a row of headings and at least one row of data", path)
    headings, *body = lines[_heading_line(lines) :]
    body = [cells for cells in body if cells != headings]
    signs = {}
    if (
        body
        and any(map(unit_named, body[0]))
        and all(unit_named(cell) or is_nothing(cell) for cell in body[0])
    ):
        signs = dict(zip(headings, map(unit_named, body.pop(0)), strict=False))
    totals: list[str] = []
    while len(body) > 2 and _is_totals(body[-1]):
        totals.insert(0, next(filter(None, body.pop())))
    if not body:
        raise DesignerError("the table has headings and no rows", path)
    width = max(map(len, [headings, *body]))
    columns = [[cells[at] if at < len(cells) else "" for cells in [headings, *body]] for at in range(width)]
    named = _named([cells for cells in columns if any(cells)])
    mark = decimal_mark([cell for cells in named.values() for cell in cells[:200]])
    mark = mark or ("," if delimiter == ";" else ".")
    typed = {name: read_column(name, cells, mark) for name, cells in named.items()}
    rows = zip(*(values for values, _ in typed.values()), strict=True)
    units = {name: sign for name, sign in signs.items() if sign}
    units |= {name: unit for name, (_, unit) in typed.items() if unit}
    return Table([dict(zip(typed, row, strict=True)) for row in rows], units, totals)


def _heading_line(lines: list[list[str]]) -> int:
    """Titles and notes above the headings fill fewer cells than a row, and stop short of its end."""
    usual = Counter(sum(map(bool, cells)) for cells in lines[:200]).most_common(1)[0][0]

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

    return next(at for at, (cells, below) in enumerate(pairwise([*lines, []])) if heads(cells, below))


def _is_totals(cells: list[str]) -> bool:
    """A last row that only adds up the others would be counted twice in a chart."""
    first, *rest = filter(None, cells)
    return bool(_TOTAL.fullmatch(first)) and all(is_figure(cell) or is_nothing(cell) for cell in rest)


def _regularity(text: str, delimiter: str) -> tuple[int, bool]:
    """How many lines agree on a number of cells. A comma loses ties, since it also marks decimals."""
    try:
        widths = Counter(map(len, csv.reader(io.StringIO(text[:_SNIFFED]), delimiter=delimiter)))
    except csv.Error:
        return 0, False
    return max((lines for width, lines in widths.items() if width > 1), default=0), delimiter in "\t;"


def _lines(text: str, delimiter: str, path: Path | None) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    lines, ended = [], 0
    try:
        for cells in reader:
            ended = reader.line_num
            if any(stripped := [cell.strip() for cell in cells]) and not _MARKDOWN.fullmatch(
                "".join(stripped)
            ):
                lines.append(stripped)
    except csv.Error as error:
        unclosed = "end of data" in str(error) or "expected after" in str(error)
        cause = "a quotation mark is not closed where its cell ends" if unclosed else str(error)
        raise DesignerError(f"this is not valid CSV: {cause}", path, ended + 1) from error
    return lines


def _named(columns: list[list[str]]) -> dict[str, list[str]]:
    named: dict[str, list[str]] = {}
    for number, (heading, *cells) in enumerate(columns, 1):
        name = " ".join(heading.split()) or f"Column {number}"
        while name in named:
            name = f"{name} {number}"
        named[name] = cells
    return named
