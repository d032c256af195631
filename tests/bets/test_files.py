from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import odds
from odds import OddsError
from odds.bets.bet_file import bet_to_toml, parse_bets
from odds.bets.catalogue import all_bets
from odds.bets.pays import parse_net_pays, parse_pay, spell_pay
from odds.numbers import percent_text
from tests import published
from tests.refusals import or_a_short_error


@pytest.mark.parametrize("row", published.BETS, ids=lambda row: row["id"])
def test_each_bet_matches_its_published_edge(row):
    bet, edge = all_bets()[row["id"]], row["house_edge_8_decks"]
    assert (
        percent_text(odds.compute(bets=bet).bets[bet.id].house_edge, len(edge.split(".")[1]) - 1)
        == edge
    )
    assert bet.winning_pays == tuple(map(Fraction, row["pays_to_1"].split(" / ")))
    assert str(bet.needs) == row["needs"]
    assert bet.rule and bet.credit
    assert parse_bets(bet_to_toml(bet), bet.id, "copy.toml") == (bet,)


def test_the_catalogue_is_the_published_list():
    assert set(all_bets()) == {row["id"] for row in published.BETS}


def test_other_names():
    assert list(odds.compute(bets=["Lucky 6", "fortune-7", "tiger"]).bets) == ["tiger", "dragon7"]


@pytest.mark.parametrize(
    ("text", "pays"),
    [
        ("12 to 1", 12),
        ("1:2", "1/2"),
        ("0.95 TO 1", "19/20"),
        ("13 for 1", 12),
        ("3 for 2", "1/2"),
        ("Push", 0),
        ("lose", -1),
    ],
)
def test_pays(text, pays):
    assert parse_pay(text) == Fraction(pays)


@pytest.mark.parametrize(
    "text", [12, "12", "1e999999999 to 1", "1 to 0", "-1 to 1", "1,000 to 1", "nan:1"]
)
def test_bad_pays(text):
    with pytest.raises(OddsError):
        parse_pay(text)


@given(st.text("0123456789./:e-, tofr") | st.text())
@example("3 to 2")
def test_any_text_is_a_pay_or_is_refused(text):
    with or_a_short_error():
        assert min(parse_net_pays(text)) >= -1
    with or_a_short_error():
        assert parse_pay(spell_pay(parse_pay(text))) == parse_pay(text)


@given(st.text(), st.integers(0, 400))
@example("", 400)
def test_a_damaged_file_loads_or_is_refused(noise, place):
    text = bet_to_toml(all_bets()["banker"])
    with or_a_short_error():
        assert parse_bets(text[:place] + noise + text[place + 3 :], "x", "x.toml")[0].lines


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[line]]\nwhen = "tie"\npays = 8', "line 3: .*bare number"),
        ('[[line]]\nwhen = "tie"', "line 1: this line has no `pays`"),
        ('comission = "5%"', "line 1: unknown key 'comission'. Did you mean 'commission'"),
        ('commission = 5\n[[line]]\nwhen = "tie"\npays = "8:1"', "line 1: .*with %"),
        ("schema_version = 2", "Upgrade"),
        ('name = "x"', r"\[\[line\]\]"),
        ("name = “x”", "not valid TOML"),
    ],
)
def test_bad_bet_files(write, text, cause):
    with pytest.raises(OddsError, match=cause):
        odds.Bet.load(write("bad.toml", text))


def pays_of(result, bet):
    return [line.pays for line in result.bets[bet].lines]


def test_pays_are_final_and_commission_reaches_only_bets_that_have_one():
    result = odds.compute(commission="4%", pays={"tiger": "12,23"})
    assert pays_of(result, "banker") == [Fraction(24, 25), 0, -1]
    assert pays_of(result, "banker-ez") == [0, 1, 0, -1]
    assert pays_of(result, "tiger") == [12, 23, -1]
    assert pays_of(odds.compute(commission=0.04, pays={"banker": 0.9}), "banker")[0] == Fraction(
        9, 10
    )
    assert odds.compute(commission="100%").bets["banker"].hit_rate == 0


def test_banker_means_the_games_banker_bet():
    assert pays_of(odds.compute(game="ez", pays={"banker": 2}), "banker-ez") == [0, 2, 0, -1]


def test_a_bet_that_needs_more_is_refused_alone_and_left_out_of_a_game():
    shoe = odds.Shoe.from_decks(8).remove("0")
    with pytest.raises(OddsError, match="tiger-pair needs ranks"):
        odds.compute(shoe, bets="tiger-pair")
    result = odds.compute(shoe, game="tiger")
    assert "tiger-pair" not in result.bets and "tiger-pair" in result.warnings[0]


def test_a_game_file_with_its_own_bet_pays_and_tableau(write, bet_file):
    bet_file("card_count == 6")
    against = ", ".join(
        f"{total} = {list(range(10)) if total < 6 else []}" for total in range(3, 7)
    )
    game = write(
        "house.toml",
        'bets = ["tie", "mine.toml"]\n[pays]\ntie = ["9 to 1"]\n[tableau]\nbanker_draws_against '
        f"= {{ {against} }}",
    )
    result = odds.compute(game=game, bets="tie")
    assert list(result.bets) == ["tie", "mine"] and pays_of(result, "tie") == [9, -1]
    # With both sides drawing on 0 to 5, the game is symmetric.
    assert result.outcomes["player"].ways == result.outcomes["banker"].ways


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('bets = ["tei"]', "line 1: unknown bet"),
        ("[pays]\ntie = [9]", "bare number"),
        ('[pays]\ntiger = ["9:1"]', "2 winning lines"),
        ('bets = ["banker-ez"]\n[pays]\nbanker = "1:1"\nbanker-ez = "2:1"', "line 2: .*twice"),
        ("[tableau]\nplayer_draws_on = [8]", "line 2: .*0 to 7"),
        ("[tableau]\nbanker_draws_against = { 9 = [1] }", "0 to 7"),
        ("[tableau]\nplayer_draws = [1]", "Did you mean"),
    ],
)
def test_bad_game_files(write, text, cause):
    with pytest.raises(OddsError, match=cause):
        odds.compute(game=write("game.toml", text))
