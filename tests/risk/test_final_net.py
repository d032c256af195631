import random
from fractions import Fraction

import pytest

from odds import Distribution
from odds.risk.final_net import FinalNet
from tests.risk.enclosing import assert_encloses


@pytest.mark.parametrize("seed", range(30))
def test_bounds_hold_wherever_the_lost_chance_lay(seed):
    draw = random.Random(seed)
    weights = {draw.randint(-9, 9): draw.randint(1, 9) for _ in range(5)}
    true = Distribution(weights).scale("1/2")
    kept = {place: draw.randint(0, w) if seed % 3 else w for place, w in weights.items()}
    final = FinalNet.from_weights(kept, sum(weights.values()), Fraction(1, 2), min(true), max(true))
    assert_encloses(final, true, [*true, 0, -5, 5, Fraction(1, 3)])
    if final.exact:
        assert final.mean.exact and final.variance.exact and final.mean_loss.exact
