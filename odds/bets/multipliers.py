"""Multiplier cards: some different cards of a separate deck, each with a multiplier.

Only the *shape* of the cards in a bet's scope matters: how often each distinct card occurs among
them, such as (2, 1). The drawn cards are never enumerated.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, product
from math import lcm, perm
from operator import mul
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
UNMULTIPLIED = Distribution({1: 1})


class Multipliers(NamedTuple):
    """How many cards are drawn, and the multiplier that each one gets."""

    cards: Distribution
    times: Distribution


@lru_cache(maxsize=128)
def factors(multipliers: Multipliers, shape: Shape) -> Distribution:
    """What a winning pay is multiplied by, on cards of this shape."""
    return mixed_factors(multipliers, {shape: 1})


def mixed_factors(multipliers: Multipliers, shapes: Mapping[Shape, int]) -> Distribution:
    """`factors`, on cards that take each shape in so many ways."""
    # Six cards can give 75,000 products, so all is in integers, over denominators fit for six.
    unit = lcm(*(multiplier.denominator for multiplier in multipliers.times))
    total = lcm(*(chance.denominator for chance in multipliers.times.values()))
    times = [(int(m * unit), int(chance * total)) for m, chance in multipliers.times.items()]
    scale = lcm(*(p.denominator for p in multipliers.cards.values())) * perm(DECK, len(SLOTS))
    weights: dict[int, int] = defaultdict(int)
    for shape, ways in shapes.items():
        for hits, products in enumerate(_products(times, unit, shape)):
            chance = _chance_drawn(multipliers.cards, hits, len(shape) - hits)
            share = ways * int(chance * scale) * total ** (len(SLOTS) - hits)
            for factor, weight in products.items():
                weights[factor] += weight * share
    return Distribution((Fraction(n, unit ** len(SLOTS)), weight) for n, weight in weights.items())


def _products(times: Sequence[tuple[int, int]], unit: int, shape: Shape) -> list[dict[int, int]]:
    """By how many of a shape's cards were drawn, the weight of each product of their multipliers.

    A card that occurs r times multiplies r times. Each multiplier is given times `unit`.
    """
    by_hits = [{unit ** len(SLOTS): 1}]
    for repeats in shape:
        by_hits.append({})
        for fewer, more in reversed(list(pairwise(by_hits))):
            for (before, weight), (multiplier, chance) in product(fewer.items(), times):
                after = before * multiplier**repeats // unit**repeats
                more[after] = more.get(after, 0) + weight * chance
    return by_hits


@lru_cache(maxsize=128)
def mean_factor(multipliers: Multipliers, shape: Shape) -> Fraction:
    """The mean of `factors`, which needs none of its products."""
    # By how many of the shape's cards were drawn, the sum of the mean products of each such set.
    sums = [Fraction(1)]
    for repeats in shape:
        mean = multipliers.times.moment(repeats)
        padded = [Fraction(), *sums, Fraction()]
        sums = [without + mean * others for others, without in pairwise(padded)]
    chances = (_chance_drawn(multipliers.cards, n, len(shape) - n) for n in range(len(sums)))
    return sum(map(mul, sums, chances), Fraction())


def _chance_drawn(cards: Distribution, hits: int, misses: int) -> Fraction:
    """The chance that `hits` given cards are among those drawn, and `misses` others are not."""
    ways = sum(p * perm(int(n), hits) * perm(DECK - int(n), misses) for n, p in cards.items())
    return Fraction(ways, perm(DECK, hits + misses))


def parse_scope(scope: str) -> str:
    """The cards that a bet is `multiplied_by`."""
    if scope not in SCOPES:
        hint = did_you_mean(scope, SCOPES, f"Use one of: {', '.join(SCOPES)}.")
        raise OddsError(f"a bet cannot be multiplied by {quoted(scope)}. {hint}")
    return scope


def parse_cards_drawn(table: object) -> Distribution:
    """`cards`, a table of how many = weight."""
    counts = _weighted(table, "{ 4 = 3, 5 = 1 }")
    for count in counts:
        if count.denominator != 1 or not 0 <= count <= DECK:
            raise OddsError(f"{count} cards cannot be drawn from one deck. Give 0 to {DECK}.")
    return counts


def parse_times(table: object) -> Distribution:
    """`times`, a table of multiplier = weight."""
    times = _weighted(table, '{ 2 = 9, "2.5" = 1 }')
    if len(times) > MAX_MULTIPLIERS or not 0 < min(times) <= max(times) <= MAX_PAY:
        raise OddsError(
            f"give at most {MAX_MULTIPLIERS} multipliers, each above 0 and at most {MAX_PAY:,}."
        )
    return times


def _weighted(table: object, example: str) -> Distribution:
    if not isinstance(table, dict) or not table or dict in map(type, table.values()):
        raise OddsError(f"this needs a table of values and their weights. Write it like {example}.")
    values = [parse_number(value.lower().strip("x×")) for value in table]
    if len(set(values)) < len(values):
        raise OddsError("a value is given twice. Keep one weight for it.")
    return Distribution(zip(values, map(parse_weight, table.values()), strict=True))
