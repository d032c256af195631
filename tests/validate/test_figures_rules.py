"""A page that names its rules is checked under them, or refused. It does not just fail."""

import io

import pytest

import odds
from odds import OddsError, Shoe

SHOE = Shoe.from_counts("0=9,A=2,4=3,6=4,7=5")
DRAWS = odds.Game.from_toml('bets = ["tie"]\n[tableau]\nplayer_draws_on = [0]')
METERED = odds.Bet.from_toml(
    'meter = { stake = 1, seed = 5, contribution = "1%" }\n'
    'line = [{ when = "tie", pays = "100% of meter" }]',
    id="pot",
)


@pytest.fixture(autouse=True)
def no_search_for_causes(monkeypatch):
    monkeypatch.setattr("odds.validate.figures.comparison.MAX_SEARCHES", 0)


def check(text, shoe=SHOE, **options):
    return odds.validate_figures(io.StringIO(text), shoe, strict=True, **options)


def page(name="edges", format="markdown", **options):
    return odds.tables(name, SHOE, **options).render(format)


@pytest.mark.parametrize("format", ["markdown", "csv", "json"])
@pytest.mark.parametrize("name", ["edges", "outcomes", "final-totals"])
def test_a_built_in_game_needs_no_option(name, format):
    report = check(page(name, format, game="seven-up"))
    assert report.passed and report.game.name == "7 Up Baccarat"


@pytest.mark.parametrize("format", ["markdown", "json"])
def test_a_result_needs_none_either(format):
    assert check(odds.compute(SHOE, game="seven-up").render(format)).passed


def test_a_wrong_figure_still_fails():
    text = page(game="seven-up", format="csv")
    edge = odds.tables("edges", SHOE, game="seven-up")["edges"][0]["house_edge"]
    assert check(text.replace(edge, "1.111111%")).failed == 1


def test_a_game_of_another_name_is_no_excuse():
    text = "Game: Midi\n\n| Bet | House edge |\n|-|-|\n| Tie | 1.11% |\n\n"
    assert check(text).failed == 1
    assert check(text + text.replace("Midi", "Mini")).failed == 2
    with pytest.raises(OddsError, match="several games"):
        check(text + text.replace("Midi", "EZ Baccarat"))


@pytest.mark.parametrize(
    ("made", "given", "words"),
    [
        ({"game": "seven-up"}, {"game": "ez"}, "7 Up Baccarat, not EZ Baccarat.*game='seven-up'"),
        ({"bets": "tie"}, {"game": "seven-up"}, "standard baccarat, not 7 Up.*Drop game"),
        ({"game": DRAWS}, {}, "another tableau. Give its game file"),
        ({"bets": "tie", "pays": {"tie": 9}}, {}, "tie at '9 to 1', not 8 to 1. Give the pays"),
        ({"bets": "banker", "commission": "4%"}, {}, "less 4%.*commission that made it"),
        ({"bets": "tie"}, {"pays": {"tie": 9}}, "the usual pays. Drop"),
        ({"bets": METERED, "meter": 7}, {"bets": METERED}, "Give meter='7' and players='1'"),
    ],
)
def test_other_rules_are_named_with_the_remedy(made, given, words):
    with pytest.raises(OddsError, match=words):
        check(page(**made), **given)
    assert check(page(**made), **made).passed


def test_json_for_another_tableau_and_a_page_for_other_cards():
    with pytest.raises(OddsError, match="another tableau"):
        check(page(format="json", game=DRAWS))
    with pytest.raises(OddsError, match=r"custom.* shoe"):
        check(odds.compute(SHOE, bets="tie").render("markdown"), None)


def test_a_tidy_comparison_is_priced_at_its_own_pays():
    pays = [{"tie": 9}, {"tiger": "13,23"}]
    variants = odds.compare(decks=1, bets=["tie", "tiger", "banker"], pays=pays, commission="4%")
    text = variants.render("tidy")
    assert check(text, None, ignore="difference").passed
    assert check(text.replace(",23.0", ",22.0"), None, ignore="difference").failed == 2
