"""How far an observed RTP may stray from the true one."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from math import ceil, factorial, isqrt
from statistics import NormalDist
from typing import NamedTuple

from odds.distribution import Distribution
from odds.errors import OddsError
from odds.risk.cost import Cost
from odds.risk.final_net import FinalNet
from odds.risk.flat import FlatPlay

LEVELS = (90, 95, 99)
COUPS = tuple(10**power for power in range(3, 9))
MOST_COUPS_SUMMED = 10**6
# For one sum. Work is counted and not timed, so every machine picks the same method.
BUDGET = Cost(seconds=30, megabytes=400)
# Where to cut prizes down, in mean returns of the whole run. By Markov's inequality, no quantile up
# to 99.5% is past the last.
_REACHES = (3, 20, 201)
_BERRY_ESSEEN = Fraction("0.4748")  # Shevtsova, 2011, for terms that are alike
_LEAST_TAIL = Fraction(1, 10**6)
_PI_ABOVE = Fraction("3.14159265359")
_GRID = 10**15  # Roots are rounded up to a multiple of one over this.


class Band(NamedTuple):
    """The central range of the RTP of so many unit bets, by its level in percent."""

    coups: int
    ranges: Mapping[int, tuple[Fraction, Fraction]]
    is_bound: bool  # proved to hold the true quantiles, and so somewhat wider than they are


def band(nets: Distribution, coups: int) -> Band:
    """The band: true quantiles if the sum is within the budget, or else proved bounds on them."""
    final = _summed(nets, coups) if coups <= MOST_COUPS_SUMMED else None
    ranges = {
        level: _proved(nets, coups, level) if final is None else _quantiles(final, coups, level)
        for level in LEVELS
    }
    return Band(coups, ranges, is_bound=final is None)


def _summed(nets: Distribution, coups: int) -> FinalNet | None:
    """A sum that has the true quantiles of every band, if one is within the budget.

    Rare, huge prizes make a sum costly. Cutting them down to `cap` changes no chance below
    `cap` + (coups - 1) * `least`, since a run with such a prize ends at or above that either way.
    """
    least = min(nets)
    for reach in _REACHES:
        # One of the results, so that the sum's steps get no finer.
        far = least + reach * coups * (nets.mean - least)
        cap = min((net for net in nets if net >= far), default=max(nets))
        final = _within_budget(Distribution((min(net, cap), p) for net, p in nets.items()), coups)
        if final is None or cap == max(nets):
            return final
        if final.quantile(1 - _tail(max(LEVELS))).high < cap + (coups - 1) * least:
            return final
    return None


def _within_budget(nets: Distribution, coups: int) -> FinalNet | None:
    with suppress(OddsError):
        return FlatPlay([(nets, coups)], limit=BUDGET).final_net
    return None


def _tail(level: int) -> Fraction:
    return Fraction(100 - level, 200)


def _quantiles(final: FinalNet, coups: int, level: int) -> tuple[Fraction, Fraction]:
    tail = _tail(level)
    # A quantile's bounds differ only if a step is within 1e-10 of its level. The outer one is safe.
    return 1 + final.quantile(tail).low / coups, 1 + final.quantile(1 - tail).high / coups


def _proved(nets: Distribution, coups: int, level: int) -> tuple[Fraction, Fraction]:
    """A range that leaves at most the level's tail on each side, by the better of two theorems."""
    tail, variance = _tail(level), nets.variance
    # Cantelli: a tail beyond k standard deviations is at most 1 / (1 + k**2).
    squared_deviations = (1 - tail) / tail
    if variance:
        # Berry and Esseen: a tail is within `error` of the normal curve's.
        third = sum(abs(net - nets.mean) ** 3 * chance for net, chance in nets.items())
        error = _BERRY_ESSEEN * _root_above(third**2 / variance**3 / coups)
        if tail - error > _LEAST_TAIL:
            squared_deviations = min(squared_deviations, _deviate_above(tail - error) ** 2)
    reach = _root_above(squared_deviations * variance / coups)
    return 1 + max(nets.mean - reach, min(nets)), 1 + min(nets.mean + reach, max(nets))


def _root_above(square: Fraction) -> Fraction:
    return Fraction(isqrt(ceil(square * _GRID**2)) + 1, _GRID)


def _deviate_above(tail: Fraction) -> Fraction:
    """A deviate beyond which the normal curve is proved to have at most `tail`."""
    z = Fraction(ceil(-NormalDist().inv_cdf(float(tail)) * 10**4), 10**4)
    while _normal_tail_above(z) > tail:
        z += Fraction(1, 10**4)
    return z


def _normal_tail_above(z: Fraction) -> Fraction:
    """The Taylor series of exp(-x) is too low wherever it is cut after a negative term."""
    area = sum((-z * z / 2) ** k / factorial(k) * z / (2 * k + 1) for k in range(60))
    return Fraction(1, 2) - area / _root_above(2 * _PI_ABOVE)


def deviate(level: int) -> Fraction:
    """The standard deviations on each side that hold `level` percent of a normal curve."""
    return Fraction(NormalDist().inv_cdf((100 + level) / 200))
