"""How numbers are shown, and the room that cells need."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple
from unicodedata import east_asian_width

from odds.output.grid import cell_text
from odds.output.table import EXTRA_DIGITS
from odds.publish.workbook.formulas import SheetCell
from odds.publish.workbook.layout import Page, PageEntry, PageRow

_SURE_DIGITS = 12
_WIDEST_TEXT, _WIDEST_FIGURE, _WIDEST_HEADING, _NARROWEST, _LEAST_PAGE = 34, 20, 14, 9, 110
_POINTS_A_LINE, _TALLEST = 15 / 11, 409  # The first is for each point of the font's size.


class NumberFormat(NamedTuple):
    """`width` holds a number below 1,000. A format that `grows` needs more for a larger one."""

    code: str
    width: int
    grows: bool = True


def number_formats(digits: int) -> dict[str, NumberFormat]:
    """By style. None shows more decimals than the formulas are sure to keep."""
    places = min(digits + EXTRA_DIGITS, _SURE_DIGITS)
    digits = min(digits, _SURE_DIGITS - 2)
    point = f"0.{'0' * digits}".rstrip(".")
    return {
        "number": NumberFormat("General", 11, grows=False),
        "small": NumberFormat("0.00000000000E+00", 18, grows=False),
        # Past 15 digits a cell would show zeros for the ones that it has lost.
        "ways": NumberFormat("[<1000000000000000]#,##0;0.00000000000E+00", 20, grows=False),
        "whole": NumberFormat("#,##0", 15, grows=False),
        "count": NumberFormat("0", 6),
        "rate": NumberFormat("0.00##%", 10),
        "money": NumberFormat("#,##0.00", 12),
        "net": NumberFormat("0.000000", 11),
        "share": NumberFormat(f"{point}%;[Red]-{point}%", digits + 8),
        "amount": NumberFormat(point, digits + 6),
        "chance": NumberFormat(f"0.{'0' * places}", places + 5),
    }


def is_figure(entry: PageEntry) -> bool:
    """Whether it stands to the right, as a number does."""
    return isinstance(entry, SheetCell) and entry.style not in ("text", "status")


def column_widths(page: Page, numbers: Mapping[str, NumberFormat]) -> list[int]:
    """In characters. Text wraps, but a number that does not fit would show as ####."""
    table = [row for row in page.rows if row.is_tabular]
    widths = [_NARROWEST] * max(len(row.entries) for row in table)
    for row in table:
        for column, entry in enumerate(row.entries[: len(row.entries) - row.runs_on]):
            widths[column] = max(widths[column], _width(entry, row, numbers))
    widths[-1] += max(_LEAST_PAGE - sum(widths), 0)
    return widths


def _width(entry: PageEntry, row: PageRow, numbers: Mapping[str, NumberFormat]) -> int:
    if isinstance(entry, SheetCell) and not isinstance(entry.value, str):
        shown = numbers[entry.style]
        return shown.width + shown.grows * max(len(f"{int(entry.value):,}") - 3, 0)
    widest = _WIDEST_FIGURE if is_figure(entry) else _WIDEST_TEXT
    return min(_length(entry), _WIDEST_HEADING if row.kind == "heading" else widest)


def row_height(row: PageRow, widths: Sequence[int], font_size: int) -> float:
    """In points. A spreadsheet does not fit a row to the text of a merged cell."""
    last = len(row.entries) - 1
    room = [*widths[:last], sum(widths[last:])] if row.runs_on else widths
    pairs = zip(row.entries, room, strict=False)
    lines = max((ceil(_length(entry) * font_size / 11 / n) for entry, n in pairs), default=1)
    return min(max(lines, 1) * _POINTS_A_LINE * font_size + 1, _TALLEST)


def _length(entry: PageEntry) -> int:
    text = entry.value if isinstance(entry, SheetCell) else entry
    if not isinstance(text, str):
        return 0
    return sum(1 + (east_asian_width(character) in "WF") for character in cell_text(text))
