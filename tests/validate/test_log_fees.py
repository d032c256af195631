"""Logs of bets with a fee, or with pays that vary."""

import io
from fractions import Fraction
from itertools import accumulate, cycle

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
        ("Fee (20%),net after fee", lambda won: f"2,{won - 2}"),
        ("net_before_fee", lambda won: won),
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


def test_a_net_after_the_fee_must_have_it_taken_off():
    (finding,) = check("fee,net_after_fee", lambda won: f"2,{won}").findings
    assert "The fee is not taken" in finding.message


def test_a_column_of_fees_can_be_named():
    file = log("levy,net", lambda *hands: f"2,{BEFORE_FEE[oracle.winner(*hands)]}")
    assert odds.validate_log(file, bets=BET, columns={"fee": "levy"}).verdict == "passed"


@pytest.mark.parametrize(
    ("heading", "cells"),
    [("total_bet,fee", "12,2"), ("total_bet,fee", "10,2"), ("stake incl. fee", "12")],
)
def test_a_stake_may_include_its_fee(heading, cells):
    winners = [oracle.winner(*hands) for hands in HANDS]
    rows = [f"{winner},mine,{cells},{BEFORE_FEE[winner] - 2}" for winner in winners]
    file = io.StringIO("\n".join([f"winner,bet,{heading},net", *rows]))
    report = odds.validate_log(file, bets=BET)
    assert (report.verdict, report.money.staked) == ("passed", 10 * len(HANDS))


def test_gross_returns_do_not_show_the_fee():
    assert any("fees were taken" in gap for gap in check("payout", lambda x: x + 10).not_checked)


def tree(win=lambda: 38, loss=-12, push=-2, heading="payout"):
    def cells(*hands):
        return {"player": win(), "tie": push, "banker": loss}[oracle.winner(*hands)]

    return odds.validate_log(log(heading, cells, "player"), game="prosperity-tree-fitted")


def test_multiplied_wins_leave_a_log_incomplete():
    report = tree(cycle([8, 18, 58]).__next__)
    assert (report.verdict, report.findings, report.money) == ("incomplete", (), None)
    (left,) = report.unchecked
    wins = sum(oracle.winner(*hands) == "player" for hands in HANDS)
    assert left.what == f"{wins} wagers on tree-player"
    assert "multiplier cards" in left.why


def test_a_column_of_multipliers_is_not_taken_for_payouts():
    report = tree(cycle(["8,1", "18,2"]).__next__, "-12,0", "-2,0", "payout,boost")
    assert (report.verdict, report.columns["payout"]) == ("incomplete", ["payout"])


@pytest.mark.parametrize(
    ("wins", "verdict"),
    [
        (["8,1", "28,x3"], "passed"),
        (["8,1", "18,3"], "failed"),
        (["8,1", "28,"], "incomplete"),
        (["8,1", "3,0.5"], "failed"),
        (["8,1", "13,1.5"], "incomplete"),
    ],
)
def test_a_column_of_multipliers_settles_each_win(wins, verdict):
    assert tree(cycle(wins).__next__, "-12,", "-2,2", "payout,Multiplier").verdict == verdict


@pytest.mark.parametrize(
    ("meter", "won", "verdict"),
    [(12000, 1190, "passed"), (12000, 890, "failed"), (0, -10, "incomplete")],
)
def test_a_column_of_the_meter_settles_each_jackpot(meter, won, verdict):
    bet = odds.Bet.from_toml(
        'meter = { stake = 10, seed = 9000, contribution = "5%" }\n'
        'line = [{ when = "tie", pays = "10% of meter" }]'
    )
    file = log("meter,payout", lambda *h: f"{meter},{won if oracle.winner(*h) == 'tie' else -10}")
    assert odds.validate_log(file, bets=bet).verdict == verdict


def test_what_the_cards_settle_of_a_multiplied_bet_is_checked():
    (finding,) = tree(loss=-10, push=0).findings
    assert "The fee is not taken" in finding.message
    (finding,) = tree(cycle([8, 7]).__next__).findings
    assert "it is 7.00, not 8.00 or more" in finding.message


