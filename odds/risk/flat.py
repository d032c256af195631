"""Play with set stakes and no barriers: the sum of so many independent coups."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from math import floor
from typing import NamedTuple

from odds.distribution import Distribution
from odds.errors import OddsError, quoted
from odds.progress import Progress
from odds.risk.bounded_sum import SMALLER, bounded_sum
from odds.risk.bounds import Bounds
from odds.risk.cost import Cost
from odds.risk.exact_sum import exact_cost, exact_sum
from odds.risk.final_net import FinalNet
from odds.risk.lattice import Lattice
from odds.risk.sum_plan import Plan
from odds.risk.tails import is_sharp, upper_tail, upper_tail_cost

MAX_COUPS = 10**8
MAX_DIFFERENT_COUPS = 2000
MAX_SPAN = 10**30

FIGURES = 10
_FIGURES_WHEN_QUICK = 20
_QUICK_SECONDS = 0.05
# Further from the mean than so many standard deviations, a chance needs a sum of its own.
_FAR_DEVIATIONS = 4
_NEGLIGIBLE = Bounds(Fraction(0), Fraction(1, 10**40))


class ChancesAround(NamedTuple):
    """The chances of a net on each side of one amount. Around 0, `above` is ahead."""

    below: Bounds
    at_most: Bounds
    at: Bounds
    at_least: Bounds
    above: Bounds


class FlatPlay:
    """A schedule of pairs: one coup's net in money, and the number of such coups.

    `coups`, `mean`, `variance` and `cost` are quick. The rest add up the coups, once, and refuse
    at once if `cost` is past a limit. `progress` starts again for each far tail.

    >>> play = FlatPlay([(Distribution({-1: 1, 1: 1}), 4)], exact=True)
    >>> play.variance, play.around(0).above
    (Fraction(4, 1), Bounds(5/16, 5/16))
    """

    def __init__(
        self,
        schedule: Iterable[tuple[Distribution, int]],
        *,
        exact: bool = False,
        progress: Progress | None = None,
    ) -> None:
        rows = _merged(schedule).items()
        self.coups = sum(coups for _, coups in rows)
        self.mean = sum((coups * coup.mean for coup, coups in rows), Fraction(0))
        self.variance = sum((coups * coup.variance for coup, coups in rows), Fraction(0))
        self._lattice = _checked(Lattice.of(rows))
        self._exact, self._progress = exact, progress

    @property
    def cost(self) -> Cost:
        """What `final_net` takes. Each far tail takes about as much again."""
        return exact_cost(self._lattice.stretches) if self._exact else self._plan.cost

    @property
    def amounts(self) -> int:
        """At most how many final nets are kept, of which nearly all are."""
        if self._exact or not self._plan.steps:
            return self._lattice.amounts
        return self._plan.steps[-1].frames[2].taken

    def require_around(self, amounts: Iterable[Fraction | int]) -> None:
        """Refuse at once if the sum, with a far tail at any of `amounts`, is past a limit."""
        costs, lattice = [self.cost], self._lattice
        if self._exact or not self.cost.allowed or self.cost.seconds < 1:
            return  # The sum itself is refused, or is over, at once.
        for amount in set(amounts):
            is_far = (amount - self.mean) ** 2 > _FAR_DEVIATIONS**2 * self.variance
            if is_far and lattice.least <= amount <= lattice.most:
                side, net = (
                    (lattice, amount) if amount > self.mean else (lattice.mirrored(), -amount)
                )
                costs.append(upper_tail_cost(side, floor((net - side.least) / side.unit)))
        seconds, megabytes = zip(*costs, strict=True)
        Cost(sum(seconds), max(megabytes)).require("these coups and their far tails", SMALLER)

    @cached_property
    def final_net(self) -> FinalNet:
        """The distribution of the net, with any chance bounded within 10**-10."""
        lattice = self._lattice
        if self._exact:
            found = exact_sum(lattice.stretches, self._progress)
        else:
            found = bounded_sum(self._plan, self._progress)
        return FinalNet(*found, lattice.unit, lattice.least, lattice.most, lattice.least)

    def around(self, amount: Fraction | int) -> ChancesAround:
        """The chances on each side of `amount`, each within one part in a million as well.

        `at` can be 0 unprovably, so it is within a millionth of `at_most` and of `at_least`.
        """
        net = self.final_net
        events = (net.below, net.at_most, net.at, net.at_least, net.above)
        chances = ChancesAround(*(event(amount) for event in events))
        chances = self._sharpened(chances, self._lattice, Fraction(amount))
        mirrored = ChancesAround(*reversed(chances))
        mirrored = self._sharpened(mirrored, self._lattice.mirrored(), -Fraction(amount))
        return ChancesAround(*reversed(mirrored))

    def _sharpened(self, known: ChancesAround, lattice: Lattice, amount: Fraction) -> ChancesAround:
        """`known`, with the chances from `amount` upward within one part in a million."""
        if is_sharp(known.at_least) and is_sharp(known.above):
            return known
        place = (amount - lattice.least) / lattice.unit
        at, at_least, above = upper_tail(lattice, floor(place), self._progress)
        if place.denominator > 1:
            at, at_least = Bounds.exactly(0), above
        found = (_complement(at_least), _complement(above), at, at_least, above)
        return ChancesAround(*map(Bounds.__and__, known, found))

    @cached_property
    def _plan(self) -> Plan:
        plan = Plan(self._lattice.stretches, FIGURES)
        if plan.cost.seconds < _QUICK_SECONDS:
            return Plan(self._lattice.stretches, _FIGURES_WHEN_QUICK)
        return plan


def _complement(chance: Bounds) -> Bounds:
    """1 less a chance, without the thousands of nines that a very small one would leave."""
    return 1 - (_NEGLIGIBLE if chance.high < _NEGLIGIBLE.high else chance)


def _merged(schedule: Iterable[tuple[Distribution, int]]) -> Counter[Distribution]:
    counts: Counter[Distribution] = Counter()
    for coup, coups in schedule:
        if not isinstance(coups, int) or coups < 0:
            raise OddsError(f"{quoted(coups)} is not a number of coups. Give one like 80.")
        counts[coup] += coups
    if counts.total() > MAX_COUPS:
        raise OddsError(f"a session has at most {MAX_COUPS:,} coups. Give fewer.")
    return counts


def _checked(lattice: Lattice) -> Lattice:
    if len(lattice.stretches) > MAX_DIFFERENT_COUPS:
        raise OddsError(
            f"the schedule has {len(lattice.stretches):,} different stakes, and the limit is "
            f"{MAX_DIFFERENT_COUPS:,}. {SMALLER}"
        )
    if lattice.span > MAX_SPAN:
        raise OddsError(f"the final net could be any of more than 10^30 amounts. {SMALLER}")
    return lattice
