"""Several bets on the same coup: their exact correlations, and the most that they can win."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from odds.bets.bet import Bet, Line
from odds.bets.conditions import Condition, parse_condition
from odds.game.shoe import Stock
from odds.game.tableau import Tableau
from odds.ways.lines import LineCounter, TooCostlyError

_ALWAYS = parse_condition("True")


class Joint(NamedTuple):
    """The chance of each combination of net pays, one for each of `bets`."""

    bets: tuple[Bet, ...]
    chances: Mapping[tuple[Fraction, ...], Fraction]
    left_out: tuple[Bet, ...]  # too costly to count together with the others

    def covariance(self, first: int, second: int) -> Fraction:
        def mean(*bets: int) -> Fraction:
            total = Fraction()
            for pays, chance in self.chances.items():
                total += chance * pays[bets[0]] * (pays[bets[1]] if bets[1:] else 1)
            return total

        return mean(first, second) - mean(first) * mean(second)


def _both(first: Condition, second: Condition) -> Condition:
    expression = ("and", first.expression, second.expression)
    return Condition("", expression, max(first.needs, second.needs), first.scopes | second.scopes)


def joint(bets: Sequence[Bet], stock: Stock, tableau: Tableau) -> Joint:
    """Count the bets as one, whose lines are the combinations of theirs.

    In dictionary order, the first combination that matches is made of each bet's first match. Those
    that never happen are dropped as each bet joins, which keeps the list short.
    """
    combinations: list[tuple[Condition, dict[str, Fraction], int]] = [(_ALWAYS, {}, 1)]
    left_out = []
    for bet in sorted(bets, key=lambda bet: bet.needs):
        own = zip([*(line.when for line in bet.lines), _ALWAYS], bet.net_pays, strict=True)
        wider = [
            (_both(when, also), {**pays, bet.id: pay})
            for (when, pays, _), (also, pay) in product(combinations, own)
        ]
        together = Bet(
            bet.id, bet.name, tuple(Line("", when, Fraction(), False) for when, _ in wider)
        )
        try:
            line_ways = LineCounter(together, tableau).ways(stock)
        except TooCostlyError:
            left_out.append(bet)
        else:
            combinations = [
                (*each, ways) for each, ways in zip(wider, line_ways, strict=False) if ways
            ]
    counted = tuple(bet for bet in bets if bet not in left_out)
    sequences = sum(ways for _, _, ways in combinations)
    chances: dict[tuple[Fraction, ...], Fraction] = defaultdict(Fraction)
    for _, pays, ways in combinations:
        chances[tuple(pays[bet.id] for bet in counted)] += Fraction(ways, sequences)
    return Joint(counted, chances, tuple(left_out))
