"""Kinds of log, each with one thing that must not be misread."""

import io
import json
import shlex

import openpyxl
import pandas as pd
import pytest

import odds
from odds import OddsError
from tests import published
from tests.logs.made import (
    HANDS,
    LAYOUTS,
    PAYOUT,
    TOTALS,
    WAGER,
    WINNER,
    as_csv,
    cards,
    check,
    kinds,
    money,
    pays,
    rounds,
    rows,
)

ROUNDS = rounds(120)
PLAIN = as_csv(rows(HANDS | WINNER, ROUNDS))
WINS = {key: sum(r.winner == key for r in ROUNDS) for key in ("player", "banker", "tie")}
STRING = "".join(r.winner[0].upper() for r in ROUNDS)


def log(layout, made=ROUNDS):
    return as_csv(rows(layout, made))


@pytest.mark.parametrize(
    "cell",
    [
        "B",
        "BANKER_WIN",
        "bankerWins",
        "Outcome.BANKER",
        "Banker wins!",
        "庄赢",
        "Banco",
        "B9",
        "Banker (9-2)",
        "Banker wins by 7",
        "Banker wins with a natural 9",
        "Player 2 - Banker 9",
        "Banker beats Player",
        "Banker 9, Player pair",
    ],
)
def test_each_way_to_write_a_result(cell):
    text = 'player,banker,result\nAs Ah,Ks 9h,"{}"\n'
    assert check(text.format(cell)).verdict == "passed"
    assert check(text.format(cell).replace("As Ah,Ks 9h", "Ks 9h,As 2h")).failed_hands == 1


@pytest.mark.parametrize("cell", ["Player loses", "Bankr", "Player or Banker", "not tie"])
def test_a_cell_that_names_no_one_result_is_unreadable(cell):
    assert check(f"{PLAIN}As Ah,Ks 9h,{cell}\n").unreadable_rows == 1


@pytest.mark.parametrize(
    ("extra", "option"),
    [
        ({"prediction": lambda r: r.bet}, "--ignore prediction"),
        ({"who": lambda r: ROUNDS[-r.number].winner}, "--ignore who"),
        ({"x y": lambda r: r.stake - 50}, "--ignore 'x y'"),
        ({"bonus": lambda r: r.number % 5 == 0}, "--ignore bonus"),
        ({"lightning": lambda r: " ".join(ROUNDS[-r.number].player)}, "--ignore lightning"),
        (WAGER | {"bet": lambda r: "Bankr"} | PAYOUT, "--ignore Bankr"),
        (
            {"winner": lambda r: r.winner + " wins" + " jackpot" * (r.number == 5)},
            "--ignore jackpot",
        ),
    ],
)
def test_play_that_matches_nothing_is_incomplete_and_its_remedy_works(run, write, extra, option):
    path = write("log.csv", log(HANDS | extra))
    (left,) = json.loads(run("validate", "log", path, "--format", "json").stdout)["unchecked"]
    assert left["remedy"].endswith(option)
    assert run("validate", "log", path).exit_code == 1
    mended = run("validate", "log", path, *shlex.split(option))
    assert mended.exit_code == 0 and mended.stdout.startswith("PASSED")


def test_a_well_named_column_is_never_dropped_for_disagreeing():
    assert check(log(HANDS | {"winner": lambda r: ROUNDS[-r.number].winner})).failed_hands > 40
    assert check(log(HANDS | {"natural": lambda r: False})).failed_hands > 20


def test_a_column_that_is_nearly_always_zero_is_not_taken_for_a_rare_flag():
    report = check(log(HANDS | {"z": lambda r: int(r.number == 7)}))
    assert (report.verdict, report.failed_hands) == ("incomplete", 0)


def test_a_label_that_turns_into_play_after_the_sample():
    made = rounds(2300)
    assert check(
        log(HANDS | {"extra": lambda r: "" if r.number < 2200 else "-50.5"}, made)
    ).unchecked


def test_a_thousand_spare_columns():
    spare = {f"f{n}": lambda r, n=n: f"v{n}" for n in range(1000)}
    assert check(log(spare | HANDS | WINNER, ROUNDS[:20])).verdict == "passed"


