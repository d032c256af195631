"""Coups in whole numbers: every net is a whole number of one unit of money, called its place."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import comb, gcd, hypot, lcm, prod, sqrt
from typing import NamedTuple

from odds.distribution import Distribution

_COUNTLESS = 10**30
# The sums that are likely enough to keep cover about so many deviations.
_DEVIATIONS = 12


class PlaceWeights(NamedTuple):
    """Each of `places`, which ascend, has a chance of at least its weight over `total`."""

    places: Sequence[int]
    weights: Sequence[int]
    total: int

    def pairs(self) -> Iterable[tuple[int, int]]:
        """Each place with its weight."""
        return zip(self.places, self.weights, strict=True)


NO_COUPS = PlaceWeights((0,), (1,), 1)


@dataclass(frozen=True)
class Stretch:
    """So many coups at the same stakes. `coup` has the results of one of them."""

    coup: PlaceWeights
    coups: int

    @cached_property
    def moves(self) -> dict[int, int]:
        """The weight of each result, by how far it moves the net."""
        return dict(self.coup.pairs())

    @cached_property
    def decisions(self) -> dict[int, int]:
        """The moves that are not pushes."""
        return {move: weight for move, weight in self.coup.pairs() if move}

    @property
    def step(self) -> int:
        """The largest number that divides the gap between any two sums of these coups."""
        return gcd(*[place - self.coup.places[0] for place in self.coup.places])

    @property
    def span(self) -> int:
        """How far the best sum of these coups is above the worst."""
        return self.coups * (self.coup.places[-1] - self.coup.places[0])

    @cached_property
    def deviation(self) -> float:
        """One coup's mean distance from its mean. A rare jackpot hardly adds to it."""
        mean = float(self.moment(1))
        return sum(abs(move - mean) * (w / self.coup.total) for move, w in self.coup.pairs())

    def moment(self, order: int) -> Fraction:
        """The mean of one coup's move to this power."""
        return Fraction(sum(move**order * w for move, w in self.coup.pairs()), self.coup.total)


class Lattice(NamedTuple):
    """The final net, in money, is `origin` plus `unit` times the sum of every coup's place."""

    stretches: tuple[Stretch, ...]
    unit: Fraction
    origin: Fraction = Fraction(0)

    @classmethod
    def of(cls, schedule: Iterable[tuple[Distribution, int]]) -> "Lattice":
        """The coarsest lattice that holds every net of `schedule`. The order is kept."""
        rows = list(schedule)
        nets = [net for coup, _ in rows for net in coup]
        step = gcd(*[net.numerator for net in nets]) or 1
        unit = Fraction(step, lcm(*[net.denominator for net in nets]))
        return cls(tuple(Stretch(_whole(coup, unit), coups) for coup, coups in rows), unit)

    @classmethod
    def of_sum(cls, schedule: Iterable[tuple[Distribution, int]]) -> "Lattice":
        """A coarser lattice, for when only the final net matters.

        Coups at the same stakes are put together, and each coup's worst result is its place 0.
        So Dragon 7, which loses 1 or wins 40, has the places 0 and 1 with a unit of 41.
        """
        origin = Fraction(0)
        counts: Counter[Distribution] = Counter()
        for coup, coups in schedule:
            origin += coups * min(coup)
            if len(coup) > 1 and coups:
                counts[coup.shift(-min(coup))] += coups
        return cls.of(counts.items())._replace(origin=origin)

    @property
    def span(self) -> int:
        """How many places the best final net is above the worst."""
        return sum(stretch.span for stretch in self.stretches)

    @property
    def least(self) -> Fraction:
        """The worst final net."""
        return self.origin + self.unit * sum(s.coups * s.coup.places[0] for s in self.stretches)

    @property
    def most(self) -> Fraction:
        """The best final net."""
        return self.least + self.span * self.unit

    def mirrored(self) -> "Lattice":
        """The same play as the house sees it, with each coup's worst result at place 0."""

        def mirror(stretch: Stretch) -> Stretch:
            places, weights, total = stretch.coup
            losses = [places[-1] - place for place in reversed(places)]
            return Stretch(PlaceWeights(losses, weights[::-1], total), stretch.coups)

        return Lattice(tuple(map(mirror, self.stretches)), self.unit, -self.most)


def most_sums(stretches: Sequence[Stretch]) -> int:
    """At most how many different sums these coups have."""
    step = gcd(*[stretch.step for stretch in stretches]) or 1
    mixes = prod(_result_mixes(stretch.coups, len(stretch.coup.places)) for stretch in stretches)
    return min(mixes, sum(stretch.span for stretch in stretches) // step + 1)


def likely_sums(stretches: Sequence[Stretch]) -> int:
    """About how many sums are likely enough to keep. It only decides what is refused at once."""
    count, spread, step = 1.0, 0.0, 0
    for stretch in sorted(stretches, key=lambda each: each.deviation):
        own = _DEVIATIONS * stretch.deviation * sqrt(stretch.coups)
        spread, step = hypot(spread, own), gcd(step, stretch.step)
        alone = min(most_sums([stretch]), own / (stretch.step or 1) + 1)
        count = min(count * alone, spread / (step or 1) + 1)
    return int(count)


def _result_mixes(coups: int, results: int) -> int:
    """The ways to share so many coups among so many results, or a huge number if it is more."""
    if min(coups, results) > 60:
        return _COUNTLESS
    return min(comb(coups + results - 1, coups), _COUNTLESS)


def _whole(coup: Distribution, unit: Fraction) -> PlaceWeights:
    chances = list(coup.values())
    total = lcm(*[chance.denominator for chance in chances])
    return PlaceWeights([net // unit for net in coup], [int(p * total) for p in chances], total)
