"""Logs that are only outcomes: `BPPTB`, `1,B,P,T`, `庄闲和`, or one result on each line."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from odds.errors import Argument, OddsError
from odds.logs.claims import result_claims
from odds.logs.evidence import Evidence, derive
from odds.logs.facts import NO_HAND
from odds.logs.headings import is_numbered_shoe
from odds.logs.leftovers import leftover
from odds.logs.marks import MarkReader
from odds.logs.memo import Memo
from odds.logs.notation import CHINESE_WINNERS
from odds.logs.other_rows import unreadable
from odds.logs.propose.columns import count_columns
from odds.logs.propose.draft import Layout, LogOptions
from odds.logs.propose.heading_row import is_heading, is_other_heading
from odds.logs.records import Coups, LogRecord, LogTable, Unreadable
from odds.logs.remarks import read_remark
from odds.logs.results import is_result, outcome_result, read_result
from odds.logs.table import column_counts
from odds.sheets.columns import Column, profile
from odds.sheets.sheet import (
    SAMPLE_CELLS,
    TITLE_ROWS,
    Row,
    Sheet,
    is_empty,
    is_remark,
    padded,
)

_SOURCE = "the outcomes"


class StringReader:
    """Each outcome is a record, and a coup with one claim."""

    def __init__(
        self, sheet: Sheet, sample: Sequence[Row], options: LogOptions, serials: Iterator[int]
    ) -> None:
        self.sheet, self.options, self.serials = sheet, options, serials
        self.notation = options.notation
        self.marks = MarkReader(sample, options.notation)
        self.layout, self.column, self.skip = self._own_column(sample)
        self.counts = count_columns(self.layout, each_row=True) if self.layout else {}
        self.sample = [(row, self._marks(row[1])) for row in sample[self.skip :]]
        self.seen = set(chain.from_iterable(marks or () for _, marks in self.sample))
        self._evidence = Memo(self._derive)
        self._first_row = next((row[0] for row, marks in self.sample if marks), 0)

    def fits(self) -> bool:
        """Whether the rows are mostly outcomes, but for titles and footers."""
        below = [(row, marks) for row, marks in self.sample if row[0] >= self._first_row]
        others = [
            self._other(*row, is_label=marks is not None)
            for row, marks in below[:SAMPLE_CELLS]
            if not marks
        ]
        unread = sum(isinstance(other, Unreadable) for other in others)
        is_near = len(self.sample) - len(below) < TITLE_ROWS
        return (
            bool(self.seen) and is_near and unread < min(len(below), SAMPLE_CELLS) - len(others) + 1
        )

    def refuse_guesses(self) -> None:
        """Two or three outcomes in every row are more likely a guess and a result than a shoe."""
        rows = [cells for (_, cells), marks in self.sample[:SAMPLE_CELLS] if marks]
        places = {
            tuple(n for n, c in enumerate(cells) if is_result(c, self.notation)) for cells in rows
        }
        if self._may_be_guesses(rows) and len(places) == 1 and 1 < len(columns := places.pop()) < 5:
            raise OddsError(
                "each row has {} outcomes, and any could be the winner. Choose one, like {}.",
                len(columns),
                Argument("columns", {"winner": str(columns[-1] + 1)}),
            )

    def _may_be_guesses(self, rows: list[list[str]]) -> bool:
        """Not in so few rows, nor with a column for each shoe."""
        titles = (cells for (number, cells), _ in self.sample if number < self._first_row)
        return len(rows) > 4 and all(sum(map(is_numbered_shoe, cells)) < 2 for cells in titles)

    def table(self) -> LogTable:
        outcomes = {
            mark: self.marks.meaning(mark, self.seen) or self._evidence[mark].recorded
            for mark in sorted(self.seen)[:12]
        }
        meanings = ", ".join(f"{mark} is {outcome}" for mark, outcome in outcomes.items())
        roles = {"winner": [self.column.name]} if self.column else {}
        return LogTable(
            self.sheet.title, f"outcome strings ({self.sheet.kind})", roles, [f"{meanings}."]
        )

    def leftovers(self) -> Iterator[LogRecord]:
        return (leftover(c, self.notation) for c, _ in (self.layout.free() if self.layout else ()))

    def read(self, rows: list[Row]) -> Iterator[LogRecord]:
        numbers: list[int] = []
        run: list[str] = []
        for number, cells in rows:
            marks = self._marks(cells)
            if run and (self.counts or not marks):
                yield self._coups(numbers, run)
                numbers, run = [], []
            if marks and self.counts:
                yield column_counts(
                    number, self.counts, padded(cells, max(c.index for c in self.counts) + 1)
                )
            if marks:
                numbers += [number] * len(marks)
                run += marks
            elif not is_empty(cells):
                yield self._other(number, cells, is_label=marks is not None)
        yield self._coups(numbers, run)

    def _coups(self, numbers: list[int], marks: list[str]) -> Coups:
        serials, no_cards = list(islice(self.serials, len(marks))), [b""] * len(marks)
        return Coups(numbers, serials, no_cards, no_cards, self._evidence.each(marks))

    def _other(self, number: int, cells: list[str], is_label: bool) -> LogRecord:
        """A row above the first outcomes is a title, unless it is a row of them with a slip."""
        remark, text = read_remark(number, cells), "".join(cells)
        has_slip = 2 * sum(map(text.count, "BPT" + CHINESE_WINNERS)) > sum(map(str.isalpha, text))
        is_title = number < self._first_row or is_remark(cells) or remark.starts_a_shoe
        is_words = (
            is_title or remark.counts or is_other_heading(cells, self.options)
        ) and not has_slip
        if remark.all_counts or is_words or (is_label and not text.strip().isdigit()):
            return remark
        return unreadable((number, cells), "this is not all outcomes")

    def _own_column(self, sample: Sequence[Row]) -> tuple[Layout | None, Column | None, int]:
        """In a table with headings, the one column that holds the strings, and the rows above."""
        for skip, (_, cells) in enumerate(sample[:TITLE_ROWS], 1):
            if len(cells) > 1 and is_heading(cells, self.options):
                rows = [row for _, row in sample[skip:]]
                layout = Layout(profile(cells, rows), self.options._replace(columns={}))
                if column := self._only_strings(layout, rows):
                    layout.take("winner", [column])
                    return layout, column, skip
        return None, None, int(sample[0][0] == 0)

    def _only_strings(self, layout: Layout, rows: list[list[str]]) -> Column | None:
        is_table = 2 * sum(len(row) == len(layout.columns) for row in rows) > len(rows)
        own = (column for column, heading in layout.free() if not heading.says("bet", "guess"))
        found = [column for column in own if column.mostly(self.marks.is_string)]
        return found[0] if is_table and len(found) == 1 else None

    def _marks(self, cells: list[str]) -> list[str] | None:
        return self.marks.of_row(cells[self.column.index :][:1] if self.column else cells)

    def _derive(self, mark: str) -> Evidence:
        meaning = self.marks.meaning(mark, self.seen)
        result = outcome_result(meaning) if meaning else read_result(mark, self.notation)
        assert result is not None
        return derive(NO_HAND, NO_HAND, [result_claims(result, _SOURCE)], self.options.game.tableau)
