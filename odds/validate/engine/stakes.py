"""The pays that count as right, once a payout at a stake may be rounded to a chip."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from odds.bets.arguments import known_bet
from odds.bets.bet import Bet
from odds.bets.catalogue import all_bets
from odds.bets.game import Game
from odds.errors import Argument, Job, Message, OddsError, did_you_mean, quoted
from odds.logs.money import CENT
from odds.numbers import Number, exact_text
from odds.validate.faults.payouts import parse_amount, parse_chip, same_pay

_SIMPLE_DENOMINATOR = 10**4


class PayoutStakes(NamedTuple):
    amounts: Mapping[Bet, Fraction]
    chip: Fraction

    def allowed(self, bet_id: str, due: Fraction, paid: float) -> Fraction | None:
        """The exact pay that `paid` stands for, if it is `due` or a rounding of that."""
        pays = [due]
        for stake in (amount for bet, amount in self.amounts.items() if bet.id == bet_id):
            pays += (whole(due * stake / self.chip) * self.chip / stake for whole in (floor, ceil))
        return next((pay for pay in pays if same_pay(paid, float(pay))), None)

    def __str__(self) -> str:
        stakes = ", ".join(
            f"{exact_text(amount)} on {bet.id}" for bet, amount in self.amounts.items()
        )
        return f"At a stake of {stakes}, a payout may be rounded to {exact_text(self.chip)}."


def read_stakes(
    stakes: Mapping[str, Number] | None, round_to: Number | None, game: Game
) -> PayoutStakes:
    chip = parse_chip(round_to)
    if stakes is not None and not isinstance(stakes, Mapping):
        raise OddsError(
            f"stakes must map bets to amounts, like {{'banker': 25}}, not {quoted(stakes)}."
        )
    if chip and not stakes:
        raise OddsError(
            "{} needs a stake to round. Give {} too.", Argument("round_to"), Argument("stakes")
        )
    amounts = {}
    for name, amount in (stakes or {}).items():
        bet = known_bet(name, game)
        if bet is None:
            hint = did_you_mean(name, all_bets(), Message("See {} for the ids.", Job("catalogue")))
            raise OddsError("{}: there is no bet {}. {}", Argument("stakes"), quoted(name), hint)
        amounts[bet] = parse_amount(amount, "stakes")
    return PayoutStakes(amounts, chip or CENT)


@lru_cache(maxsize=1024)
def exact_pay(paid: float) -> Fraction:
    """The number that a float was written for: 1/3 for 0.3333333333333333, or else its digits."""
    simple = Fraction(paid).limit_denominator(_SIMPLE_DENOMINATOR)
    return simple if abs(paid - simple) <= 1e-14 * max(1, abs(paid)) else Fraction(repr(paid))
