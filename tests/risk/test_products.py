"""Each product, with so few digits that a rounding the wrong way would show."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from odds.risk.cost import WorkMeter
from odds.risk.lattice import PlaceWeights
from odds.risk.products import Product, dense_product, exact_product

SEEDS = range(25)


def random_weights(draw, places, count, total=1000):
    places = sorted(draw.sample(places, count))
    cuts = [0, *sorted(draw.randint(0, total) for _ in places[1:]), total]
    return PlaceWeights(places, [cuts[i + 1] - cuts[i] for i in range(len(places))], total)


def naive(first, second):
    """The chance of each sum."""
    chances = Counter()
    for a, v in first.pairs():
        for b, w in second.pairs():
            chances[a + b] += Fraction(v * w, first.total * second.total)
    return +chances


def taken(weights):
    assert list(weights.places) == sorted(weights.places)
    return {place: Fraction(weight, weights.total) for place, weight in weights.pairs() if weight}


@pytest.mark.parametrize("seed", SEEDS)
def test_the_dense_product_is_the_exact_one_rounded_down(seed):
    draw = random.Random(seed)
    first, other = (random_weights(draw, range(0, 36, 3), draw.randint(1, 6)) for _ in range(2))
    for second in (first, other):
        true = naive(first, second)
        assert taken(exact_product(first, second)) == true
        rounded = Counter({place: Fraction(int(p * 1000), 1000) for place, p in true.items()})
        assert taken(dense_product(first, second, 3, 3)) == +rounded


@pytest.mark.parametrize("seed", range(5))
def test_clusters_that_lie_far_apart_are_put_back_in_their_places(seed):
    draw = random.Random(seed)
    places = [jackpots * 10**9 + rest for jackpots in range(3) for rest in range(60)]
    first, second = (random_weights(draw, places, 150, 10**6) for _ in range(2))
    product, true = Product(first, second), naive(first, second)
    assert product.moves < 150 * 150 / 3
    found = taken(product.take(3, WorkMeter()))
    assert all(chance <= true[place] for place, chance in found.items())
    assert 1 - sum(found.values()) <= Fraction(1, 1000)
