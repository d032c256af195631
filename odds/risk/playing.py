"""Play a plan out: the final net, how play ends, and the means, as proved bounds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor

from odds.errors import OddsError
from odds.progress import Progress
from odds.risk.bounds import Bounds
from odds.risk.capped import play_to_cap, play_to_cap_exactly
from odds.risk.course import ENDS, Course
from odds.risk.final_net import FinalNet
from odds.risk.limits import MAX_FLAT_MOVES, MAX_SYSTEM_MOVES
from odds.risk.moments import unstopped_moments
from odds.risk.plan import Plan
from odds.risk.reach import Reach
from odds.risk.systems import FLAT
from odds.risk.tally import Tally, in_thousandths, working_precision
from odds.risk.uncapped import play_to_end, play_to_end_exactly

_WIDTH = Fraction(1, 10**9)
_RELATIVE_WIDTH = Fraction(1, 10**6)
# The work that each further attempt at a tiny chance may take.
_SHARPENING_WORK = 10**8
_ZERO = Bounds.exactly(0)


@dataclass(frozen=True)
class Played:
    """What a plan comes to. Amounts are money.

    `ends` has the chance of each of `ENDS`. `at_least` and `at_most` are the tails at the result
    that was asked about. Tiny chances here keep their leading digits, which those read from `net`
    do not, and the moments here are the sharper too. `complete` is false if a system had too many
    states to follow, so that the bounds may be more than 10^-9 apart.
    """

    net: FinalNet
    ends: Mapping[str, Bounds]
    ahead: Bounds
    behind: Bounds
    mean: Bounds
    variance: Bounds
    mean_loss: Bounds
    mean_coups: Bounds
    mean_staked: Bounds
    at_least: Bounds | None
    at_most: Bounds | None
    exact: bool
    complete: bool


def play_out(
    plan: Plan,
    *,
    result: Fraction | None = None,
    exact: bool = False,
    progress: Progress | None = None,
) -> Played:
    """Work out a plan, or refuse it with its cost. Coups are independent.

    `progress(done, total)` is called as the work goes on, and starts again with each stage.
    """
    course, advance = Course(plan), in_thousandths(progress)
    reach = Reach.of(course)
    with working_precision():
        if exact:
            solve = play_to_cap_exactly if plan.cap else play_to_end_exactly
            played = _read(solve(course, advance), course, reach, result)
        else:
            played = _bounded(course, reach, result, advance)
    advance(1, 1)
    return played


def _bounded(course: Course, reach: Reach, result: Fraction | None, progress: Progress) -> Played:
    """While a tiny chance is blurred by what was dropped, try again and drop far less."""
    solve = play_to_cap if course.plan.cap else play_to_end
    aim = _aim(course, reach)
    tally = solve(
        course, aim, MAX_FLAT_MOVES if course.system == FLAT else MAX_SYSTEM_MOVES, progress
    )
    played = _read(tally, course, reach, result)
    # With a system the chance may well be 0, which no attempt would show.
    work = _SHARPENING_WORK if course.system == FLAT else _SHARPENING_WORK // 5
    while _blurred(played) and 0 < tally.dropped <= aim and 2 * tally.work < work:
        aim, coarse = aim**4, tally.dropped
        try:
            tally = solve(course, aim, work, progress)
        except OddsError:
            break
        if tally.dropped < coarse:
            played = _read(tally, course, reach, result)
    if not played.complete and (moments := unstopped_moments(course)):
        return replace(
            played,
            mean=moments.mean,
            variance=_variance(moments.mean, moments.mean_square),
            mean_staked=moments.mean_staked,
        )
    return played


def _aim(course: Course, reach: Reach) -> Decimal:
    """The chance that may be dropped, if every figure is to be bounded within `_WIDTH`."""
    span = (reach.most - reach.least) * course.unit
    most = max(Fraction(10**6), 4 * span**2, reach.coups, reach.staked * course.unit)
    return Decimal(1) / ceil(2 * most / _WIDTH)


def _blurred(played: Played) -> bool:
    watched = (played.ends["goal"], played.ahead, played.behind, played.at_least, played.at_most)
    return any(chance.width > chance.low * _RELATIVE_WIDTH for chance in watched if chance)


def _read(tally: Tally, course: Course, reach: Reach, result: Fraction | None) -> Played:
    unit, edges = course.unit, (reach.least, reach.most)
    loss = tally.mean(lambda net: max(-net, 0), edges) * unit
    mean = tally.mean(lambda net: max(net, 0), edges) * unit - loss

    def between(low: int, high: int) -> Bounds:
        if low <= reach.least and reach.most <= high:
            return Bounds.exactly(1)
        return tally.chance(lambda _, net: low <= net <= high) if low <= high else _ZERO

    coups = tally.bounds(tally.coups, reach.coups)
    return Played(
        net=FinalNet.from_weights(*tally.weights(), unit, reach.least * unit, reach.most * unit),
        ends={end: _end_chance(end, tally, course, reach) for end in ENDS},
        ahead=between(1, reach.most),
        behind=between(reach.least, -1),
        mean=mean,
        variance=_variance(mean, tally.mean(lambda net: net * net, edges) * unit**2),
        mean_loss=loss,
        mean_coups=Bounds(coups.low, min(coups.high, reach.coups)),
        mean_staked=tally.bounds(tally.staked, reach.staked) * unit,
        at_least=None if result is None else between(ceil(result / unit), reach.most),
        at_most=None if result is None else between(reach.least, floor(result / unit)),
        exact=tally.exact,
        complete=tally.dropped <= _aim(course, reach),
    )


def _variance(mean: Bounds, mean_square: Bounds) -> Bounds:
    size = Bounds(max(mean.low, -mean.high, Fraction(0)), max(mean.high, -mean.low))
    variance = mean_square - size * size
    return Bounds(max(variance.low, Fraction(0)), variance.high)


def _end_chance(end: str, tally: Tally, course: Course, reach: Reach) -> Bounds:
    plan = course.plan
    possible = {
        "goal": course.goal <= reach.most,
        "stop_loss": course.stop >= reach.least,
        "limit": plan.limit and plan.at_limit == "stop",
        "ruin": plan.bankroll,
        "coups": plan.cap,
    }
    if not possible[end]:
        return _ZERO
    if sum(map(bool, possible.values())) == 1:
        return Bounds.exactly(1)
    return tally.chance(lambda how, _: how == end)
