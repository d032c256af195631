import random
from fractions import Fraction

import pytest

from odds import Distribution
from odds.risk.bounded_sum import bounded_sum
from odds.risk.exact_sum import exact_sum
from odds.risk.lattice import Lattice
from odds.risk.sum_plan import Method, Plan

BANKER = Distribution({-1: 446, 0: 95, "0.95": 459})
JACKPOT = Distribution({-1: 9000, 1: 900, 2: 99, 50000: 3})
TRIP = [(BANKER.scale(stake), 1) for stake in random.Random(1).choices([1, 2, 4, 6, 10], k=30)]


@pytest.mark.parametrize("figures", [1, 10])
@pytest.mark.parametrize(
    ("schedule", "method"),
    [
        ([(BANKER, 5), (BANKER.scale("7.77"), 4)], Method.PAIRWISE),
        (TRIP, Method.PACKED),
        ([(Distribution({-1: 5, 0: 1, 1: 4}), 1100)], Method.TRANSFORMED),
        ([(JACKPOT, 32)], Method.FOLDED),
    ],
)
def test_every_weight_is_a_lower_bound_and_little_is_lost(schedule, method, figures):
    stretches = Lattice.of(schedule).stretches
    plan = Plan(stretches, figures)
    assert method in {step.method for step in plan.steps}
    found, true = bounded_sum(plan, None), exact_sum(stretches, None)
    weights = dict(true.pairs())
    assert all(w * true.total <= weights.get(p, 0) * found.total for p, w in found.pairs())
    assert 1 - Fraction(sum(found.weights), found.total) <= Fraction(1, 10**figures)
