"""Which bets can be beaten, and the cut that stops it."""

import csv
import io
import json
from dataclasses import replace

import pytest

import odds

SHOE = odds.Shoe.from_decks(2)
BETS = ["tie", "player-pair", "dragon7", "panda8"]


def test_one_table_leads_with_the_bet_that_a_counter_wins_most_on():
    result = odds.count(SHOE, bets=BETS, trials=1000, trigger=6, cut=[40, 14])
    wins = {
        key: max(cut.units_per_100_coups for cut in bet.cuts) for key, bet in result.bets.items()
    }
    expected = sorted(wins, key=wins.get, reverse=True)
    assert result.to_dict()["ranking"] == expected != BETS
    rows = str(result).split("\n\n")[1].splitlines()[3:7]
    assert [row.split()[0] for row in rows] == expected
    assert [row.endswith("ranks") for row in rows] == [key == "player-pair" for key in expected]


@pytest.mark.parametrize(
    "procedure",
    [
        {},
        {"last_coups": 0, "burn": 3},
        {"last_coups": 2, "exclude_burned": True},
    ],
)
def test_the_safe_cut_is_the_first_that_a_run_at_each_cut_finds_safe(procedure):
    options = {"bets": "dragon7", "trials": 600, "trigger": 4, **procedure}
    found = odds.count(SHOE, safe_below="1.2", cut=80, **options).bets["dragon7"]
    cuts = odds.count(SHOE, cut=range(50), **options).bets["dragon7"].cuts
    for safe, rate in ((found.safe_cut, ""), (found.perfect_safe_cut, "perfect_")):
        rate += "units_per_100_coups"
        limit = 1.2 - 100 * 3 / (600 * cuts[0].coups_per_shoe)
        unsafe = [c.cut for c in cuts if getattr(c, rate) + 3 * getattr(c, f"{rate}_error") > limit]
        assert safe == max(unsafe) + 1
    plain = odds.count(SHOE, cut=80, **options).bets["dragon7"]
    assert replace(found, safe_cut=None, perfect_safe_cut=None) == plain


def test_a_safe_cut_is_safe_whatever_the_seed():
    options = {"bets": "dragon7", "trigger": 4}
    cuts = odds.count(SHOE, cut=range(10, 60), trials=20_000, **options).bets["dragon7"].cuts
    true = next(cut.cut for cut in cuts if cut.units_per_100_coups < 1.2)
    runs = (odds.count(SHOE, safe_below=1.2, trials=300, seed=n, **options) for n in range(1, 31))
    assert true <= min(run.bets["dragon7"].safe_cut for run in runs) <= true + 5


def test_a_few_shoes_prove_no_cut_safe_against_a_rare_win():
    found = odds.count(bets="tie", trigger=20, safe_below="0.004", trials=20)
    assert found.bets["tie"].perfect_safe_cut is None


def test_no_cut_saves_a_bet_that_overpays_and_blind_tags_prove_none_safe(run):
    words = ["count", "--decks", 2, "--bet", "tie", "--bet", "player-pair", "--pay", "tie=12"]
    words += ["--trials", 500, "--trigger", -1000, "--safe-below", 0.05]
    bets = json.loads(run(*words, "--format", "json").stdout)["bets"]
    assert bets["tie"]["safe_cut"] is None and " none " in run(*words).stdout
    assert bets["player-pair"]["cuts"][0]["units_per_100_coups"] < 0
    assert bets["player-pair"]["safe_cut"] == bets["player-pair"]["perfect_safe_cut"] > 0


@pytest.mark.parametrize("more", [[0], [-1], ["x"], ["1e30"], [0.3, "--depth", 9]])
def test_a_bad_safe_below_is_refused(run, more):
    result = run("count", "--bet", "tie", "--safe-below", *more)
    assert result.exit_code == 2 and "--safe-below" in result.stderr


def test_csv_has_the_ranking():
    result = odds.count(SHOE, bets="tie", trials=50, trigger=0, safe_below=1)
    (row,) = (row for row in csv.DictReader(io.StringIO(result.render("csv"))) if row["Bet"])
    assert (row["Bet"], int(row["Safe cut"])) == ("tie", result.bets["tie"].safe_cut)
