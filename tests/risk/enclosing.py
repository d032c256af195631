"""Small random schedules, a naive oracle for their sums, and what bounds must enclose."""

import operator
from fractions import Fraction
from itertools import product
from math import prod

from odds import Distribution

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


def random_coup(draw):
    """Up to four results, with pushes, commissions, jackpots and very rare ones among them."""
    nets = draw.sample([-2, -1, 0, "0.95", 1, "3/2", 8, 40, 50000], draw.randint(1, 4))
    coup = Distribution({net: draw.choice([1, 3, 77, 10**5, 10**13]) for net in nets})
    return coup.scale(draw.choice([1, 1, 5, 100, "12.5", "7.77"]))


def walked(schedule):
    """The final net, from every sequence of results."""
    coups = [list(coup.items()) for coup, count in schedule for _ in range(count)]
    return Distribution(
        (sum(net for net, _ in results), prod(chance for _, chance in results))
        for results in product(*coups)
    )
