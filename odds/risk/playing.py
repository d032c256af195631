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
from odds.risk.end_chances import EndChances, in_thousandths, working_precision
from odds.risk.final_net import FinalNet
from odds.risk.limits import MAX_FLAT_MOVES, MAX_SYSTEM_MOVES
from odds.risk.moments import unstopped_moments
from odds.risk.plan import SessionPlan
from odds.risk.rules import ENDS, SessionRules
from odds.risk.systems import FLAT
from odds.risk.uncapped import play_to_end, play_to_end_exactly
from odds.risk.worst_case import WorstCase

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
    plan: SessionPlan,
    *,
    result: Fraction | None = None,
    exact: bool = False,
    progress: Progress | None = None,
) -> Played:
    """Work out a plan, or refuse it with its cost. Coups are independent.

    `progress(done, total)` is called as the work goes on, and starts again with each stage.
    """
    rules, advance = SessionRules(plan), in_thousandths(progress)
    worst = WorstCase.of(rules)
    with working_precision():
        if exact:
            solve = play_to_cap_exactly if plan.cap else play_to_end_exactly
            played = _read(solve(rules, advance), rules, worst, result)
        else:
            played = _bounded(rules, worst, result, advance)
    advance(1, 1)
    return played


def _bounded(
    rules: SessionRules, worst: WorstCase, result: Fraction | None, progress: Progress
) -> Played:
    """While a tiny chance is blurred by what was dropped, try again and drop far less."""
    solve = play_to_cap if rules.plan.cap else play_to_end
    aim = _aim(rules, worst)
    found = solve(
        rules, aim, MAX_FLAT_MOVES if rules.system == FLAT else MAX_SYSTEM_MOVES, progress
    )
    played = _read(found, rules, worst, result)
    # With a system the chance may well be 0, which no attempt would show.
    work = _SHARPENING_WORK if rules.system == FLAT else _SHARPENING_WORK // 5
    while _blurred(played) and 0 < found.dropped <= aim and 2 * found.work < work:
        aim, coarse = aim**4, found.dropped
        try:
            found = solve(rules, aim, work, progress)
        except OddsError:
            break
        if found.dropped < coarse:
            played = _read(found, rules, worst, result)
    if not played.complete and (moments := unstopped_moments(rules)):
        return replace(
            played,
            mean=moments.mean,
            variance=_variance(moments.mean, moments.mean_square),
            mean_staked=moments.mean_staked,
        )
    return played


def _aim(rules: SessionRules, worst: WorstCase) -> Decimal:
    """The chance that may be dropped, if every figure is to be bounded within `_WIDTH`."""
    span = (worst.most - worst.least) * rules.unit
    most = max(Fraction(10**6), 4 * span**2, worst.coups, worst.staked * rules.unit)
    return Decimal(1) / ceil(2 * most / _WIDTH)


def _blurred(played: Played) -> bool:
    watched = (played.ends["goal"], played.ahead, played.behind, played.at_least, played.at_most)
    return any(chance.width > chance.low * _RELATIVE_WIDTH for chance in watched if chance)


def _read(
    found: EndChances, rules: SessionRules, worst: WorstCase, result: Fraction | None
) -> Played:
    unit, edges = rules.unit, (worst.least, worst.most)
    loss = found.mean(lambda net: max(-net, 0), edges) * unit
    mean = found.mean(lambda net: max(net, 0), edges) * unit - loss

    def between(low: int, high: int) -> Bounds:
        if low <= worst.least and worst.most <= high:
            return Bounds.exactly(1)
        return found.chance(lambda _, net: low <= net <= high) if low <= high else _ZERO

    coups = found.bounds(found.coups, worst.coups)
    return Played(
        net=FinalNet.from_weights(*found.weights(), unit, worst.least * unit, worst.most * unit),
        ends={end: _end_chance(end, found, rules, worst) for end in ENDS},
        ahead=between(1, worst.most),
        behind=between(worst.least, -1),
        mean=mean,
        variance=_variance(mean, found.mean(lambda net: net * net, edges) * unit**2),
        mean_loss=loss,
        mean_coups=Bounds(coups.low, min(coups.high, worst.coups)),
        mean_staked=found.bounds(found.staked, worst.staked) * unit,
        at_least=None if result is None else between(ceil(result / unit), worst.most),
        at_most=None if result is None else between(worst.least, floor(result / unit)),
        exact=found.exact,
        complete=found.dropped <= _aim(rules, worst),
    )


def _variance(mean: Bounds, mean_square: Bounds) -> Bounds:
    size = Bounds(max(mean.low, -mean.high, Fraction(0)), max(mean.high, -mean.low))
    variance = mean_square - size * size
    return Bounds(max(variance.low, Fraction(0)), variance.high)


def _end_chance(end: str, found: EndChances, rules: SessionRules, worst: WorstCase) -> Bounds:
    plan = rules.plan
    possible = {
        "goal": rules.goal <= worst.most,
        "stop_loss": rules.stop >= worst.least,
        "limit": plan.limit and plan.at_limit == "stop",
        "ruin": plan.bankroll,
        "coups": plan.cap,
    }
    if not possible[end]:
        return _ZERO
    if sum(map(bool, possible.values())) == 1:
        return Bounds.exactly(1)
    return found.chance(lambda how, _: how == end)
