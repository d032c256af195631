"""A schedule in whole numbers: each net is so many units above its coup's worst."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import comb, gcd, lcm, prod
from typing import NamedTuple

from odds.distribution import Distribution

MANY = 10**30


class PlaceWeights(NamedTuple):
    """Each of `places`, which ascend, has a chance of at least its weight over `total`."""

    places: Sequence[int]
    weights: Sequence[int]
    total: int

    def pairs(self) -> Iterable[tuple[int, int]]:
        """Each place with its weight."""
        return zip(self.places, self.weights, strict=True)


NO_COUPS = PlaceWeights((0,), (1,), 1)


class Stretch(NamedTuple):
    """All the coups of a schedule that are staked alike. The lowest place is 0."""

    coup: PlaceWeights
    coups: int

    @property
    def step(self) -> int:
        """Every place that these coups can reach is a multiple of this."""
        return gcd(*self.coup.places)

    @property
    def span(self) -> int:
        """The highest place that they can reach."""
        return self.coups * self.coup.places[-1]


class Lattice(NamedTuple):
    """The final net is `least` plus `unit` times the sum of every coup's place."""

    stretches: tuple[Stretch, ...]
    unit: Fraction
    least: Fraction

    @classmethod
    def of(cls, schedule: Iterable[tuple[Distribution, int]]) -> "Lattice":
        """The coarsest lattice that holds `schedule`. With no barriers, order does not matter."""
        least = Fraction(0)
        counts: Counter[Distribution] = Counter()
        for coup, coups in schedule:
            least += coups * min(coup)
            if len(coup) > 1 and coups:
                counts[coup.shift(-min(coup))] += coups
        nets = [net for coup in counts for net in coup] or [Fraction(1)]
        unit = Fraction(gcd(*[n.numerator for n in nets]), lcm(*[n.denominator for n in nets]))
        return cls(tuple(Stretch(_whole(c, unit), n) for c, n in counts.items()), unit, least)

    @property
    def span(self) -> int:
        """The place of the best final net."""
        return sum(stretch.span for stretch in self.stretches)

    @property
    def most(self) -> Fraction:
        """The best final net."""
        return self.least + self.span * self.unit

    @property
    def amounts(self) -> int:
        """At most how many final nets there are."""
        step = gcd(*[stretch.step for stretch in self.stretches]) or 1
        ways = (tallies(coups, len(coup.places)) for coup, coups in self.stretches)
        return min(prod(ways), self.span // step + 1)

    def mirrored(self) -> "Lattice":
        """The same play as the house sees it, with every net negated."""
        stretches = (
            Stretch(
                PlaceWeights([places[-1] - p for p in places][::-1], weights[::-1], total), coups
            )
            for (places, weights, total), coups in self.stretches
        )
        return Lattice(tuple(stretches), self.unit, -self.most)


def tallies(coups: int, results: int) -> int:
    """The ways to share so many coups among so many results, or a huge number if it is more."""
    return MANY if min(coups, results) > 60 else min(comb(coups + results - 1, coups), MANY)


def _whole(coup: Distribution, unit: Fraction) -> PlaceWeights:
    chances = list(coup.values())
    total = lcm(*[chance.denominator for chance in chances])
    return PlaceWeights([net // unit for net in coup], [int(p * total) for p in chances], total)
