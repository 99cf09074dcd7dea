"""Reads a column of a spreadsheet's cells as the numbers and dates that a JSON API would send."""

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from designer.project.cell_dates import Doubt, is_date, read_dates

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
# No number starts with a group of 0, so 0.375 and 0,125 show the decimal mark.
_GROUPED = {
    ".": re.compile(r"(\d+|[1-9]\d{0,2}([,'’\s]\d{2,3})*[,'’\s]\d{3})(\.\d+)?"),
    ",": re.compile(r"(\d+|[1-9]\d{0,2}([.'’\s]\d{3})+)(,\d+)?"),
}
_CODE_HEADING = re.compile(
    r"\b(id|zip|postal|postcode|plz|phone|tel|mobile|fax|sku|ean|isbn|iban|version)\b"
    r"|^(release|revision|rev|build|firmware|section|chapter|clause|wbs)( (no\.?|number))?$"
)
_MEASURE_HEADING = re.compile(
    r"price|amount|cost|total|value|rate|rating|score|weight|length|height|width|hours|sales|revenue|fee|qty"
    r"|quantity|balance|preis|betrag|\(.+\)"
)
_EXPONENT = re.compile(r"-?\d([.,]\d+)?[eE][-+]\d\d?")
_NOTHING = {"", "-", "--", "–", "—", "n/a", "na", "null", "nan", "inf", "-inf"}
_NOTHING |= {"#div/0!", "#value!", "#ref!", "#n/a", "#num!", "#name?", "#null!"}


class Column(NamedTuple):
    values: list[Any]
    # What the figures or their heading carry.
    unit: str | None = None
    doubt: Doubt | None = None


def is_nothing(cell: str) -> bool:
    return cell.lower() in _NOTHING


def is_figure(cell: str) -> bool:
    return any(_figure(cell, mark) for mark in _GROUPED)


def number_of(cell: str, mark: str) -> float | None:
    figure = _figure(cell, mark)
    return figure[0] if figure else None


def kind_of(cell: str) -> str | None:
    """None for words, such as a heading's."""
    if re.fullmatch(r"(19|20)\d\d", cell):
        return "year"
    if is_date(cell):
        return "date"
    if re.fullmatch(r"[^\s@]+@[^\s@]+|https?://\S+", cell):
        return "address"
    return "number" if is_figure(cell) else None


def is_amount(text: str) -> bool:
    """A figure with a currency."""
    return any((figure := _figure(text, mark)) and figure[1] in CURRENCIES for mark in _GROUPED)


def unit_named(text: str) -> str | None:
    """The ISO currency code or PERCENT for `€`, `(EUR)` or `[%]`."""
    found = re.fullmatch(rf"[(\[]?({_UNIT})[)\]]?", text)
    return _SIGNS.get(found[1], found[1]) if found else None


def decimal_mark(cells: Sequence[str]) -> str | None:
    """The mark under which more cells read as figures. 1,234 reads under both, and so has no vote."""
    marked = (cell for cell in cells if "." in cell or "," in cell)
    figures = [found["digits"] for cell in marked if (found := _FIGURE.fullmatch(cell))]
    point, comma = (sum(bool(_GROUPED[mark].fullmatch(digits)) for digits in figures) for mark in ".,")
    return None if point == comma else "." if point > comma else ","


def read_column(heading: str, cells: list[str], file_mark: str) -> tuple[list[Any], str | None]:
    """The values, and the unit that the figures or their heading carry."""
    return typed_column(heading, cells, file_mark)[:2]


def typed_column(heading: str, cells: list[str], file_mark: str, *, is_sure: bool = True) -> Column:
    """`is_sure` says that some cell of the file showed its decimal mark."""
    filled = [cell for cell in cells if not is_nothing(cell)]
    said = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", heading).lower()
    as_written = Column([cell or None for cell in cells])

    def each(read: Callable[[str], Any]) -> list[Any]:
        return [None if is_nothing(cell) else read(cell) for cell in cells]

    if not filled:
        return as_written
    if {cell.lower() for cell in filled} <= {"true", "false"}:
        return Column(each(lambda cell: cell.lower() == "true"))
    dates, doubt = read_dates(filled, said, day_first=file_mark == ",")
    if dates:
        return Column(each(dates.get), doubt=doubt)
    if _CODE_HEADING.search(said) or any(re.fullmatch(r"0\d+|\d{16,}", cell) for cell in filled):
        return as_written
    own_mark = decimal_mark(filled)
    mark = own_mark or file_mark
    figures = {cell: _figure(cell, mark) for cell in dict.fromkeys(filled)}
    units = {figure[1] for figure in figures.values() if figure} - {None}
    unread = [cell for cell in filled if figures[cell] is None]
    if len(unread) > len(filled) // 10 or len(units) > 1:
        if unread and (len(unread) * 2 < len(filled) or all(map(is_figure, unread))):
            doubt = unread[0], "is not a number like the others, so the column stays text"
        return as_written._replace(doubt=doubt)
    stated = re.search(r"[(\[ ](\S+)$", heading)
    unit = units.pop() if units else stated and unit_named(stated[1])
    if not unit and not _MEASURE_HEADING.search(said) and (twin := _numbering(figures)):
        return as_written._replace(doubt=(twin, f"is not the same as {twin[:-1]}, so the column stays text"))
    if unread:
        doubt = unread[0], "is not a number like the others, so it stays text"
    elif not (own_mark or is_sure or (mark == "." and unit in ("USD", "GBP"))):
        doubt = doubt or _either_mark(filled, mark)
    return Column(each(lambda cell: (figures[cell] or (cell,))[0]), unit, doubt)


def _numbering(cells: Collection[str]) -> str | None:
    """1.10 beside 1.1, which as numbers would be the same."""
    if not all(re.fullmatch(r"\d{1,4}(\.\d\d?)?", cell) for cell in cells):
        return None
    return next((cell for cell in cells if re.search(r"\.[1-9]0$", cell) and cell[:-1] in cells), None)


def _either_mark(cells: Sequence[str], mark: str) -> Doubt | None:
    for cell in cells:
        taken, other = number_of(cell, mark), number_of(cell, "," if mark == "." else ".")
        if other is not None and taken != other:
            return cell, f"was read as {taken} and could be {other}. Give one cell two decimals to settle it"
    return None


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
