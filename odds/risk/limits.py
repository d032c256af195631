"""The most work that play with barriers or a system may take, and what to say past it.

A move carries the chance of one state over one result. Each limit on moves is about two
minutes' work for one ordinary core.
"""

from decimal import Decimal

from odds.errors import Argument, Message, OddsError
from odds.risk.plan import SessionPlan
from odds.risk.systems import FLAT

MAX_COUPS = 1_000_000
MAX_FLAT_MOVES = 15 * 10**7
MAX_SYSTEM_MOVES = 2 * 10**8
# These two keep the memory under 400 MB.
MAX_LIVE_STATES = 500_000
MAX_STATES = 700_000
MAX_EXACT_DIGITS = 40_000
# Bounds that are wider than this answer nothing.
MAX_DROPPED = Decimal("0.5")


def too_large(plan: SessionPlan, times: float | None, states: float | None) -> OddsError:
    """The refusal of a plan, with its estimated work in `times` the limit, if that is known."""
    if states and states > MAX_LIVE_STATES:
        cost = f"has about {_round(states)} states at once, and the limit is {MAX_LIVE_STATES:,}"
    elif times:
        cost = f"would take about {_round(max(times, 1.1))} times the limit of two minutes' work"
    else:
        cost = "has too many states for its chances to be bounded usefully"
    ways = ["a goal, stop loss or bankroll of fewer stakes"]
    if plan.system != FLAT:
        ways.append(Message("a lower {}", Argument("limit")))
    elif plan.schedule or plan.first.bets > 1:
        ways.append("rounder stakes")
    if plan.cap:
        ways.append("fewer coups")
    return OddsError("this session {}. Try {}.", cost, Message.joined(", or ", reversed(ways)))


def too_large_for_exact(digits: float, moves: float) -> OddsError:
    """The refusal of an exact answer, with its cost."""
    return OddsError(
        "an exact answer takes {} moves or more, on numbers of up to {} digits, which is past "
        "the limit. Leave out {} for proved bounds, or make the session smaller.",
        _round(moves),
        _round(digits),
        Argument("exact"),
    )


def _round(number: float) -> str:
    return f"{float(f'{number:.2g}'):,.15g}" if number < 1e15 else f"{number:.0e}"
