"""Columns that run from row to row.

A balance must move by what its bets net. A running count of a winner must rise by one with each
such coup, and with no other.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import repeat
from typing import NamedTuple

from odds.errors import quoted
from odds.logs.money import BalanceColumn, fits
from odds.logs.records import CoupBatch, RunningCount
from odds.numbers import decimal_text
from odds.validate.findings import RowTally
from odds.validate.log.settlement import HAS_ENVY, Settlement

# A balance that was added up in binary floats is off by far less than this share of itself.
_DRIFT = Fraction(1, 10**12)


class _LastBalance(NamedTuple):
    """After a wrong balance the log may go on from it, or from the one that was `due`."""

    shown: Fraction
    due: Fraction
    settlement: Settlement
    shoe: object


class BalanceCheck:
    """`uncompared` gathers the rows that cannot be checked, by their column and the reason."""

    def __init__(self, chip: Fraction | None, uncompared: dict[tuple[str, str], RowTally]) -> None:
        self.chip, self.uncompared = chip, uncompared
        self.checked = 0
        self.wrong = RowTally()
        self.rounded_away: dict[str, Fraction] = defaultdict(Fraction)  # from bettors, by column
        self._last: dict[tuple[str, str], _LastBalance] = {}

    def forget(self) -> None:
        """A row that is not a coup may have moved any balance."""
        self._last.clear()

    def check(
        self,
        row: int,
        bettor: str,
        shoe: object,
        settlement: Settlement,
        balances: Sequence[tuple[BalanceColumn, Fraction | None]],
        doubt: Callable[[str], str],
    ) -> bool:
        """Whether each of a row's balances follows from the same bettor's last.

        `doubt` gives any reason why a column that does not follow is still not proved wrong.
        """
        right = True
        for balance, shown in balances:
            key = bettor, balance.column.name
            last = self._last.pop(key, None)
            if shown is None:
                continue
            this = _LastBalance(shown, shown, settlement, shoe)
            if last and (due := self._due(row, balance, last, this)) is not None:
                this = this._replace(due=due)
                if why := doubt(balance.column.name):
                    self.uncompared[balance.column.name, why].add(row)
                else:
                    self.wrong.add(row, _example(balance, last.shown, shown, due))
                    right = False
            self._last[key] = this
        return right

    def _due(
        self, row: int, balance: BalanceColumn, last: _LastBalance, this: _LastBalance
    ) -> Fraction | None:
        """What the balance should have been, if it is wrong."""
        bets = (last if balance.lag else this).settlement
        if bets.dues is None:
            return None
        self.checked += 1
        net = bets.movement
        # A running profit may start again with each shoe.
        starts = [last.shown, last.due, *([Fraction()] if last.shoe != this.shoe else [])]
        for start in starts:
            step = balance.sign * (this.shown - start)
            if step == net or abs(step - net) <= _DRIFT * abs(this.shown):
                return None
            if fits(bets.dues, round(step, 8), self.chip):
                self.rounded_away[balance.column.name] += sum(bets.dues) - step
                return None
            if step - net in bets.envy:
                self.uncompared[balance.column.name, HAS_ENVY].add(row)
                return None
        return last.shown + balance.sign * net


def _example(balance: BalanceColumn, before: Fraction, shown: Fraction, due: Fraction) -> str:
    before_text, shown_text, due_text = (decimal_text(each, 2) for each in (before, shown, due))
    return (
        f"{quoted(balance.column.name)} goes from {before_text} to {shown_text}, but the bets "
        f"make it {due_text}."
    )


class _LastCount(NamedTuple):
    """After a wrong count the log may go on from it, or from the one that was `due`."""

    shown: int
    due: int
    won: bool


class RunningCountCheck:
    def __init__(self) -> None:
        self.checked = 0
        self.wrong = RowTally()
        self._last: dict[RunningCount, _LastCount] = {}

    def forget(self) -> None:
        """A row that could not be read may have moved any count."""
        self._last.clear()

    def check(self, coups: CoupBatch, running_counts: Sequence[RunningCount]) -> Iterator[int]:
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
        self._last[tally] = _LastCount(shown, shown, won)
        if last is None:
            return ""
        step = last.won if tally.lag else won
        if shown - step in (last.shown, last.due):
            return ""
        due = last.shown + step
        self._last[tally] = _LastCount(shown, due, won)
        name = quoted(tally.column.name)
        return f"{name} goes from {last.shown} to {shown}, but the coups make it {due}."
