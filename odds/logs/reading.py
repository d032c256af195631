"""Read a log: each table of each sheet, as records."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from itertools import count, islice

from odds.errors import Argument, OddsError, located
from odds.logs.betting import LoggedBets
from odds.logs.cards import card_count, is_hand, is_plainly_cards, shows_cards
from odds.logs.headings import read_heading
from odds.logs.other_rows import unreadable
from odds.logs.outcome_strings import StringReader
from odds.logs.propose.columns import find_coups, make_plan, unread_cards
from odds.logs.propose.draft import Layout, LogOptions
from odds.logs.propose.heading_row import find_layout, is_other_heading
from odds.logs.records import LogRecord, LogTable
from odds.logs.remarks import Remark, read_remark
from odds.logs.table import TableReader
from odds.sheets.columns import profile
from odds.sheets.sheet import HEAD_ROWS, SAMPLE_CELLS, Row, Sheet, is_empty, label_text

# Rows are read in parts that are small enough to stay in the processor's cache.
_PART = 1000


class _Rows:
    """A sheet's rows, of which some may be put back."""

    def __init__(self, sheet: Sheet) -> None:
        self._rest = sheet.rows()
        self._back: list[Row] = []

    def take(self, most: int) -> list[Row]:
        rows, self._back = self._back[:most], self._back[most:]
        return rows + list(islice(self._rest, most - len(rows)))

    def put_back(self, rows: Sequence[Row]) -> None:
        self._back[:0] = rows

    def sample(self) -> list[Row]:
        """The next rows that are not blank. They are still to be taken."""
        rows: list[Row] = []
        while len(rows) < HEAD_ROWS and (more := self.take(HEAD_ROWS - len(rows))):
            rows += (row for row in more if not is_empty(row[1]))
        self.put_back(rows)
        return rows


class LogReader:
    """Reads the tables of one file. A heading that comes back is read as it was before."""

    def __init__(self, options: LogOptions) -> None:
        self.options = options
        self._names = LoggedBets(options)
        self._serials = count()

    def read(self, sheets: Iterable[Sheet]) -> Iterator[LogRecord]:
        for sheet in sheets:
            with located(sheet.title) if sheet.title else nullcontext():
                rows = _Rows(sheet)
                known: dict[tuple[str, ...], TableReader] = {}
                while sample := rows.sample():
                    yield from self._table(sheet, rows, sample, known)

    def _table(
        self,
        sheet: Sheet,
        rows: _Rows,
        sample: list[Row],
        known: dict[tuple[str, ...], TableReader],
    ) -> Iterator[LogRecord]:
        """The records of one table, up to the heading of the next."""
        reader, skip = known.get(tuple(sample[0][1])), 1
        if reader is None and (found := self._layout(sheet, sample)):
            skip, layout = found
            reader = TableReader(sheet, make_plan(layout, self._names), self._serials)
            if skip and len(known) < 100:
                known[tuple(sample[skip - 1][1])] = reader
        if reader is None:
            yield from self._without_layout(sheet, rows, sample)
            return
        if printed := reader.plan.coups.style.printed:
            self.options = self.options._replace(printed_so_far=printed.reading)
        yield reader.table()
        for row in rows.take(skip):
            if row[0] and (row is not sample[skip - 1] or row is not sheet.head[skip - 1]):
                yield self._remark(row, is_heading=row is sample[skip - 1])
        yield from _parts(reader, rows, sample[0])

    def _remark(self, row: Row, is_heading: bool = False) -> LogRecord:
        if shows_cards(row[1]):
            return unreadable(row, "its cards stand under no heading")
        return read_remark(row[0], [] if is_heading else row[1])

    def _layout(self, sheet: Sheet, sample: list[Row]) -> tuple[int, Layout] | None:
        try:
            return find_layout(sample, self.options)
        except OddsError:
            # One sheet of several may be only notes, and so lack the columns that the user names.
            if sheet.title and self.options.columns and not _has_cards(sample):
                return None
            raise

    def _without_layout(self, sheet: Sheet, rows: _Rows, sample: list[Row]) -> Iterator[LogRecord]:
        strings = StringReader(sheet, sample, self.options, self._serials)
        if strings.fits():
            strings.refuse_guesses()
            yield strings.table()
            yield from strings.leftovers()
            yield from (self._remark(row) for row in rows.take(strings.skip)[:-1])
            while part := rows.take(_PART):
                yield from strings.read(part)
        elif _has_cards(sample):
            raise unread_cards()
        elif reader := self._headless(sheet, sample):
            yield reader.table()
            yield from _parts(reader, rows, sample[0])
        else:
            _refuse_codes(sample, sheet)
            yield LogTable(sheet.title, sheet.kind, {})
            yield from self._notes(rows)

    def _headless(self, sheet: Sheet, sample: list[Row]) -> TableReader | None:
        """Rows with no heading, each with one result among its labels."""
        cells = [row for _, row in sample]
        if is_other_heading(cells[0], self.options):
            return None
        layout = Layout(
            profile([""] * max(map(len, cells[:SAMPLE_CELLS])), cells),
            self.options._replace(columns={}),
        )
        if not find_coups(layout) or max(layout.of("winner")[0].filled.values()) < 2:
            return None
        return TableReader(sheet, make_plan(layout, self._names), self._serials)

    def _notes(self, rows: _Rows) -> Iterator[LogRecord]:
        """Rows that hold no coups, up to the next heading."""
        (first,) = rows.take(1)
        yield self._remark(first)
        is_counting = not is_other_heading(first[1], self.options) or any(
            read_heading(cell).says("count", "total", "win") for cell in first[1]
        )
        while part := rows.take(_PART):
            for place, row in enumerate(part):
                if is_other_heading(row[1], self.options):
                    rows.put_back(part[place:])
                    return
                if not is_empty(row[1]):
                    yield self._remark(row) if is_counting else _doubted(self._remark(row))


