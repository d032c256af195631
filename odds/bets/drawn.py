"""A pay that is drawn by weight, apart from the cards."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from odds.bets.pays import parse_pay, parse_weight, tidy_pay
from odds.errors import OddsError

MAX_CHOICES = 200


class Choice(NamedTuple):
    """One of the pays that may be drawn."""

    text: str
    pays: Fraction
    weight: Fraction


def parse_choices(table: Mapping[str, object]) -> tuple[Choice, ...]:
    """The choices in a table of pay = weight."""
    if not 1 <= len(table) <= MAX_CHOICES:
        raise OddsError(
            f"a table of pays holds 1 to {MAX_CHOICES} of them. Write it like "
            '{ "8 to 1" = 945, "88 to 1" = 5 }.'
        )
    return tuple(Choice(tidy_pay(pay), parse_pay(pay), parse_weight(table[pay])) for pay in table)


def spell_choices(choices: tuple[Choice, ...]) -> str:
    """`8 or 88 to 1`."""
    *others, last = (choice.text for choice in choices)
    if last.endswith(" to 1") and all(text.endswith(" to 1") for text in others):
        others = [text.removesuffix(" to 1") for text in others]
    return " or ".join([*others, last])
