"""Read a log: each table of each sheet, as records."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import count, islice

from odds.errors import located
from odds.logs.cards import shows_cards
from odds.logs.headings import read_heading
from odds.logs.other_rows import unreadable
from odds.logs.outcome_strings import MarkReader, StringReader
from odds.logs.propose.finder import LayoutFinder
from odds.logs.records import LogRecord, LogTable, UnreadTable
from odds.logs.remarks import Remark, read_remark
from odds.logs.table import TableReader
from odds.progress import Progress
from odds.sheets.layout import pointing_to_the_layout
from odds.sheets.reading import open_sheets
from odds.sheets.sheet import HEAD_ROWS, Sheet, SheetRow, is_empty, is_remark
from odds.sheets.text import Source

_MOST_TABLES_KEPT = 100
# Rows are read in parts that are small enough to stay in the processor's cache.
_PART = 1000


class _Rows:
    """A sheet's rows, of which some may be put back."""

    def __init__(self, sheet: Sheet) -> None:
        self._rest = sheet.rows()
        self._back: list[SheetRow] = []

    def take(self, most: int) -> list[SheetRow]:
        rows, self._back = self._back[:most], self._back[most:]
        return rows + list(islice(self._rest, most - len(rows)))

    def put_back(self, rows: Sequence[SheetRow]) -> None:
        self._back[:0] = rows

    def sample(self) -> list[SheetRow]:
        """The next rows that are not blank. They are still to be taken."""
        rows: list[SheetRow] = []
        while len(rows) < HEAD_ROWS and (more := self.take(HEAD_ROWS - len(rows))):
            rows += (row for row in more if not is_empty(row[1]))
        self.put_back(rows)
        return rows


@contextmanager
def open_log(
    file: Source, finder: LayoutFinder, encoding: str | None, progress: Progress | None
) -> Iterator[Iterator[LogRecord]]:
    """Every record of a log. An error raised inside gets the file's name."""
    with (
        open_sheets(
            file,
            encoding=encoding,
            search=finder.search,
            whole_lines=finder.whole_lines,
            lone_heading=finder.lone_heading,
            progress=progress,
        ) as sheets,
        pointing_to_the_layout(lambda: finder.has_a_proposal),
    ):
        yield _LogReader(finder).read(sheets)


class _LogReader:
    """Reads the tables of one file, each by the roles that `finder` gives its first rows."""

    def __init__(self, finder: LayoutFinder) -> None:
        self.finder = finder
        self._serials = count()

    def read(self, sheets: Iterable[Sheet]) -> Iterator[LogRecord]:
        for sheet in sheets:
            with located(sheet.title) if sheet.title else nullcontext():
                rows = _Rows(sheet)
                known: dict[tuple[str, ...], TableReader] = {}
                while sample := rows.sample():
                    yield from self._table(sheet, rows, sample, known)
        self.finder.finish()

    def _table(
        self,
        sheet: Sheet,
        rows: _Rows,
        sample: list[SheetRow],
        known: dict[tuple[str, ...], TableReader],
    ) -> Iterator[LogRecord]:
        """The records of one table, up to the next. A `known` heading is read as it was before."""
        finder, skip = self.finder, 1
        reader: TableReader | StringReader | None = known.get(tuple(sample[0][1]))
        if reader is None:
            if (roles := finder.find(sheet, sample)) is None:
                yield LogTable(sheet.title, sheet.kind, {})
                yield from self._notes(sheet, rows)
                return
            skip = roles.skip
            if roles.has_outcome_strings:
                reader = StringReader(sheet, roles, sample, self._serials, finder.is_heading)
            else:
                reader = TableReader(sheet, roles, finder.bets, self._serials, finder.is_heading)
                if skip and len(known) < _MOST_TABLES_KEPT:
                    known[tuple(sample[skip - 1][1])] = reader
        yield reader.table()
        for row in rows.take(skip):
            # A sheet's own heading is no record, but a title or a later heading is a remark.
            if row[0] and (row is not sample[skip - 1] or row is not sheet.head[skip - 1]):
                is_heading = row is sample[skip - 1]
                if not is_heading and isinstance(reader, TableReader) and reader.is_a_coup(row[1]):
                    yield unreadable(row, "its coup stands above the headings")
                else:
                    yield _remark(row, is_heading)
        yield from _parts(reader, rows, sample[0])

    def _notes(self, sheet: Sheet, rows: _Rows) -> Iterator[LogRecord]:
        """Rows in which no coups were found, up to the next heading.

        If they make a table that is not understood, they may hold play in words that are unknown.
        """
        (first,) = rows.take(1)
        yield _remark(first)
        is_counting = not self.finder.is_heading(first[1]) or any(
            read_heading(cell).says("count", "total", "win") for cell in first[1]
        )
        has_records = any(map(MarkReader({}).is_string, first[1]))
        for row in self._up_to_a_heading(rows):
            record = _remark(row)
            if isinstance(record, Remark) and _is_unread_record(row, record):
                has_records, record = True, record._replace(unread=False)  # One note serves all.
            yield record if is_counting else _doubted(record)
        if has_records:
            yield UnreadTable(sheet.place(first[0]), sheet.name or f"row {first[0]}")

    def _up_to_a_heading(self, rows: _Rows) -> Iterator[SheetRow]:
        while part := rows.take(_PART):
            for place, row in enumerate(part):
                if self.finder.is_heading(row[1]):
                    rows.put_back(part[place:])
                    return
                if not is_empty(row[1]):
                    yield row


def _is_unread_record(row: SheetRow, record: Remark) -> bool:
    """Whether a row is anything but a comment, a count or a sentence."""
    if record.all_counts or is_remark(row[1]):
        return False
    is_one_cell = len(list(filter(str.strip, row[1]))) == 1
    words, numbers = (len(re.findall(each, record.text)) for each in (r"[^\W\d]{2,}", r"\d+"))
    return not (is_one_cell and words > 2 and numbers < 2)


def _remark(row: SheetRow, is_heading: bool = False) -> LogRecord:
    if shows_cards(row[1]):
        return unreadable(row, "its cards stand under no heading")
    return read_remark(row[0], [] if is_heading else row[1])


def _doubted(record: LogRecord) -> LogRecord:
    """Under headings that do not speak of counts, `Tie, 8` may be a pay."""
    if not isinstance(record, Remark):
        return record
    return record._replace(counts=tuple(each._replace(is_sure=False) for each in record.counts))


def _parts(reader: TableReader | StringReader, rows: _Rows, first: SheetRow) -> Iterator[LogRecord]:
    """A table's records. Its `first` row is never put back, or it would be read for ever."""
    while part := rows.take(_PART):
        for record in reader.read(part):
            if isinstance(record, int):
                if is_first := part[record] is first:
                    yield unreadable(first, "it is neither a coup nor the heading of one")
                rows.put_back(part[record + is_first :])
                return
            yield record
