"""Every result that depends on a game says which rules it used."""

import csv
import json
from io import StringIO
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import odds
from odds.describe.rules import rule_notes, rules_document

HOUSE = """name = "House"
decks = 1
bets = ["tie"]
tableau.banker_draws_against = { 3 = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] }
"""
NOTES = [
    "Game: House, with a changed tableau and changed pays",
    "Changed draw: Banker draws on 3 against a third card of 8.",
    "Changed pay: tie pays 9 to 1 (usually 8 to 1).",
]
RULES = ["--game", "house.toml", "--pay", "tie=9"]
COMMANDS = [
    "compute",
    "coup K,J,5,6,8,8",
    "formula",
    "solve --bet tie",
    "removal",
    "count --trials 20 --jobs 1 --trigger 1",
    "count --depth 1",
    "batch shoes.csv --jobs 1",
    "vectors",
    "validate log hands.csv",
    "validate figures claims.csv",
]


@pytest.fixture(autouse=True)
def files(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("house.toml", HOUSE)
    write("shoes.csv", "0,A,2,3,4,5,6,7,8,9\n16,4,4,4,4,4,4,4,4,4\n")
    write("hands.csv", "player,banker,winner\nK 9,K 2,player\n")
    write("claims.csv", "bet,probability\ntie,0.1\n")


def assert_rules(document):
    rules = document["rules"]
    assert (rules["game"], rules["pays"]) == ("House", {"tie": ["9"]})
    assert rules["tableau"]["banker_draws_against"]["3"] == list(range(10))


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_gives_its_rules(run, command):
    def output(format):
        return run(*command.split(), *RULES, "--format", format)

    heading = output("table").stdout.split("\n\n")[0].splitlines()
    assert [line for line in heading if line in NOTES] == NOTES
    assert_rules(json.loads(output("json").stdout))
    both = output("csv")
    assert [both.output.count(note) for note in NOTES] == [1, 1, 1]
    assert len({len(row) for row in csv.reader(StringIO(both.stdout))}) == 1


@pytest.mark.parametrize("command", ["solve --bet tie", "batch shoes.csv", "vectors", "formula"])
def test_csv_with_no_notes_keeps_its_shape(run, command):
    plain = [] if "solve" in command else ["--bet", "tie"]
    usual, changed = (run(*command.split(), *more, "--format", "csv") for more in (plain, RULES))
    assert usual.stdout.splitlines()[0] == changed.stdout.splitlines()[0]
    assert (usual.stderr, changed.stderr.splitlines()) == ("", NOTES)


def test_an_engine_passes_under_its_rules_in_every_format():
    game = odds.Game.from_toml(HOUSE)

    def deal(cards):
        coup = odds.play(cards, game=game, pays={"tie": 9})
        return {"winner": coup.winner, "payouts": {"tie": int(coup.payouts["tie"])}}

    report = odds.validate_engine(deal, game=game, pays={"tie": 9}, quick=True)
    title = NOTES[0].removeprefix("Game: ")
    assert f"PASSED: {report.subject}, under {title}" in " ".join(str(report).split())
    assert_rules(report.to_dict())
    for text in (*map(report.render, ("markdown", "latex", "csv")), report._repr_html_()):
        assert all(note in text for note in NOTES)
    suite = ElementTree.fromstring(report.render("junit"))
    assert suite.find(".//property[@name='rules']").get("value").splitlines() == NOTES


def test_an_engine_check_gives_a_pay_that_its_shoe_cannot_price():
    def deal(cards):
        return {"winner": odds.play(cards, bets="tie").winner}

    by_value, pays = odds.Shoe.from_counts("0=4,9=4"), {"player-pair": 12}
    report = odds.validate_engine(deal, by_value, bets="player-pair", pays=pays, quick=True)
    assert report.to_dict()["rules"]["pays"] == {"player-pair": ["12"]}


def test_the_report_gives_its_rules(run, tmp_path):
    run("report", *RULES, "--out", "house.html")
    page = (tmp_path / "house.html").read_text("utf-8")
    assert all(note in page for note in NOTES)
    assert "1 deck (52 cards), under House, with a changed tableau" in page
    assert "--decks 1 --game house.toml --pay tie=9" in page


def test_default_rules_are_said_too():
    result = odds.compute(bets="tie", pays={"tie": 8})
    assert result.to_dict()["rules"] == {"game": None, "tableau": None, "pays": {}}
    assert "Game: standard baccarat\n" in result.render()
    assert "Game" not in result.render("csv")


def test_pays_are_changed_by_any_means(bet_file):
    game = odds.Game.from_toml('commission = "4%"\n[pays]\ntiger = ["12 to 1", "23 to 1"]')
    assert rules_document(game)["pays"] == {"banker": ["24/25"], "tiger": ["12", "23"]}
    mine, own_tie = bet_file("tie"), bet_file("tie", name="tie.toml")
    assert rules_document(odds.compute(bets=mine).game)["pays"] == {}
    changed = odds.compute(bets=[mine, own_tie], pays={"mine": 7})
    assert changed.to_dict()["rules"]["pays"] == {"mine": ["7"], "tie": ["1"]}


def test_a_check_gives_the_commission_on_a_bet_that_the_game_does_not_list():
    report = odds.validate_log("hands.csv", bets="tie", commission="4%")
    assert report.to_dict()["rules"]["pays"] == {"banker": ["24/25"]}


def test_each_kind_of_cell_in_words():
    game = odds.Game.from_toml(
        "[tableau]\nplayer_draws_on = [0, 1, 2, 3, 4, 6]\n"
        "banker_draws_if_player_stood = [0, 1, 2]\nbanker_draws_against = { 6 = [] }"
    )
    assert [note.removeprefix("Changed draw: ") for note in rule_notes(game)[1:]] == [
        "Player draws on 6.",
        "Player stands on 5.",
        "Banker stands on 3 to 5 if Player stood.",
        "Banker stands on 6 against a third card of 6 or 7.",
    ]


@given(st.integers(0, 7), st.integers(0, 9))
def test_any_one_changed_cell_is_named(total, third):
    usual = [range(10)] * 3 + [[*range(8), 9], range(2, 8), range(4, 8), [6, 7], []]
    thirds = sorted(set(usual[total]) ^ {third})
    game = odds.Game.from_toml(f"tableau.banker_draws_against.{total} = {thirds}")
    verb = "draws" if third in thirds else "stands"
    assert rule_notes(game)[1:] == [
        f"Changed draw: Banker {verb} on {total} against a third card of {third}."
    ]


@pytest.mark.parametrize("command", ["removal", "solve", "count --depth 1"])
def test_a_plural_or_a_spade_is_named_both_ways(run, command):
    result = run(*command.split(), "--shoe", "A-9=4,10s=16", "--bet", "player-pair")
    assert result.exit_code == 2
    assert "10♠" in result.stderr


def test_a_pay_with_the_same_mean_is_marked_if_it_changes_anything(run, write):
    tree = run("compute", "--game", "prosperity-tree-fitted", "--pay", "tree-banker=0.95").stdout
    assert "(usually 1 to 1, multiplied, less 5% of stake, 20% fee)" in " ".join(tree.split())
    drawn = write("drawn.toml", 'line = [{ when = "tie", pays = { "7 to 1" = 1, "9 to 1" = 1 } }]')
    assert "Changed pay: drawn" in run("compute", "--bet", drawn, "--pay", "drawn=8").stdout
    assert "Changed pay" not in run("compute", "--pay", "banker=0.95").stdout
