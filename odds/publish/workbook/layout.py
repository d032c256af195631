"""A sheet as tables and notes, one under another."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from odds.publish.workbook.formulas import SheetCell

PageEntry = SheetCell | str | None


class PageBlock(NamedTuple):
    """A titled table with notes below it. A row maps headings to entries.

    If it `runs_on`, its last column reaches the edge of the page.
    """

    title: str
    rows: Sequence[Mapping[str, PageEntry]] = ()
    notes: Sequence[str] = ()
    has_total: bool = False
    runs_on: bool = False

    @property
    def headings(self) -> list[str]:
        """In the order of the first row, and without those that have nothing under them."""
        every = dict.fromkeys(heading for row in self.rows for heading in row)
        return [key for key in every if any(row.get(key) is not None for row in self.rows)]


class PageRow(NamedTuple):
    """`kind` is its style. A row that is not of a table has one entry, as wide as the page."""

    kind: str
    entries: Sequence[PageEntry] = ()
    runs_on: bool = True

    @property
    def is_tabular(self) -> bool:
        return self.kind in ("heading", "body", "total")


class Page:
    """A sheet. Making it gives each of its cells an address."""

    def __init__(
        self,
        name: str,
        title: str,
        lead: Sequence[PageRow],
        blocks: Sequence[PageBlock],
        frozen: int = 0,
    ) -> None:
        self.name = name
        self.rows = [PageRow("title", [title]), *lead]
        # The rows that stay in view and head each printed page: these, and `frozen` more.
        self.frozen = len(self.rows) + frozen
        self.rows += (row for block in blocks if block.rows or block.notes for row in _rows(block))
        for number, row in enumerate(self.rows):
            for column, entry in enumerate(row.entries):
                if isinstance(entry, SheetCell):
                    entry.place = name, number, column


def _rows(block: PageBlock) -> Iterator[PageRow]:
    yield PageRow("gap")
    if block.title:
        yield PageRow("section", [block.title])
    headings = block.headings
    if headings:
        yield PageRow("heading", headings, block.runs_on)
    for number, row in enumerate(block.rows, 1):
        kind = "total" if block.has_total and number == len(block.rows) else "body"
        yield PageRow(kind, [row.get(heading) for heading in headings], block.runs_on)
    yield from (PageRow("note", [note]) for note in block.notes)
