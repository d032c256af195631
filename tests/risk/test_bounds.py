import operator
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odds.errors import OddsError
from odds.risk.bounds import Bounds, fraction_text

NUMBERS = st.fractions(-1000, 1000, max_denominator=1000)
TRIPLES = st.lists(NUMBERS, min_size=3, max_size=3).map(sorted)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(TRIPLES, TRIPLES)
def test_arithmetic_encloses_that_of_any_values_inside(first, second):
    a, b = Bounds(first[0], first[2]), Bounds(second[0], second[2])
    for apply in [operator.add, operator.sub, operator.mul] + [operator.truediv] * (0 not in b):
        for x in first:
            for y in second:
                assert apply(x, y) in apply(a, b) & apply(x, b) & apply(a, y)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(NUMBERS, st.integers(-5000, 5000), st.integers(1, 12))
def test_decimals_round_outward_by_less_than_the_last_figure(number, power, figures):
    number *= Fraction(10) ** power
    ends = Bounds.exactly(number).decimals(figures)
    low, high = map(Fraction, ends)
    assert low <= number <= high
    assert high - low <= abs(number) / 10 ** (figures - 1)
    assert all(len(end.as_tuple().digits) <= figures for end in ends)


def test_a_huge_fraction_can_be_spelled():
    tiny = Fraction(1, 3 * 10**5000)
    assert fraction_text(-tiny) == "-1/3" + "0" * 5000
    assert fraction_text(Fraction(7)) == "7"
    assert Bounds.exactly(tiny).decimals(2) == (Decimal("3.3e-5001"), Decimal("3.4e-5001"))
    assert "3.33" in repr(Bounds.exactly(tiny))


@pytest.mark.parametrize("ends", [(1, 0), (0.1, 1), ("0", "1")])
def test_ends_are_exact_and_in_order(ends):
    with pytest.raises(OddsError):
        Bounds(*ends)


def test_no_division_by_what_may_be_zero():
    with pytest.raises(ZeroDivisionError):
        1 / Bounds(-1, 1)