def test_a_guess_beside_the_result():
    path = published.DATA / "logs" / "guess-and-actual.csv"
    report = odds.validate_log(path)
    assert (report.verdict, report.hands, report.columns["winner"]) == (
        "incomplete",
        120,
        ["actual"],
    )
    headless = path.read_text().partition("\n")[2]
    with pytest.raises(OddsError, match="'winner': 'NUMBER'"):
        check(headless)
    assert check(headless, columns={"winner": "3"}).hands == 120


@pytest.mark.parametrize(
    "text", ["0,1,1,2,0," * 9, "0\n1\n1\n2\n" * 9, "n,result\n" + "5,0\n5,1\n5,2\n" * 9]
)
def test_winners_in_a_code_name_the_option(text):
    with pytest.raises(OddsError, match="notation="):
        check(text)
    assert check(text, notation={"0": "player", "1": "banker", "2": "tie"}).hands >= 27


def test_cards_numbered_through_the_deck(run, write):
    def number(card):
        return 13 * "shdc".index(card[1]) + "23456789TJQKA".index(card[0])

    path = write("log.csv", log(cards("{letter}{n}", number) | WINNER))
    assert "--notation cards=0:2-A," in run("validate", "log", path).stderr
    for order in ("0:2-A", "0:2-A:shdc"):
        assert odds.validate_log(path, notation={"cards": order}).verdict == "passed"


@pytest.mark.parametrize(
    "footer",
    [
        "Total player wins = {player}",
        "Player: {player}, Banker: {banker}, Tie: {tie}",
        "Outcome,Count\nPlayer,{player}\nBanker,{banker}",
        "# {player} player wins",
        "Player wins,{player},{share:.1%}",
    ],
)
@pytest.mark.parametrize("body", [PLAIN, STRING + "\n"], ids=["table", "string"])
def test_a_footer_is_a_claim_about_the_log(body, footer):
    right = WINS | {"share": WINS["player"] / 120}
    report = check(body + footer.format(**right))
    assert (report.verdict, report.hands) == ("passed", 120), report
    report = check(body + footer.format(**right | {"player": WINS["player"] + 1}))
    assert (kinds(report), report.failed_hands) == (["wrong_claim"], 0)


def test_counts_of_each_shoe():
    parts = [STRING[:50], STRING[50:]]
    text = "".join(f"{part}\nTies: {part.count('T')}\n" for part in parts) + "Total hands: 120"
    assert check(text).verdict == "passed"
    table = "shoe,results,ties\n" + "".join(
        f"{n},{p},{p.count('T')}\n" for n, p in enumerate(parts)
    )
    assert check(table).verdict == "passed" and not check(table.rstrip() + "1").passed


def test_a_stats_object_is_a_claim_about_the_log():
    def document(ties):
        stats = {"hands": 120, "playerWins": WINS["player"], "ties": ties}
        return json.dumps({"stats": stats, "rounds": rows(HANDS | WINNER, ROUNDS)})

    assert check(document(WINS["tie"])).verdict == "passed"
    assert kinds(check(document(WINS["tie"] + 1))) == ["wrong_claim"]


def test_a_row_of_sums():
    staked, net = (sum(getattr(r, key) for r in ROUNDS) for key in ("stake", "net"))
    text = log(HANDS | WAGER | PAYOUT) + "Total,,,{},{}"
    assert check(text.format(staked, money(net))).verdict == "passed"
    assert kinds(check(text.format(staked, money(net + 1)))) == ["wrong_claim"]


def test_a_remark_with_figures_that_are_not_understood():
    report = check(PLAIN + "# longest Banker streak 7\n")
    assert report.verdict == "incomplete" and "ignore='row 122'" in report.unchecked[0].remedy
    assert check(PLAIN + "# longest Banker streak 7\n", ignore="row 122").verdict == "passed"


def bets_of_three(layout):
    """A row for each of three bettors on each coup."""
    return [
        record
        | {
            "round": r.number,
            "user": bet,
            "bet": bet,
            "stake": 20,
            "payout": money(20 * pays(bet, r.winner)),
        }
        for r, record in zip(ROUNDS, rows(layout, ROUNDS), strict=True)
        for bet in ("player", "banker", "tie")
    ]


@pytest.mark.parametrize("layout", [HANDS | WINNER, WINNER], ids=["cards", "winners"])
@pytest.mark.parametrize("order", ["round", "user"])
def test_a_row_for_each_bet_counts_its_coup_once(layout, order):
    report = check(as_csv(sorted(bets_of_three(layout), key=lambda record: record[order])))
    assert (report.verdict, report.hands, report.records.further_bets) == ("passed", 120, 240)
    assert report.frequencies["tie"].observed == WINS["tie"]
    assert report.bettors["tie"].net == 20 * (9 * WINS["tie"] - 120)


