"""Reads a column of a spreadsheet's cells as the numbers and dates that a JSON API would send."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

PERCENT = "%"
_SIGNS = {"$": "USD", "US$": "USD", "C$": "CAD", "CA$": "CAD", "A$": "AUD", "R$": "BRL", "€": "EUR"}
_SIGNS |= {"£": "GBP", "¥": "JPY", "₹": "INR", "₩": "KRW", "₺": "TRY", "₪": "ILS", "zł": "PLN", "Kč": "CZK"}
CURRENCIES = {*_SIGNS.values(), "CHF", "SEK", "NOK", "DKK", "CNY", "MXN", "NZD", "ZAR", "SGD", "HKD", "HUF"}
_UNIT = "|".join(map(re.escape, [*sorted(_SIGNS, key=len, reverse=True), *sorted(CURRENCIES), PERCENT]))
_FIGURE = re.compile(
    rf"(?P<lead>[-−+(]?)\s*(?P<before>{_UNIT})?\s*(?P<inner>[-−(]?)"
    rf"(?P<digits>[0-9][0-9.,'’\s]{{0,30}}?)(?P<minus>-?)\)?\s*(?P<after>{_UNIT})?\)?"
)
# The Accounting format's zero.
_DASH = re.compile(rf"(?P<before>{_UNIT})\s*-|-\s*(?P<after>{_UNIT})")
_GROUPED = {
    ".": re.compile(r"(\d+|\d{1,3}([,'’\s]\d{2,3})*[,'’\s]\d{3})(\.\d+)?"),
    ",": re.compile(r"(\d+|\d{1,3}([.'’\s]\d{3})+)(,\d+)?"),
}
_CODE_HEADING = re.compile(r"\b(id|zip|postal|postcode|plz|phone|tel|mobile|fax|sku|ean|isbn|iban|version)\b")
_DATE = re.compile(r"(\d{1,4})([./-])(\d{1,2})\2(\d{1,4})(?:,? (\d{1,2}:\d\d)(:\d\d)?( ?[AP]M)?)?", re.I)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WORDED_DATE = re.compile(
    rf"^((?P<day>\d\d?)[ -])?(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?[ -](?(day)|(?P<later>\d\d?),? )"
    r"(?P<year>\d{4}|\d\d$)",
    re.I,
)
# A date that has lost its format is a count of days from here.
_FIRST_DAY = datetime(1899, 12, 30)
_DAY_COUNT = re.compile(r"4\d{4}([.,]\d+)?")
_DATE_HEADING = re.compile(r"\bdate$|^(due|day|week|month)$|^(created|updated|modified)( at| on)?$")
_EXPONENT = re.compile(r"-?\d([.,]\d+)?[eE][-+]\d\d?")
_NOTHING = {"", "-", "--", "–", "—", "n/a", "na", "null", "nan", "inf", "-inf"}
_NOTHING |= {"#div/0!", "#value!", "#ref!", "#n/a", "#num!", "#name?", "#null!"}


def is_nothing(cell: str) -> bool:
    return cell.lower() in _NOTHING


def is_figure(cell: str) -> bool:
    return any(_figure(cell, mark) for mark in _GROUPED)


def is_amount(text: str) -> bool:
    """A figure with a currency."""
    return any((figure := _figure(text, mark)) and figure[1] in CURRENCIES for mark in _GROUPED)


def unit_named(text: str) -> str | None:
    """The ISO currency code or PERCENT for `€`, `(EUR)` or `[%]`."""
    found = re.fullmatch(rf"[(\[]?({_UNIT})[)\]]?", text)
    return _SIGNS.get(found[1], found[1]) if found else None


def decimal_mark(cells: Sequence[str]) -> str | None:
    """The mark under which more cells read as figures. 1,234 reads under both, and so has no vote."""
    figures = [found["digits"] for cell in cells if (found := _FIGURE.fullmatch(cell))]
    point, comma = (sum(bool(_GROUPED[mark].fullmatch(digits)) for digits in figures) for mark in ".,")
    return None if point == comma else "." if point > comma else ","


def read_column(heading: str, cells: list[str], file_mark: str) -> tuple[list[Any], str | None]:
    """The values, and the unit that the figures or their heading carry."""
    filled, said = [cell for cell in cells if not is_nothing(cell)], heading.lower().replace("_", " ")
    as_written = [cell or None for cell in cells], None

    def each(read: Callable[[str], Any]) -> list[Any]:
        return [None if is_nothing(cell) else read(cell) for cell in cells]

    if not filled:
        return as_written
    if {cell.lower() for cell in filled} <= {"true", "false"}:
        return each(lambda cell: cell.lower() == "true"), None
    if dates := _dates(filled, day_first=file_mark == ","):
        return each(dates.get), None
    if _DATE_HEADING.search(said) and all(map(_DAY_COUNT.fullmatch, filled)):
        return each(_counted_date), None
    mark = decimal_mark(filled[:1000]) or file_mark
    figures = {cell: _figure(cell, mark) for cell in filled}
    is_code = _CODE_HEADING.search(said) or any(re.fullmatch(r"0\d+|\d{16,}", cell) for cell in figures)
    units = {figure[1] for figure in figures.values() if figure} - {None}
    unread = sum(figures[cell] is None for cell in filled)
    if is_code or unread > len(filled) // 10 or len(units) > 1:
        return as_written
    stated = re.search(r"[(\[ ](\S+)$", heading)
    unit = units.pop() if units else stated and unit_named(stated[1])
    return each(lambda cell: (figures[cell] or (cell,))[0]), unit


def _figure(cell: str, mark: str) -> tuple[int | float, str | None] | None:
    if _EXPONENT.fullmatch(cell):
        number = float(cell.replace(",", "."))
        return int(number) if number.is_integer() and abs(number) < 1e15 else number, None
    cell = unicodedata.normalize("NFKC", cell)
    if dash := _DASH.fullmatch(cell):
        return 0, unit_named(dash["before"] or dash["after"])
    found = _FIGURE.fullmatch(cell)
    if not found or cell.count("(") != cell.count(")"):
        return None
    digits, unit = found["digits"], unit_named(found["before"] or found["after"] or "")
    is_phone = found["lead"] == "+" and not unit and len(digits) > 6 and mark not in digits
    if is_phone or not _GROUPED[mark].fullmatch(digits):
        return None
    whole, _, decimals = (re.sub(r"\D", "", part) for part in digits.partition(mark))
    size = float(f"{whole}.{decimals}") if decimals.strip("0") else int(whole)
    return -size if found["lead"].strip("+") or found["inner"] or found["minus"] else size, unit


def _counted_date(cell: str) -> str:
    days = float(cell.replace(",", "."))
    moment = _FIRST_DAY + timedelta(seconds=round(days * 86400))
    return moment.date().isoformat() if cell.isdecimal() else moment.isoformat()


def _dates(cells: list[str], *, day_first: bool) -> dict[str, str] | None:
    """ISO dates for a column such as 31.12.2025, unless it cannot be told which part is the day."""
    found = {}
    for cell in dict.fromkeys(cells):
        if not (match := _DATE.fullmatch(_WORDED_DATE.sub(_in_figures, cell))):
            return None
        found[cell] = match
    # With points, three short numbers are more often a version.
    orders = ("Ymd", "dmY", "mdY", *(("dmy", "mdy") if found[cells[0]][2] == "/" else ()))
    readings = [reading for order in orders if (reading := _read_dates(found, order))]
    sure = len(readings) == 1 or day_first or found[cells[0]][2] == "."
    return readings[0] if readings and sure else None


def _in_figures(date: re.Match[str]) -> str:
    year = date["year"] if len(date["year"]) == 4 else datetime.strptime(date["year"], "%y").year
    return f"{year}-{_MONTHS.index(date['month'].lower()) + 1}-{date['day'] or date['later']}"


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
