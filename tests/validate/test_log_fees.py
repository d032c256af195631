"""Logs of bets with a fee, or with pays that vary."""

import io
from fractions import Fraction

import pytest

import odds
from tests import oracle

HANDS = [hand[1:] for hand in oracle.fair_hands(120)]
BET = odds.Bet.from_toml(
    """
    fee = "20%"
    line = [{ when = "player.wins", pays = "1 to 1" }, { when = "tie", pays = "push" }]
    """
)
BEFORE_FEE = {"player": 10, "tie": 0, "banker": -10}
WORDS = {10: "win", 0: "push", -10: "lose"}


def log(heading, cells, bet="mine", hands=HANDS):
    """`cells` takes a coup's hands, and gives what follows a stake of 10."""
    rows = (f"{' '.join(p)},{' '.join(b)},{bet},10,{cells(p, b)}" for p, b in hands)
    return io.StringIO("\n".join([f"player,banker,bet,stake,{heading}", *rows]))


def check(heading, cells):
    return odds.validate_log(
        log(heading, lambda *h: cells(BEFORE_FEE[oracle.winner(*h)])), bets=BET
    )


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("payout", lambda won: won - 2),
        ("payout", lambda won: won + 10),
        ("payout", lambda won: max(won, 0)),
        ("house_win", lambda won: 2 - won),
        ("fee,payout", lambda won: f"2,{won}"),
        ("fee_amount,payout", lambda won: f"-2,{won - 2}"),
        ("result,payout", lambda won: f"{WORDS[won]},{won - 2}"),
    ],
)
def test_each_way_to_book_a_fee(heading, cells):
    report = check(heading, cells)
    assert report.verdict == "passed"
    assert report.money.staked == 10 * len(HANDS)
    assert report.money.net == sum(BEFORE_FEE[oracle.winner(*hands)] - 2 for hands in HANDS)
    edge = odds.compute(bets="player").bets["player"].house_edge
    assert report.money.expected_net == -10 * len(HANDS) * (edge + Fraction(1, 5))


def test_a_forgotten_fee_is_named():
    report = check("payout", lambda won: won)
    (finding,) = report.findings
    assert "The fee is not taken" in finding.message
    assert report.money_overpaid == 2 * len(HANDS)


def test_a_column_of_fees_is_checked():
    (finding,) = check("fee,payout", lambda won: f"{2 * (won != 0)},{won}").findings
    assert finding.count == sum(oracle.winner(*hands) == "tie" for hands in HANDS)


def test_gross_returns_do_not_show_the_fee():
    assert any("fees were taken" in gap for gap in check("payout", lambda x: x + 10).not_checked)
