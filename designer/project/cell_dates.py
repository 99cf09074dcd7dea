"""Reads a column of a spreadsheet's dates as ISO dates."""

import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta

# A cell that could be read another way, and the rest of a sentence about it.
Doubt = tuple[str, str]
Reading = tuple[dict[str, str] | None, Doubt | None]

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
_DATE_HEADING = re.compile(r"(?<!to[ -])\bdate$|^(created|updated|modified)( at| on)?$")
_DATE_OR_AMOUNT_HEADING = re.compile(r"due|day|week|month")
_PAST_HEADING = re.compile(r"\b(born|birth|dob\b|geb|died|hired?\b|founded|joined|since|created|built)")
_FUTURE_HEADING = re.compile(r"\b(due|expir|matur|until|deadline|renew|ends?\b)")


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell) or _WORDED_DATE.match(cell) or re.match(r"\d{4}-\d\d-\d\dT", cell))


def read_dates(cells: Sequence[str], heading: str, *, day_first: bool) -> Reading:
    """Each cell's ISO date, unless they are no dates or it cannot be told which part is the day."""
    if all(map(_DAY_COUNT.fullmatch, cells)):
        return _counted_dates(cells, heading)
    found = {}
    for cell in dict.fromkeys(cells):
        figures = _WORDED_DATE.sub(lambda worded: _in_figures(worded, heading), cell)
        if not (match := _DATE.fullmatch(figures)):
            return None, None
        found[cell] = match
    separator = found[cells[0]][2]
    # With points, three short numbers are more often a version.
    names_dates = any(words.search(heading) for words in (_DATE_HEADING, _PAST_HEADING, _FUTURE_HEADING))
    is_padded = all(re.match(r"\d\d\.\d\d\.", cell) for cell in found)
    is_short = separator == "/" or (is_padded and (names_dates or heading.endswith("datum")))
    orders = ("Ymd", "dmY", "mdY", *(("dmy", "mdy") if is_short else ()))
    readings = [reading for order in orders if (reading := _read_in_order(found, order, heading))]
    if not readings:
        return None, None
    dates = readings[0]
    either = next((cell for cell in found if dates[cell] != readings[-1][cell]), None)
    if either and separator != ".":
        if not day_first:
            return None, (either, "does not show whether the day comes first, so the column stays text")
        return dates, (either, f"was read with the day first, as {dates[either]}")
    guessed = (cell for cell, iso in dates.items() if iso[:4] not in cell and 30 <= int(iso[2:4]) < 70)
    century = next(guessed, None)
    return dates, (century, f"has no century, and was read as {dates[century]}") if century else None


def _counted_dates(cells: Sequence[str], heading: str) -> Reading:
    days = {cell: float(cell.replace(",", ".")) for cell in cells}
    dates = {}
    for cell, count in days.items():
        moment = _FIRST_DAY + timedelta(seconds=round(count * 86400))
        dates[cell] = moment.date().isoformat() if cell.isdecimal() else moment.isoformat()
    if _DATE_HEADING.search(heading):
        return dates, None
    if not _DATE_OR_AMOUNT_HEADING.fullmatch(heading):
        return None, None
    first, counts = cells[0], days.values()
    has_cents = any(re.search(r"[.,]\d\d?$", cell) for cell in days)
    if has_cents or all(count % 50 == 0 for count in counts) or max(counts) - min(counts) > 5 * 365:
        return None, (first, f'was read as a number. If it is {dates[first]}, end the heading with "date"')
    return dates, (
        first,
        f'was read as the date {dates[first]}. If it is an amount, add "amount" to the heading',
    )


def _full_year(short: int, heading: str) -> int:
    if _PAST_HEADING.search(heading):
        return short + (2000 if short <= date.today().year % 100 else 1900)
    return short + (2000 if short < (70 if _FUTURE_HEADING.search(heading) else 50) else 1900)


def _in_figures(worded: re.Match[str], heading: str) -> str:
    year = worded["year"] if len(worded["year"]) == 4 else _full_year(int(worded["year"]), heading)
    return f"{year}-{_MONTHS.index(worded['month'].lower()) + 1}-{worded['day'] or worded['later']}"


def _read_in_order(found: Mapping[str, re.Match[str]], order: str, heading: str) -> dict[str, str] | None:
    read = {}
    for cell, match in found.items():
        clock, half = (match[5] or "0:00") + (match[6] or ":00"), (match[7] or "").strip()
        pattern = " ".join(f"%{part}" for part in order) + (" %I:%M:%S%p" if half else " %H:%M:%S")
        try:
            moment = datetime.strptime(f"{match[1]} {match[3]} {match[4]} {clock}{half}", pattern)
            if "y" in order:
                moment = moment.replace(year=_full_year(moment.year % 100, heading))
        except ValueError:
            return None
        read[cell] = moment.isoformat() if match[5] else moment.date().isoformat()
    return read
