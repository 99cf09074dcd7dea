"""Reads a spreadsheet's CSV export as records, with numbers and dates as a JSON API would send them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError

TABLE_SUFFIXES = (".csv", ".tsv")
PERCENT = "%"
_DELIMITERS = "\t;,|"
_SNIFFED = 65536
_SIGNS = {"$": "USD", "US$": "USD", "C$": "CAD", "CA$": "CAD", "A$": "AUD", "R$": "BRL", "€": "EUR"}
_SIGNS |= {"£": "GBP", "¥": "JPY", "₹": "INR", "₩": "KRW", "₺": "TRY", "₪": "ILS", "zł": "PLN", "Kč": "CZK"}
CURRENCIES = {*_SIGNS.values(), "CHF", "SEK", "NOK", "DKK", "CNY", "MXN", "NZD", "ZAR", "SGD", "HKD", "HUF"}
_UNIT = "|".join(map(re.escape, [*sorted(_SIGNS, key=len, reverse=True), *sorted(CURRENCIES), PERCENT]))
_FIGURE = re.compile(
    rf"(?P<open>\()?(?P<sign>[-−])?\s*(?P<before>{_UNIT})?\s*(?P<inner>[-−])?"
    rf"(?P<digits>[0-9][0-9.,'’\s]{{0,30}}?)\s*(?P<after>{_UNIT})?(?(open)\))"
)
_GROUPED = {
    ".": re.compile(r"(\d+|\d{1,3}([,'’\s]\d{2,3})*[,'’\s]\d{3})(\.\d+)?"),
    ",": re.compile(r"(\d+|\d{1,3}([.'’\s]\d{3})+)(,\d+)?"),
}
_CODE_HEADING = re.compile(r"\b(id|zip|postal|postcode|plz|phone|tel|mobile|fax|sku|ean|isbn|iban|version)\b")
_DATE = re.compile(r"(\d{1,4})([./-])(\d{1,2})\2(\d{1,4})(?:,? (\d{1,2}:\d\d)(:\d\d)?( ?[AP]M)?)?", re.I)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WORDED_DATE = re.compile(
    rf"^((?P<day>\d\d?)[ -])?(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?[ -](?(day)|(?P<later>\d\d?),? )(?P<year>\d{{4}})",
    re.I,
)
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|summe|gesamt)(:.*)?", re.I)
_EXPONENT = re.compile(r"-?\d([.,]\d+)?[eE][-+]\d\d?")
_NOTHING = {"#div/0!", "#value!", "#ref!", "", "-", "--", "–", "—", "n/a", "#n/a", "na", "null", "nan"}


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
    usual = Counter(sum(map(bool, cells)) for cells in lines[:200]).most_common(1)[0][0]
    # Titles and notes above the headings fill fewer cells than the table does.
    start = next(at for at, cells in enumerate(lines) if sum(map(bool, cells)) > _title_width(usual))
    headings, *body = lines[start:]
    body = [cells for cells in body if cells != headings]
    if body and all(re.fullmatch(rf"[(\[]?({_UNIT})?[)\]]?", cell) for cell in body[0]):
        signs = dict(zip(headings, (cell.strip("()[]") for cell in body.pop(0)), strict=False))
    else:
        signs = {}
    totals: list[str] = []
    while len(body) > 2 and _is_totals(body[-1]):
        totals.insert(0, next(filter(None, body.pop())))
    if not body:
        raise DesignerError("the table has headings and no rows", path)
    width = max(map(len, [headings, *body]))
    columns = [[cells[at] if at < len(cells) else "" for cells in [headings, *body]] for at in range(width)]
    named = _named([cells for cells in columns if any(cells)])
    mark = _decimal_mark([cell for cells in named.values() for cell in cells[:200]])
    mark = mark or ("," if delimiter == ";" else ".")
    typed = {name: _typed(name, cells, mark) for name, cells in named.items()}
    rows = zip(*(values for values, _ in typed.values()), strict=True)
    units = {name: _SIGNS.get(sign, sign) for name, sign in signs.items() if sign}
    units |= {name: unit for name, (_, unit) in typed.items() if unit}
    return Table([dict(zip(typed, row, strict=True)) for row in rows], units, totals)


def _is_totals(cells: list[str]) -> bool:
    """A last row that only adds up the others would be counted twice in a chart."""
    first, *rest = filter(None, cells)
    return bool(_TOTAL.fullmatch(first)) and all(
        _FIGURE.fullmatch(cell) or cell.lower() in _NOTHING for cell in rest
    )


def _title_width(usual: int) -> int:
    return usual // 2 if usual > 1 else 0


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
            if any(stripped := [cell.strip() for cell in cells]) and not stripped[0].startswith("```"):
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


def _decimal_mark(cells: Sequence[str]) -> str | None:
    """The mark under which more cells read as figures. 1,234 reads under both, and so has no vote."""
    figures = [found["digits"] for cell in cells if (found := _FIGURE.fullmatch(cell))]
    point, comma = (sum(bool(_GROUPED[mark].fullmatch(digits)) for digits in figures) for mark in ".,")
    return None if point == comma else "." if point > comma else ","


def _typed(name: str, cells: list[str], file_mark: str) -> tuple[list[Any], str | None]:
    filled = [cell for cell in cells if cell.lower() not in _NOTHING]

    def each(read: Callable[[str], Any]) -> list[Any]:
        return [None if cell.lower() in _NOTHING else read(cell) for cell in cells]

    if filled and {cell.lower() for cell in filled} <= {"true", "false"}:
        return each(lambda cell: cell.lower() == "true"), None
    if dates := _dates(filled, day_first=file_mark == ","):
        return each(dates.get), None
    if (
        re.search(r"\bdate$|^due$", name.lower())
        and filled
        and all(re.fullmatch(r"4\d{4}", cell) for cell in filled)
    ):
        # A date that lost its format: spreadsheets count days from here.
        return each(lambda cell: (datetime(1899, 12, 30) + timedelta(int(cell))).date().isoformat()), None
    mark = _decimal_mark(filled[:1000]) or file_mark
    figures = {cell: _figure(cell, mark) for cell in filled}
    is_code = _CODE_HEADING.search(name.lower().replace("_", " ")) or any(
        re.fullmatch(r"0\d+|\d{16,}", cell) for cell in figures
    )
    units = {figure[1] for figure in figures.values() if figure} - {None}
    unread = sum(figures[cell] is None for cell in filled)
    # Amounts in several currencies stay as they were written.
    if is_code or not filled or unread > len(filled) // 10 or len(units) > 1:
        return [cell or None for cell in cells], None
    stated = re.search(rf"[(\[ ]({_UNIT})[)\]]?$", name)
    unit = units.pop() if units else stated and _SIGNS.get(stated[1], stated[1])
    return each(lambda cell: (figures[cell] or (cell,))[0]), unit


def _figure(cell: str, mark: str) -> tuple[int | float, str | None] | None:
    if _EXPONENT.fullmatch(cell):
        return float(cell.replace(",", ".")), None
    found = _FIGURE.fullmatch(unicodedata.normalize("NFKC", cell))
    if not found or not _GROUPED[mark].fullmatch(found["digits"]):
        return None
    whole, _, decimals = (re.sub(r"\D", "", part) for part in found["digits"].partition(mark))
    size = float(f"{whole}.{decimals}") if decimals.strip("0") else int(whole)
    unit = found["before"] or found["after"]
    return -size if found["open"] or found["sign"] or found["inner"] else size, _SIGNS.get(unit, unit)


def _dates(cells: list[str], *, day_first: bool) -> dict[str, str] | None:
    """ISO dates for a column such as 31.12.2025, unless it cannot be told which part is the day."""
    found = {}
    for cell in dict.fromkeys(cells):
        if not (match := _DATE.fullmatch(_WORDED_DATE.sub(_in_figures, cell))):
            return None
        found[cell] = match
    if not found:
        return None
    readings = [reading for order in ("Ymd", "dmY", "mdY") if (reading := _read_dates(found, order))]
    sure = len(readings) == 1 or day_first or found[cells[0]][2] == "."
    return readings[0] if readings and sure else None


def _in_figures(date: re.Match[str]) -> str:
    return f"{date['year']}-{_MONTHS.index(date['month'].lower()) + 1}-{date['day'] or date['later']}"


def _read_dates(found: Mapping[str, re.Match[str]], order: str) -> dict[str, str] | None:
    read = {}
    for cell, match in found.items():
        clock, half = (match[5] or "0:00") + (match[6] or ":00"), (match[7] or "").strip()
        pattern = " ".join(f"%{part}" for part in order) + (" %I:%M:%S%p" if half else " %H:%M:%S")
        try:
            moment = datetime.strptime(f"{match[1]} {match[3]} {match[4]} {clock}{half}", pattern)
        except ValueError:
            return None
        read[cell] = moment.isoformat() if match[5] else moment.date().isoformat()
    return read
