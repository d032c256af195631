"""Engines and vectors, for bets with a fee or with commission on the stake."""

from fractions import Fraction

import pytest

import odds
from tests import oracle

FEE = Fraction(1, 5)
BET = odds.Bet.from_toml(
    """
    fee = "20%"
    commission = "5% of stake"
    line = [{ when = "banker.wins", pays = "2 to 1" }, { when = "tie", pays = "push" }]
    """
)
RIGHT = {"banker": Fraction("1.75"), "tie": -FEE, "player": -1 - FEE}


def engine(nets):
    def deal(cards):
        player, banker = oracle.deal(cards)
        winner = oracle.winner(player, banker)
        payouts = {"mine": float(nets[winner])}
        return {"player": player, "banker": banker, "winner": winner, "payouts": payouts}

    return deal


def test_the_fee_comes_off_every_payout():
    assert odds.validate_engine(engine(RIGHT), bets=BET, quick=True).verdict == "passed"
    assert {(case.winner, case.payouts["mine"]) for case in odds.vectors(bets=BET)} == {
        *RIGHT.items()
    }


@pytest.mark.parametrize(
    ("nets", "cause"),
    [
        ({won: net + FEE for won, net in RIGHT.items()}, "The fee is not taken"),
        (RIGHT | {"tie": 0}, "The fee is returned on a push"),
        (RIGHT | {"tie": 0, "banker": 1.95}, "only a loss pays it"),
        ({won: net / (1 + FEE) for won, net in RIGHT.items()}, "per unit put up"),
        (RIGHT | {"banker": 1.7}, "share of the winnings, not of the stake"),
        (RIGHT | {"banker": 1.8}, "Commission is not taken"),
        (RIGHT | {"tie": -1.2}, "A tie loses"),
        (RIGHT | {"banker": 2.75}, "Wins are credited gross"),
        (RIGHT | {"player": -1}, "The line 'anything else' is paid wrongly"),
    ],
)
def test_a_wrong_charge_is_named(nets, cause):
    (finding,) = odds.validate_engine(engine(nets), bets=BET, quick=True).findings
    assert finding.kind == "wrong_payout"
    assert cause in finding.message


def test_a_push_that_nets_minus_one_is_not_listed_as_a_loss():
    bet = odds.Bet.from_toml('fee = "100%"\nline = [{ when = "tie", pays = "push" }]')
    assert "mine=-1" in odds.vectors(bets=bet).render("table")
