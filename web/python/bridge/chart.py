"""A session's final net as bars. Floats place them, and their labels are the package's."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from itertools import accumulate, pairwise

from bridge.printed import Json
from odds.numbers import DEFAULT_DIGITS
from odds.risk.bounds import Bounds
from odds.risk.final_net import FinalNet
from odds.sessions.spelling import money, percentage

_FEWEST_BARS, _MOST_BARS = 20, 48
# Far tails would squeeze the rest into a sliver, so one part in this many is cut from each end.
_TAIL = 5000


def bars(net: FinalNet) -> Json:
    """Each bar holds the nets above one edge and up to the next. One edge is at 0."""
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

    # Commission leaves the nets in clumps, and bars that are out of step with them look jagged.
    span = last - first + 1
    widths = [-(-span // count) for count in range(_MOST_BARS, _FEWEST_BARS, -1)]
    width = 1 if span <= _MOST_BARS else min(widths, key=lambda width: _jags(weights(width)))
    drawn = weights(width)
    left_out = _chance(net, below[-1] - sum(drawn))
    return {
        "bars": [
            _bar(net, edge + 1, edge + width, weight)
            for edge, weight in zip(edges(width), drawn, strict=False)
        ],
        "leftOut": percentage(left_out, DEFAULT_DIGITS) if left_out.high * 10**6 > 1 else "",
    }


def _jags(heights: list[int]) -> int:
    return sum(abs(b - a) for a, b in pairwise(b - a for a, b in pairwise(heights)))


def _chance(net: FinalNet, weight: int) -> Bounds:
    least = Fraction(weight, net.total)
    return Bounds(least, least + net.lost)


def _bar(net: FinalNet, first: int, last: int, weight: int) -> Json:
    low, high = (net.origin + place * net.unit for place in (first, last))
    return {
        "middle": float(low + high) / 2,
        "height": weight / net.total,
        "isAhead": low > 0,
        "net": " to ".join(dict.fromkeys(map(money, (low, high)))),
        "chance": percentage(_chance(net, weight), DEFAULT_DIGITS),
    }
