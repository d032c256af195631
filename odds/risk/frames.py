"""Where a sum of coups will lie, foreseen from its moment generating function.

These floats decide only what is kept and what it will cost. Whatever is dropped is counted as
lost, so an error here could widen the bounds, and could not make them wrong.
"""

from collections.abc import Sequence
from math import ceil, exp, floor, gcd, log
from operator import add, truediv
from typing import NamedTuple

from odds.risk.lattice import MANY, PlaceWeights, Stretch, tallies

_TILT_RATIO = 1.3  # A frame is then at most 1% wider than the best tilt would make it.
_STEEPEST_TILT = 30
_JACKPOT_DEVIATIONS = 100


class Frame(NamedTuple):
    """The places that are kept, `step` apart, of which at most `taken` have a weight.

    With a jackpot, nearly all of them are one of `columns` plus a multiple of `period`.
    """

    low: int
    high: int
    step: int
    taken: int
    period: int = 0
    columns: range = range(0)

    @property
    def rows(self) -> int:
        """How many multiples of `period` it touches."""
        first = self.columns.start
        return (self.high - first) // self.period - (self.low - first) // self.period + 1

    def cells(self, step: int) -> int:
        """How many places it covers, if they are `step` apart."""
        return (self.high - self.low) // step + 1


class _Reach(NamedTuple):
    """For a sum S and each tilt t, log E[exp(t S)] and log E[exp(-t S)]. These add up."""

    up: list[float]
    down: list[float]
    least: int
    most: int

    def plus(self, other: "_Reach") -> "_Reach":
        up, down = list(map(add, self.up, other.up)), list(map(add, self.down, other.down))
        return _Reach(up, down, self.least + other.least, self.most + other.most)

    def times(self, n: int) -> "_Reach":
        up, down = [n * k for k in self.up], [n * k for k in self.down]
        return _Reach(up, down, n * self.least, n * self.most)

    def ends(self, tilts: Sequence[float], rarity: float) -> tuple[int, int]:
        """By Chernoff's bound, S passes either with a chance below exp(-rarity)."""
        low, high = (min(map(truediv, map(rarity.__add__, k), tilts)) for k in (self.down, self.up))
        slack = (self.most - self.least) >> 40  # for the floats' own error
        return max(floor(-low) - slack, self.least), min(ceil(high) + slack, self.most)


class Shape(NamedTuple):
    """What is foreseen of some coups' sum: its reach and, with a jackpot, that of its column."""

    reaches: tuple[_Reach, ...]
    step: int
    ways: int

    def plus(self, other: "Shape") -> "Shape":
        """With other coups added."""
        reaches = tuple(map(_Reach.plus, self.reaches, other.reaches))
        return Shape(reaches, gcd(self.step, other.step), min(self.ways * other.ways, MANY))

    def times(self, coups: int) -> "Shape":
        """One coup's shape, for so many."""
        reaches = tuple(reach.times(coups) for reach in self.reaches)
        return Shape(reaches, self.step, tallies(coups, self.ways))


class Foresight:
    """Gives the shapes and frames of one schedule."""

    def __init__(self, stretches: Sequence[Stretch]) -> None:
        span = max(sum(stretch.span for stretch in stretches), 1)
        count = ceil(log(span * _STEEPEST_TILT, _TILT_RATIO))
        self._tilts = [_TILT_RATIO**power / span for power in range(count)]
        self._period = _jackpot([stretch.coup for stretch in stretches])

    def shape(self, coup: PlaceWeights) -> Shape:
        """The shape of one coup."""
        views = [coup.places, *([_columns(coup, self._period)] if self._period else [])]
        reaches = tuple(self._reach(places, coup) for places in views)
        return Shape(reaches, gcd(*coup.places), len(coup.places))

    def frame(self, shape: Shape, rarity: float) -> Frame:
        """A frame that leaves out a chance of at most exp(-rarity) on each of four sides."""
        (low, high), *folds = [reach.ends(self._tilts, rarity) for reach in shape.reaches]
        step = shape.step or 1
        frame = Frame(low - low % step, high + -high % step, step, 0)
        taken = min(shape.ways, frame.cells(step))
        for first, last in folds:
            frame = frame._replace(period=self._period, columns=range(first, last + 1))
            taken = min(taken, frame.rows * (last + 1 - first))
        return frame._replace(taken=taken)

    def _reach(self, places: Sequence[int], coup: PlaceWeights) -> _Reach:
        logs = [
            (p, log(w) - log(coup.total)) for p, w in zip(places, coup.weights, strict=True) if w
        ]
        up, down = (
            [_log_sum([chance + sign * tilt * p for p, chance in logs]) for tilt in self._tilts]
            for sign in (1, -1)
        )
        return _Reach(up, down, min(places), max(places))


def variance(places: Sequence[int], coup: PlaceWeights) -> float:
    """That of `places`, with the chances of `coup`."""
    pairs = [(place, w / coup.total) for place, w in zip(places, coup.weights, strict=True)]
    mean = sum(place * chance for place, chance in pairs)
    return sum((place - mean) ** 2 * chance for place, chance in pairs)


def _log_sum(logs: list[float]) -> float:
    top = max(logs)
    return top + log(sum([exp(term - top) for term in logs]))


def _usual(coup: PlaceWeights) -> int:
    return max(coup.pairs(), key=lambda pair: pair[1])[0]


def _columns(coup: PlaceWeights, period: int) -> list[int]:
    """Each place, less the multiple of `period` that brings it nearest to the likeliest."""
    edge = _usual(coup) - period // 2
    return [edge + (place - edge) % period for place in coup.places]


def _jackpot(coups: Sequence[PlaceWeights]) -> int:
    """How far the farthest result lies from the usual one, if the rest are close by; or else 0."""
    period = max((max(_usual(c), c.places[-1] - _usual(c)) for c in coups), default=0)
    spread = max((variance(_columns(coup, period), coup) for coup in coups), default=0)
    return period if _JACKPOT_DEVIATIONS**2 * (spread + 1) < period**2 else 0
