"""The sheets of an xlsx workbook."""

import re
import shutil
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import IO, Any

import openpyxl

from odds.errors import OddsError
from odds.sheets.sheet import Row, Sheet


@contextmanager
def _reading() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:  # A damaged archive fails in zipfile, XML and openpyxl alike.
        raise OddsError(
            f"not a workbook that can be read ({type(error).__name__}). Save it as xlsx or CSV."
        ) from None


def workbook_sheets(stream: IO[bytes]) -> Iterator[Sheet]:
    """Each sheet. Titles are given only if there are several to tell apart."""
    with tempfile.TemporaryFile() as copy:  # A zip archive is read from its end.
        shutil.copyfileobj(stream, copy)
        with _reading():
            sheets = openpyxl.load_workbook(copy, read_only=True, data_only=True).worksheets
        for sheet in sheets:
            title = f"sheet {sheet.title}" if len(sheets) > 1 else ""
            yield Sheet("xlsx", _rows(sheet), title, [sheet.title])


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some writers record too small a range.
    rows = enumerate(sheet.iter_rows(), 1)
    while True:
        with _reading():
            number, cells = next(rows, (0, ()))
        if not number:
            return
        yield number, [_text(cell) for cell in cells]


def _text(cell: Any) -> str:
    """A number keeps every digit that it has, and any trailing zeros that its format shows."""
    value = cell.value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    pattern = re.sub(r'"[^"]*"|\\.', "", cell.number_format or "").split(";")[0]
    sign = "%" if "%" in pattern else ""
    if sign:
        number = number.scaleb(2)
    shown = re.search(r"\.(0+)(?!0*E)", pattern)
    text = f"{number:f}"
    if shown and len(shown[1]) > len(text.partition(".")[2]):
        text = f"{number:.{len(shown[1])}f}"
    return text + sign
