"""The moments of a system that no barrier stops, however many nets it can reach.

Its stakes then depend on its memory alone, so each memory need only carry a few sums over its
paths. Winnings and losses are summed apart, so that nothing is subtracted until the end, and each
term goes through a rounding at most twice, which is what `end_chances.ROUNDING` asks.
"""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from operator import add
from typing import NamedTuple

from odds.risk.bounds import Bounds
from odds.risk.cost import Pace, WorkMeter
from odds.risk.end_chances import ROUNDING
from odds.risk.rules import SessionRules
from odds.risk.stepping import decision_weights
from odds.risk.systems import Memory

# Carrying the sums over one result takes as long as so many moves.
_MOVES_EACH = 4

# Over some paths, the sums of their chances times each of these: 1, what they won, what they lost,
# the sum of the squares of those two, and their product. A named tuple would be twice as slow.
_PathSums = tuple[Decimal, ...]


class Moments(NamedTuple):
    """In money."""

    mean: Bounds
    mean_square: Bounds
    mean_staked: Bounds


def unstopped_moments(rules: SessionRules, meter: WorkMeter) -> Moments | None:
    """The moments, or None if a barrier or a schedule has a say in the stakes."""
    plan, stretch = rules.plan, rules.stretches[0]
    if plan.goal or plan.stop_loss or plan.bankroll or plan.schedule or not stretch.decisions:
        return None
    # As in `stepping`, only decisions are stepped, and weights are divided by their total last.
    just, at_least = decision_weights([stretch], Decimal(1))
    weights = [(move, Decimal(weight)) for move, weight in stretch.decisions.items()]
    paths: dict[Memory, _PathSums] = {rules.system.start: (Decimal(1), *[Decimal(0)] * 4)}
    finals = [_added(paths.values(), just[0])]
    staked, pace = Decimal(0), Pace(meter, stretch.coups)
    for step in range(1, stretch.coups + 1):
        later: dict[Memory, _PathSums] = {}
        all_units = Decimal(0)
        for remembered, sums in paths.items():
            memory, units = rules.within_limit(remembered)
            all_units += units * sums[0]
            # Play that the limit has stopped stakes 0, and so stays as it is.
            for move, weight in weights:
                after = rules.system.after(memory, units, move > 0) if units else memory
                moved = _moved(sums, move * units, weight)
                later[after] = tuple(map(add, later[after], moved)) if after in later else moved
        meter.spend(len(paths) * len(weights) * _MOVES_EACH)
        pace.check()
        paths = later
        staked += all_units * at_least[step] * stretch.coup.total / at_least[0]
        finals.append(_added(paths.values(), just[step]))
    totals = _added(finals, 1 / at_least[0])
    _, won, lost, squares, won_by_lost = map(_bounds, totals)
    return Moments(
        (won - lost) * rules.unit,
        (squares - 2 * won_by_lost) * rules.unit**2,
        _bounds(staked) * stretch.mean_put_up * rules.unit,
    )


def _moved(sums: _PathSums, move: int, weight: Decimal) -> _PathSums:
    """The sums after one more result, which has this `weight`."""
    chance, won, lost, squares, won_by_lost = sums
    size = Decimal(abs(move))
    if move > 0:
        more = won + size * chance
        won, squares, won_by_lost = more, squares + size * (won + more), won_by_lost + size * lost
    elif move < 0:
        more = lost + size * chance
        lost, squares, won_by_lost = more, squares + size * (lost + more), won_by_lost + size * won
    return weight * chance, weight * won, weight * lost, weight * squares, weight * won_by_lost


def _added(sums: Iterable[_PathSums], factor: Decimal) -> _PathSums:
    """The sums over all these paths, times a factor."""
    return tuple(factor * sum(column) for column in zip(*sums, strict=True))


def _bounds(found: Decimal) -> Bounds:
    return Bounds(1 - ROUNDING, 1 + ROUNDING) * Fraction(found)
