"""Each product, with so few digits that a rounding the wrong way would show."""

import random
from fractions import Fraction

import pytest

from odds.risk.frames import Frame
from odds.risk.lattice import PlaceWeights
from odds.risk.products import Packed, folded, pairwise, rounded, transformed

SEEDS = range(25)


def random_weights(draw, places, total=1000):
    places = sorted(draw.sample(places, draw.randint(1, 6)))
    cuts = [0, *sorted(draw.randint(0, total) for _ in places[1:]), total]
    return PlaceWeights(places, [cuts[i + 1] - cuts[i] for i in range(len(places))], total)


def naive(first, second, frame):
    """The weights in `frame`, rounded down to parts of the first's total."""
    pairs = [
        (a + b, Fraction(v * w, second.total)) for a, v in first.pairs() for b, w in second.pairs()
    ]
    places = {place for place, _ in pairs if frame.low <= place <= frame.high}
    sums = {place: int(sum(w for at, w in pairs if at == place)) for place in places}
    return {place: weight for place, weight in sums.items() if weight}


def taken(weights):
    assert list(weights.places) == sorted(weights.places)
    return {place: weight for place, weight in weights.pairs() if weight}


@pytest.mark.parametrize("seed", SEEDS)
def test_each_product_is_the_exact_one_rounded_down(seed):
    draw = random.Random(seed)
    first, second = (random_weights(draw, range(0, 36, 3)) for _ in range(2))
    frame = Frame(draw.choice([0, 12]), draw.choice([45, 99]), 3, 0)
    expected = naive(first, second, frame)
    assert taken(rounded(pairwise(first, second), frame, 1000)) == expected
    assert taken(transformed(first, second, frame, 3)) == expected
    assert taken(transformed(first, first, frame, 3)) == naive(first, first, frame)


@pytest.mark.parametrize("seed", SEEDS)
def test_packed_weights_never_spill_into_their_neighbours(seed):
    draw = random.Random(seed)
    so_far = random_weights(draw, range(0, 24, 2), 2**11 - 1)
    packed = Packed.of(so_far, 2, 5)
    for low in (0, 0, 4):
        coup, frame = random_weights(draw, range(0, 12, 2), 2**5), Frame(low, 60, 2, 0)
        packed, expected = packed.after(coup, frame), naive(so_far, coup, frame)
        so_far = packed.unpacked()
        assert taken(so_far) == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_folding_puts_every_weight_back_in_its_place(seed):
    draw = random.Random(seed)
    places = [row * 500 + column for row in range(1, 4) for column in range(-2, 3)]
    first, second = (random_weights(draw, places) for _ in range(2))
    factor = Frame(0, 2000, 1, 0, 500, range(-2, 3))
    frame = Frame(1001, 2999, 1, 0, 500, range(-4, 5))
    assert taken(folded(first, second, (factor, factor, frame), 3)) == naive(first, second, frame)


def test_folding_drops_a_place_that_is_in_no_column():
    weights = PlaceWeights([0, 3, 500], [500, 300, 200], 1000)
    factor, frame = (Frame(0, 1000, 1, 0, 500, range(columns)) for columns in (2, 9))
    found = folded(weights, weights, (factor, factor, frame), 3)
    assert taken(found) == {0: 250, 500: 200, 1000: 40}
