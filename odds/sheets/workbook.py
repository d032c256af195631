"""The sheets of an xlsx workbook. A merged cell applies to all the cells that it covers."""

import re
import shutil
import tempfile
import warnings
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache, partial
from itertools import repeat
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

import openpyxl
from openpyxl.utils import column_index_from_string

from odds.errors import OddsError
from odds.sheets.cells import NO_VALUE, FloatText, error_cell
from odds.sheets.sheet import Sheet, SheetRow, padded

# A merge across whole rows spans 16,384 columns, which no table fills.
_WIDEST = 256
_BITS = 16  # enough for a column's number


class Merge(NamedTuple):
    """Rows count from 1. The columns are a slice."""

    top: int
    bottom: int
    start: int
    stop: int


class Merges:
    """A sheet's merges. A long log may have one for each record, so they are packed."""

    def __init__(self) -> None:
        self._corners = array("Q")
        self._ends = array("Q")

    def add(self, merge: Merge) -> None:
        self._corners.append(merge.top << _BITS | merge.start)
        self._ends.append(merge.bottom << _BITS | min(merge.stop, merge.start + _WIDEST))

    def _from_the_top(self) -> Iterator[Merge]:
        for n in array("Q", sorted(range(len(self._corners)), key=self._corners.__getitem__)):
            top, start = divmod(self._corners[n], 1 << _BITS)
            bottom, stop = divmod(self._ends[n], 1 << _BITS)
            yield Merge(top, bottom, start, stop)

    def spread(self, rows: Iterable[SheetRow]) -> Iterator[SheetRow]:
        """The rows, with each merged cell's text in every cell that it covers."""
        waiting = self._from_the_top()
        coming = next(waiting, None)
        covering: dict[Merge, str] = {}
        for number, cells in rows:
            while coming and coming.top <= number:
                covering[coming] = cells[coming.start] if coming.start < len(cells) else ""
                coming = next(waiting, None)
            covering = {m: text for m, text in covering.items() if text and m.bottom >= number}
            yield number, _filled(cells, covering) if covering and any(cells) else cells


def _filled(cells: list[str], covering: dict[Merge, str]) -> list[str]:
    """A text that is alone in its row is a title, and stays one cell."""
    row = padded(cells, max(merge.stop for merge in covering))
    for merge, text in covering.items():
        row[merge.start : merge.stop] = [text] + [""] * (merge.stop - merge.start - 1)
    if sum(map(bool, row)) > 1:
        for merge, text in covering.items():
            row[merge.start : merge.stop] = [text] * (merge.stop - merge.start)
    return row


_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s[^>]*?ref=["']([A-Z]+)(\d+):([A-Z]+)(\d+)""")
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s>/]")
_RESULT = re.compile(rb"</(?:\w+:)?f>\s*<(?:\w+:)?v>(?!0?<)")
_ESCAPE = re.compile("_x(00[01][0-9A-Fa-f])_")
_CHUNK = 1 << 20
_AS_A_SPREADSHEET_ROUNDS = Context(prec=1000, rounding=ROUND_HALF_UP)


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
        load: Callable[[bool], Sequence[Any]] = cache(partial(_worksheets, copy))
        awaits_calculation = _awaits_calculation(copy)
        sheets = load(True)
        for n, sheet in enumerate(sheets):
            merges, has_formulas, has_results = _survey(sheet)
            # openpyxl gives a cell's stored value or its formula, but never both.
            formulas = _cells(load(False)[n]) if has_formulas else repeat(())
            title = f"sheet {sheet.title}" if len(sheets) > 1 else ""
            is_calculated = has_results or not awaits_calculation
            rows = merges.spread(_rows(_cells(sheet), formulas, is_calculated))
            yield Sheet("xlsx", rows, title, [sheet.title])


def _awaits_calculation(archive: IO[bytes]) -> bool:
    """Whether a program that cannot calculate wrote the workbook, and no spreadsheet since."""
    with _reading(), ZipFile(archive) as parts:
        book = parts.read("xl/workbook.xml") if "xl/workbook.xml" in parts.namelist() else b""
    if b"purl.oclc.org/ooxml" in book:
        raise OddsError("the workbook is Strict Open XML. Save it as an ordinary Excel workbook.")
    return bool(re.search(rb"""fullCalcOnLoad=["'](1|true)""", book))


