import csv
import json
import re
from fractions import Fraction
from functools import cache

import pytest

import odds
from tests.published import ROOT

DATA = ROOT / "tests" / "data"
ROWS = list(csv.DictReader((DATA / "published-games.csv").read_text("utf-8").splitlines()))


def rows(game):
    return pytest.mark.parametrize("row", [row for row in ROWS if row["game"] == game])


@cache
def bets(game, decks=8):
    return odds.compute(odds.Shoe.from_decks(decks), game=game).bets


def assert_rounds_to(exact, *figures):
    for figure in filter(None, figures):
        scaled = exact * 100 if figure.endswith("%") else exact
        digits = len(figure.rstrip("%").partition(".")[2])
        assert round(scaled, digits) == Fraction(figure.rstrip("%"))


def assert_matches(exact, row):
    assert_rounds_to(exact, row["published"], row["computed_independently"])


@rows("Prosperity Tree")
def test_prosperity_tree(row):
    name = "player-pair" if row["bet"] == "pair" else row["bet"]
    assert_matches(bets("prosperity-tree-fitted")[f"tree-{name}"].rtp, row)


@rows("insurance")
def test_insurance(row):
    totals = tuple(map(int, re.findall(r"(?:Player|Banker) (\d)", row["parameters"])))
    offers = (offer for bet in bets("insurance").values() for offer in bet.offers)
    (offer,) = (each for each in offers if (each.player_total, each.banker_total) == totals)
    assert_matches(-offer.house_edge, row)


@rows("7 Up")
def test_seven_up(row):
    name = row["bet"] if row["bet"] == "super-7s" else f"seven-up-{row['bet']}"
    bet = bets("seven-up", int(row["decks"]))[name]
    if row["measure"] == "house edge":
        assert_matches(bet.house_edge, row)
    else:
        net = Fraction(row["measure"].split()[-1])
        assert_matches(sum(line.ways for line in bet.lines if line.pays == net), row)


@rows("EZ progressive")
def test_suited_jackpots(row):
    side, total = {"dragon7": ("banker", 7), "panda8": ("player", 8)}[row["bet"]]
    when = (
        f"{side}.wins and {side}.total == {total} and {side}.card_count == 3 "
        "and player.count(suit != 'h') == 0 and banker.count(suit != 'c') == 0"
    )
    bet = odds.Bet.from_toml(f'line = [{{ when = "{when}", pays = "1 to 1" }}]')
    one_in = 1 / odds.compute(bets=bet).bets["mine"].hit_rate
    assert_rounds_to(one_in, row["computed_independently"])


@pytest.mark.parametrize(
    ("file", "game"), [("seven-up", "seven-up"), ("prosperity-tree", "prosperity-tree-fitted")]
)
def test_game_files_price_as_the_shipped_games(file, game):
    own = bets(DATA / "games" / f"{file}.toml")
    assert {key: bet.distribution for key, bet in own.items()} == {
        key: bet.distribution for key, bet in bets(game).items()
    }


def test_the_example_bets(run):
    files = ("dragon-progressive", "insure-banker", "red-envelope-tie")
    options = [word for file in files for word in ("--bet", DATA / "games" / f"{file}.toml")]
    found = json.loads(run("compute", *options, "--format", "json").output)["bets"]
    jackpot, insured = found["dragon-progressive"], found["insure-6"]
    for text, figure in [
        (jackpot["rtp"], "59.251650%"),
        (jackpot["meter"]["long_run_rtp"], "79.251650%"),
        (jackpot["meter"]["break_even"], "245565.90"),
        (insured["offered"], "5.874366%"),
        (insured["house_edge"], "0.412308%"),
        (found["red-envelope-tie"]["rtp"], "94.204408%"),
    ]:
        assert_rounds_to(Fraction(text), figure)
    for bet in found.values():
        mean = sum(
            Fraction(row["net"]) * Fraction(row["probability"]) for row in bet["distribution"]
        )
        assert mean == -Fraction(bet["house_edge"])


def test_the_offers_that_favour_the_bettor_stand_out(run):
    marked = re.findall(
        r"(?m)^ +\d +\d .*\*\* bettor", run("compute", "--game", "insurance").output
    )
    assert len(marked) == 6
