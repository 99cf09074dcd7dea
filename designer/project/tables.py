"""Reads the rows of a spreadsheet, or of its CSV export, as records."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.limits import MAX_FILE_BYTES
from designer.base.parsing import refuse_other_formats
from designer.project.cells import decimal_mark, is_nothing, typed_column, unit_named
from designer.project.table_rows import (
    TOP,
    Line,
    cell_name,
    data_in_headings,
    footnote_count,
    heading_index,
    may_be_record,
    second_table,
    split_totals,
)

TABLE_SUFFIXES = (".csv", ".tsv")
_JSON_SUFFIXES = (".json", ".jsonc", ".json5", ".jsonl", ".ndjson")
_DELIMITERS = "\t;,|"
_SNIFFED = 65536
# A code fence, or the rule under the headings of a Markdown table.
_MARKDOWN = re.compile(r"```.*|(:?-{3,}:?)+")
# What a comma leaves of 1,250.50.
_SPLIT_THOUSANDS = re.compile(r"\D{0,4}\d{1,3},\d{3}(\.\d+)?\D{0,4}")
_SPLIT_DECIMALS = re.compile(r"\D{0,4}[\d.]+,\d\d\D{0,4}")


@dataclass(frozen=True)
class Table:
    rows: list[dict[str, Any]]
    # The sign that a column's figures carried, as an ISO currency code or PERCENT.
    units: Mapping[str, str]
    # The names of the rows of totals that were left out.
    totals: Sequence[str] = ()
    # What was left out, and each cell that could have been read another way.
    notes: Sequence[str] = ()


def is_table(text: str, path: Path | None = None) -> bool:
    """By the file's name or, for pasted text, by several lines with the same number of cells."""
    if path and path.suffix.lower() in (*TABLE_SUFFIXES, *_JSON_SUFFIXES):
        return path.suffix.lower() in TABLE_SUFFIXES and not re.match(r'\s*(\[\s*)?\{\s*"', text)
    if text.lstrip().startswith(("{", "[", "<", "`", "//", "/*")) or "APP_DATA:" in text:
        return False
    lines = sum(bool(line.strip()) for line in text[:_SNIFFED].splitlines())
    return max(_regularity(text, delimiter)[0] for delimiter in _DELIMITERS) >= max(2, lines // 3)


def read_table(text: str, path: Path | None = None) -> Table:
    refuse_other_formats(text, path)
    if stated := re.match(r'"?sep=(.)"?\n', text):
        delimiter, text = stated[1], text[stated.end() - 1 :]
    else:
        delimiter = max(_DELIMITERS, key=lambda delimiter: _regularity(text, delimiter))
    return table_of(numbered_lines(_csv_rows(text, delimiter, path)), path, delimiter)


def numbered_lines(rows: Iterable[tuple[int, list[str]]]) -> Iterator[Line]:
    """The rows that hold something."""
    after_gap = False
    for number, written in rows:
        cells = [cell.strip() for cell in written]
        if any(cells) and not _MARKDOWN.fullmatch("".join(cells)):
            yield Line(number, cells, after_gap)
        after_gap = not any(cells)


def table_of(lines: Iterator[Line], path: Path | None, delimiter: str = "", known_mark: str = "") -> Table:
    """A workbook has no `delimiter`, and its numbers come with a `known_mark` for decimals."""
    top = list(islice(lines, TOP))
    if len(top) < 2:
        raise DesignerError("a table needs a row of headings and at least one row of data", path)
    start = heading_index(top)
    heading = top[start]
    notes = [f"Took row {heading.number} as the headings, and left out what is above it"] * bool(start)
    body = list(_within_limit(heading, chain(top[start + 1 :], lines), path))
    signs = _pop_units(body)
    if (end := second_table(body)) is not None:
        notes.append(f"Left out another table, from row {body[end].number} on")
        del body[end:]
    if not body:
        raise DesignerError("the table has headings and no rows", path)
    if remarks := footnote_count(body):
        notes += [
            f'Left out the remark in row {one.number}, "{one.filled[0][:40]}"' for one in body[-remarks:]
        ]
        del body[-remarks:]
    if delimiter:
        _refuse_extra_cells(heading, body, delimiter, path)
    if (at := data_in_headings(heading, body)) is not None:
        cause = f"{cell_name(at, heading.number)} is {heading.cells[at][:40]!r}, like the values under it"
        raise DesignerError(f"the table has no headings: {cause}. Add a row of them", path, heading.number)
    if not start and may_be_record(heading, body):
        first = f'row {heading.number}, which starts with "{heading.filled[0][:40]}"'
        notes.append(f"Took {first}, as the headings. If it is a record, add a row of headings above it")

    found_mark = known_mark or decimal_mark([cell for line in body[:TOP] for cell in line.cells])
    mark = found_mark or ("," if delimiter == ";" else ".")
    body, sums, doubtful = split_totals(body, mark)
    totals = [line.filled[0] for line in sums]
    notes += [f'Left out the row "{name}", since it adds up the others' for name in totals]
    notes += [
        f'Kept row {one.number}, "{one.filled[0][:40]}". Delete it if it is a total' for one in doubtful
    ]

    columns, units = {}, {}
    for at, name in _column_names(heading, body).items():
        cells = [line.cell(at) for line in body]
        column = typed_column(name, cells, mark, is_sure=bool(found_mark))
        columns[name] = column.values
        if unit := column.unit or signs.get(at):
            units[name] = unit
        if column.doubt:
            cell, doubt = column.doubt
            notes.append(
                f'{cell_name(at, body[cells.index(cell)].number)}, "{cell[:40]}" under {name}, {doubt}'
            )
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    return Table(rows, units, totals, notes)


def _within_limit(heading: Line, lines: Iterable[Line], path: Path | None) -> Iterator[Line]:
    """Stops as soon as the records must be too large as JSON, where each repeats the headings."""
    each, size = sum(len(name) + 10 for name in heading.filled) + 8, 0
    for line in lines:
        size += each + sum(map(len, line.cells)) // 2
        if size > MAX_FILE_BYTES:
            cause = f"as JSON this data is over the limit of {MAX_FILE_BYTES >> 20} MB. Use fewer rows"
            raise DesignerError(cause, path)
        if line.cells != heading.cells:
            yield line


def _pop_units(body: list[Line]) -> dict[int, str | None]:
    cells = body[0].cells if body else []
    if any(map(unit_named, cells)) and all(unit_named(cell) or is_nothing(cell) for cell in cells):
        return dict(enumerate(map(unit_named, body.pop(0).cells)))
    return {}


def _refuse_extra_cells(heading: Line, body: Sequence[Line], delimiter: str, path: Path | None) -> None:
    """Only where every row has them, and no number was cut in two, do they make a column with no heading."""
    width = len(heading.cells)
    longer = [line for line in body if len(line.cells) > width]
    is_ragged = len({len(line.cells) for line in body}) > 1
    for line in longer:
        has_extra = any(line.cells[width:])
        pairs = [",".join(pair) for pair in pairwise(line.cells)] if delimiter == "," else []
        cut = next(filter(_SPLIT_THOUSANDS.fullmatch, pairs), None)
        cut = cut or (next(filter(_SPLIT_DECIMALS.fullmatch, pairs), None) if has_extra else None)
        if (has_extra and (cut or is_ragged)) or (cut and is_ragged):
            cause = f"this row has {len(line.cells)} cells, and there are {width} headings"
            cure = f"If {cut} is one number, put it" if cut else f"Put a cell that holds {delimiter!r}"
            raise DesignerError(f"{cause}. {cure} in quotation marks, or add a heading", path, line.number)


def _regularity(text: str, delimiter: str) -> tuple[int, bool]:
    """How many lines agree on a number of cells. A comma loses ties, since it also marks decimals."""
    try:
        widths = Counter(map(len, csv.reader(io.StringIO(text[:_SNIFFED]), delimiter=delimiter)))
    except csv.Error:
        return 0, False
    split = [lines for width, lines in widths.items() if width > 1]
    # Lines above the headings have their own width, and only a comma splits a line by chance.
    return (max(split, default=0) if delimiter == "," else sum(split)), delimiter in "\t;"


def _csv_rows(text: str, delimiter: str, path: Path | None) -> Iterator[tuple[int, list[str]]]:
    lines = (found[0] for found in re.finditer(r"[^\n]*\n|[^\n]+", text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    ended = 0
    try:
        for cells in reader:
            yield ended + 1, cells
            ended = reader.line_num
    except csv.Error as error:
        unclosed = "end of data" in str(error) or "expected after" in str(error)
        cause = "a quotation mark is not closed where its cell ends" if unclosed else str(error)
        raise DesignerError(f"this is not valid CSV: {cause}", path, ended + 1) from error


def _column_names(heading: Line, body: Sequence[Line]) -> dict[int, str]:
    """For each column that holds something."""
    lines = [heading, *body]
    used = (at for at in range(max(len(line.cells) for line in lines)) if any(one.cell(at) for one in lines))
    places: dict[str, int] = {}
    for number, at in enumerate(used, 1):
        name = " ".join(heading.cell(at).split()) or f"Column {number}"
        while name in places:
            name = f"{name} {number}"
        places[name] = at
    return {at: name for name, at in places.items()}
