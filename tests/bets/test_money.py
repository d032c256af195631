from fractions import Fraction

import pytest

import odds
from odds.analysis.pricing import house_edge_without_ties
from odds.bets.bet_file import bet_to_toml

# Ways out of eight decks, as published.
BANKER, PLAYER, TIE = 2292252566437888, 2230518282592256, 475627426473216
ALL = BANKER + PLAYER + TIE
FEE = """fee = "20%"
commission = "5% of stake"
line = [{ when = "banker.wins", pays = "2 to 1" }, { when = "tie", pays = "push" }]"""
DRAWN = """commission = "10%"
line = [{ when = "tie", pays = { "8 to 1" = 94.5, "19 for 1" = 5, "lose" = "1/2" } }]"""


def priced(text, **options):
    return odds.compute(bets=odds.Bet.from_toml(text), **options).bets["mine"]


def test_a_fee_is_put_up_and_never_returned():
    bet = priced(FEE)
    nets = {Fraction(175, 120): BANKER, Fraction(-20, 120): TIE, -1: PLAYER}
    assert bet.distribution == odds.Distribution(nets)
    assert [line.pays for line in bet.lines] == list(nets)
    assert bet.house_edge_per_resolved_bet == bet.house_edge * ALL / (ALL - TIE)


def test_a_table_settles_per_stake():
    bet = odds.Bet.from_toml(FEE)
    paid = [
        odds.play(cards, bets=bet).payouts["mine"] for cards in ("K 9 K K", "9 9 K K", "9 K K K")
    ]
    assert paid == [Fraction("1.75"), Fraction("-0.2"), Fraction("-1.2")]


def test_a_new_commission_keeps_its_basis():
    assert priced(FEE, commission="10%").lines[0].pays == Fraction(170, 120)


def test_a_drawn_pay_gives_its_mean_and_its_whole_distribution():
    bet = priced(DRAWN)
    nets = {"7.2": 945 * TIE, "16.2": 50 * TIE, -1: 5 * TIE + 1000 * (ALL - TIE)}
    assert bet.distribution == odds.Distribution(nets)
    assert bet.house_edge == -sum(line.pays * line.probability for line in bet.lines)
    assert bet.hit_rate == Fraction(995 * TIE, 1000 * ALL)
    assert len(priced(DRAWN, pays={"mine": 9}).distribution) == 2


@pytest.mark.parametrize("text", [FEE, DRAWN])
def test_a_printed_file_loads_as_the_same_bet(text):
    bet = odds.Bet.from_toml(text)
    assert odds.Bet.from_toml(bet_to_toml(bet)) == bet


def test_the_edge_without_ties_leaves_out_the_fee_that_they_cost():
    edge = house_edge_without_ties(odds.Bet.from_toml(FEE), odds.Shoe.from_decks(8).stock)
    assert edge == (PLAYER - Fraction(175, 120) * BANKER) / (PLAYER + BANKER)
