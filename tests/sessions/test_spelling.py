from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from odds.errors import OddsError
from odds.risk.bounds import Bounds
from odds.sessions.spelling import fixed, in_words, percentage, square_root
from odds.sessions.typed import parse_coups


@pytest.mark.parametrize(
    ("low", "high", "words"),
    [
        ("0.54068", "0.54072", "54.07%"),
        ("0.59044", "0.59048", "59.04% to 59.05%"),
        ("0.012", "0.012", "1.20% (1 in 83)"),
        ("8e-5", "8e-5", "1 in 13,000"),
        ("6.58e-7", "6.59e-7", "1 in 1.5 million"),
        ("1e-7", "2e-7", "1 in 10 million to 1 in 5 million"),
        ("1.4375e-701", "1.4376e-701", "1 in 7.0 x 10^700"),
        ("0", "1.5e-10", "at most 1 in 6.6 billion"),
        ("0.999999", "1", "over 99.99%"),
        ("0", "0", "impossible"),
    ],
)
def test_a_chance_in_words(low, high, words):
    assert in_words(Bounds(Fraction(low), Fraction(high))) == words


@given(st.fractions(0, 1), st.integers(0, 12), st.integers(0, 12), st.integers(0, 6))
def test_a_number_is_right_to_its_last_digit_and_a_range_encloses(share, small, narrow, digits):
    low = share / 10**small
    value = Bounds(low, low * (1 + Fraction(1, 10**narrow)))
    for text in (fixed(value * -100, digits), percentage(value, digits)):
        ends = [Decimal(end.rstrip("%")) for end in text.split(" to ")]
        half = Fraction(10) ** ends[0].as_tuple().exponent / 2 * (len(ends) == 1)
        meant = value * (100 if "%" in text else -100)
        assert Fraction(ends[0]) - half <= meant.low and meant.high <= Fraction(ends[-1]) + half
    root = square_root(value, digits)
    assert root.low**2 <= value.low and value.high <= root.high**2


@given(st.integers(1, 10**12))
def test_coups_are_read_with_or_without_commas(count):
    assert parse_coups(f"{count:,}") == parse_coups(count) == count
    with pytest.raises(OddsError):
        parse_coups(f"{count},5")