@pytest.mark.parametrize("pays", ['"10% of meter"', '{ "8 to 1" = 9, "88 to 1" = 1 }'])
def test_a_meter_or_a_drawn_pay_leaves_a_log_incomplete(pays):
    meter = 'meter = { stake = 10, seed = 9000, contribution = "5%" }' * ("meter" in pays)
    bet = odds.Bet.from_toml(f'{meter}\nline = [{{ when = "tie", pays = {pays} }}]')
    for loss, verdict in ((-10, "incomplete"), (-9, "failed")):
        file = log("payout", lambda *hands: 880 if oracle.winner(*hands) == "tie" else loss)  # noqa: B023
        assert odds.validate_log(file, bets=bet).verdict == verdict


def test_the_cards_settle_an_offered_bet():
    def is_offered(player, banker):
        return oracle.total(banker[:2]) == 6 and oracle.total(player[:2]) <= 5

    def insured(hands, win=30, otherwise=0):
        def cells(*hands):
            net = {"player": win, "tie": 0, "banker": -10}[oracle.winner(*hands)]
            return net if is_offered(*hands) else otherwise

        return odds.validate_log(log("payout", cells, "insure-banker-6", hands), game="insurance")

    offered = [hands[1:] for hands in oracle.fair_hands(4000) if is_offered(*hands[1:])]
    assert insured(offered).verdict == "passed"  # though Banker wins most of these coups
    assert insured(HANDS).frequencies
    assert insured(offered, win=20).verdict == "failed"
    assert "void" in insured(HANDS).unchecked[0].why
    assert "do not offer it" in insured(offered + HANDS[:3], otherwise=-10).findings[0].message
    winners = io.StringIO("winner,bet,stake,payout\nplayer,insure-banker-6,10,30")
    assert odds.validate_log(winners, game="insurance").verdict == "incomplete"


@pytest.mark.parametrize(("loss", "verdict"), [(-10, "passed"), (0, "failed")])
def test_a_balance_moves_by_an_offered_bet(loss, verdict):
    insured = [(["Ks", "Kh", card], ["6d", "Kd"]) for card in ("9c", "2c", "8c", "3c")]
    balances = accumulate([30, loss, 30, loss])
    file = log("balance", lambda *_: next(balances), "insure-banker-6", insured)
    assert odds.validate_log(file, game="insurance").verdict == verdict


@pytest.mark.parametrize("heading", ["payout", "balance"])
@pytest.mark.parametrize(("extra", "verdict"), [(250, "incomplete"), (240, "failed")])
def test_envy_may_come_on_top_of_a_loss(heading, extra, verdict):
    bet = odds.Bet.from_toml(
        'meter = { stake = 10, seed = 9000, contribution = "5%" }\n'
        'line = [{ when = "count(rank == \'A\') == 6", pays = "100% of meter", envy = 250 }]'
    )
    nets = [extra * (n == 7) - 10 for n in range(len(HANDS))]
    cells = accumulate(nets) if heading == "balance" else iter(nets)
    assert odds.validate_log(log(heading, lambda *_: next(cells)), bets=bet).verdict == verdict


def test_the_fee_on_a_multiplied_win_is_checked():
    (finding,) = tree(lambda: "0,38", "2,-12", "2,-2", "fee,payout").findings
    assert finding.count == sum(oracle.winner(*hands) == "player" for hands in HANDS)


def test_a_bet_of_another_game_names_that_game():
    (left,) = odds.validate_log(log("payout", lambda *_: 0, "Tree Player")).unchecked
    assert left.remedy.startswith("Use game='prosperity-tree-fitted'")


def test_a_row_of_units_is_a_remark():
    text = "player,banker,bet,stake,fee,net\n,,,-,$,(chips)\nK 9,K 2,mine,10,2,8\n"
    report = odds.validate_log(io.StringIO(text + "K 2,K 8,mine,10,2,-12"), bets=BET)
    assert (report.verdict, report.records.remarks) == ("passed", 1)


@pytest.mark.parametrize(("insured", "verdict"), [(0, "failed"), (2, "failed"), (20, "incomplete")])
def test_a_few_offered_bets_do_not_turn_the_tests_off(insured, verdict):
    won = [hands[1:] for hands in oracle.fair_hands(150) if oracle.winner(*hands[1:]) == "banker"]
    text = log("payout", lambda *_: 9.5, "banker", won).getvalue()
    extra = (f"\nKs Kh {n % 4 + 2}c,6d Kd,insure-banker-6,10,-10" for n in range(0, 5 * insured, 5))
    text += "".join(extra)
    assert odds.validate_log(io.StringIO(text), game="insurance").verdict == verdict
