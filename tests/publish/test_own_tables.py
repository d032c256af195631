import csv
import json
from fractions import Fraction

import pytest

import odds
from tests import published


def test_a_table_has_the_published_counts_for_the_decks_asked_for():
    rows = odds.tables("outcomes", decks="2, 6")["outcomes"]
    found = {(str(row["decks"]), row["outcome"]): row["ways"] for row in rows}
    expected = {
        (row["decks"], row["outcome"]): int(row["ways"])
        for row in published.COUNTS
        if row["decks"] in ("2", "6")
    }
    assert expected.items() <= found.items() and {decks for decks, _ in found} == {"2", "6"}


def test_a_game_gives_the_decks_unless_a_shoe_does():
    game = odds.Game.from_toml('decks = 1\nbets = ["player-pair"]')
    for shoe, chance in ((None, Fraction(3, 51)), (odds.Shoe.from_decks(2), Fraction(7, 103))):
        (row,) = odds.tables("edges", shoe, game=game)["edges"]
        assert row["exact_house_edge"] == 1 - 12 * chance


def test_several_tables_are_one_document():
    made = odds.tables(["tie-pays", "tableau", "tie-pays"], decks=1)
    assert json.loads(made.render("json")) == made.to_dict()
    assert len(made.to_dict()["tables"]["tie-pays"]["rows"]) == 2
    names = [row["table"] for row in csv.DictReader(made.render("csv").splitlines())]
    assert names == [name for name in made for _ in made[name]]
    assert "<table" in made._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"names": "edge"}, "Did you mean 'edges'"),
        ({"names": [5]}, "unknown table 5"),
        ({"decks": "1,,8"}, "cannot make a shoe"),
        ({"decks": "1,001"}, "like 1,6,8"),
        ({"decks": []}, "1 to 100 shoes"),
        ({"decks": range(1, 102)}, "1 to 100 shoes"),
        ({"decks": 1, "shoe": odds.Shoe.from_decks(1)}, "Keep one"),
        ({"shoe": 8}, "not a shoe"),
        ({"shoe": odds.Shoe.from_decks(1).remove("0"), "bets": "player-pair"}, "needs ranks"),
        ({"names": "removal", "decks": "inf"}, "infinite"),
    ],
)
def test_bad_arguments(arguments, words):
    with pytest.raises(odds.OddsError, match=words):
        odds.tables(**arguments)
