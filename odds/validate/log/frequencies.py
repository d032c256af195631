"""Outcome counts against the exact odds: exact binomial tests, with Bonferroni's correction.

Each two-sided p-value is twice the smaller tail, which never understates. Multiplying by the number
of tests then bounds the chance that a fair log fails any of them, however they are correlated.
"""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from math import exp, lgamma, log, log1p


@dataclass(frozen=True)
class Frequency:
    """One outcome. `p_value` is already corrected for the number of outcomes tested.

    `detectable` is the smallest gap between the observed and the true rate that would fail with
    this many hands, or None if no count could.
    """

    observed: int
    hands: int
    probability: Fraction
    p_value: float
    detectable: float | None


def _upper_tail(count: int, hands: int, chance: float) -> float:
    """P(X >= count), for a count at or above the mean."""
    log_term = lgamma(hands + 1) - lgamma(count + 1) - lgamma(hands - count + 1)
    term = exp(log_term + count * log(chance) + (hands - count) * log1p(-chance))
    tail = 0.0
    while term > tail * 1e-15:
        tail += term
        term *= (hands - count) / (count + 1) * chance / (1 - chance)
        count += 1
    return tail


def two_sided(count: int, hands: int, probability: Fraction) -> float:
    """The p-value of `count` successes in `hands` trials."""
    if probability in (0, 1):
        return float(count == hands * probability)
    if count < hands * probability:
        count, probability = hands - count, 1 - probability
    return min(2 * _upper_tail(count, hands, float(probability)), 1.0)


def frequency(count: int, hands: int, probability: Fraction, tests: int, alpha: float) -> Frequency:
    """The test of one outcome among `tests`."""
    mean = hands * probability

    def fails(other: int) -> bool:
        return tests * two_sided(other, hands, probability) < alpha

    gaps: list[float] = []
    for side in (range(int(mean) + 1, hands + 1), range(int(mean), -1, -1)):
        first = bisect_left(side, True, key=fails)
        gaps += (float(abs(failing - mean) / hands) for failing in side[first : first + 1])
    p_value = min(tests * two_sided(count, hands, probability), 1.0)
    return Frequency(count, hands, probability, p_value, min(gaps, default=None))
