"""Lower weights for the sum of a schedule, by following a plan."""

from math import ceil

from odds.progress import Progress
from odds.risk.lattice import NO_COUPS, PlaceWeights
from odds.risk.products import Packed, folded, pairwise, rounded, transformed
from odds.risk.sum_plan import Method, Plan, Step

SMALLER = "Round the stakes to fewer figures, or give fewer coups."


def bounded_sum(plan: Plan, progress: Progress | None) -> PlaceWeights:
    """Every step keeps lower weights, so the bounds rest on the steps and not on the plan."""
    plan.cost.require("adding up these coups", SMALLER)
    aside = nothing = PlaceWeights(NO_COUPS.places, [10**plan.digits], 10**plan.digits)
    so_far: PlaceWeights | Packed = nothing
    shares = [ceil(step.cost.seconds * 1e6) for step in plan.steps]
    done, work = 0, sum(shares)
    for step, share in zip(plan.steps, shares, strict=True):
        if step.sets_aside:
            aside, so_far = _unpacked(so_far), nothing
        if step.method is Method.PACKED and step.coup:
            frame = step.frames[2]
            if not isinstance(so_far, Packed) or so_far.places.step != frame.step:
                so_far = Packed.of(_unpacked(so_far), frame.step, plan.bits)
            so_far = so_far.after(step.coup, frame)
        else:
            so_far = _unpacked(so_far)
            so_far = _product(so_far, step.coup or (aside if step.joins else so_far), step, plan)
        if step.joins:
            aside = nothing
        done += share
        if progress:
            progress(done, work)
    return _unpacked(so_far)


def _product(first: PlaceWeights, second: PlaceWeights, step: Step, plan: Plan) -> PlaceWeights:
    if step.method is Method.TRANSFORMED:
        return transformed(first, second, step.frames[2], plan.digits)
    if step.method is Method.FOLDED:
        return folded(first, second, step.frames, plan.digits)
    return rounded(pairwise(first, second), step.frames[2], first.total)


def _unpacked(so_far: PlaceWeights | Packed) -> PlaceWeights:
    return so_far.unpacked() if isinstance(so_far, Packed) else so_far
