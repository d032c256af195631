"""The report on fees, drawn pays, a printed card, offers, multipliers and meters."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

import odds
from tests.analysis.kinds import KINDS, MULTIPLIERS, SHOE, arguments, game_of, priced
from tests.publish.report_page import command, numbers, table


@pytest.mark.parametrize("kind", KINDS)
def test_every_section_prices_the_bet_as_compute_does(report, kind):
    given = arguments(kind)
    page, bet = report(SHOE, **given), priced(SHOE, **given)
    basis = "put up" if bet.bet.fee else "staked"
    figures, notes = table(page, "Figures", "mine")
    edge = figures[f"House edge per unit {basis}, pushes included"]
    assert Fraction(edge["Exact"]) == bet.house_edge
    assert ("stake plus fee" in notes) == ("House edge per resolved bet" not in figures)
    assert ("offered and taken" in notes) == (kind == "offered")
    assert ("five-card" in page) == ("6-card" not in page) == (kind == "printed")

    returns = [float(row["Return"]) for row in table(page, "Pay table", "mine")[0].values()]
    assert sum(returns[: len(bet.lines)]) == pytest.approx(-bet.house_edge - bet.envy_return)
    by_decks = table(page, "Edge against deck count", "mine", columns=2)[0]
    for decks in ("1", "infinite"):
        expected = priced(odds.Shoe.from_decks(decks), **given).house_edge
        shown = by_decks[decks]["House edge"]
        assert numbers(shown) == pytest.approx([100 * expected], abs=0.00005)
    effect = bet.house_edge - priced(SHOE.remove("2h"), **given).house_edge
    shown = table(page, "Effects of removal", "mine", columns=2)[0]["2"]["Bettor's gain"]
    assert numbers(shown) == pytest.approx([100 * effect], abs=1e-6)
    loss = table(page, "Largest loss to the house")[0]["mine"]["Net win"]
    assert Fraction(loss) == max(max(bet.distribution) * bet.bet.put_up, 0)
    longest = table(page, "Bands for observed RTP", "mine")[0]["100,000,000"]["90%"]
    assert sum(numbers(longest)) / 200 == pytest.approx(bet.rtp - bet.envy_return, abs=0.0001)


@pytest.mark.parametrize(
    ("terms", "pays", "prize"),
    [
        ("", '"20000 for 1"', "20000 for 1"),
        ('fee = "20%"\ncommission = "5% of stake"', '"3:2"', "3:2, less 5% of stake"),
        ("", '{ "89 for 1" = 1, "8 to 1" = 9 }', "89 for 1"),
        ('fee = "20%"\nmultiplied_by = "player.opening"', '"8 to 1"', "72 to 1 with multipliers"),
        ('meter = { stake = 5, seed = 90, contribution = "9%" }', '"10% of meter"', "10% of meter"),
    ],
)
def test_pays_stand_as_they_were_written(report, terms, pays, prize):
    game = game_of(f'{terms}\nline = [{{ when = "tie", pays = {pays} }}]', MULTIPLIERS)
    page = report(SHOE, game=game)
    assert f"Top prize, {prize}" in table(page, "Figures", "mine")[0]
    assert "19999 to 1" not in page
    assert ("Net results" in page) == ("{" in pays or "multiplied" in terms)


def test_the_command_keeps_the_meter_and_the_table(report, run, write):
    bet = write("jackpot.toml", KINDS["metered"][0])
    page = report(odds.Shoe.from_decks("inf"), bets=bet, meter="$250,000", players=7)
    assert table(page, "The meter of jackpot")[0]["Meter"] == {"Value": "250000.00"}
    assert "an infinite shoe never changes" in page
    assert run(*command(page)).exit_code == 0
    assert Path("report.html").read_text("utf-8") == page
    assert "needs a bet with a meter" in run("report", "--meter", 5, "--out", "a.html").stderr


def test_an_offered_bet_has_its_rows_and_says_why_it_is_not_counted(report):
    given = arguments("offered")
    page = report(SHOE, **given, count=True)
    offers = table(page, re.search("<h4>(Offers of mine.*)</h4>", page)[1], "mine")[0]
    offered = priced(SHOE, **given).offered
    assert numbers(offers["Total"]["Of all coups"]) == pytest.approx([100 * offered], abs=0.00005)
    assert "Not simulated, because this bet is offered during the coup" in page
    assert "Bets taken" in page


def test_a_bet_that_favours_the_bettor_is_marked_without_asterisks(report):
    page = report(SHOE, bets=["tie", "dragon7"], pays={"tie": 1000, "dragon7": 1})
    rows = table(page, "Payouts and edges")[0]
    assert [row["Favours"] for row in rows.values()] == ["bettor", ""]
    assert "**" not in page and 'class="table favours"' in page


def test_a_game_with_no_bet_left_says_why(report):
    page = report(odds.Shoe.from_counts({"9": 8}), game="insurance")
    assert "is not offered with these cards" in page and "No bet is left" in page


def test_a_fitted_game_says_so(report):
    page = report(
        odds.Shoe.from_counts(["9h", "9h", "9s", "9d", "Kh", "Ks"]), game="prosperity-tree-fitted"
    )
    assert "fitted" in page.split("<h1>")[1].partition("</h1>")[0]
    assert "Multiplier cards: 8 drawn" in page.split('id="rules"')[1]
