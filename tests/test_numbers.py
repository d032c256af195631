from fractions import Fraction

from odds.numbers import percent_text


def test_a_figure_that_rounds_to_zero_has_no_sign():
    assert percent_text(Fraction(-1, 10**9), 6) == "0.000000%"
    assert percent_text(Fraction(-1, 10**8), 6) == "-0.000001%"
