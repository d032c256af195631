import operator
import random
from fractions import Fraction

import pytest

from odds import Distribution
from odds.risk.final_net import FinalNet

EVENTS = {
    "at_least": operator.ge,
    "at_most": operator.le,
    "above": operator.gt,
    "below": operator.lt,
    "at": operator.eq,
}


def assert_encloses(final, true, amounts):
    """Every figure of `final` encloses that of the Distribution `true`."""
    for amount in amounts:
        for name, test in EVENTS.items():
            chance = getattr(final, name)(amount)
            assert sum(p for net, p in true.items() if test(net, amount)) in chance
            assert chance.width <= final.lost
    for level in map(Fraction, ["0.01", "0.5", "0.95", "1"]):
        so_far = 0
        quantile = next(net for net, p in true.items() if (so_far := so_far + p) >= level)
        assert quantile in final.quantile(level)
        assert final.quantile(level).exact or not final.exact
    assert true.mean in final.mean
    assert true.variance in final.variance
    assert sum(-net * p for net, p in true.items() if net < 0) in final.mean_loss
    rows = dict(final.rows())
    assert all(true[net] in chance for net, chance in rows.items())
    assert sum(p for net, p in true.items() if net not in rows) <= final.lost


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
