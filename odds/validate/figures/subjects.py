"""The bet that a figure is about: by its name, at the pays that the table states."""

import re
from contextlib import suppress
from fractions import Fraction

from odds.bets.bet import Bet, Line
from odds.bets.conditions import parse_condition
from odds.bets.outcomes import outcome_bet
from odds.bets.pays import parse_commission, parse_pay
from odds.errors import OddsError, quoted
from odds.validate.payouts import Cashier

_EVERY_COUP = Bet("total", "Total", (Line("any coup", parse_condition("True"), Fraction(1), True),))


def find_bet(name: str, pays: str, cashier: Cashier[int], as_outcome: bool) -> Bet:
    """`as_outcome` is for ways and probabilities, where `banker` is any Banker win."""
    bare, _, remark = name.removesuffix(")").partition(" (")
    if as_outcome and name.lower() == "total":
        return _EVERY_COUP
    for spelling, stated in ((name, pays), (bare, remark)):
        with suppress(OddsError):
            if as_outcome and not (stated is remark and "tie" in remark.removeprefix("part of")):
                return outcome_bet(re.sub(r"(?i) wins?$", "", spelling))
        if judge := cashier.judge(spelling):
            bet = _as_stated(judge.bet, stated)
            if bet or stated is pays:
                return bet or judge.bet
    raise OddsError(
        f"unknown bet {quoted(name)}. Use an id from `odds bets`, or add its file with --bet."
    )


def _as_stated(bet: Bet, stated: str) -> Bet | None:
    """The bet at `8 to 1`, `12 / 20 to 1` or `5% commission`. None for any other text."""
    with suppress(OddsError):
        if commission := re.fullmatch(r"(?i)([\d.]+%) commission", stated):
            return bet.with_commission(parse_commission(commission[1]))
        *others, last = re.split(r" / |, ", stated)
        unit = re.sub(r"^[\d.]+", "", last)
        pays = [
            parse_pay(pay + unit * bool(re.fullmatch(r"[\d.]+", pay))) for pay in (*others, last)
        ]
        # A table may give Banker as even money, and the commission elsewhere.
        return (
            bet
            if tuple(pays) == bet.with_commission(Fraction()).winning_pays
            else bet.with_pays(pays)
        )
    return None
