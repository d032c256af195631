"""Several bets on the same coup: their exact correlations, and the most that they can win."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from odds.bets.bet import Bet, Line
from odds.bets.conditions import Condition, parse_condition
from odds.distribution import Distribution
from odds.game.shoe import Stock
from odds.game.tableau import Tableau
from odds.ways.lines import LineCounter, TooCostlyError

_ALWAYS = parse_condition("True")


class Joint(NamedTuple):
    """The chance of each combination of net pays, one for each of `bets`."""

    bets: tuple[Bet, ...]
    chances: Mapping[tuple[Fraction, ...], Fraction]
    left_out: tuple[Bet, ...]  # too costly to count together with the others

    def total(self, *places: int) -> Distribution:
        """The net result of one unit on each of the bets at these places."""
        chances = self.chances.items()
        return Distribution((sum(pays[n] for n in places), chance) for pays, chance in chances)

    def covariance(self, first: int, second: int) -> Fraction:
        apart = self.total(first).variance + self.total(second).variance
        return (self.total(first, second).variance - apart) / 2


class _Combination(NamedTuple):
    """One line of each bet so far: when they all match, and their pays by id."""

    when: Condition
    pays: dict[str, Fraction]
    ways: int


def _both(first: Condition, second: Condition) -> Condition:
    expression = ("and", first.expression, second.expression)
    return Condition("", expression, max(first.needs, second.needs), first.scopes | second.scopes)


def joint(bets: Sequence[Bet], stock: Stock, tableau: Tableau) -> Joint:
    """Count the bets as one, whose lines are the combinations of theirs.

    In dictionary order, the first combination that matches is made of each bet's first match. Those
    that never happen are dropped as each bet joins, which keeps the list short.
    """
    combinations = [_Combination(_ALWAYS, {}, 1)]
    left_out = []
    for bet in sorted(bets, key=lambda bet: bet.needs):
        wider = _joined(combinations, bet)
        lines = tuple(Line("", each.when, Fraction(), False) for each in wider)
        try:
            line_ways = LineCounter(Bet(bet.id, bet.name, lines), tableau).ways(stock)
        except TooCostlyError:
            left_out.append(bet)
        else:
            counts = zip(wider, line_ways, strict=False)
            combinations = [each._replace(ways=ways) for each, ways in counts if ways]
    counted = tuple(bet for bet in bets if bet not in left_out)
    return Joint(counted, _chances(combinations, counted), tuple(left_out))


def _joined(combinations: list[_Combination], bet: Bet) -> list[_Combination]:
    """Each combination with each line of one more bet, not yet counted."""
    own = zip([*(line.when for line in bet.lines), _ALWAYS], bet.net_pays, strict=True)
    return [
        _Combination(_both(when, also), {**pays, bet.id: pay}, 0)
        for (when, pays, _), (also, pay) in product(combinations, own)
    ]


def _chances(
    combinations: list[_Combination], bets: Sequence[Bet]
) -> dict[tuple[Fraction, ...], Fraction]:
    sequences = sum(each.ways for each in combinations)
    chances: dict[tuple[Fraction, ...], Fraction] = defaultdict(Fraction)
    for _, pays, ways in combinations:
        chances[tuple(pays[bet.id] for bet in bets)] += Fraction(ways, sequences)
    return chances
