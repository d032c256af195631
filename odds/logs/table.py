"""Read a table's rows by its plan, a part at a time and column by column."""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import compress, count, groupby, islice, repeat
from operator import attrgetter, iconcat, itemgetter, ne
from typing import Any

from odds.errors import OddsError, quoted
from odds.logs.cards import BAD
from odds.logs.dealt import Dealt, cell_keys
from odds.logs.evidence import NO_RESULT
from odds.logs.hands import ColumnCells, HandReader
from odds.logs.memo import Memo
from odds.logs.money import HugeAmountError, read_money
from odds.logs.other_rows import OtherRows
from odds.logs.printed import aligned
from odds.logs.propose.columns import Plan
from odds.logs.propose.counts import tally_value
from odds.logs.propose.draft import DuplicateCardColumn
from odds.logs.records import ColumnCounts, Coups, LogRecord, LogTable
from odds.logs.remarks import SummaryCount
from odds.logs.rounds import Rounds, coup_keys, round_name
from odds.logs.spare_columns import SpareColumns
from odds.sheets.columns import Column
from odds.sheets.sheet import Row, Sheet, label_text, padded

_PROBLEM = attrgetter("problem")


class TableReader:
    """`serial` numbers each row of the log once, whichever table it is in."""

    def __init__(self, sheet: Sheet, plan: Plan, serials: Iterator[int]) -> None:
        self.plan, self.layout, self.serials = plan, plan.layout, serials
        self.sheet = sheet
        self.others = OtherRows(plan, is_json=sheet.head[0][0] == 0)
        self.spare = SpareColumns(self.layout, self.others.is_json)
        self.rounds = Rounds(plan.reach, plan.money is not None)
        numbered = plan.coups.style._replace(zero="ten", has_totals=False)
        self._echoes = [
            HandReader([duplicate.column], {}, numbered._replace(numbered_courts=True))
            for duplicate in self.layout.duplicates
        ]
        if plan.coups.style.printed:
            self.layout.duplicates = list(map(self._aligned, self.layout.duplicates, self._echoes))
        self._burned = [HandReader([c], {}, numbered) for c in self.layout.of("burned")[:1]]
        self._labels, self._round_names = Memo(label_text), Memo(round_name)
        self._balances = Memo(self._balance)
        self._tallies = Memo(tally_value)
        self._shoe: tuple[str, ...] = ()
        self._counts: Hashable = None
        self._continued: set[int] = set()  # the rows of this part that give a bet alone
        self._above: tuple[Any, ...] | None = None

    def _aligned(self, duplicate: DuplicateCardColumn, reader: HandReader) -> DuplicateCardColumn:
        again = reader.read([column.cells for column in self.layout.columns])
        return aligned(duplicate, self.plan.coups.sample().player, again)

    def table(self) -> LogTable:
        layout, money = self.layout, self.plan.money
        roles: dict[str, list[str]] = {}
        for role, columns in layout.roles.items():
            for column in columns:
                roles.setdefault(role.removesuffix("_suits"), []).append(column.name)
        table = LogTable(
            self.sheet.title, self.sheet.kind, roles, layout.notes, duplicates=layout.duplicates
        )
        table = table._replace(marks_shoes=bool(layout.of("shoe")) or self.others.marks_shoes)
        table = table._replace(running_counts=self.plan.running_counts)
        if money is None:
            return table
        names = [wager.stake.name for wager in money.reader.wagers]
        return table._replace(
            amounts=money.reader.amounts, balances=money.balances, stake_names=names
        )

    def read(self, rows: list[Row]) -> Iterator[LogRecord | int]:
        """The records of these rows. At another table's heading, it gives that row's place."""
        problems: dict[int, str] = {}
        self._continued.clear()
        flat: list[str] = reduce(iconcat, self._fitted(rows, problems), [])
        cells = [flat[column.index :: len(self.layout.columns)] for column in self.layout.columns]
        coups = self._coups(list(map(itemgetter(0), rows)), cells, problems)
        start = 0
        for place in [*sorted(problems), len(rows)]:
            if start < place:
                part = cells if place - start == len(rows) else [c[start:place] for c in cells]
                yield from self._run(coups.part(start, place), part)
            if place < len(rows):
                if self.others.opens_a_table(rows[place][1]):
                    yield place
                    return
                yield from self.others.read(rows[place], problems[place], coups.burned[place:][:1])
            start = place + 1
        yield from self.spare.watch([()] * len(cells))

    def _fitted(self, rows: list[Row], problems: dict[int, str]) -> list[list[str]]:
        """Each row's cells at the table's width."""
        width, fitted = len(self.layout.columns), list(map(itemgetter(1), rows))
        for place in compress(count(), map(ne, map(len, fitted), repeat(width))):
            if problem := self.spare.beyond(fitted[place][width:]):
                problems[place] = problem
            fitted[place] = padded(fitted[place][:width], width)
        return fitted

    def _coups(self, numbers: list[int], cells: ColumnCells, problems: dict[int, str]) -> Coups:
        """All that a row gives by itself. Those that cannot be read go into `problems`."""
        dealt, money = self.plan.coups.read(cells), self.plan.money
        coups = Coups(numbers, (), *dealt)
        if money:
            coups = coups._replace(
                bets=money.reader.read(cells), balances=self._read_balances(cells, problems)
            )
            self._continue_coups(coups, dealt, cells)
        for entries in (coups.bets, coups.evidence):
            for place in compress(count(), map(_PROBLEM, entries)):
                problems.setdefault(place, entries[place].problem)
        duplicates = [self._cards(reader, cells, problems) for reader in self._echoes]
        burned = [self._cards(reader, cells, problems) for reader in self._burned]
        return coups._replace(
            duplicates=list(zip(*duplicates, strict=True)), burned=burned[0] if burned else ()
        )

    def _cards(
        self, reader: HandReader, cells: ColumnCells, problems: dict[int, str]
    ) -> list[bytes]:
        cards = self.plan.coups.forget(reader.read(cells))
        for place in compress(count(), map(bytes.count, cards, repeat(BAD))):
            problems.setdefault(place, f"{quoted(reader.columns[0].name)} does not hold cards")
        return cards

    def _balance(self, cell: str) -> Fraction | str | None:
        try:
            return read_money(cell, self.plan.money.reader.marks if self.plan.money else "")
        except HugeAmountError:
            raise
        except OddsError:
            return f"the balance {quoted(cell)} is not a number"

    def _read_balances(self, cells: ColumnCells, problems: dict[int, str]) -> list[Any]:
        balances = self.plan.money.balances if self.plan.money else []
        columns = [self._balances.each(cells[balance.column.index]) for balance in balances]
        for values in columns:
            for place in compress(count(), map(isinstance, values, repeat(str))):
                problems.setdefault(place, str(values[place]))
        return list(zip(*columns, strict=True))

    def _continue_coups(self, coups: Coups, dealt: Dealt, cells: ColumnCells) -> None:
        """A row of a bet alone is on the coup above, if it has that round's number or none."""
        names = self._names(self.layout.of("round"), cells) or [None] * len(coups.rows)
        for place, evidence in enumerate(dealt.evidence):
            if not evidence.problem:
                self._above = names[place], dealt.player[place], dealt.banker[place], evidence
            elif evidence.problem == NO_RESULT and self._above and any(coups.bets[place].stakes):
                is_same = names[place] == self._above[0] if names[place] else self.others.continues
                if is_same:
                    _, dealt.player[place], dealt.banker[place], dealt.evidence[place] = self._above
                    self._continued.add(coups.rows[place])

    def _names(self, columns: Sequence[Column], cells: ColumnCells) -> list[str | None]:
        return self._round_names.each(cells[columns[0].index]) if columns else []

    def _run(self, coups: Coups, cells: ColumnCells) -> Iterator[LogRecord]:
        """Rows that are all coups, with what follows from their order."""
        size, layout = len(coups.rows), self.layout
        serials = list(islice(self.serials, size))
        bettors = [self._labels.each(cells[c.index]) for c in layout.of("bettor")[:1]]
        coups = coups._replace(
            serials=serials, shoes=self._shoes(cells), bettors=bettors[0] if bettors else ()
        )
        if self.plan.reach is not None or self.plan.money:
            coups = coups._replace(repeats=self._repeats(coups, cells))
        coups = coups._replace(running_counts=self._read_tallies(cells))
        yield from self.spare.watch(cells)
        if not self.plan.counts:
            yield coups
            return
        start = 0
        for key, same in groupby(cell_keys(list(self.plan.counts), cells)):
            stop = start + len(list(same))
            if key != self._counts:
                self._counts = key
                yield column_counts(coups.rows[start], self.plan.counts, [c[start] for c in cells])
            yield coups.part(start, stop)
            start = stop

    def _read_tallies(self, cells: ColumnCells) -> list[tuple[int | None, ...]]:
        counts = (
            self._tallies.each(cells[tally.column.index]) for tally in self.plan.running_counts
        )
        return list(zip(*counts, strict=True))

    def _shoes(self, cells: ColumnCells) -> list[Hashable]:
        """A blank mark means the same as above, as when a sheet names each shoe only once."""
        columns = self.layout.of("table", "shoe")
        marks: list[Hashable] = []
        for key, same in groupby(cell_keys(columns, cells) if columns else ()):
            names = self._labels.each(key if isinstance(key, tuple) else [key])
            self._shoe = tuple(
                name or above for name, above in zip(names, self._shoe or names, strict=True)
            )
            marks += [self._shoe] * len(list(same))
        return marks

    def _repeats(self, coups: Coups, cells: ColumnCells) -> list[Any]:
        size = len(coups.rows)
        names = self._names(self.layout.of("round"), cells) or [None] * size
        shoes = coups.shoes or [None] * size
        keys = [name and (shoe, name) for shoe, name in zip(shoes, names, strict=True)]
        bets = zip(coups.bettors or repeat(""), coups.bets or repeat(None, size), strict=False)
        continued = map(self._continued.__contains__, coups.rows)
        dealt = coup_keys(coups.player, coups.banker, coups.evidence)
        return list(
            map(self.rounds.repeat, keys, coups.serials, coups.rows, dealt, bets, continued)
        )


def column_counts(row: int, subjects: dict[Column, str], cells: Sequence[str]) -> ColumnCounts:
    numbers = ((subject, label_text(cells[column.index])) for column, subject in subjects.items())
    return ColumnCounts(
        row,
        tuple(SummaryCount(s, Fraction(n)) for s, n in numbers if n.isdecimal() and len(n) < 19),
    )
