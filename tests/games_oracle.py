"""A deliberately naive pricer of fees, random pays, offers and multiplier cards.

It shares no code with `odds`. A card is two characters, a hand is a tuple of cards, and a
condition is a function of (Player's hand, Banker's hand). Weights are dicts of value: weight.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import comb, prod
from typing import NamedTuple

from tests import oracle

SCOPES = {
    None: lambda player, banker: (),
    "player": lambda player, banker: player,
    "banker": lambda player, banker: banker,
    "all": lambda player, banker: player + banker,
    "player.opening": lambda player, banker: player[:2],
    "banker.opening": lambda player, banker: banker[:2],
}


class Bet(NamedTuple):
    """`lines` are (condition, net pay or weights of net pays): 0 pushes, and -1 loses."""

    lines: list
    fee: Fraction = Fraction()
    commission: Fraction = Fraction()
    commission_on_stake: bool = False
    multiplied_by: str | None = None
    after: int = 0
    offered: object = lambda player, banker: True  # sees only the cards shown


class Priced(NamedTuple):
    """Money is per unit put up. All but `offered` and `offers` are of a bet that was offered."""

    distribution: dict  # net: chance
    lines: list  # the chance of each line, then of the losing rest
    offered: Fraction
    offers: dict  # (Player's total, Banker's total) shown: (chance per coup, house edge)

    @property
    def house_edge(self):
        return -mean(self.distribution)

    @property
    def variance(self):
        return sum(net**2 * p for net, p in self.distribution.items()) - self.house_edge**2

    @property
    def hit_rate(self):
        return sum(p for net, p in self.distribution.items() if net > 0)


def chances(weights):
    whole = sum(map(Fraction, weights.values()))
    return {value: Fraction(weight) / whole for value, weight in weights.items()}


def mean(weights):
    return sum(value * p for value, p in chances(weights).items())


@cache
def coups(shoe, printed=None):
    """Orderings of a tuple of physical cards, by (player, banker). A printed card takes none."""
    start = (printed,) if printed else ()
    orders = permutations(shoe, 6 - len(start))
    return Counter(tuple(map(tuple, oracle.deal(start + cards))) for cards in orders)


def shown(player, banker, after):
    """The two hands once `after` cards are out, or None if the fifth is not Player's."""
    if after == 5 and len(player) == 2:
        return None
    sides = "PBPBP"[:after]
    return player[: sides.count("P")], banker[: sides.count("B")]


def draws(shoe, cards, times):
    """Each draw from the separate deck, as ({card: multiplier}, chance).

    Cards that are not in `shoe` can match nothing, so only the number of them is kept.
    """
    held = [card for card in oracle.DECK if card in shoe]
    times = chances(times)
    for size, p in chances(cards).items():
        for count in range(min(size, len(held)) + 1):
            chance = p * Fraction(comb(52 - len(held), size - count), comb(52, size))
            for drawn, each in product(combinations(held, count), product(times, repeat=count)):
                if chance:
                    yield dict(zip(drawn, each, strict=True)), chance * prod(map(times.get, each))


def net(bet, pay, factor):
    """The result of one unit put up, when a line pays `pay` and its cards multiply by `factor`."""
    pay = Fraction(pay)
    if pay > 0:
        pay *= factor
        pay -= bet.commission * (1 if bet.commission_on_stake else pay)
    return (pay - bet.fee) / (1 + bet.fee)


def price(bet, shoe, printed=None, cards=None, times=None):
    """`bet` on a list of physical cards, with `cards` and `times` as in `[multipliers]`.

    A `printed` card is "7", which no multiplier card matches, or "7h", which the 7h does.
    """
    every_draw = list(draws([*shoe, printed], cards, times)) if bet.multiplied_by else [({}, 1)]

    @cache
    def factors(scope):
        found = Counter()
        for multipliers, chance in every_draw:
            found[prod(multipliers.get(card, 1) for card in scope)] += chance
        return found

    lines = [*bet.lines, (lambda player, banker: True, -1)]
    dealt, cases = coups(tuple(shoe), printed), Counter()
    for hands, ways in dealt.items():
        seen = shown(*hands, bet.after)
        if seen and bet.offered(*seen):
            line = next(n for n, (when, _) in enumerate(lines) if when(*hands))
            scope = tuple(sorted(SCOPES[bet.multiplied_by](*hands)))
            cases[tuple(map(oracle.total, seen)), line, scope] += Fraction(ways, dealt.total())

    by_line, nets, rows = Counter(), Counter(), defaultdict(Counter)
    for (totals, line, scope), chance in cases.items():
        by_line[line] += chance
        pays = lines[line][1]
        pays = chances(pays if isinstance(pays, dict) else {pays: 1})
        for (pay, p), (factor, q) in product(pays.items(), factors(scope).items()):
            for tally in (nets, rows[totals]):
                tally[net(bet, pay, factor)] += chance * p * q
    return Priced(
        distribution=dict(sorted(chances(nets).items())),
        lines=[chances(by_line).get(line, 0) for line in range(len(lines))],
        offered=cases.total(),
        offers={totals: (row.total(), -mean(row)) for totals, row in sorted(rows.items())},
    )
