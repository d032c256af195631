"""A session's final net as a few dozen bars, for a chart."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from odds.numbers import DEFAULT_DIGITS
from odds.risk.bounds import Bounds
from odds.risk.final_net import FinalNet
from odds.sessions.spelling import money, percentage

_FEWEST_BARS, _MOST_BARS = 20, 48
# Far tails would squeeze the rest into a sliver, so one part in this many is cut from each end.
_TAIL = 5000


class Bar(NamedTuple):
    """The final nets from `low` to `high`, both included, and their chance."""

    low: Fraction
    high: Fraction
    probability: Bounds

    @property
    def net_text(self) -> str:
        return " to ".join(dict.fromkeys(map(money, (self.low, self.high))))

    @property
    def probability_text(self) -> str:
        return percentage(self.probability, DEFAULT_DIGITS)


class Histogram(NamedTuple):
    """Bars of one `width`, lowest first. No bar holds both a win and a net of 0 or less."""

    bars: tuple[Bar, ...]
    width: Fraction
    left_out: Bounds

    @property
    def left_out_text(self) -> str:
        return percentage(self.left_out, DEFAULT_DIGITS)


def histogram(net: FinalNet) -> Histogram:
    """The bars of all but the far tails. Each holds the places above one edge, up to the next."""
    below = [0, *accumulate(net.weights)]
    tail = below[-1] // _TAIL
    first = net.places[bisect_right(below, tail) - 1]
    last = net.places[bisect_left(below, below[-1] - tail) - 1]
    zero = -net.origin // net.unit

    def edges(width: int) -> range:
        return range(first - 1 - (first - 1 - zero) % width, last + width, width)

    def weights(width: int) -> list[int]:
        sums = (below[bisect_right(net.places, edge)] for edge in edges(width))
        return [high - low for low, high in pairwise(sums)]

    def amount(place: int) -> Fraction:
        return net.origin + place * net.unit

    def chance(weight: int) -> Bounds:
        least = Fraction(weight, net.total)
        return Bounds(least, least + net.lost)

    # Commission leaves the nets in clumps, and bars that are out of step with them look jagged.
    span = last - first + 1
    widths = [-(-span // count) for count in range(_MOST_BARS, _FEWEST_BARS, -1)]
    width = 1 if span <= _MOST_BARS else min(widths, key=lambda width: _jags(weights(width)))
    drawn = weights(width)
    bars = (
        Bar(amount(edge + 1), amount(edge + width), chance(weight))
        for edge, weight in zip(edges(width), drawn, strict=False)
    )
    return Histogram(tuple(bars), width * net.unit, chance(below[-1] - sum(drawn)))


def _jags(heights: list[int]) -> int:
    """How far the bars are from a smooth curve: the sum of the changes in their slope."""
    return sum(abs(b - a) for a, b in pairwise(b - a for a, b in pairwise(heights)))
