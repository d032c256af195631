"""How amounts paid are compared."""

from fractions import Fraction

from odds.bets.pays import FLOAT_NOISE
from odds.errors import Argument, OddsError, located, quoted
from odds.numbers import Number, decimal_text, exact_text, parse_number


def parse_amount(amount: Number, name: str) -> Fraction:
    """An amount of money, given for the argument `name`."""
    with located(Argument(name)):
        number = parse_number(amount)
        if number <= 0:
            raise OddsError(f"{quoted(amount)} is not an amount above 0. Write it like 0.25.")
    return number


def parse_chip(round_to: Number | None) -> Fraction | None:
    """The smallest chip, to which payouts may be rounded."""
    return None if round_to is None else parse_amount(round_to, "round_to")


def same_pay(paid: float, right: float) -> bool:
    return abs(paid - right) <= FLOAT_NOISE * max(1.0, abs(right))


def pay_text(pay: float | Fraction) -> str:
    """A pay without its float noise."""
    text = exact_text(Fraction(pay).limit_denominator(10**5))
    return decimal_text(pay, 6) if "/" in text else text
