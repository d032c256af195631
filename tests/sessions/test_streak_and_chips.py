import json
from fractions import Fraction

import pytest

import odds


def test_a_streak_is_dealt_by_the_games_tableau(run):
    args = ("--game", "seven-up", "--side", "player", "--coups", 3, "--ties", "break", "--exact")
    runs = json.loads(run("streak", *args, "--format", "json").output)["runs"]
    wins = odds.compute(game="seven-up").outcomes["player"].probability
    assert [each["length"] for each in runs] == [1, 2, 3]
    assert runs[2]["probability"] == {"low": str(wins**3), "high": str(wins**3)}


def test_a_martingale_stopped_by_its_limit_is_a_streak():
    options = {"coups": 12, "exact": True}
    stopped = odds.session(
        stakes={"player": 1}, system="martingale", limit=4, at_limit="stop", **options
    )
    assert stopped.ends["limit"] == odds.streak(length=3, **options).runs[0].probability


def test_rolling_commission_comes_off_the_edge(run):
    args = ("chips", "--bet", "banker", "--rolling", "1.25%")
    found = json.loads(run(*args, "--format", "json").output)["bets"]["banker"]
    assert round(Fraction(found["house_edge_after_rolling"]), 6) == Fraction("0.005001")
    assert "the house edge on banker is 0.5001% a coup." in run(*args).output


def test_a_bet_that_loses_its_fee_on_a_push_takes_no_chip():
    shoe = odds.Shoe.from_counts({"Kh": 5, "Ah": 3, "7c": 2})
    found = odds.chips(shoe, game="prosperity-tree-fitted")
    assert "tree-tie" in found.bets and "Left out: tree-player, tree-banker." in found.warnings[0]
    with pytest.raises(odds.OddsError, match="tree-banker can lose a part"):
        odds.chips(shoe, game="prosperity-tree-fitted", bets="tree-banker")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("streak --length 8", "Give --coups 80"),
        ("streak --coups 80 --length 0", "--length: "),
        ("chips --rolling 1.25", "Write it with %"),
        ("chips --rolling -1%", "not from 0% to 100%"),
    ],
)
def test_refusals(run, args, message):
    result = run(*args.split())
    assert result.exit_code == 2 and message in result.stderr
