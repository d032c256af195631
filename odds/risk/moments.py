"""The moments of a system that no barrier stops, however many nets it can reach.

Its stakes then depend on its memory alone, so each memory need only carry a few sums over its
paths. Winnings and losses are summed apart, so that nothing is subtracted until the end, and each
term goes through a rounding at most twice, which is what `end_chances.ROUNDING` asks.
"""

from decimal import Decimal
from fractions import Fraction
from operator import add
from typing import NamedTuple

from odds.risk.bounds import Bounds
from odds.risk.end_chances import ROUNDING
from odds.risk.rules import SessionRules
from odds.risk.systems import Memory

_MAX_MOVES = 2_000_000


class Moments(NamedTuple):
    """In money."""

    mean: Bounds
    mean_square: Bounds
    mean_staked: Bounds


class _PathSums(NamedTuple):
    """Over some paths: of their chances, times 1, what they won, what they lost, and so on."""

    chance: Decimal
    won: Decimal
    lost: Decimal
    squares: Decimal
    won_by_lost: Decimal

    def after(self, move: int, share: Decimal) -> "_PathSums":
        up, down = max(move, 0), max(-move, 0)
        squares = self.squares + 2 * (up * self.won + down * self.lost) + move**2 * self.chance
        return _PathSums(
            share * self.chance,
            share * (self.won + up * self.chance),
            share * (self.lost + down * self.chance),
            share * squares,
            share * (self.won_by_lost + up * self.lost + down * self.won),
        )


def unstopped_moments(rules: SessionRules) -> Moments | None:
    """None if the plan has a barrier or a schedule, or the system has too many memories."""
    plan, stretch = rules.plan, rules.stretches[0]
    if plan.goal or plan.stop_loss or plan.bankroll or plan.schedule:
        return None
    shares = {move: Decimal(weight) / stretch.coup.total for move, weight in stretch.moves.items()}
    paths = {rules.system.start: _PathSums(Decimal(1), *[Decimal(0)] * 4)}
    staked, work = Decimal(0), 0
    for dealt in range(stretch.coups):
        work += len(paths) * len(shares)
        if work + len(paths) * len(shares) * (stretch.coups - dealt) > _MAX_MOVES:
            return None
        later: dict[Memory, _PathSums] = {}
        for remembered, sums in paths.items():
            memory, units = rules.within_limit(remembered)
            staked += units * sums.chance
            # Play that the limit has stopped stakes 0, and so stays as it is.
            for move, share in shares.items():
                after = rules.system.after(memory, units, move > 0) if move * units else memory
                moved = sums.after(move * units, share)
                later[after] = (
                    _PathSums(*map(add, later[after], moved)) if after in later else moved
                )
        paths = later
    totals = (sum(column, Decimal(0)) for column in zip(*paths.values(), strict=True))
    _, won, lost, squares, won_by_lost = map(_bounds, totals)
    return Moments(
        (won - lost) * rules.unit,
        (squares - 2 * won_by_lost) * rules.unit**2,
        _bounds(staked) * stretch.mean_put_up * rules.unit,
    )


def _bounds(found: Decimal) -> Bounds:
    return Bounds(1 - ROUNDING, 1 + ROUNDING) * Fraction(found)
