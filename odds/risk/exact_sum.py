"""The exact weights of the sum of a schedule."""

from collections.abc import Callable, Sequence
from math import gcd, log2

from odds.errors import Argument, Message
from odds.progress import Progress, unwatched
from odds.risk.cost import Cost
from odds.risk.lattice import NO_COUPS, PlaceWeights, Stretch, tallies
from odds.risk.products import pairwise

_PROGRESS_PLACES = 1024


def exact_cost(stretches: Sequence[Stretch]) -> Cost:
    """What `exact_sum` would take."""
    return _plan(stretches)[0]


def exact_sum(stretches: Sequence[Stretch], progress: Progress | None) -> PlaceWeights:
    """The longest stretch by Miller's recurrence, if that is quicker, and the rest coup by coup."""
    cost, powered, dealt = _plan(stretches)
    cost.require(
        "the exact answer",
        Message("Give fewer coups, or leave out {} for bounds.", Argument("exact")),
    )
    first = powered.coups if powered else 0
    done, coups = first, first + sum(stretch.coups for stretch in dealt)
    tell = progress or unwatched
    so_far = _power(powered, lambda share: tell(int(share * first), coups)) if powered else NO_COUPS
    for stretch in dealt:
        for _ in range(stretch.coups):
            so_far = pairwise(so_far, stretch.coup)
            done += 1
            tell(done, coups)
    return so_far


def _power(stretch: Stretch, tell: Callable[[float], None]) -> PlaceWeights:
    """J. C. P. Miller's recurrence. With Q = P**n, the terms of P Q' = n P' Q give

    k w[0] q[k] = the sum over e > 0 of (e (n + 1) - k) w[e] q[k - e],

    and the division is exact, because q[k] is a whole number.
    """
    (coup, n), step = stretch, stretch.step
    (_, worst), *others = [(place // step, weight) for place, weight in coup.pairs()]
    last = stretch.span // step
    found = [worst**n]
    for k in range(1, last + 1):
        terms = 0
        for e, weight in others:
            if e > k:
                break
            terms += (e * (n + 1) - k) * weight * found[k - e]
        found.append(terms // (k * worst))
        if k % _PROGRESS_PLACES == 0 or k == last:
            tell(k / last)
    return PlaceWeights(range(0, stretch.span + 1, step), found, coup.total**n)


def _plan(stretches: Sequence[Stretch]) -> tuple[Cost, Stretch | None, list[Stretch]]:
    """The cost, the stretch that is raised to a power if one is, and those that are dealt."""
    ordered = sorted(stretches, key=lambda stretch: (-stretch.coups, stretch.span))
    dealing, powering = _cost(ordered, False), _cost(ordered, True)
    if powering.seconds < dealing.seconds:
        return powering, ordered[0], ordered[1:]
    return dealing, None, ordered


def _cost(stretches: Sequence[Stretch], powered: bool) -> Cost:
    """From measured microseconds and bytes. Python holds an integer as digits of 30 bits."""
    time = size = digits = 0.0
    taken, span, step = 1, 0, 0
    for stretch in stretches:
        (coup, coups), results = stretch, len(stretch.coup.places)
        span, step = span + stretch.span, gcd(step, stretch.step)
        each, before = log2(coup.total) / 30, digits
        digits += coups * each
        if powered and stretch is stretches[0]:
            taken = span // step + 1
            time += taken * (results * (0.15 + 0.002 * digits * (each + 1)) + 0.01 * digits)
            size = taken * (40 + 4 * digits)
            continue
        halfway = min(taken * tallies(coups // 2, results), (span - stretch.span // 2) // step + 1)
        taken = min(taken * tallies(coups, results), span // step + 1)
        product = 0.3 + 0.002 * (before + 2 * digits) / 3 * (each + 1)
        time += coups * (2 * halfway + taken) / 3 * (results * product + 0.4)
        size = taken * (250 + 8 * digits)
    return Cost(time / 1e6, size / 1e6)
