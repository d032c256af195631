"""The reference tables of games with fees, a printed card, offers, multipliers and meters."""

import csv
import json
from collections import Counter
from fractions import Fraction

import pytest

import odds
from odds.bets.arguments import select_game
from odds.bets.bet_file import bet_to_toml
from odds.describe.rules import rule_notes
from odds.publish.stored_subject import subject_from_json, subject_to_json
from odds.reference.subject import TableSubject
from tests import oracle, published
from tests.publish.games import JACKPOT, MIXED, SHOE

TABLES = published.ROOT / "tables"
TREE = "prosperity-tree-fitted"
MULTIPLIERS = "[multipliers]\ncards = { 3 = 1 }\ntimes = { 2 = 1, 5 = 1 }"
PAIR = odds.Bet.from_toml(
    'multiplied_by = "player.opening"\nline = [{ when = "player.pair", pays = "9:1" }]', "pair"
)


def shipped(name, decks):
    with (TABLES / f"{name}.csv").open() as file:
        return [row for row in csv.DictReader(file) if row["decks"] == str(decks)]


def test_the_shipped_games_have_their_published_figures():
    assert shipped("seven-up", 6)[0]["house edge"] == "2.604878%"
    assert [row["house edge"][:5] for row in shipped("seven-up", 8)[:2]] == ["2.592", "2.579"]
    ways = [int(row["ways"]) for row in shipped("seven-up-lines", 6)[:4]]
    assert ways == [561338904384, 818970471360, 308245281984, 1174211488512]
    returns = [round(float(row["rtp"][:-1]), 1) for row in shipped(TREE, 8)]
    assert returns == [98.9, 98.7, 92.8, 92.5, 92.5]
    good = [row for row in shipped("insurance-offers", 8) if row["favours"]]
    assert len(good) == 6 and round(
        min(Fraction(row["exact house edge"]) for row in good), 6
    ) == Fraction("-0.084397")


def test_every_file_of_the_fitted_game_says_so():
    files = list(TABLES.glob(f"{TREE}*"))
    assert len(files) == 6
    assert all("fitted multiplier weight" in file.read_text() for file in files)


def test_a_shipped_game_takes_other_shoes_but_no_other_rules():
    assert (
        odds.tables("seven-up", SHOE)["seven-up"]
        == odds.tables("edges", SHOE, game="seven-up")["edges"]
    )
    with pytest.raises(odds.OddsError, match="ask for edges with game='seven-up'"):
        odds.tables("seven-up", pays={"tie": 9})


def test_the_returns_add_up_to_the_edge_with_envy():
    made = odds.tables(["edges", "lines"], SHOE, **MIXED)
    returns = Counter()
    for row in made["lines"]:
        returns[row["bet"]] += row["exact_return"]
    assert returns == {row["bet"]: -row["exact_house_edge"] for row in made["edges"]}
    assert [row["bet"] for row in made["lines"] if row["line"] == "envy"] == ["jackpot"]
    for page in made.contents["lines"].to_tables(digits=10)[1:]:
        *parts, total = (float(row[-1]) for row in page.rows)
        assert sum(parts) == pytest.approx(total, abs=1e-10)
    assert {row["basis"] for row in made["edges"]} == {
        "per unit put up",
        "per unit staked",
        "per unit staked; offered and taken",
        "per unit staked; meter at 400 with 3 players",
    }


def test_a_meter_by_dealing_every_order():
    cards = list("K77K257")
    ties = Counter()
    for (player, banker), ways in oracle.coups(cards).items():
        if oracle.winner(player, banker) == "tie":
            ties[oracle.total(player) == 7] += Fraction(ways, 5040)
    top, fixed = ties[True], 3 * ties[False] + 2 * ties[True] * 25 / 5
    shoe = odds.Shoe.from_counts(Counter(cards))
    (row,) = odds.tables("meters", shoe, bets=JACKPOT, meter=400, players=3)["meters"]
    assert row["exact_rtp"] == fixed + top * 400 / 5
    assert row["exact_break_even_meter"] == (1 - fixed) * 5 / top
    assert row["exact_mean_meter"] == (1 + top * 100) / top
    assert row["exact_long_run_rtp"] == fixed + Fraction(1, 5) + top * 100 / 5


