from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from odds import OddsError
from odds.numbers import parse_money, parse_signed_money, percent_text


def test_a_figure_that_rounds_to_zero_has_no_sign():
    assert percent_text(Fraction(-1, 10**9), 6) == "0.000000%"
    assert percent_text(Fraction(-1, 10**8), 6) == "-0.000001%"


@given(st.integers(-(10**12), 10**12), st.sampled_from(["", "$", "HK$", "€"]))
def test_money_is_read_exactly(cents, sign):
    typed = f"{'-' * (cents < 0)}{sign}{abs(cents) // 100:,}.{abs(cents) % 100:02}"
    assert parse_signed_money(typed) == Fraction(cents, 100)


@pytest.mark.parametrize("typed", ["0", "-5", "1,5", "0,500", "1.000,5", "--5", "1e99", "ten", ""])
def test_an_amount_in_doubt_is_refused(typed):
    with pytest.raises(OddsError, match="amount"):
        parse_money(typed)
