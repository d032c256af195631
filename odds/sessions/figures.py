"""A plan's figures: from one sum if nothing stops play early, and otherwise played out."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from odds.progress import Progress
from odds.risk.bounds import Bounds
from odds.risk.final_net import FinalNet
from odds.risk.flat import FlatPlay
from odds.risk.plan import CoupStakes, SessionPlan
from odds.risk.playing import Played, play_out
from odds.risk.rules import ENDS
from odds.risk.systems import FLAT
from odds.sessions.listing import amounts_if_stopped, check_listing, denominator_bits


class Tails(NamedTuple):
    """The chances of a final net of at least `net`, and of at most that."""

    net: Fraction
    at_least: Bounds
    at_most: Bounds


class SessionFigures(NamedTuple):
    """`complete` is false if some states were not followed, which widens the bounds."""

    final_net: FinalNet
    ahead: Bounds
    even: Bounds
    behind: Bounds
    mean: Bounds
    variance: Bounds
    mean_loss: Bounds
    mean_coups: Bounds
    mean_staked: Bounds
    ends: Mapping[str, Bounds]
    result: Tails | None
    complete: bool = True


def work_out(
    plan: SessionPlan,
    result: Fraction | None,
    exact: bool,
    within: Fraction | None,
    detail: bool,
    progress: Progress | None,
) -> SessionFigures:
    """The figures, or a refusal that gives their cost."""
    rows = plan.rows
    bits = denominator_bits(rows) if exact and detail else 0
    if not (plan.is_plain_sum or _never_ends_early(plan, rows)):
        if detail and plan.cap and plan.system == FLAT:
            check_listing(amounts_if_stopped(plan, rows, exact), bits)
        return _played_out(
            play_out(plan, result=result, exact=exact, within=within, progress=progress), result
        )
    play = FlatPlay(
        ((stakes.net, coups) for stakes, coups in rows),
        exact=exact,
        check_amounts=lambda amounts: check_listing(amounts if detail else 0, bits),
        progress=progress,
    )
    level, tails = play.around(0), None
    if result is not None:
        chances = play.around(result) if result else level
        tails = Tails(result, chances.at_least, chances.at_most)
    return SessionFigures(
        play.final_net,
        *(level.above, level.at, level.below),
        mean=Bounds.exactly(play.mean),
        variance=Bounds.exactly(play.variance),
        mean_loss=play.final_net.mean_loss,
        mean_coups=Bounds.exactly(play.coups),
        mean_staked=Bounds.exactly(sum([n * stakes.mean_staked for stakes, n in rows])),
        ends={end: Bounds.exactly(int(end == "coups")) for end in ENDS},
        result=tails,
    )


def _never_ends_early(plan: SessionPlan, rows: Sequence[tuple[CoupStakes, int]]) -> bool:
    """Whether flat play stays inside its barriers even if every coup goes the same way."""
    if plan.system != FLAT or not plan.cap:
        return False
    worst = sum(coups * min(0, *stakes.net) for stakes, coups in rows)
    best = sum(coups * max(0, *stakes.net) for stakes, coups in rows)
    dearest = max(stakes.put_up for stakes, _ in rows)
    return not (
        (plan.goal and best >= plan.goal)
        or (plan.stop_loss and worst <= -plan.stop_loss)
        or (plan.bankroll and plan.bankroll + worst < dearest)
    )


def _played_out(played: Played, result: Fraction | None) -> SessionFigures:
    tails = None
    if result is not None and played.at_least and played.at_most:
        tails = Tails(result, played.at_least, played.at_most)
    return SessionFigures(
        played.net,
        *(played.ahead, played.net.at(0), played.behind),
        *(played.mean, played.variance, played.mean_loss, played.mean_coups, played.mean_staked),
        played.ends,
        tails,
        played.complete,
    )