def _doubted(record: LogRecord) -> LogRecord:
    """Under headings that do not speak of counts, `Tie, 8` may be a pay."""
    if not isinstance(record, Remark):
        return record
    return record._replace(counts=tuple(each._replace(is_sure=False) for each in record.counts))


def _parts(reader: TableReader, rows: _Rows, first: Row) -> Iterator[LogRecord]:
    """A table's records. Its `first` row is never put back, or it would be read for ever."""
    while part := rows.take(_PART):
        for record in reader.read(part):
            if isinstance(record, int):
                if is_first := part[record] is first:
                    yield unreadable(first, "it is neither a coup nor the heading of one")
                rows.put_back(part[record + is_first :])
                return
            yield record


def _has_cards(sample: Sequence[Row]) -> bool:
    rows = [cells[:100] for _, cells in sample[:SAMPLE_CELLS]]
    showing = sum(
        shows_cards(cells)
        or (sum(map(is_hand, cells)) > 1)
        or (sum(bool(card_count(c)) for c in cells) > 3 and any(map(is_plainly_cards, cells)))
        for cells in rows
    )
    return 3 * showing >= len(rows)


def _refuse_codes(sample: Sequence[Row], sheet: Sheet) -> None:
    """Outcomes may be written in any three marks, and only the user can say which is which."""
    last = (
        " ".join(map(label_text, cells[len(cells) > 1 :] if len(cells) < 4 else cells[1:]))
        for _, cells in sample[len(sample) > 2 :]
    )
    marks = [
        mark
        for text in last
        for word in re.findall(r"-?\w+", text)
        for mark in (word if word.isdigit() else [word])
    ]
    if len(marks) >= 10 and 1 < len(set(marks)) < 4 and not sheet.title:
        meanings = dict(zip(sorted(set(marks)), ("player", "banker", "tie"), strict=False))
        raise OddsError(
            "the outcomes seem to be written as {}, which could mean anything. Say which is "
            "which, like {}.",
            ", ".join(meanings),
            Argument("notation", meanings),
        )
