from collections import Counter
from fractions import Fraction
from itertools import product
from statistics import mean, pvariance

import pytest
from hypothesis import given
from hypothesis import strategies as st

from odds import Distribution, OddsError

# Equally likely results, so that the statistics module is the oracle.
fractions = st.builds(
    lambda twentieths, under: Fraction(twentieths * under // 20, under),
    st.integers(-100, 1000),
    st.integers(1, 20),
)
results = st.lists(fractions, min_size=1, max_size=6)


def even(nets):
    return Distribution(Counter(nets))


@given(results)
def test_it_reads_like_a_mapping(nets):
    assert dict(even(nets)) == {net: Fraction(nets.count(net), len(nets)) for net in nets}
    assert list(even(nets)) == sorted(set(nets))
    assert 51 not in even(nets) and "text" not in even(nets)
    assert eval(repr(even(nets))) == even(nets * 2) and hash(even(nets)) == hash(even(nets * 2))


@given(results)
def test_moments(nets):
    found = even(nets)
    assert (found.mean, found.variance) == (mean(nets), pvariance(nets))
    assert found.moment(3) == mean(net**3 for net in nets)
    assert found.moment(3, central=True) == mean((net - mean(nets)) ** 3 for net in nets)
    assert found.chance(lambda net: net > 0) == Fraction(sum(net > 0 for net in nets), len(nets))


@given(results, results)
def test_shift_scale_mix_and_sum(first, second):
    a, b = even(first), even(second)
    assert a.shift(-0.2) == even(net - Fraction(1, 5) for net in first)
    assert a.scale(-3) == even(-3 * net for net in first)
    assert Distribution.mix([(a, len(first)), (b, len(second))]) == even(first + second)
    assert Distribution.sum([a, b, a]) == even(map(sum, product(first, second, first)))


def test_a_result_that_cannot_happen_is_left_out():
    assert Distribution({1: 0, 2: "1/3"}) == {2: 1}


@pytest.mark.parametrize("weights", [{}, {1: 0}, {1: -1, 2: 3}, {"x": 1}, [1, 2], None, "12"])
def test_bad_weights(weights):
    with pytest.raises(OddsError):
        Distribution(weights)


def test_bad_arguments():
    coin = Distribution({-1: 1, 1: 1})
    for call in (lambda: coin.chance(1), lambda: coin.sum(5), lambda: coin.mix([(coin, -1)])):
        with pytest.raises(OddsError):
            call()
