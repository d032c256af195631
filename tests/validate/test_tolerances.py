"""Each tolerance of the validators, from just inside it and from just outside."""

import io
import struct
from fractions import Fraction
from math import comb
from random import Random

import pytest

import odds
from tests.engines import engine

BANKER_WINS, PLAYER_WINS = "K 2,K 9", "K 9,K 2"
# The published chances for eight decks.
CHANCES = {"player": 0.446246609, "banker": 0.458597423, "tie": 0.095155968}


def single_precision(number):
    return struct.unpack("f", struct.pack("f", number))[0]


def check_engine(bet, change):
    """Check an engine that is right, but for a `change` to the wins of one bet."""
    fair = engine(payouts=True)

    def deal(cards):
        reply = fair(cards)
        paid = reply["payouts"][bet]
        return reply | {"payouts": {bet: change(paid) if paid > 0 else paid}}

    return odds.validate_engine(deal, quick=True, bets=bet)


def test_an_engine_may_pay_in_single_precision():
    assert check_engine("banker", single_precision).passed


@pytest.mark.parametrize("bet", ["banker", "dragon7"])
@pytest.mark.parametrize(("error", "right"), [(4e-7, True), (6e-7, False), (-6e-7, False)])
def test_an_engines_pay_is_right_to_five_parts_in_ten_million(bet, error, right):
    report = check_engine(bet, lambda paid: paid * (1 + error))
    assert [finding.kind for finding in report.findings] == ([] if right else ["wrong_payout"])


def check_wager(hands, stake, payout):
    text = f"player,banker,bet,stake,payout\n{hands},banker,{stake},{payout}"
    return odds.validate_log(io.StringIO(text), notation={"payout": "net"})


@pytest.mark.parametrize(
    ("stake", "payout", "right"),
    [
        ("100", single_precision(0.95) * 100, True),
        ("100", "95.0001", False),
        ("100", "94.99", False),
        ("100", "95.01", False),
        # Noise never grows to hide a cent, however large the stake.
        ("1000000", "949999.99", False),
        # 7.125 is due.
        ("7.50", "7.12", True),
        ("7.50", "7.13", True),
        ("7.50", "7.11", False),
        ("7.50", "7.14", False),
        ("7.50", "7.1240", False),
        # 0.1995 is due: either way is not just to the nearest.
        ("0.21", "0.19", True),
        ("0.21", "0.20", True),
        ("0.21", "0.21", False),
    ],
)
def test_a_logged_payout_is_exact_or_rounded_to_a_cent(stake, payout, right):
    report = check_wager(BANKER_WINS, stake, payout)
    short = 0 if right else Fraction(stake) * 19 / 20 - Fraction(payout)
    assert (report.verdict != "failed") == right
    assert (report.money_owed, report.money_overpaid) == (max(short, 0), max(-short, 0))


def test_a_stake_under_a_cent_is_not_rounded_away():
    assert check_wager(PLAYER_WINS, "0.0004", "-0.0004").passed
    assert not check_wager(BANKER_WINS, "0.0004", "0").passed


def check_winners(counts, **options):
    rows = "\n".join(Random(0).sample([*counts], sum(counts.values()), counts=[*counts.values()]))
    return odds.validate_log(io.StringIO(f"winner\n{rows}"), **options)


def p_value(count, hands, chance):
    """Twice the smaller binomial tail, times Bonferroni's factor for the three winners.

    They get five sixths of alpha, and the order of results gets the rest.
    """
    masses = [comb(hands, k) * chance**k * (1 - chance) ** (hands - k) for k in range(hands + 1)]
    return min(Fraction(6, 5) * 3 * 2 * min(sum(masses[: count + 1]), sum(masses[count:])), 1)


def test_p_values_are_two_sided_and_corrected_for_the_outcomes_tested():
    counts = {"player": 70, "banker": 96, "tie": 34}
    found = check_winners(counts).frequencies
    assert {key: test.p_value for key, test in found.items()} == pytest.approx(
        {key: p_value(count, 200, CHANCES[key]) for key, count in counts.items()}, rel=1e-5
    )


@pytest.mark.parametrize(("factor", "passed"), [(0.99, True), (1.01, False)])
def test_a_log_fails_only_below_alpha(factor, passed):
    alpha = factor * p_value(34, 200, CHANCES["tie"])
    assert check_winners({"player": 82, "banker": 84, "tie": 34}, alpha=alpha).passed == passed


@pytest.mark.parametrize(
    ("row", "right"),
    [
        # The published chance of Player is 0.446246609.
        ("8,player,probability,0.4462", True),
        ("8,player,probability,0.4463", False),  # 0.53 of the last digit too high
        ("8,player,probability,0.44624661", True),
        ("8,player,probability,44.62%", True),
        ("8,player,probability,44.63%", False),
        # Player's published edge is 1.23508%.
        ("8,player,house edge,1.24%", True),  # 0.49 too high
        ("8,player,house edge,1.23%", False),  # 0.51 too low
        # From an infinite shoe a pair comes 1 time in 13. At 11 to 1, its standard deviation is
        # 12 * sqrt(12) / 13, or 3.19763.
        ("inf,player-pair,standard deviation,3.198", True),
        ("inf,player-pair,standard deviation,3.197", False),
        ("inf,player-pair,probability,1/13", True),
        ("inf,player-pair,probability,1000000/13000001", False),
    ],
)
def test_a_claimed_figure_is_right_to_half_of_its_last_digit(row, right):
    report = odds.validate_figures(io.StringIO(f"decks,bet,measure,value\n{row}\n"))
    assert (report.checked, report.passed) == (1, right)
