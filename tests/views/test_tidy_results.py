import csv
import io
from fractions import Fraction

import pandas as pd
import pytest

import odds
from odds.reference.names import ANY_GAME

ONE = odds.Shoe.from_decks(1)
JACKPOT = """
[meter]
stake = 5
seed = 1000
contribution = "10%"

[[line]]
when = "tie and player.total == 9"
pays = "100% of meter"
"""
# What makes a result, its first columns, and its number of rows.
RESULTS = {
    "compute": (lambda: odds.compute(game="ez"), "bet name house_edge", None),
    "detail": (lambda: odds.compute(bets=["tie", "player"]).detailed(), "bet line pays ways", 5),
    "offers": (lambda: odds.compute(ONE, game="insurance"), "bet name", None),
    "meter": (lambda: odds.compute(ONE, bets=["tie", odds.Bet.from_toml(JACKPOT)]), "bet", 2),
    "lines": (lambda: odds.compute().bets["tiger"], "bet line pays ways probability", 3),
    "compare": (lambda: odds.compare(bets=["tie", "tiger"], decks=[1, "inf"]), "bet decks", 4),
    "coup": (lambda: odds.play("K J 5 6 8 8", bets=["tie", "banker"]), "bet line payout", 2),
    "hand": (lambda: odds.play(player="K 8", bets="player"), "bet line payout_if_won", 1),
    "bets": (odds.catalogue, "bet name needs", len(odds.catalogue())),
    "one bet": (lambda: odds.catalogue("tiger"), "bet line when pays", 2),
    "solve": (lambda: odds.solve(ONE, bet="tie", edge="5%"), "bet pays_1", 1),
    "removal": (lambda: odds.removal(ONE, bets="tie"), "bet card effect tag", 10),
    "depth": (lambda: odds.count(ONE, bets="dragon7", depth=2), "bet depth running_count", None),
    "count": (lambda: odds.count(bets="dragon7", cut=[14, 26], trials=50), "bet cut", 2),
    "vectors": (lambda: odds.vectors(bets="tie"), "cards player banker winner tie_payout", None),
    "session": (lambda: odds.session(stakes={"tie": 1}, coups=3, rebate="10%"), "ahead_low", 1),
    "nets": (lambda: odds.session(stakes={"tie": 1}, coups=3, detail=True), "net", 4),
    "streak": (lambda: odds.streak(coups=9, length=3), "length probability_low", None),
    "chips": (lambda: odds.chips(bets=["tie", "banker"]), "bet free_bet", 2),
    "formula": (lambda: odds.formula(bets="player-pair"), "id figure formula limit", 1),
}


def read(text):
    return pd.read_csv(io.StringIO(text))


@pytest.mark.parametrize("name", RESULTS)
def test_the_frame_is_the_csv(name):
    make, first, rows = RESULTS[name]
    result = make()
    frame = result.to_frame()
    pd.testing.assert_frame_equal(frame, read(result.render("tidy")), rtol=1e-12)
    assert list(frame)[: len(first.split())] == first.split()
    assert len(frame) == (rows or len(frame)) > 0
    assert (
        not frame.astype(str)
        .stack()
        .str.fullmatch(r"[-\d.,]+%|-?\d+/\d+|[\[{].*|\w+\(\w+=.*")
        .any()
    )


@pytest.mark.parametrize("name", [name for name in ANY_GAME if name != "catalogue"])
def test_a_reference_table(name):
    kinds = {"offers": {"game": "insurance"}, "meters": {"bets": odds.Bet.from_toml(JACKPOT)}}
    made = odds.tables(name, decks=1, **kinds.get(name, {"bets": "tie"}))
    frame = made.to_frame()
    pd.testing.assert_frame_equal(frame, read(made.render("tidy")), rtol=1e-12)
    assert len(frame) == len(made[name])
    assert not frame.astype(str).stack().str.fullmatch(r"[-\d.,]+%|-?\d+/\d+").any()
    for key in set(frame) & {"house_edge", "probability", "effect"}:
        exact = [row[f"exact_{key}"] for row in made[name]]
        assert list(frame[key].dropna()) == [float(n) for n in exact if n is not None]


def test_compute_follows_its_json_and_leaves_the_rules_to_standard_error(run):
    shown = run("compute", "--game", "ez", "--pay", "dragon7=50", "--format", "tidy")
    document = odds.compute(game="ez", pays={"dragon7": 50}).to_dict()["bets"]
    rows = {row.pop("bet"): row for row in csv.DictReader(io.StringIO(shown.stdout))}
    assert list(rows) == list(document) and float(rows["dragon7"]["house_edge"]) < 0
    for bet, row in rows.items():
        assert row.pop("name") == document[bet]["name"]
        assert all(float(row[key]) == float(Fraction(document[bet][key])) for key in row)
    assert "EZ Baccarat" in shown.stderr


def test_a_bet_that_is_left_out_is_named(run):
    shown = run("compute", "--shoe", "0=16,A-9=4", "--bet", "all", "--format", "tidy")
    assert "player-pair" in shown.stderr and "player-pair" not in shown.stdout


def test_long_counts_are_whole(run):
    shown = run("compute", "--decks", 1000, "--bet", "tie", "--detail", "--format", "tidy")
    ways = [int(line.split(",")[3]) for line in shown.stdout.splitlines()[1:]]
    assert sum(ways) == 52000 * 51999 * 51998 * 51997 * 51996 * 51995


def test_a_session_encloses_the_binomial_chance():
    frame = odds.session(stakes={"tie": 1}, coups=3).to_frame()
    behind = (1 - odds.compute().outcomes["tie"].probability) ** 3
    assert float(frame.behind_low[0]) < behind < float(frame.behind_high[0])


@pytest.mark.parametrize(
    ("edge", "status", "verdict"), [(14.36, 0, "PASSED"), (15.36, 1, "FAILED")]
)
def test_a_check_gives_its_findings_and_says_its_verdict(run, edge, status, verdict):
    claims = f"bet,house edge\ntie,{edge}%\n"
    shown = run("validate", "figures", "--format", "tidy", input=claims)
    assert shown.exit_code == status and shown.stderr.startswith(verdict)
    assert list(read(shown.stdout).kind) == ["wrong_figure"] * status


@pytest.mark.parametrize("args", [(), ("edges", "lines"), ("edges", "--out", "made")])
def test_tables_prints_only_one(run, args, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = run("tables", *args, "--format", "tidy")
    assert shown.exit_code == 2 and "one NAME" in shown.stderr and not list(tmp_path.iterdir())


def test_several_tables_are_no_frame():
    with pytest.raises(odds.OddsError, match="Ask for one"):
        odds.tables(["tableau", "outcomes"], decks=1).to_frame()


def test_batch_gives_a_row_for_each_shoe(run):
    shoes = "count,note,0,A,2,3,4,5,6,7,8,9\n-3,=A1,16,4,4,4,4,4,4,4,4,4\n"
    shown = run("batch", "--game", "ez", "--format", "tidy", input=shoes)
    (row,) = read(shown.stdout).to_dict("records")
    true = odds.compute(ONE, game="ez")
    assert (row["count"], row["note"], row["tie_ways"]) == (-3, "'=A1", true.outcomes["tie"].ways)
    assert row["tie_probability"] == float(true.outcomes["tie"].probability)
    assert row["dragon7_house_edge"] == float(true.bets["dragon7"].house_edge)
    assert "EZ Baccarat" in shown.stderr
