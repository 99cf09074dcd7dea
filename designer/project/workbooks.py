"""Reads a sheet of an Excel workbook as a table."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.files import read_bytes
from designer.base.limits import MAX_UNPACKED_BYTES
from designer.project.cells import unit_named
from designer.project.table_rows import Line, cell_name
from designer.project.tables import Table, numbered_lines, table_of

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".numbers")
# In a number format: [$€-407], "kr", or a bare sign.
_FORMAT_UNIT = re.compile(r'\[\$([^-\]]*)[^\]]*\]|"([^"]*)"|_.|([$€£¥₹₩])')


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (*WORKBOOK_SUFFIXES, *_OTHER_WORKBOOKS)


def read_workbook(path: Path, within: Path | None = None) -> Table:
    """The sheet that was open when the file was saved, or else the first that holds a table."""
    if path.suffix.lower() not in WORKBOOK_SUFFIXES:
        raise DesignerError("this kind of workbook cannot be read. Save it as .xlsx or as CSV", path)
    content = read_bytes(path, within)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES >> 20
                raise DesignerError(f"unpacked, the workbook is over the limit of {limit} MB", path)
        # The library warns of each feature that it would lose on saving, which is never done here.
        with warnings.catch_warnings(action="ignore"):
            return _chosen_table(content, path)
    except DesignerError:
        raise
    # A damaged workbook fails anywhere in the library, with any kind of error.
    except Exception as error:
        cause = "this workbook is damaged, has a password or is no workbook. Save it again as .xlsx or as CSV"
        raise DesignerError(cause, path) from error


def _chosen_table(content: bytes, path: Path) -> Table:
    from openpyxl import load_workbook

    book, formulas = (
        load_workbook(io.BytesIO(content), read_only=True, data_only=values) for values in (True, False)
    )
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    tables, faults = [], []
    for sheet in sorted(shown, key=lambda sheet: sheet is not book.active):
        try:
            table = table_of(_lines(sheet, formulas[sheet.title], path), path, known_mark=".")
        except DesignerError as error:
            faults.append(f'on the sheet "{sheet.title}", {error.problem.cause}')
            continue
        others = ", ".join(f'"{other.title}"' for other in shown if other is not sheet)
        note = (
            f'Read the sheet "{sheet.title}", and not {others}. For another, save the file with that one open'
        )
        notes = [*[note] * bool(others), *(f"Skipped: {fault}" for fault in faults), *table.notes]
        tables.append(replace(table, notes=notes))
        # One column may be only a cover sheet's text.
        if len(table.rows[0]) > 1:
            return tables[-1]
    if not tables:
        raise DesignerError(faults[0] if faults else "the workbook shows no sheet", path)
    return tables[0]


def _lines(sheet: Any, formulas: Any, path: Path) -> Iterator[Line]:
    def rows() -> Iterator[tuple[int, list[str]]]:
        pairs = zip(sheet.iter_rows(), formulas.iter_rows(values_only=True), strict=True)
        for number, (cells, written) in enumerate(pairs, 1):
            for at, cell in enumerate(cells):
                # A formula whose result is empty text has the type "str".
                if cell.value is None and written[at] is not None and cell.data_type == "n":
                    cause = f"the formula in {cell_name(at, number)} has no saved result"
                    raise DesignerError(
                        f"{cause}. Open the workbook in a spreadsheet program and save it", path
                    )
            yield number, [_text(cell.value, cell.number_format or "") for cell in cells]

    # Many programs state a wrong size for the sheet.
    sheet.reset_dimensions()
    formulas.reset_dimensions()
    return numbered_lines(rows())


def _text(value: Any, number_format: str) -> str:
    """The whole value, with the sign that its format shows."""
    match value:
        case None:
            return ""
        case datetime():
            moment = (value + timedelta(seconds=0.5)).replace(microsecond=0)
            return moment.date().isoformat() if moment.time() == time() else str(moment)
        case time():
            return value.isoformat("seconds" if value.second else "minutes")
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case bool() | date():
            return str(value).lower()
        case int() | float():
            return _number_text(value, number_format.partition(";")[0])
    return str(value)


def _number_text(number: float, number_format: str) -> str:
    from decimal import Decimal

    # Excel keeps 15 digits; the rest is the noise of binary fractions.
    exact = Decimal(number if isinstance(number, int) else f"{number:.15g}")
    if "%" in re.sub(r'"[^"]*"|[\\_].', "", number_format):
        return f"{exact.scaleb(2):f}%"
    if re.fullmatch("00+", number_format):
        return f"{exact:f}".zfill(len(number_format))
    signs = ("".join(found).strip() for found in _FORMAT_UNIT.findall(number_format))
    return f"{exact:f} {next(filter(None, map(unit_named, signs)), '')}"