@pytest.mark.parametrize(
    "blanked", [("player", "banker", "winner"), ("player", "banker", "winner", "round")]
)
def test_further_bets_may_leave_the_coup_out(blanked):
    records = bets_of_three(HANDS | WINNER)
    for record in records:
        record.update(dict.fromkeys(blanked * (record["bet"] != "player"), ""))
    records[4]["payout"] = "777"
    report = check(as_csv(records))
    assert (report.hands, report.failed_hands, kinds(report)) == (120, 1, ["wrong_payout"])


@pytest.mark.parametrize("period", [3, 8, 70])
def test_round_numbers_that_start_again_join_nothing(period):
    report = check(log({"hand": lambda r: r.number % period} | WINNER | WAGER | PAYOUT))
    assert (report.verdict, report.hands) == ("passed", 120)


def test_a_game_column_that_numbers_shoes_is_no_round():
    assert check(log({"game": lambda r: r.shoe} | WINNER | WAGER | PAYOUT)).hands == 120


def test_tables_one_below_another():
    first, second = (
        log(HANDS | WINNER, ROUNDS[:60]),
        log(TOTALS | {"result": lambda r: "tie"}, ROUNDS[60:]),
    )
    report = check(first + "\n" + second + first.partition("\n")[0])
    assert (report.hands, report.failed_hands) == (120, sum(r.winner != "tie" for r in ROUNDS[60:]))


def test_one_hot_winners_without_cards():
    layout = {name: write for name, write in LAYOUTS["one-hot"].items() if name.endswith("win")}
    report = check(log(layout) + "1,1,0\n")
    assert (report.frequencies["tie"].observed, report.unreadable_rows) == (WINS["tie"], 1)


def test_data_frames_and_what_pandas_saves(tmp_path):
    frame = pd.DataFrame(rows(LAYOUTS["wagers"], ROUNDS)).astype(
        {"payout": float, "balance": float}
    )
    frame.loc[7, "payout"] += 1
    frame.to_parquet(tmp_path / "log.parquet")
    for source in (
        frame,
        tmp_path / "log.parquet",
        *(io.StringIO(t) for t in (frame.to_json(), frame.to_csv())),
    ):
        report = odds.validate_log(source)
        assert (report.hands, report.failed_hands, report.unchecked) == (120, 1, ())


def test_a_formula_with_no_value_says_to_recalculate():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for line in [*PLAIN.splitlines(), "Ks 9h,As 2h,=C2"]:
        book.active.append(line.split(","))
    book.save(data)
    (finding,) = odds.validate_log(io.BytesIO(data.getvalue())).findings
    assert "recalculate and save" in finding.message


def test_a_huge_amount_is_refused():
    with pytest.raises(OddsError, match="too many digits"):
        check(log(HANDS | WAGER | PAYOUT) + f"Ks 9h,As 2h,tie,{'9' * 190},{'8' * 190}")


@pytest.mark.parametrize(
    ("paid", "chip", "passed"),
    [
        (23, 1, True),
        (24, 1, True),
        (22, 1, False),
        (23.5, 1, False),
        (23, None, False),
        (20, 5, True),
    ],
)
def test_a_payout_may_be_rounded_to_a_chip(paid, chip, passed):
    text = f"player,banker,bet,stake,payout\nK 2,K 9,banker,25,{paid}\nK 9,K 3,banker,25,-25"
    assert check(text, round_to=chip).passed == passed


def test_the_money_of_a_log():
    found = check(log(HANDS | WAGER | PAYOUT)).money
    edges = {key: bet.house_edge for key, bet in odds.compute().bets.items()}
    assert (found.staked, found.net) == (sum(r.stake for r in ROUNDS), sum(r.net for r in ROUNDS))
    assert found.expected_net == -sum(r.stake * edges[r.bet] for r in ROUNDS)
    assert check(PLAIN).money is None


@pytest.mark.parametrize(
    "top", ["Results of table 7\n1", "shoe," + ",".join(map(str, range(60))) + "\n1", "NaN"]
)
def test_a_row_for_each_shoe_below_anything(top):
    assert check(f"{top},{','.join(STRING[:60])}\n2,{','.join(STRING[60:])}").hands == 120
