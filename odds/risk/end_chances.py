"""What a solver found, the arithmetic that it used, and the bounds that follow from both."""

from collections.abc import Callable, Iterable
from contextvars import copy_context
from dataclasses import dataclass
from decimal import (
    MAX_EMAX,
    MIN_EMIN,
    ROUND_FLOOR,
    Context,
    DivisionByZero,
    InvalidOperation,
    Overflow,
    Underflow,
    localcontext,
)
from fractions import Fraction
from math import lcm
from typing import Any

from odds.progress import Progress
from odds.risk.bounds import Bounds

# A Decimal, or an int or Fraction in exact work. One solver's amounts are all of one type.
Scalar = Any

# Solvers only add, multiply and divide positive numbers, so nothing cancels, and one rounding is
# off by under 10^-49 of its value. Each solver shows that an answer feels each rounding at most a
# few times, and the limits on work allow under 10^11 of them. So every answer is within one part
# in 10^36 of what exact arithmetic would have given, however small it is. Bounds are widened by
# that much on both sides.
ROUNDING = Fraction(1, 10**36)
_CONTEXT = Context(
    prec=50,
    rounding=ROUND_FLOOR,
    Emin=MIN_EMIN,
    Emax=MAX_EMAX,
    capitals=1,
    clamp=0,
    flags=[],
    traps=[InvalidOperation, DivisionByZero, Overflow, Underflow],
)
_PLACES = 45


def working_precision() -> Any:
    """A `with` block in a copy of the solvers' context. The caller's own is put back untouched."""
    return localcontext(_CONTEXT)


def in_thousandths(progress: Progress | None) -> Progress:
    """A callback that reports each new thousandth, in the caller's own decimal context."""
    outside, last = copy_context(), -1

    def advance(done: int, total: int) -> None:
        nonlocal last
        if progress and (share := 1000 * done // total) != last:
            last = share
            outside.run(progress, share, 1000)

    return advance


@dataclass(frozen=True)
class EndChances:
    """The chance of each (end, net), and the means of the coups and of the steps put up.

    All are over `total`. Paths with the chance `dropped` were followed only part of the way.
    Read it under `working_precision`.
    """

    finals: dict[tuple[str, int], Scalar]
    coups: Fraction
    staked: Fraction
    exact: bool
    dropped: Fraction = Fraction(0)
    total: int = 1

    def chance(self, test: Callable[[str, int], bool]) -> Bounds:
        """The chance of an end and net that pass `test`."""
        passing = (chance for final, chance in self.finals.items() if test(*final))
        return self.bounds(sum(passing), 1) & Bounds(Fraction(0), Fraction(1))

    def mean(self, value: Callable[[int], int], nets: Iterable[int]) -> Bounds:
        """The mean of a `value` that is never negative, and is greatest at one of `nets`."""
        found = sum(value(net) * chance for (_, net), chance in self.finals.items())
        return self.bounds(found, max(map(value, nets)))

    def bounds(self, found: Scalar, most: Fraction | int) -> Bounds:
        """A sum of positive terms, to which a dropped path adds at most `most` on average."""
        low = Fraction(found) / self.total
        if self.exact:
            return Bounds(low, low)
        return Bounds(low * (1 - ROUNDING), (low + self.dropped * most) * (1 + ROUNDING))

    def weights(self) -> tuple[dict[int, int], int]:
        """A whole lower weight for each net, and the total that they are out of."""
        by_net: dict[int, Scalar] = {}
        for (_, net), chance in self.finals.items():
            by_net[net] = by_net.get(net, 0) + chance
        if self.exact:
            scale = lcm(*[chance.denominator for chance in by_net.values()])
            return {net: int(chance * scale) for net, chance in by_net.items()}, scale * self.total
        lower = int(10**_PLACES * (1 - ROUNDING))
        weights = {net: int(chance * lower) // self.total for net, chance in by_net.items()}
        return weights, 10**_PLACES
