"""The chance of a very large sum, within one part in a million however small it is.

Take any r from 0 to 1. Multiply the chance of each of a coup's results by r**d, where d is how far
it falls short of the best, and divide by an m that is at least the sum of those products. The sum
of such tilted coups has a weight q(s) at the place s, and the true chance is

    P(s) = q(s) M / r**(span - s) = q(s) r**(s - t) M / r**(span - t),

where M is the product of every coup's m. The q add up to at most 1, and r**(s - t) is at most 1
from t on, so what is lost from q adds no more than itself to the sum of q(s) r**(s - t). Floats
choose r, so that t is an ordinary result under q; the bounds hold for any r. All the numbers are
positive, so rounding each operation down, or each up, gives bounds.
"""

from bisect import bisect_left
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from functools import cache, partial, reduce
from math import exp, log, sqrt

from odds.progress import Progress
from odds.risk.bounds import Bounds
from odds.risk.cost import WorkMeter
from odds.risk.lattice import Lattice, PlaceWeights, Stretch
from odds.risk.products import own_context
from odds.risk.sums import BoundedSum

PARTS = 10**6
# Below 10 to this power a Fraction is too long to work with, and the lower bound is 0.
LEAST_EXPONENT = -2_000_000
_FIRST_FIGURES = 12


def is_sharp(chance: Bounds) -> bool:
    """Whether its ends are within one part in a million."""
    return chance.high * PARTS <= chance.low * (PARTS + 1)


def upper_tail(
    lattice: Lattice, place: int, meter: WorkMeter, progress: Progress
) -> tuple[Bounds, Bounds, Bounds]:
    """The chances that the sum is at `place`, at least that, and above it.

    Each coup's worst result must be at place 0.
    """
    tilt = _tilt_to(lattice, place)
    figures = _FIRST_FIGURES
    while True:
        tilted = _TiltedSum(lattice, tilt, figures, meter, progress)
        at_least = tilted.from_place(place)
        above = tilted.from_place(place + 1) if place < lattice.span else Bounds.exactly(0)
        if is_sharp(at_least) and is_sharp(above):
            scaled = tilted.scaled
            return (
                scaled(tilted.at(place), place),
                scaled(at_least, place),
                scaled(above, place + 1),
            )
        # The results beyond `place` are rare even when tilted, as after a gap in the pays.
        figures += figures // 2


class _TiltedSum:
    """Lower weights q for the sum of tilted coups, and the way back to true chances."""

    def __init__(
        self, lattice: Lattice, tilt: float, figures: int, meter: WorkMeter, progress: Progress
    ) -> None:
        self._span = lattice.span
        # An error in the last figure of a factor is multiplied by at most the span.
        precision = figures + len(str(self._span)) + 10
        self._down = own_context(precision, ROUND_FLOOR)
        self._up = own_context(precision, ROUND_CEILING)
        self._ratio = self._down.exp(self._down.create_decimal_from_float(-tilt))
        parts = [(self._tilted(each.coup), each.coups) for each in lattice.stretches]
        self._divisors = [(divisor, coups) for (_, divisor), coups in parts]
        stretches = [Stretch(coup, coups) for (coup, _), coups in parts]
        self._sum = BoundedSum(stretches, figures, meter, progress).weights()
        self._lost = Bounds(Fraction(0), 1 - Fraction(sum(self._sum.weights), self._sum.total))

    def at(self, place: int) -> Bounds:
        """Bounds on q(place)."""
        places, weights, total = self._sum
        found = weights[bisect_left(places, place) : bisect_left(places, place + 1)]
        return Fraction(sum(found), total) + self._lost

    def from_place(self, place: int) -> Bounds:
        """The sum of q(s) r**(s - place) over s >= place, by Horner's rule."""
        places, weights, total = self._sum
        ends = []
        for context in (self._down, self._up):
            ratio_to = cache(partial(_power, context, self._ratio))
            so_far, last = Decimal(0), max(places[-1], place)
            for index in reversed(range(bisect_left(places, place), len(places))):
                so_far = context.fma(so_far, ratio_to(last - places[index]), weights[index])
                last = places[index]
            found = context.multiply(so_far, ratio_to(last - place))
            ends.append(Fraction(context.to_integral_value(found)) / total)
        return Bounds(*ends) + self._lost

    def scaled(self, tilted: Bounds, place: int) -> Bounds:
        """The true chance: `tilted` times M / r**(span - place), rounded outward."""
        if not tilted.high:
            return tilted
        low = self._scaled(tilted.low, place, self._down, self._up)
        high = self._scaled(tilted.high, place, self._up, self._down)
        if high.adjusted() < LEAST_EXPONENT:
            return Bounds(Fraction(0), Fraction(10) ** LEAST_EXPONENT)
        return Bounds(Fraction(low), Fraction(high))

    def _scaled(self, end: Fraction, place: int, context: Context, against: Context) -> Decimal:
        factors = (_power(context, divisor, coups) for divisor, coups in self._divisors)
        product = reduce(context.multiply, factors, context.divide(*end.as_integer_ratio()))
        return context.divide(product, _power(against, self._ratio, self._span - place))

    def _tilted(self, coup: PlaceWeights) -> tuple[PlaceWeights, Decimal]:
        """Lower weights for one tilted coup, and its m."""

        def products(context: Context) -> list[Decimal]:
            powers = (_power(context, self._ratio, coup.places[-1] - p) for p in coup.places)
            chances = (context.divide(weight, coup.total) for weight in coup.weights)
            return list(map(context.multiply, powers, chances))

        down = self._down
        divisor = reduce(self._up.add, products(self._up))
        weights = [int(down.scaleb(down.divide(p, divisor), down.prec)) for p in products(down)]
        return PlaceWeights(coup.places, weights, 10**down.prec), divisor


def _power(context: Context, base: Decimal, exponent: int) -> Decimal:
    """The power, by products alone: `Context.power` does not promise which way it rounds."""
    power = Decimal(1)
    for bit in f"{exponent:b}":
        power = context.multiply(power, power)
        if bit == "1":
            power = context.multiply(power, base)
    return power


def _tilt_to(lattice: Lattice, place: int) -> float:
    """The -log r at which the sum is just past `place`, on average; or nearly 0."""
    shortfall = max(lattice.span - place - 0.5, 0.5)
    low, high = 1e-60, 1e5
    for _ in range(60):
        tilt = sqrt(low * high)
        mean = sum(each.coups * _mean_shortfall(each.coup, tilt) for each in lattice.stretches)
        low, high = (tilt, high) if mean > shortfall else (low, tilt)
    return low


def _mean_shortfall(coup: PlaceWeights, tilt: float) -> float:
    shortfalls = [coup.places[-1] - place for place in coup.places]
    logs = [log(weight) - tilt * d for d, weight in zip(shortfalls, coup.weights, strict=True)]
    top = max(logs)
    weights = [exp(term - top) for term in logs]
    return sum(d * weight for d, weight in zip(shortfalls, weights, strict=True)) / sum(weights)
