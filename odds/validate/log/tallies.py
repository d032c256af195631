"""A running count of a winner must rise by one with each such coup, and with no other."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

from odds.errors import quoted
from odds.logs.records import Coups
from odds.logs.tallies import RunningCount
from odds.validate.findings import RowTally


class _Last(NamedTuple):
    """After a wrong count the log may go on from it, or from the one that was `due`."""

    shown: int
    due: int
    won: bool


class RunningCountCheck:
    def __init__(self) -> None:
        self.checked = 0
        self.wrong = RowTally()
        self._last: dict[RunningCount, _Last] = {}

    def forget(self) -> None:
        """A row that could not be read may have moved any count."""
        self._last.clear()

    def check(self, coups: Coups, running_counts: Sequence[RunningCount]) -> Iterator[int]:
        """The places of the rows that fail."""
        rows = zip(
            coups.running_counts, coups.evidence, coups.repeats or repeat(None), strict=False
        )
        for place, (values, evidence, again) in enumerate(rows):
            if again:
                continue
            counts = [
                (tally, value, tally.winner in evidence.tags)
                for tally, value in zip(running_counts, values, strict=True)
            ]
            # They may all start again, as with a new shoe.
            if all(value == (won and not tally.lag) for tally, value, won in counts):
                self.forget()
            if wrong := list(filter(None, [self._step(*each) for each in counts])):
                self.wrong.add(coups.rows[place], wrong[0])
                yield place

    def _step(self, tally: RunningCount, shown: int | None, won: bool) -> str:
        """What is wrong with a count, if anything. The first may start from any number."""
        last = self._last.pop(tally, None)
        if shown is None:
            return ""
        self.checked += 1
        self._last[tally] = _Last(shown, shown, won)
        if last is None:
            return ""
        step = last.won if tally.lag else won
        if shown - step in (last.shown, last.due):
            return ""
        due = last.shown + step
        self._last[tally] = _Last(shown, due, won)
        name = quoted(tally.column.name)
        return f"{name} goes from {last.shown} to {shown}, but the coups make it {due}."
