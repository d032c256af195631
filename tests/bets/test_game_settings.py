"""A game file's `decks` and `commission` hold in every call, and options override them."""

import json
from fractions import Fraction
from io import StringIO
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

import odds

HOUSE = 'decks = 1\ncommission = "4%"\nbets = ["banker"]\n'
ONE_DECK = odds.Shoe.from_decks(1)


@pytest.fixture
def computed(run, write):
    def compute(*options):
        result = run("compute", "--game", write("house.toml", HOUSE), *options, "--format", "json")
        document = json.loads(result.stdout)
        return document["shoe"]["cards"], document["bets"]["banker"]["lines"][0]["pays"]

    return compute


def test_options_override_the_file(computed):
    assert computed() == ("52", "24/25")
    assert computed("--decks", 2, "--commission", "0%") == ("104", "1")
    assert computed("--remove", "8 8", "--pay", "banker=0.9") == ("50", "9/10")
    assert computed("--shoe", "0=4,9=4") == ("8", "24/25")


@pytest.mark.parametrize(
    "call",
    [
        odds.compute,
        odds.removal,
        lambda shoe, game: odds.solve(shoe, bet="banker", game=game),
        lambda shoe, game: odds.count(shoe, game=game, depth=1),
        lambda shoe, game: odds.validate_log(StringIO("BPPTB"), shoe, game=game),
    ],
)
def test_a_call_with_no_shoe_takes_the_games_decks(call):
    game = odds.Game.from_toml(HOUSE)
    assert call(None, game=game).to_dict() == call(ONE_DECK, game=game).to_dict()
    assert call(None, game=game).to_dict() != call(odds.Shoe.from_decks(2), game=game).to_dict()


def test_an_engine_is_weighed_on_the_games_decks():
    def deal(cards):
        return {"winner": odds.play(cards, bets="tie").winner}

    report = odds.validate_engine(deal, game=odds.Game.from_toml(HOUSE), quick=True)
    assert report.true.shoe == ONE_DECK


def test_a_bet_that_joins_the_game_takes_its_commission():
    game = odds.Game.from_toml('commission = "4%"\nbets = ["tie"]')
    assert odds.play("K 9 K K", game=game, bets="banker").payouts["banker"] == Fraction(24, 25)
    assert "changes nothing" in odds.play("K 9 K K", game=game).warnings[0]


def test_decks_are_none_unless_set():
    texts = ['name = "x"', "decks = 6", 'decks = "inf"', "decks = inf"]
    assert [odds.Game.from_toml(text).decks for text in texts] == [None, 6, inf, inf]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((f"\ndecks = {n}", "decks") for n in ("0", "6.5", "true", "[6, 8]", '"six"', "nan")),
        ("\ndecks = 99999999999999", "at most"),
        ("\ncommission = 5", "5%"),
        ("[pays]\ndecks = 6", "Move it to the top"),
        ('[tableau]\ncommission = "4%"', "Move it to the top"),
    ],
)
def test_a_bad_setting_names_its_line(text, cause):
    with pytest.raises(odds.OddsError, match=f"game.toml, line 2: .*{cause}"):
        odds.Game.from_toml(text)


@given(st.integers(1, 10**6), st.integers(0, 100))
def test_settings_are_read_exactly(decks, percent):
    game = odds.Game.from_toml(f'decks = {decks}\ncommission = "{percent}%"\nbets = ["banker"]')
    assert (game.decks, game.bets[0].winning_pays) == (decks, (1 - Fraction(percent, 100),))


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("EZ Baccarat", "EZ Baccarat"),
        (" tiger-BACCARAT", "Tiger Baccarat"),
        ("No Commission", "No-commission baccarat"),
        ("commission baccarat", "Commission baccarat"),
    ],
)
def test_a_built_in_game_goes_by_its_name(name, title):
    assert odds.compute(ONE_DECK, game=name).game.name == title


@pytest.mark.parametrize("name", ["baccarat", "", "-"])
def test_part_of_a_name_is_no_game(name):
    with pytest.raises(odds.OddsError, match="unknown game"):
        odds.compute(game=name)
