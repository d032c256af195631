"""How far an observed RTP may stray from the true one, by the normal approximation."""

from fractions import Fraction
from math import sqrt
from statistics import NormalDist

from odds.analysis.pricing import PricedBet

LEVELS = (90, 95, 99)
COUPS = tuple(10**power for power in range(3, 9))
FEWEST_TOP_PRIZES = 10
COUPS_PER_SQUARED_SKEW = 25  # Cochran's rule


def band(bet: PricedBet, coups: float, level: int) -> tuple[float, float]:
    """The central range that holds the RTP of `coups` unit bets, `level` times in 100."""
    reach = NormalDist().inv_cdf((100 + level) / 200) * sqrt(bet.variance / Fraction(coups))
    centre = float(1 + bet.distribution.mean)  # without envy, like the variance
    return max(centre - reach, 0.0), centre + reach


def top_prize(bet: PricedBet) -> tuple[Fraction, Fraction]:
    """The largest net pay that can happen on this shoe, and its chance."""
    return max(bet.distribution.items())


def coups_for_normality(bet: PricedBet) -> Fraction:
    """With fewer coups the results are too skewed, or the top prize too rare, for the bands."""
    if not bet.variance:
        return Fraction()
    third_moment = bet.distribution.moment(3, central=True)
    return max(
        COUPS_PER_SQUARED_SKEW * third_moment**2 / bet.variance**3,
        FEWEST_TOP_PRIZES / top_prize(bet)[1],
    )
