"""How far an observed RTP may stray from the true one."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from math import sqrt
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
# For one sum. It is held against an estimate, so every machine picks the same method.
BUDGET = Cost(seconds=30, megabytes=400)
FEWEST_TOP_PRIZES = 10
COUPS_PER_SQUARED_SKEW = 25  # Cochran's rule
# Where to cut prizes down, in mean returns of the whole run. By Markov's inequality, no quantile up
# to 99.5% is past the last.
_REACHES = (3, 20, 201)


class Band(NamedTuple):
    """The central range of the RTP of so many unit bets, by its level in percent."""

    coups: int
    ranges: Mapping[int, tuple[Fraction, Fraction]]
    is_normal: bool  # an approximation, and not the true quantiles


def band(nets: Distribution, coups: int) -> Band:
    """By true quantiles where the sum is within the budget, and else by the normal curve."""
    final = _summed(nets, coups) if coups <= MOST_COUPS_SUMMED else None
    ranges = {
        level: _normal(nets, coups, level) if final is None else _quantiles(final, coups, level)
        for level in LEVELS
    }
    return Band(coups, ranges, is_normal=final is None)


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
    with suppress(OddsError):  # The results can be too finely spaced to add up at all.
        play = FlatPlay([(nets, coups)])
        if play.cost.seconds <= BUDGET.seconds and play.cost.megabytes <= BUDGET.megabytes:
            return play.final_net
    return None


def _tail(level: int) -> Fraction:
    return Fraction(100 - level, 200)


def _quantiles(final: FinalNet, coups: int, level: int) -> tuple[Fraction, Fraction]:
    tail = _tail(level)
    # A quantile's bounds differ only if a step is within 1e-10 of its level. The outer one is safe.
    return 1 + final.quantile(tail).low / coups, 1 + final.quantile(1 - tail).high / coups


def _normal(nets: Distribution, coups: int, level: int) -> tuple[Fraction, Fraction]:
    reach = deviate(level) * Fraction(sqrt(nets.variance / coups))
    return max(1 + nets.mean - reach, Fraction()), 1 + nets.mean + reach


def deviate(level: int) -> Fraction:
    """The standard deviations on each side that hold `level` percent of a normal curve."""
    return Fraction(NormalDist().inv_cdf((100 + level) / 200))


def coups_for_normality(nets: Distribution) -> Fraction:
    """With fewer coups the results are too skewed, or the top prize too rare, to be normal."""
    if not nets.variance:
        return Fraction()
    third_moment = nets.moment(3, central=True)
    return max(
        COUPS_PER_SQUARED_SKEW * third_moment**2 / nets.variance**3,
        FEWEST_TOP_PRIZES / nets[max(nets)],
    )
