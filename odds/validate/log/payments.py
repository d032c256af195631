"""A log's wrong payouts, and enough of its right ones to test a cause on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from odds.bets.bet import Bet
from odds.errors import plural
from odds.game.cards import KINDS, Detail
from odds.game.coup import Coup, Ending
from odds.logs.cards import decode
from odds.logs.evidence import Evidence
from odds.logs.facts import WINNER
from odds.logs.money import LoggedBet
from odds.numbers import decimal_text
from odds.validate.faults.pay_causes import Payouts, pay_causes
from odds.validate.faults.payouts import pay_text, same_pay
from odds.validate.findings import ERROR, ROWS_KEPT, Finding, spell_rows
from odds.ways.question import LineFinder

# Of each bet. Past this, a wrong payout is counted with an earlier one of the same line.
_MOST_KEPT = 5000


class Payment(NamedTuple):
    """What was `paid` per unit, on a coup where `line` was right."""

    player: bytes
    banker: bytes
    evidence: Evidence
    line: int
    paid: float

    @property
    def coup(self) -> Coup:
        """Cards with the right ending stand in, if the log shows none."""
        if self.evidence.has_cards:
            return Coup(decode(self.player), decode(self.banker))
        return _stand_in(self.evidence.views[0].ending)


@dataclass
class _PayTally:
    count: int = 0
    owed: Fraction = Fraction()
    rows: list[int] = field(default_factory=list)


class PaymentLog:
    def __init__(self) -> None:
        self._wrong: dict[LoggedBet, dict[Payment, _PayTally]] = defaultdict(dict)
        self._first: dict[tuple[LoggedBet, int], Payment] = {}
        self._right: dict[LoggedBet, dict[Payment, None]] = defaultdict(dict)
        self._finder = cache(LineFinder)

    def add_right(self, finder: LoggedBet, payment: Payment) -> None:
        if len(self._right[finder]) < _MOST_KEPT:
            self._right[finder][payment] = None

    def add_wrong(self, finder: LoggedBet, payment: Payment, row: int, owed: Fraction) -> None:
        """`owed` is to the bettor."""
        kept, first = self._wrong[finder], self._first.setdefault((finder, payment.line), payment)
        tally = kept.setdefault(payment if len(kept) < _MOST_KEPT else first, _PayTally())
        tally.count += 1
        tally.owed += owed
        if len(tally.rows) < ROWS_KEPT:
            tally.rows.append(row)

    def _lines(self, bet: Bet, payments: Sequence[Payment]) -> list[int | None]:
        return [self._finder(bet).line(payment.coup) for payment in payments]

    def _misfits(self, bet: Bet, payments: Sequence[Payment]) -> list[Payment]:
        pairs = zip(payments, self._lines(bet, payments), strict=True)
        return [
            p for p, line in pairs if line is None or not same_pay(p.paid, bet.float_pays[line])
        ]

    def findings(self) -> Iterator[Finding]:
        tallies = {finder.plain: wrong for finder, wrong in self._wrong.items()}
        evidence = []
        for finder, wrong in self._wrong.items():
            coup = _coup if all(payment.evidence.has_cards for payment in wrong) else None
            right = [*self._right[finder]]
            evidence.append(
                Payouts(finder.plain, [*wrong], right, self._lines, self._misfits, coup)
            )
        for cause in pay_causes(evidence):
            own = [(tallies[bet][p], bet, p) for bet, paid in cause.payouts.items() for p in paid]
            count = sum(tally.count for tally, _, _ in own)
            owed = sum((tally.owed for tally, _, _ in own), Fraction())
            rows = sorted(row for tally, _, _ in own for row in tally.rows)[:ROWS_KEPT]
            _, bet, first = min(own, key=lambda each: each[0].rows[0])
            message = (
                f"{cause}, in {plural(count, 'payout')}; {decimal_text(abs(owed), 2)} "
                f"{'is owed to bettors' if owed >= 0 else 'was overpaid'}: "
                f"{spell_rows(rows, count)}. Row {rows[0]}: {_example(bet, first)}."
            )
            yield Finding("wrong_payout", ERROR, message, count, tuple(rows))


def _coup(payment: Payment) -> Coup:
    return payment.coup


def _example(bet: Bet, payment: Payment) -> str:
    shown = f"a {payment.evidence.value(WINNER)} result"
    if payment.evidence.has_cards:
        shown = f"{payment.coup} ({payment.coup.ending.result})"
    due = pay_text(bet.net_pays[payment.line])
    return f"on {shown}, {bet.id} nets {due} a unit, not {pay_text(payment.paid)}"


def _stand_in(ending: Ending) -> Coup:
    cards = KINDS[Detail.VALUES]
    hands = ((cards[0],) * (ending[2 + side] - 1) + (cards[ending[side]],) for side in (0, 1))
    return Coup(*hands)
