"""The bands' true quantiles, against the binomial law and icepool."""

from fractions import Fraction
from itertools import accumulate, count
from math import comb

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import odds
from odds.risk.bands import LEVELS, MOST_COUPS_SUMMED, band
from tests.publish.report_page import numbers, table

DRAGON_7 = Fraction(112633011329024, 4998398275503360)


def binomial_quantile(coups, chance, level):
    hit, whole = chance.as_integer_ratio()
    ways = (comb(coups, k) * hit**k * (whole - hit) ** (coups - k) for k in count())
    needed = level * whole**coups
    return next(k for k, so_far in enumerate(accumulate(ways)) if so_far >= needed)


def test_the_page_has_true_quantiles_up_to_a_million_coups(report, monkeypatch):
    monkeypatch.setattr("odds.risk.bands.MOST_COUPS_SUMMED", MOST_COUPS_SUMMED)
    page = report(bets="dragon7")
    rows, notes = table(page, "Bands for observed RTP", "dragon7")
    methods = [row["Method"] for row in rows.values()]
    assert methods == ["true quantiles"] * 4 + ["proved bounds"] * 2 and not notes.strip()
    for level in LEVELS:
        tail = Fraction(100 - level, 200)
        hits = [binomial_quantile(1000, DRAGON_7, p) for p in (tail, 1 - tail)]
        assert numbers(rows["1,000"][f"{level}%"]) == pytest.approx([4.1 * k for k in hits])


@settings(max_examples=25)
@given(st.dictionaries(st.integers(-20, 60), st.integers(1, 97), min_size=1, max_size=4))
def test_a_band_is_icepools(twentieths):
    nets = odds.Distribution({Fraction(net, 20): n for net, n in twentieths.items()})
    total = 12 @ icepool.Die(twentieths)
    for level, ends in band(nets, 12).ranges.items():
        expected = [total.quantile_low(n, 200) for n in (100 - level, 100 + level)]
        assert ends == tuple(1 + Fraction(net, 20 * 12) for net in expected)


@pytest.mark.parametrize("weight", [1, 30, 45, 200])
def test_cutting_down_huge_prizes_changes_no_quantile(weight):
    weights = {-1: 90_000, 2: 10_000, 40: 300, 150: weight, 700: weight, 3000: 2}
    total = 12 @ icepool.Die(weights)
    for level, ends in band(odds.Distribution(weights), 12).ranges.items():
        expected = [total.quantile_low(n, 200) for n in (100 - level, 100 + level)]
        assert ends == tuple(1 + Fraction(net, 12) for net in expected)


def test_a_rare_jackpot_is_outside_a_short_runs_band():
    found = band(odds.Distribution({-1: 10**6 - 1, 899_999: 1}), 1000)
    assert not found.is_bound and found.ranges[99] == (0, 0)


@pytest.mark.parametrize("step", [Fraction(1, 10**9), Fraction(1, 10**40)])
def test_a_sum_that_is_too_fine_is_bounded(step):
    nets = odds.Distribution({-1: 9, step: 3, Fraction(1, 7) + 1000 * step: 3, 1: 2, 3: 1})
    assert band(nets, 10**6).is_bound


@pytest.mark.parametrize("coups", [10, 1000, 100_000])
@pytest.mark.parametrize("weights", [{-1: 1, 1: 1}, {-1: 977, 40: 23}, {-1: 9999, 9000: 1}, {0: 1}])
def test_proved_bounds_hold_the_true_quantiles(monkeypatch, weights, coups):
    nets = odds.Distribution(weights)
    true = band(nets, coups)
    monkeypatch.setattr("odds.risk.bands.MOST_COUPS_SUMMED", 0)
    bounds = band(nets, coups)
    assert bounds.is_bound and not true.is_bound
    for (low, high), (least, most) in zip(
        bounds.ranges.values(), true.ranges.values(), strict=True
    ):
        assert low <= least <= most <= high
        if weights == {-1: 1, 1: 1} and coups == 100_000:
            assert high - low < Fraction(11, 10) * (most - least)