def _worksheets(archive: IO[bytes], stored_values: bool) -> Sequence[Any]:
    with _reading():
        return openpyxl.load_workbook(archive, read_only=True, data_only=stored_values).worksheets


def _survey(sheet: Any) -> tuple[Merges, bool, bool]:
    """A sheet's merges, whether it has formulas, and whether any has a stored value but 0.

    Merges are stored after the last row, and openpyxl gives them only with every cell in memory.
    """
    merges, has_formulas, has_results, rest = Merges(), False, False, b""
    with _reading(), sheet._get_source() as xml:  # noqa: SLF001
        while chunk := xml.read(_CHUNK):
            tags, _, rest = (rest[-_CHUNK:] + chunk).rpartition(b">")
            has_formulas = has_formulas or bool(_FORMULA.search(tags + b">"))
            has_results = has_results or bool(has_formulas and _RESULT.search(tags + b">"))
            for left, top, right, bottom in _MERGE.findall(tags) if b"mergeCell" in tags else ():
                start, stop = (column_index_from_string(side.decode()) for side in (left, right))
                merges.add(Merge(int(top), int(bottom), start - 1, max(start, stop)))
    return merges, has_formulas, has_results


def _cells(sheet: Any) -> Iterator[Sequence[Any]]:
    sheet.reset_dimensions()  # Some writers record too small a range.
    rows = sheet.iter_rows()
    while True:
        with _reading():
            cells = next(rows, None)
        if cells is None:
            return
        yield cells


def _rows(
    values: Iterator[Sequence[Any]], formulas: Iterator[Sequence[Any]], is_calculated: bool
) -> Iterator[SheetRow]:
    for number, (cells, sources) in enumerate(zip(values, formulas, strict=False), 1):
        row = list(map(_text, cells))
        for n, source in enumerate(sources):
            # A formula whose stored value is the empty text has the type "str".
            is_missing = not row[n] and cells[n].data_type != "str"
            if source.data_type == "f" and (
                is_missing or (cells[n].value == 0 and not is_calculated)
            ):
                row[n] = NO_VALUE
        yield number, row


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return error_cell(value)
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, str):  # Excel stores a carriage return as `_x000D_`.
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), value) if "_x" in value else value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    return _number(value, cell.number_format or "")


def _number(value: float, number_format: str) -> str:
    """A number keeps every digit that it has, and any trailing zeros that its format shows."""
    is_whole = isinstance(value, int) or value.is_integer()
    number = Decimal(repr(value).removesuffix(".0") if is_whole else f"{value:.15g}")
    sign, zeros, places = _display(number_format)
    if sign:
        number = number.scaleb(2)
    text = f"{number:f}"
    if zeros > len(text.partition(".")[2]):
        text = f"{number:.{zeros}f}"
    if isinstance(value, int) or not number.is_finite():
        return text + sign
    cell = FloatText(text + sign)
    if places is not None:
        shown = _AS_A_SPREADSHEET_ROUNDS.quantize(number, Decimal(1).scaleb(-places))
        cell.shown = f"{shown:f}{sign}"
    return cell


@cache
def _display(number_format: str) -> tuple[str, int, int | None]:
    """A format's percent sign, and the fewest and the most decimals that it shows, if it says."""
    pattern = re.sub(r'"[^"]*"|\\.|\[[^]]*\]', "", number_format).split(";")[0]
    sign = "%" if "%" in pattern else ""
    digits = re.search(r"[#0,]*0(?:\.(0*)(#*))?|\.(0+)(#*)", pattern)
    if not digits or re.search(r"(?i)E[+-]|/|,(?![#0])", pattern):
        return sign, 0, None
    zeros, optional = digits[1] or digits[3] or "", digits[2] or digits[4] or ""
    return sign, len(zeros), len(zeros + optional)