def test_a_game_has_its_own_tie_and_banker_at_other_terms():
    cards = ["Ks", "Ks", "Kh", "4c", "4c", "5h", "7c"]
    shoe = odds.Shoe.from_counts(Counter(cards))
    made = odds.tables(["tie-pays", "commission"], shoe, game=TREE)
    assert [row["pays"] for row in made["tie-pays"]] == ["5", "8", "9"]
    for name, at, terms in (
        ("tie-pays", 1, {"pays": {"tie": 8}}),
        ("commission", 2, {"commission": "1%"}),
    ):
        row = made[name][at]
        bet = odds.compute(shoe, game=TREE, **terms).bets[row["bet"]]
        assert (row["exact_house_edge"], row["exact_variance"]) == (bet.house_edge, bet.variance)
    assert "not among this game's bets" in odds.tables("tie-pays", shoe, game="insurance").render()


def test_one_count_serves_every_fresh_shoe_of_a_multiplied_bet():
    game = odds.Game.from_toml(f'bets = ["pair"]\n{MULTIPLIERS}', PAIR)
    for row in odds.tables("edges", decks=[1, 3, "inf"], game=game)["edges"]:
        bet = odds.compute(odds.Shoe.from_decks(row["decks"]), game=game).bets["pair"]
        assert (row["exact_house_edge"], row["exact_variance"]) == (bet.house_edge, bet.variance)


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("tie-pays", {"game": "seven-up"}, "varies one fixed pay"),
        ("commission", {"game": "seven-up"}, "takes no commission"),
        ("commission", {"game": TREE, "shoe": odds.Shoe.from_counts("0=9")}, "needs suits"),
        ("offers", {}, "no bet here is offered"),
        ("meters", {"game": "insurance"}, "no bet here has a meter"),
        ("edges", {"players": 3}, "needs a bet with a meter"),
        ("removal", {"game": "insurance", "shoe": odds.Shoe.from_counts("0=9")}, "no bet is left"),
    ],
)
def test_a_table_with_no_meaning_says_why(name, arguments, words):
    with pytest.raises(odds.OddsError, match=words):
        odds.tables(name, **arguments)


def test_ways_are_of_five_cards_if_one_is_printed():
    text = odds.tables(["outcomes", "lines", "final-totals"], SHOE, game="seven-up").render()
    assert text.count("sequences of five cards") == 3 and "six cards" not in text


@pytest.mark.parametrize(
    "changes",
    [{}, {"commission": "4%"}, {"pays": {"jackpot": 3, "red-envelope-tie": 9, "tree-tie": 6}}],
)
def test_a_record_gives_back_multipliers_and_meters(changes):
    chosen = select_game(TREE, MIXED["bets"], **changes).at_meter("400.5", 3)
    borrowed = select_game(bets=chosen.game.bets[:1])
    for subject in (TableSubject(None, chosen), TableSubject(None, borrowed)):
        back = subject_from_json(json.loads(json.dumps(subject_to_json(subject))))
        assert back == subject and rule_notes(back.game) == rule_notes(subject.game)


def test_a_folder_of_every_kind_of_bet_checks_with_no_options(run, write, tmp_path):
    for bet in (JACKPOT, PAIR):
        write(f"{bet.id}.toml", bet_to_toml(bet))
    game = write("game.toml", f'bets = ["jackpot.toml", "pair.toml"]\n{MULTIPLIERS}')
    write("offer.toml", 'after = 2\nline = [{ when = "tie", pays = "8 to 1" }]')
    options = [
        "--game",
        game,
        "--bet",
        tmp_path / "offer.toml",
        "--meter",
        "50000",
        "--players",
        "3",
    ]
    folder = tmp_path / "made"
    written = run("tables", "--out", folder, "--shoe", "Kh=3,5h=2,7c=2,3c=2", *options)
    assert "vectors is left out" in written.stderr
    assert {"offers", "meters"} < {path.stem for path in folder.iterdir()}
    report = odds.write_tables(folder, check=True)
    assert report.verdict == "passed" and not report.findings
    lock = folder / "tables.lock"
    lock.write_text(lock.read_text().replace('"50000"', '"50001"'))
    assert not odds.write_tables(folder, check=True, names="meters").passed


def test_another_releases_vectors_with_a_printed_card_are_dealt_again(tmp_path):
    odds.write_tables(tmp_path, names="vectors", game="seven-up")
    file, lock = tmp_path / "vectors.json", tmp_path / "tables.lock"
    document, record = json.loads(file.read_text()), json.loads(lock.read_text())
    record["files"][file.name]["sha256"] = "that of another release"
    lock.write_text(json.dumps(record))
    case = document["vectors"][0]
    case["cards"][-1] = "2s" if case["cards"][-1] != "2s" else "3s"  # No coup reaches this card.
    file.write_text(json.dumps(document))
    assert odds.write_tables(tmp_path, check=True).passed
    case["winner"] = "tie" if case["winner"] != "tie" else "player"
    file.write_text(json.dumps(document))
    assert not odds.write_tables(tmp_path, check=True).passed
