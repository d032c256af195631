"""The limits on listing every final amount, which set stakes are held to before any work."""

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt, lcm

from odds.errors import Argument, OddsError
from odds.risk.lattice import most_sums
from odds.risk.plan import CoupStakes, SessionPlan
from odds.risk.rules import SessionRules
from odds.risk.worst_case import WorstCase

MAX_LISTED = 300_000
# In all the exact chances together. Each is written four times over: two ends, of two parts.
MAX_LISTED_BITS = 83_000_000
# Play that can end early is followed to about so many standard deviations, on an open side.
_DEVIATIONS = 12


def check_listing(amounts: int, exact_bits: int) -> None:
    """Refuse so many amounts. `exact_bits` is the length of a denominator, or 0 for bounds."""
    if amounts * exact_bits > MAX_LISTED_BITS:
        raise OddsError(
            "every final amount with its exact chance would come to over 100 MB of text. Give "
            "fewer coups, or leave out {} or {}.",
            Argument("exact"),
            Argument("detail"),
        )
    if amounts > MAX_LISTED:
        raise OddsError(
            "there would be more than {:,} final amounts to list. Give fewer coups or rounder "
            "stakes, or leave out {}.",
            MAX_LISTED,
            Argument("detail"),
        )


def denominator_bits(rows: Sequence[tuple[CoupStakes, int]]) -> int:
    """The length of an exact chance after all these coups."""
    return sum(
        coups * lcm(*[chance.denominator for chance in stakes.net.values()]).bit_length()
        for stakes, coups in rows
    )


def amounts_if_stopped(
    plan: SessionPlan, rows: Sequence[tuple[CoupStakes, int]], exact: bool
) -> int:
    """About how many nets flat play can end on, if it has both a cap and a barrier."""
    rules = SessionRules(plan)
    worst = WorstCase.of(rules)
    # Play that ends early does so within one coup of a barrier.
    early = 2 * max(abs(move) for stretch in rules.stretches for move in stretch.moves)
    dealt_out = most_sums(rules.stretches)
    amounts = min(worst.most - worst.least + 1, dealt_out + min(early, dealt_out))
    if exact:
        return amounts
    variance = sum((coups * stakes.net.variance for stakes, coups in rows), Fraction(0))
    far = _DEVIATIONS * isqrt(variance // rules.unit**2)
    return min(amounts, min(far, worst.most) - max(-far, worst.least))
