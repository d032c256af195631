"""Merged cells, which apply to all that they cover."""

from array import array
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from odds.sheets.sheet import Row, padded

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

    def spread(self, rows: Iterable[Row]) -> Iterator[Row]:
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
