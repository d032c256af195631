"""A bet's figures at other pays, from one count of its cases."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from odds.analysis.pricing import priced_cases, shapes_by_line
from odds.bets.bet import Bet
from odds.bets.multipliers import UNMULTIPLIED
from odds.ways.cases import BetCase


class RepricedFigures(NamedTuple):
    """Per unit put up, as `compute` gives them."""

    house_edge: Fraction
    hit_rate: Fraction
    variance: Fraction


class _LineSums(NamedTuple):
    """What some lines add to the mean net, to its mean square and to the hit rate."""

    net: Fraction
    square: Fraction
    hits: Fraction


class Repricer:
    """Prices any pays of the winning lines as `--pay` takes them: fixed, and with no commission.

    From 0 up, the edge is `unpaid_edge` less the sum of each pay times its line's slope.
    """

    def __init__(self, bet: Bet, cases: Mapping[BetCase, int]) -> None:
        self.bet, self.cases = bet, cases
        unpaid = priced_cases(bet.with_pays([Fraction()] * len(bet.winning_lines)), cases)
        self.unpaid_edge = unpaid.house_edge
        self.chances = [unpaid.lines[line].probability for line in bet.winning_lines]
        shapes = shapes_by_line(cases)
        self._factors = [bet.factors(shapes.get(line, {(): 1})) for line in bet.winning_lines]
        self.slopes = [
            chance * factors.mean / bet.put_up
            for chance, factors in zip(self.chances, self._factors, strict=True)
        ]
        nets = unpaid.distribution
        self._unpaid = _LineSums(nets.mean, nets.moment(2), unpaid.hit_rate)
        self._envy = unpaid.envy_return
        self._gain = cache(self._gain_of)

    def at_pays(self, pays: Sequence[Fraction]) -> RepricedFigures:
        gains = map(self._gain, range(len(pays)), pays)
        net, square, hits = (
            sum(rest, first) for first, *rest in zip(self._unpaid, *gains, strict=True)
        )
        return RepricedFigures(-net - self._envy, hits, square - net * net)

    def on_terms(self, bet: Bet) -> RepricedFigures:
        """The figures of the same bet with another commission or fee."""
        priced = priced_cases(bet, self.cases)
        return RepricedFigures(priced.house_edge, priced.hit_rate, priced.variance)

    def _gain_of(self, n: int, pay: Fraction) -> _LineSums:
        """What the nth winning line adds at this pay, over what it adds as a push."""
        factors = self._factors[n] if pay > 0 else UNMULTIPLIED
        fee, put_up, chance = self.bet.fee, self.bet.put_up, self.chances[n]
        won = pay * factors.mean
        square = pay * pay * factors.moment(2) - 2 * fee * won
        hits = factors.chance(lambda factor: pay * factor > fee)
        return _LineSums(chance * won / put_up, chance * square / put_up**2, chance * hits)
