"""The amounts in one row of a schedule."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from odds import numbers
from odds.errors import OddsError, located, quoted
from odds.sessions.schedule_columns import ScheduleColumns
from odds.sheets.cells import damage
from odds.sheets.columns import SampleColumn
from odds.sheets.sheet import Sheet, SheetRow, is_blank, is_remark, padded, tidy
from odds.sheets.written import CURRENCY, decimal_marks, is_money, parse_count, parse_money

_THREE_AFTER_A_MARK = re.compile(r"\D*[1-9]\d{0,2}([.,])\d{3}\D*")


class ScheduleRow(NamedTuple):
    """A row's stakes by bet id, and its coups if it gives them."""

    number: int
    stakes: dict[str, Fraction]
    coups: int | None
    is_labelled: bool  # whether it has anything in the columns that are not read

    @property
    def dealt(self) -> int:
        return 1 if self.coups is None else self.coups


class CellReader:
    """Reads every row alike, with the decimal mark that the stakes as a whole show."""

    def __init__(self, sheet: Sheet, columns: ScheduleColumns, rows: Sequence[SheetRow]) -> None:
        self._columns, self._width = columns, len(columns.all)
        self._has_commas = "commas" in sheet.kind
        places = [column.index for column in columns.bets]
        stakes = {cell for _, cells in rows for n in places for cell in cells[n : n + 1]}
        self._of_words = {c.index for c in columns.others if c.share(is_money) < 1}
        self._has_lists = sheet.kind.startswith(("JSON", "list"))
        if len(signs := _currencies(stakes)) > 1:
            raise OddsError(f"the stakes are in {' and '.join(signs)}. Give them in one currency.")
        self._marks = decimal_marks(cell for cell in stakes if not re.search("[a-z]", cell))
        self._marks = self._marks or ("." if sheet.kind == "list" else "")
        self.missing: set[str] = set()  # words such as n/a, which may hide a stake that was made
        self._stake = cache(self._parse)

    def is_prose(self, cells: list[str]) -> bool:
        """Whether a row is words alone, such as a footer or the name of a day."""
        filled = [cell for cell in cells if not is_blank(cell)]
        if any(map(damage, filled)):
            return False
        is_words = len(filled) == 1 and re.search(r"[^\W\d_]{3}", filled[0])
        if not _filled_under(self._columns.read, cells):
            return bool(filled and (is_words or is_remark(cells) or self._columns.coups))
        if is_remark(cells):
            return not any(map(is_money, _filled_under(self._columns.read, cells)))
        return bool(is_words) and not _filled_under(self._columns.bets, cells)

    def entry(self, row: SheetRow) -> ScheduleRow:
        number, cells = row[0], padded(list(map(tidy, row[1])), self._width)
        self._refuse_a_split_amount(cells)
        stakes, coups = {}, None
        for column in self._columns.read:
            with located(f"under {quoted(column.name)}"):
                cell = cells[column.index]
                if trouble := damage(cell):
                    raise OddsError(f"{trouble}.")
                if self._has_lists and re.search(r"\d \d", cell):
                    raise OddsError("this is a list. Give a record for each row of the schedule.")
                if cell.lower() == "nan":
                    raise OddsError(f"{quoted(cell)} is not a number. Give one, or leave it empty.")
                if is_blank(cell):
                    self.missing.update([cell] if cell.strip("-") else [])
                    continue
                if column is self._columns.coups:
                    coups = _coups(cell)
                elif stake := self._stake(cell):
                    stakes[self._columns.bets[column].id] = stake
        is_labelled = any(cells[column.index] for column in self._columns.others)
        return ScheduleRow(number, stakes, coups, is_labelled)

    def _refuse_a_split_amount(self, cells: Sequence[str]) -> None:
        """An unquoted 1,000 moves every later cell along by one."""
        after = [
            (c.index + 1, cell) for c in self._columns.read for cell in cells[c.index + 1 :][:1]
        ]
        is_split = self._has_commas and any(
            re.fullmatch(r"\d{3}(\.\d+)?" if place in self._of_words else r"000(\.\d+)?", cell)
            for place, cell in after
        )
        if is_split or any(cells[self._width :]):
            raise OddsError(
                "its cells do not line up with the headings. Head every column, and write an "
                'amount with a comma as "1,000" or 1000.'
            )

    def _parse(self, cell: str) -> Fraction:
        doubtful = _THREE_AFTER_A_MARK.fullmatch(cell)
        if doubtful and (len(self._marks) > 1 or (doubtful[1] == "." and not self._marks)):
            raise OddsError(
                f"{quoted(cell)} could be thousands or decimals. Write it like 1000 or 2.5."
            )
        stake = parse_money(cell, self._marks)
        if stake < 0:
            raise OddsError(f"{quoted(cell)} is below 0. Give stakes here, not results.")
        return numbers.parse_money(stake, allow_zero=True)


def _currencies(cells: Iterable[str]) -> list[str]:
    """The currencies of some amounts. `US$` and `$` are one, as are `chip` and `chips`."""
    found = {name for cell in cells if is_money(cell) for name in CURRENCY.findall(tidy(cell))}
    return sorted({"$" if name == "US$" else name.removesuffix("s") for name in found})


def _filled_under(columns: Iterable[SampleColumn], cells: Sequence[str]) -> list[str]:
    return [cell for c in columns for cell in cells[c.index :][:1] if not is_blank(cell)]


def _coups(cell: str) -> int:
    coups = parse_count(cell)
    if coups < 0:
        raise OddsError(f"{quoted(cell)} is below 0. Give a number of coups, like 80.")
    return coups
