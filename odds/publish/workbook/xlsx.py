"""Pages as the bytes of an xlsx file."""

import io
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from xlsxwriter import Workbook

from odds.output.grid import cell_text
from odds.output.seal import sealed
from odds.publish.workbook.formulas import SheetCell
from odds.publish.workbook.layout import Page, PageEntry, PageRow
from odds.publish.workbook.sizes import column_widths, is_figure, number_formats, row_height

STALE = "STALE"

# In place of the time of writing, so that the bytes repeat.
_NEVER = datetime(1980, 1, 1)

_ROWS: dict[str, dict[str, Any]] = {
    "gap": {},
    "title": {"bold": True, "font_size": 15},
    "section": {"bold": True, "font_size": 12, "font_color": "#1F3864"},
    "heading": {"bold": True, "font_color": "#FFFFFF", "bg_color": "#1F3864"},
    "body": {"bottom": 1, "bottom_color": "#D9D9D9"},
    "total": {"bold": True, "top": 1},
    "note": {"font_color": "#595959"},
    "status": {"italic": True},
}
_INPUT = {"font_color": "#0000FF", "bg_color": "#FFF2CC", "border": 1, "locked": False}
_LINK = {"font_color": "#0563C1", "underline": 1}


def to_xlsx(pages: Sequence[Page], digits: int, properties: Mapping[str, str], foot: str) -> bytes:
    """`foot` is printed at the bottom of every page."""
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        book.set_properties({**properties, "created": _NEVER})
        writer = _Writer(book, digits)
        for page in pages:
            writer.add(page, foot)
    return sealed(file.getvalue(), "xlsx")


class _Writer:
    def __init__(self, book: Any, digits: int) -> None:
        self.book, self.numbers = book, number_formats(digits)
        self.formats: dict[str, Any] = {}

    def add(self, page: Page, foot: str) -> None:
        sheet = self.book.add_worksheet(page.name)
        widths = column_widths(page, self.numbers)
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width + 2)
        for number, row in enumerate(page.rows):
            last = len(row.entries) - 1
            for column, entry in enumerate(row.entries):
                below = page.rows[number + 1].entries[column] if row.kind == "heading" else entry
                format = self._format(self._look(row, entry, is_figure(below)))
                if row.runs_on and column == last < len(widths) - 1:
                    sheet.merge_range(number, last, number, len(widths) - 1, "", format)
                self._write(sheet, number, column, entry, format)
            sheet.set_row(number, row_height(row, widths, _ROWS[row.kind].get("font_size", 11)))
        _set_up(sheet, page, foot)

    def _look(self, row: PageRow, entry: PageEntry, is_right: bool) -> dict[str, Any]:
        look = {"text_wrap": True, "valign": "top", **_ROWS[row.kind]}
        look |= {"align": "right"} if is_right else {"align": "left", "indent": int(row.is_tabular)}
        if not isinstance(entry, SheetCell):
            return look
        if entry.style in self.numbers:
            look |= {"num_format": self.numbers[entry.style].code}
        return look | (_INPUT if entry.limits else _LINK if entry.link else {})

    def _format(self, look: Mapping[str, Any]) -> Any:
        if (key := repr(look)) not in self.formats:
            self.formats[key] = self.book.add_format(look)
        return self.formats[key]

    def _write(self, sheet: Any, row: int, column: int, entry: PageEntry, format: Any) -> None:
        """Never by `sheet.write`, which would take a user's `=cmd` or `{=1}` for a formula."""
        cell = entry if isinstance(entry, SheetCell) else SheetCell(entry or "", "text")
        value = cell_text(cell.value) if isinstance(cell.value, str) else float(cell.value)
        if cell.link:
            sheet.write_url(row, column, f"internal:'{cell.link}'!A1", format)
        if cell.formula:
            sheet.write_formula(row, column, f"={cell.formula.text(sheet.name)}", format, value)
        elif isinstance(value, float):
            sheet.write_number(row, column, value, format)
        elif value:
            sheet.write_string(row, column, value, format)
        else:
            sheet.write_blank(row, column, None, format)
        self._annotate(sheet, (row, column, row, column), cell)

    def _annotate(self, sheet: Any, place: tuple[int, ...], cell: SheetCell) -> None:
        if cell.name:
            self.book.define_name(cell.name, f"={cell.text('')}")
        if cell.limits:
            sheet.data_validation(*place, _validation(cell.style, *cell.limits))
        if cell.stale:
            struck = self._format({"font_strikeout": True, "font_color": "#A6A6A6"})
            test = f"={cell.stale.text(sheet.name)}"
            sheet.conditional_format(
                *place, {"type": "formula", "criteria": test, "format": struck}
            )
        if cell.style == "status":
            rule = {"type": "text", "criteria": "begins with", "value": STALE}
            red = self._format({"bold": True, "font_color": "#C00000"})
            sheet.conditional_format(*place, {**rule, "format": red})


def _validation(style: str, least: int, most: int) -> dict[str, Any]:
    kind, words = ("integer", "whole number") if style == "count" else ("decimal", "number")
    ends = f"{least:,.0%} to {most:,.0%}" if style == "rate" else f"{least:,} to {most:,}"
    rule = {"validate": kind, "criteria": "between", "minimum": least, "maximum": most}
    return {**rule, "ignore_blank": False, "error_message": f"Type a {words} from {ends}."}


def _set_up(sheet: Any, page: Page, foot: str) -> None:
    sheet.freeze_panes(page.frozen, 0)
    sheet.hide_gridlines(2)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0, page.frozen - 1)
    sheet.set_margins(0.5, 0.5, 0.6, 0.8)
    # A footer holds 255 characters, and & starts its codes.
    sheet.set_footer(f"&L{foot[:100].replace('&', '&&')}&R&A, page &P of &N")
