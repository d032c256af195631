"""A row's wagers, and the amounts that a log gives beside them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor, lcm
from typing import NamedTuple

from odds.bets.bet import Bet
from odds.bets.pays import FLOAT_NOISE, LOSE, PUSH
from odds.bets.printed import reads_a_missing_suit
from odds.errors import OddsError, quoted
from odds.game.tableau import Tableau
from odds.sheets.columns import SampleColumn
from odds.sheets.sheet import is_blank, tidy
from odds.sheets.written import parse_money
from odds.ways.question import LineFinder

_MOST_CARDS = 6


class LoggedBet(LineFinder):
    """`pays` has what a stake of 1 wins on each line, after commission and before the fee.

    On `open_lines` that also turns on multiplier cards, a meter or a draw by weight, which `varies`
    says in words, and `pays` has the least that it can be. On the others, `plain` pays the same.
    """

    def __init__(self, bet: Bet, tableau: Tableau) -> None:
        super().__init__(bet)
        lines = range(len(bet.line_names))
        self.varies = replace(bet, offer=None).unfixed
        self.needs_a_printed_suit = reads_a_missing_suit(bet, tableau)
        self.open_lines = {n for n in lines if _is_metered(bet, n) or not bet.is_fixed_on(n)}
        self.pays = tuple(_least(bet, line) for line in lines)
        fixed = tuple(line._replace(choices=(), share=Fraction()) for line in bet.lines)
        self.plain = replace(bet, lines=fixed, offer=None, multiplied_by="", meter=None)

    def exact_pay(self, line: int, row: "RowBets") -> Fraction | None:
        """What a stake of 1 wins on a line, or None if that turns on what the row does not give."""
        bet = self.bet
        if line not in self.open_lines:
            return self.pays[line]
        if bet.meter and _is_metered(bet, line):
            share, meter = bet.lines[line].share, row.meter
            if meter is None or meter < bet.meter.seed:
                return None
            return bet.meter._replace(amount=meter).pays(share)
        # One column of multipliers cannot serve two multiplied bets.
        multiplied = [s for s in row.stakes if s and s.finder and s.finder.bet.scope]
        if not (bet.scope and row.multiplier and len(multiplied) == 1):
            return None
        if not _is_a_product(row.multiplier, tuple(bet.require_multipliers().times), _MOST_CARDS):
            return None
        nets = bet.nets_times(line, {row.multiplier: Fraction(1)})
        return min(nets) + bet.fee if len(nets) == 1 else None


@lru_cache(maxsize=2**16)
def _is_a_product(number: Fraction, factors: tuple[Fraction, ...], most: int) -> bool:
    """Whether the multipliers of so many cards, or of fewer, can come to this number."""
    if lcm(*(factor.denominator for factor in factors)) ** most % number.denominator:
        return False
    fewer = (_is_a_product(number / factor, factors, most - 1) for factor in factors if factor)
    return number == 1 or (most > 0 and any(fewer))


def _is_metered(bet: Bet, line: int) -> bool:
    return line < len(bet.lines) and bool(bet.lines[line].share)


def _least(bet: Bet, line: int) -> Fraction:
    may_shrink = bet.scope and bet.wins_on(line) and min(bet.require_multipliers().times) < 1
    return LOSE if may_shrink or _is_metered(bet, line) else min(bet.nets(line)) + bet.fee


CENT = Fraction(1, 100)
MAX_AMOUNT_DIGITS = 24


class MoneyRole(NamedTuple):
    """One thing that a column may say of a row's wagers. A layout calls it the column's `basis`."""

    role: str
    words: str


READINGS = {
    "net": MoneyRole("payout", "the net win: a loss is minus the stake"),
    "gross": MoneyRole("payout", "all that is returned, stake included: a loss is 0"),
    "winnings": MoneyRole("payout", "the winnings alone: a loss or a push is 0"),
    "house": MoneyRole("payout", "the house's net win"),
    "before fee": MoneyRole("payout", "the net win before the fee"),
    "fee": MoneyRole("fee", "the fee"),
    "staked": MoneyRole("total_stake", "the sum of the stakes"),
    "put up": MoneyRole("total_stake", "the sum of the stakes and their fees"),
    "turnover": MoneyRole("turnover", "the sum of the stakes that did not push"),
    "commission": MoneyRole("commission", "the commission on a Banker win"),
    "sign": MoneyRole("won", "whether the bettor won, pushed or lost"),
    "won": MoneyRole("won", "whether the bettor won"),
}
PAYOUTS = tuple(basis for basis, reading in READINGS.items() if reading.role == "payout")


class HugeAmountError(OddsError):
    """An amount that no ledger holds. It stops the check, where a mere slip fails one row."""


class WagerColumns(NamedTuple):
    """The columns of one bet. `bet` is a column of names, or the name that the headings give."""

    bet: SampleColumn | str
    stake: SampleColumn
    includes_fee: bool = False


class AmountColumn(NamedTuple):
    """A column that is one of READINGS, of the wagers at these places taken together."""

    column: SampleColumn
    reading: str
    wagers: tuple[int, ...]


class BalanceColumn(NamedTuple):
    """From the row before, it moves by `sign` times the net of this row, or with `lag` of that."""

    column: SampleColumn
    sign: int
    lag: bool


class Stake(NamedTuple):
    """One bet that was made. `finder` is None if nobody knows it, or the user set it `aside`."""

    name: str
    finder: LoggedBet | None
    aside: bool
    amount: Fraction


@dataclass(frozen=True, eq=False, slots=True)
class RowBets:
    """A row's stake for each wager and value for each amount, or None; or why it is unreadable."""

    stakes: tuple[Stake | None, ...] = ()
    amounts: tuple[Fraction | None, ...] = ()
    problem: str = ""
    other_units: tuple[tuple[str, str], ...] = ()  # each column that is not in the stakes' unit
    multiplier: Fraction | None = None
    meter: Fraction | None = None


