"""Multiplier cards: some different cards of a separate deck, each with a multiplier.

Only the *shape* of the cards in a bet's scope matters: how often each distinct card occurs among
them, such as (2, 1). The drawn cards are never enumerated.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import perm
from typing import NamedTuple

from odds.bets.pays import MAX_PAY, parse_weight
from odds.distribution import Distribution
from odds.errors import OddsError, did_you_mean, quoted
from odds.game.coup import HAND_SLOTS, SLOTS
from odds.numbers import parse_number

DECK = 52
MAX_MULTIPLIERS = 16

SCOPES = {
    **HAND_SLOTS,
    "all": tuple(SLOTS),
    **{f"{side}.opening": slots[:2] for side, slots in HAND_SLOTS.items()},
}

Shape = tuple[int, ...]


class Multipliers(NamedTuple):
    """How many cards are drawn, and the multiplier that each one gets."""

    cards: Distribution
    times: Distribution


@lru_cache(maxsize=128)
def factors(multipliers: Multipliers, shape: Shape) -> Distribution:
    """What a winning pay is multiplied by, on cards of this shape."""
    times = multipliers.times.items()
    # By the number of the shape's cards that were drawn, and their product, over every choice of
    # which those are. A card that occurs r times multiplies r times.
    products: dict[tuple[int, Fraction], Fraction] = {(0, Fraction(1)): Fraction(1)}
    for repeats in shape:
        drawn = [(multiplier**repeats, chance) for multiplier, chance in times]
        for (hits, product), weight in list(products.items()):
            for factor, chance in drawn:
                key = (hits + 1, product * factor)
                products[key] = products.get(key, 0) + weight * chance
    # When K are drawn, s given cards of the j are among them, and the others not, with a chance in
    # proportion to the falling factorials (K)_s (52 - K)_(j - s).
    exactly = [
        sum(
            chance * perm(int(count), hits) * perm(DECK - int(count), len(shape) - hits)
            for count, chance in multipliers.cards.items()
        )
        for hits in range(len(shape) + 1)
    ]
    return Distribution((product, n * exactly[hits]) for (hits, product), n in products.items())


def parse_scope(scope: str) -> str:
    """The cards that a bet is `multiplied_by`."""
    if scope not in SCOPES:
        hint = did_you_mean(scope, SCOPES, f"Use one of: {', '.join(SCOPES)}.")
        raise OddsError(f"a bet cannot be multiplied by {quoted(scope)}. {hint}")
    return scope


def parse_cards_drawn(table: Mapping[str, object]) -> Distribution:
    """`cards`, a table of how many = weight."""
    counts = _weighted(table, "{ 4 = 3, 5 = 1 }")
    for count in counts:
        if count.denominator != 1 or not 0 <= count <= DECK:
            raise OddsError(f"{count} cards cannot be drawn from one deck. Give 0 to {DECK}.")
    return counts


def parse_times(table: Mapping[str, object]) -> Distribution:
    """`times`, a table of multiplier = weight."""
    times = _weighted(table, '{ 2 = 9, "2.5" = 1 }')
    if len(times) > MAX_MULTIPLIERS or not 0 < min(times) <= max(times) <= MAX_PAY:
        raise OddsError(
            f"give at most {MAX_MULTIPLIERS} multipliers, each above 0 and at most {MAX_PAY:,}."
        )
    return times


def _weighted(table: Mapping[str, object], example: str) -> Distribution:
    if not table or any(isinstance(weight, dict) for weight in table.values()):
        raise OddsError(f"this needs values and their weights. Write it like {example}.")
    values = [parse_number(value.lower().strip("x×")) for value in table]
    if len(set(values)) < len(values):
        raise OddsError("a value is given twice. Keep one weight for it.")
    return Distribution(zip(values, map(parse_weight, table.values()), strict=True))
