import random
from fractions import Fraction

import pytest

from odds import Distribution, OddsError
from odds.progress import unwatched
from odds.risk.cost import Cost, WorkMeter
from odds.risk.lattice import Lattice
from odds.risk.sums import BoundedSum, exact_sum

BANKER = Distribution({-1: 446, 0: 95, "0.95": 459})
JACKPOT = Distribution({-1: 9000, 1: 900, 2: 99, 50000: 3})
TRIP = [(BANKER.scale(stake), 1) for stake in random.Random(1).choices([1, 2, 4, 6, 10], k=30)]


@pytest.mark.parametrize("figures", [1, 10])
@pytest.mark.parametrize(
    "schedule",
    [
        [(BANKER, 5), (BANKER.scale("7.77"), 4)],
        TRIP,
        [(Distribution({-1: 5, 0: 1, 1: 4}), 1100)],
        [(JACKPOT, 32)],
    ],
)
def test_every_weight_is_a_lower_bound_and_little_is_lost(schedule, figures):
    stretches = Lattice.of_sum(schedule).stretches
    found = BoundedSum(stretches, figures, WorkMeter(), unwatched).weights()
    true = exact_sum(stretches, WorkMeter(), unwatched)
    weights = dict(true.pairs())
    assert all(w * true.total <= weights.get(p, 0) * found.total for p, w in found.pairs())
    assert 1 - Fraction(sum(found.weights), found.total) <= Fraction(1, 10**figures)


def test_a_long_schedule_is_refused_at_the_pace_of_its_first_parts():
    stretches = Lattice.of_sum((BANKER.scale(stake), 1) for stake in range(1, 400)).stretches
    meter = WorkMeter("Give less.", Cost(seconds=2, megabytes=1000))
    with pytest.raises(OddsError, match=r"seconds of work.* Give less"):
        BoundedSum(stretches, 10, meter, unwatched).weights()
    assert meter.spent < meter.most / 2
