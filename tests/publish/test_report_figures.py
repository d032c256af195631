"""The report's derived figures, against playing every coup of a small shoe."""

from collections import Counter
from fractions import Fraction
from math import sqrt
from statistics import correlation, mean, pvariance

import pytest

import odds
from odds.risk.cost import Cost
from tests import oracle
from tests.publish.report_page import numbers, table

# One pair only, so that the first line of TIERS cannot happen. A Dragon 7 is rare enough that its
# widest band stops at 0.
CARDS = ["Kh", "Kh", "2d", "3h", "4h", "8d", "9s"]
TIERS = """
[[line]]
when = "player.pair and banker.pair"
pays = "100 to 1"
[[line]]
when = "player.pair and tie"
pays = "3 to 1"
[[line]]
when = "tie"
pays = "2 to 1"
"""
BETS = ["player", "banker", "dragon7", "tiers"]
# The normal deviates of the central 90, 95 and 99%, from tables.
DEVIATES = {"90%": 1.644854, "95%": 1.959964, "99%": 2.575829}


def nets(player, banker):
    winner = oracle.winner(player, banker)
    is_dragon = winner == "banker" and len(banker) == 3 and oracle.total(banker) == 7
    return (
        {"player": 1, "banker": -1, "tie": 0}[winner],
        {"player": -1, "banker": Fraction(19, 20), "tie": 0}[winner],
        40 if is_dragon else -1,
        -1 if winner != "tie" else 3 if player[0][0] == player[1][0] else 2,
    )


COUPS = [tuple(map(Fraction, nets(*hands))) for hands in oracle.coups(CARDS).elements()]
NETS = dict(zip(BETS, zip(*COUPS, strict=True), strict=True))


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    (folder / "tiers.toml").write_text(TIERS)
    shoe = odds.Shoe.from_counts(Counter(CARDS))
    with pytest.MonkeyPatch.context() as patch:
        # With no budget every band is normal. test_report_bands.py has the true quantiles.
        patch.setattr("odds.risk.bands.BUDGET", Cost(0, 0))
        patch.setattr("odds.views.plots.picture", lambda *_: b"")
        bets = [*BETS[:3], folder / "tiers.toml"]
        out = odds.write_report(folder / "report.html", shoe, bets=bets)
    return out.read_text(encoding="utf-8")


def test_correlations_keep_their_sign(page):
    cells, _ = table(page, "Correlations of the net wins")
    floats = {bet: list(map(float, NETS[bet])) for bet in BETS}
    assert float(cells["player"]["banker"]) < -0.99
    for bet in BETS:
        assert {other: float(cell) for other, cell in cells[bet].items()} == pytest.approx(
            {other: correlation(floats[bet], floats[other]) for other in BETS}, abs=0.00005
        )


def test_the_largest_loss_and_its_chance(page):
    cells, notes = table(page, "Largest loss to the house")
    totals = list(map(sum, COUPS))
    worst = max(totals)
    assert tuple(Fraction(cells[bet]["Net win"]) for bet in BETS) == COUPS[totals.index(worst)]
    assert Fraction(cells["Total"]["Net win"]) == worst
    assert numbers(notes) == [float(worst), round(len(totals) / totals.count(worst), 1)]


@pytest.mark.parametrize("bet", BETS)
def test_the_figures_of_a_bet(page, bet):
    cells, _ = table(page, "Figures", bet)
    results = NETS[bet]
    assert Fraction(cells["RTP"]["Exact"]) == 1 + mean(results)
    assert Fraction(cells["Hit rate"]["Exact"]) == mean(Fraction(net > 0) for net in results)
    assert cells["Standard deviation"]["Value"] == f"{sqrt(pvariance(results)):.4f}"


@pytest.mark.parametrize("bet", ["dragon7", "tiers"])
def test_the_top_prize_is_the_largest_that_can_happen(page, bet):
    cells, _ = table(page, "Figures", bet)
    prize = max(NETS[bet])
    chance = Fraction(NETS[bet].count(prize), len(COUPS))
    assert cells[f"Top prize, {prize} to 1"] == {
        "Value": f"1 in {float(1 / chance):.2f}",
        "Exact": str(chance),
    }


@pytest.mark.parametrize("bet", BETS)
def test_the_totals_and_the_volatility_index(page, bet):
    total = table(page, "Pay table", bet)[0]["Total"]
    assert (int(total["Ways"]), float(total["Probability"])) == (len(COUPS), 1)
    assert float(total["Return"]) == pytest.approx(mean(NETS[bet]), abs=1e-12)
    index = table(page, "Figures", bet)[0]["Volatility index, at 90%"]["Value"]
    assert float(index) == pytest.approx(DEVIATES["90%"] * sqrt(pvariance(NETS[bet])), abs=6e-5)


def test_the_summary_has_only_the_games_side_outcomes(page):
    outcomes = table(page, "Outcomes")[0]
    assert list(outcomes) == ["Player", "Banker", "Tie", "Dragon 7 (part of Banker)", "Total"]
    assert int(outcomes["Total"]["Ways"]) == len(COUPS)


def test_only_a_main_bet_has_an_edge_without_ties(page):
    name = "House edge without ties"
    untied = -mean(net for net in NETS["banker"] if net)
    assert Fraction(table(page, "Figures", "banker")[0][name]["Exact"]) == untied
    assert name not in table(page, "Figures", "dragon7")[0]


@pytest.mark.parametrize("bet", BETS)
def test_each_bound_is_a_little_wider_than_the_normal_curves(page, bet):
    cells, _ = table(page, "Bands for observed RTP", bet)
    rtp, variance = 100 * (1 + mean(NETS[bet])), pvariance(NETS[bet])
    for level, deviate in DEVIATES.items():
        reach = 100 * deviate * sqrt(variance / 10**7)
        low, high = numbers(cells["10,000,000"][level])
        assert reach <= rtp - low <= 1.15 * reach + 0.01
        assert reach <= high - rtp <= 1.15 * reach + 0.01
