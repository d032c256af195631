"""What is proved about a session's final net result."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, compress, islice
from math import ceil
from operator import mul

from odds.errors import OddsError
from odds.risk.bounds import Bounds


@dataclass(frozen=True)
class FinalNet:
    """The net is `origin + places[i] * unit` with a chance of at least `weights[i] / total`.

    `places` ascend, and `unit` is positive. What the weights fall short of `total` was lost to
    rounding down or to dropping unlikely results, and may lie anywhere from `least` to `most`.
    So the chance of any event is at least its weights, and at most those plus all that was lost.
    """

    places: Sequence[int] = field(repr=False)
    weights: Sequence[int] = field(repr=False)
    total: int = field(repr=False)
    unit: Fraction
    least: Fraction
    most: Fraction
    origin: Fraction = Fraction(0)

    @classmethod
    def from_weights(
        cls, weights: Mapping[int, int], total: int, unit: Fraction, least: Fraction, most: Fraction
    ) -> "FinalNet":
        """The net that has these lower weights, by `unit`s. `least` and `most` are money."""
        places = sorted(weights)
        return cls(places, [weights[place] for place in places], total, unit, least, most)

    @property
    def lost(self) -> Fraction:
        """The chance that is not accounted for, and so the most that any bounds are apart."""
        return Fraction(self._lost, self.total)

    @property
    def exact(self) -> bool:
        """Whether nothing was lost."""
        return not self._lost

    def at_least(self, amount: Fraction | int) -> Bounds:
        """The chance that net >= amount."""
        return 1 - self.below(amount)

    def at_most(self, amount: Fraction | int) -> Bounds:
        """The chance that net <= amount."""
        if not self.least <= amount < self.most:
            return Bounds.exactly(int(amount >= self.most))
        return self._chance(sum(islice(self.weights, self._count_to(amount))))

    def above(self, amount: Fraction | int) -> Bounds:
        """The chance that net > amount. Above 0 is ahead."""
        return 1 - self.at_most(amount)

    def below(self, amount: Fraction | int) -> Bounds:
        """The chance that net < amount. Below 0 is behind."""
        if not self.least < amount <= self.most:
            return Bounds.exactly(int(amount > self.most))
        return self._chance(sum(islice(self.weights, self._count_below(amount))))

    def at(self, amount: Fraction | int) -> Bounds:
        """The chance that net = amount. At 0 is even."""
        if not self.least <= amount <= self.most or (amount - self.origin) % self.unit:
            return Bounds.exactly(0)
        return self._chance(sum(self.weights[self._count_below(amount) : self._count_to(amount)]))

    def quantile(self, level: Fraction) -> Bounds:
        """The least x with P(net <= x) >= level."""
        if not 0 < level <= 1:
            raise OddsError("a quantile's level is above 0 and at most 1. Give one like 0.95.")
        # It is lowest if all that was lost lies below it, and highest if none does.
        needed = ceil(level * self.total)
        return Bounds(self._reaching(needed - self._lost), self._reaching(needed))

    @property
    def mean(self) -> Bounds:
        """The expected net."""
        return self._partial_mean(len(self.places)) + self.lost * Bounds(self.least, self.most)

    @property
    def variance(self) -> Bounds:
        """The mean square, less the square of the mean."""
        squares = (place * place for place in self.places)
        found = Fraction(sum(map(mul, squares, self.weights)), self.total) * self.unit**2
        anywhere = Bounds(self.least, self.most) - self.origin
        spread = found + self.lost * _square(anywhere) - _square(self.mean - self.origin)
        return Bounds(max(spread.low, Fraction(0)), spread.high)

    @property
    def mean_loss(self) -> Bounds:
        """The mean of the final loss, with a win counted as 0. A rebate returns a share of it."""
        anywhere = Bounds(max(-self.most, Fraction(0)), max(-self.least, Fraction(0)))
        return self.lost * anywhere - self._partial_mean(self._count_below(0))

    def rows(self) -> Iterator[tuple[Fraction, Bounds]]:
        """Each net with its chance, lowest first. Those left out have at most `lost` together."""
        for place, weight in compress(zip(self.places, self.weights, strict=True), self.weights):
            yield self.origin + place * self.unit, self._chance(weight)

    @cached_property
    def _lost(self) -> int:
        return self.total - sum(self.weights)

    def _chance(self, weight: int) -> Bounds:
        low = Fraction(weight, self.total)
        return Bounds(low, Fraction(weight + self._lost, self.total) if self._lost else low)

    def _count_below(self, amount: Fraction | int) -> int:
        return bisect_left(self.places, (amount - self.origin) / self.unit)

    def _count_to(self, amount: Fraction | int) -> int:
        return bisect_right(self.places, (amount - self.origin) / self.unit)

    def _reaching(self, weight: int) -> Fraction:
        """The least net at which the weights add up to `weight`."""
        if weight <= 0:
            return self.least
        reached = compress(self.places, map(weight.__le__, accumulate(self.weights)))
        place = next(reached, None)
        return self.most if place is None else self.origin + place * self.unit

    def _partial_mean(self, count: int) -> Fraction:
        """The sum of net times lower chance, over the lowest `count` results."""
        weights = self.weights[:count]
        steps = sum(map(mul, self.places, weights))
        return (self.origin * sum(weights) + self.unit * steps) / self.total


def _square(value: Bounds) -> Bounds:
    ends = sorted([value.low**2, value.high**2])
    return Bounds(Fraction(0) if 0 in value else ends[0], ends[1])