class SettledWager(NamedTuple):
    """A wager that the rules have decided. `pays` is before the `fee`, and both are per unit."""

    pays: Fraction
    stake: Fraction
    fee: Fraction

    @property
    def net(self) -> Fraction:
        return due("net", self)


def read_money(cell: str, marks: str) -> Fraction | None:
    """An amount, or None for a blank. `marks` are those that the table puts before decimals."""
    if is_blank(tidy(cell)):
        return None
    amount = parse_money(cell, marks)
    if abs(amount) >= 10**MAX_AMOUNT_DIGITS or amount.denominator > 100**MAX_AMOUNT_DIGITS:
        raise HugeAmountError(
            f"the amount {quoted(cell)} has too many digits: the limit is {MAX_AMOUNT_DIGITS}. "
            "Correct it."
        )
    return amount


_PER_UNIT: dict[str, Callable[[Fraction, Fraction], Fraction | int]] = {
    "net": lambda pays, fee: pays - fee if fee else pays,
    "gross": lambda pays, _: pays + 1,
    "winnings": lambda pays, _: max(pays, PUSH),
    "house": lambda pays, fee: fee - pays,
    "before fee": lambda pays, _: pays,
    "fee": lambda _, fee: fee,
    "staked": lambda *_: 1,
    "put up": lambda _, fee: 1 + fee,
    "turnover": lambda pays, _: pays != PUSH,
    "commission": lambda pays, _: 1 - pays if Fraction(1, 2) < pays < 1 else 0,
}


def due(reading: str, wager: SettledWager) -> Fraction:
    """What a column of amounts should show for one wager. One of signs goes by the net."""
    return wager.stake * _PER_UNIT.get(reading, _PER_UNIT["net"])(wager.pays, wager.fee)


def fits(dues: Sequence[Fraction], amount: Fraction, chip: Fraction | None) -> bool:
    """Whether `amount` is the sum of `dues`, each of which may be rounded to a chip either way.

    Without a `chip`, that is a cent, but a due of under a cent is not rounded away.
    """
    total = sum(dues, Fraction())
    if amount == total or abs(amount - total) <= FLOAT_NOISE * min(abs(float(total)), 1000):
        return True
    if not chip and any(0 < abs(part) < CENT for part in dues):
        return False
    chips = [part / (chip or CENT) for part in (amount, *dues)]
    return chips[0].denominator == 1 and sum(map(floor, chips[1:])) <= chips[0] <= sum(
        map(ceil, chips[1:])
    )


def is_right(
    reading: str, settled: Sequence[SettledWager], amount: Fraction, chip: Fraction | None
) -> bool:
    """Whether `amount` is right for these wagers."""
    if reading in ("sign", "won"):
        # A push that costs a fee may be called a push or a loss.
        nets = (sum(due(basis, wager) for wager in settled) for basis in ("net", "before fee"))
        return any(
            amount == (net > 0) - (net < 0) or (reading == "won" and net <= 0 and amount <= 0)
            for net in nets
        )
    dues = [due(reading, wager) for wager in settled]
    return fits(dues, abs(amount) if reading == "fee" else amount, chip)
