"""Account for the cells that have no role, to the last row."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import starmap

from odds.errors import quoted
from odds.logs.evidence import HANDS
from odds.logs.hands import ColumnCells
from odds.logs.headings import read_heading
from odds.logs.leftovers import Leftover, leftover
from odds.logs.propose.draft import Layout
from odds.logs.remarks import count_subject
from odds.sheets.columns import Column
from odds.sheets.sheet import HEAD_ROWS, is_blank, tidy

_COUP_WORDS = ("card", "hand", "total", "winner", "result", "bet", "stake", "payout")
_MOST_LATE_KEYS = 1000


def late_fields(extra: Sequence[str]) -> dict[str, str]:
    """The paths of a JSON record that the first records lack. They come in one last cell."""
    with suppress(ValueError):
        if extra and extra[0].startswith('{"'):
            return {path: str(cell) for path, cell in json.loads(extra[0]).items()}
    return {}


class SpareColumns:
    """A column that is blank or constant in the sample is a label only while that lasts."""

    def __init__(self, layout: Layout, is_json: bool) -> None:
        self.ignored, self.is_json = layout.options.ignored, is_json
        self._late: set[str] = set()
        self.notation = layout.options.notation
        columns = [column for column, _ in layout.free()]
        found = {column: leftover(column, self.notation) for column in columns}
        self._new = layout.apart + [each for c, each in found.items() if c.filled or c.heading]
        self._quiet = {
            c: set(c.cells) for c in columns if len(c.filled) < 2 and not found[c].looks_like
        }

    def beyond(self, extra: Sequence[str]) -> str:
        """Why a row cannot be read, for its cells past the last heading, if it cannot."""
        if self.is_json and (fields := late_fields(extra)):
            return max(starmap(self._late_key, fields.items()))
        filled = [cell for cell in extra if tidy(cell)]
        return f"{quoted(filled[0])} stands past the last heading" if filled else ""

    def _late_key(self, path: str, cell: str) -> str:
        if is_blank(cell) or self.ignored.covers(path) or count_subject(path) == HANDS:
            return ""
        heading = read_heading(path)
        if heading.says(*_COUP_WORDS) and not (heading.is_label or heading.says("stats")):
            return f"{quoted(path)} is not in the first {HEAD_ROWS:,} records, so give it there too"
        if (
            path not in self._late
            and len(self._late) < _MOST_LATE_KEYS
            and not heading.says("stats")
        ):
            self._late.add(path)
            self._new.append(leftover(Column(0, path, [cell]), self.notation))
        return ""

    def watch(self, cells: ColumnCells) -> Iterator[Leftover]:
        """What has come to light since the last call, these further cells included."""
        yield from self._new
        self._new = []
        for column, known in list(self._quiet.items()):
            if not known.issuperset(cells[column.index]):
                later = Column(column.index, column.heading, [*known, *cells[column.index]])
                known.update(later.cells)
                found = leftover(later, self.notation)
                if found.looks_like or len(known) > 10:
                    del self._quiet[column]
                    yield found
