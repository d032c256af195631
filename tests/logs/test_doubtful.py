"""Columns and rows that could pass for something else: none is dropped, and none accuses."""

import json

import pytest

from odds import OddsError
from tests.logs.made import (
    HANDS,
    PAYOUT,
    TOTALS,
    WAGER,
    WINNER,
    as_csv,
    check,
    is_pair,
    kinds,
    money,
    rounds,
    rows,
)

ROUNDS = rounds(150)
COUPS = HANDS | WINNER
WINNERS = ("player", "banker", "tie")
STRING = "".join(r.winner[0].upper() for r in ROUNDS)


def log(layout, made=ROUNDS, **wrong):
    """With `wrong`, those cells of the tenth coup are changed."""
    records = rows(layout, made)
    if wrong:
        records[9] |= wrong
    return as_csv(records)


@pytest.mark.parametrize("name", ["Session Profit", "Casino Win", "Dealer Payout", "Seat Payout"])
def test_money_is_no_label_for_saying_whose_it_is(name):
    layout = COUPS | WAGER | {name: PAYOUT["payout"]}
    assert check(log(layout)).verdict == "passed"
    assert check(log(layout, **{name: "999"})).failed_hands == 1
    short = f"player,banker,bet,stake,{name}\nK 9,K 2,player,20,20\nK 9,K 3,banker,20,999"
    assert check(short).verdict != "passed"


def test_the_casinos_own_win_and_labels_that_speak_of_money():
    labels = {"bet strategy": lambda r: "plan 1", "paid_at": lambda r: 10**9 + r.number}
    house = {"Casino Win": lambda r: money(-r.net)}
    assert check(log(COUPS | WAGER | labels | house)).verdict == "passed"
    assert check(log(COUPS | {"Profit to date": lambda r: r.net})).verdict == "incomplete"


@pytest.mark.parametrize(
    ("name", "marks"),
    [("Resultado", "Jogador Banca Empate"), ("bead", "🔵 🔴 🟢"), ("result_id", "2 1 3")],
)
@pytest.mark.parametrize("base", [HANDS, COUPS, TOTALS], ids=["cards", "winner too", "totals"])
def test_winners_in_unknown_words_are_no_label(base, name, marks):
    words = dict(zip(WINNERS, marks.split(), strict=True))
    other = words["player" if ROUNDS[9].winner == "banker" else "banker"]
    text = log(base | {name: lambda r: words[r.winner]}, **{name: other})
    report = check(text)
    assert (report.verdict, report.layout.columns[name].role) == ("incomplete", "unknown")
    notation = {word: winner for winner, word in words.items()}
    assert check(text, columns={"winner": name}, notation=notation).failed_hands == 1


@pytest.mark.parametrize(
    ("column", "role"),
    [
        (lambda r: "xyz"[r.number % 3] * 3, "unknown"),
        (lambda r: f"g{r.number % 6}x", "unknown"),
        (lambda r: 0, "unknown"),
        (lambda r: f"10:{r.number % 60:02} won {r.stake}", "unknown"),
        (lambda r: r.number % 2, "unknown"),
        (lambda r: "Ann", "label"),
        (lambda r: r.number % 70, "label"),
        (lambda r: f"w{r.number * 7919 % 10007}", "label"),
        (lambda r: f"Mon 5 Jan 2026 10:{r.number % 60:02} UTC", "label"),
    ],
)
def test_only_times_serials_ids_and_one_text_are_labels(column, role):
    report = check(log(COUPS | {"host": column}))
    assert (report.layout.columns["host"].role, report.passed) == (role, role == "label")
    assert check(log(COUPS | {"host": column}), ignore="unknown").verdict == "passed"


@pytest.mark.parametrize("marks", ["NY", "01"])
def test_pairs_under_their_initials(marks):
    layout = COUPS | {
        "PP": lambda r: marks[is_pair(r.player)],
        "BP": lambda r: marks[is_pair(r.banker)],
    }
    assert check(log(layout)).verdict == check(log(layout, ROUNDS[:2])).verdict == "passed"
    assert check(log(layout, PP=marks[not is_pair(ROUNDS[9].player)])).failed_hands == 1


def test_points_under_the_same_initials():
    layout = COUPS | {"PP": lambda r: r.totals[0], "BP": lambda r: r.totals[1]}
    assert check(log(layout)).verdict == "passed"


@pytest.mark.parametrize("name", ["message", "note"])
def test_text_that_speaks_of_money(name):
    text = {name: lambda r: f"You won ${r.net}!" if r.net > 0 else "Better luck next time"}
    assert check(log(COUPS | WAGER | text)).verdict == "incomplete"


@pytest.mark.parametrize("count", [2, 150, 2500])
@pytest.mark.parametrize("first", [True, False])
def test_a_coup_beside_a_json_list_overrides_no_record(count, first):
    parts = [
        ("current", {"player": "K 7", "banker": "K 7", "winner": "tie"}),
        ("history", rows(COUPS, rounds(count))),
    ]
    report = check(json.dumps(dict(parts if first else parts[::-1])))
    assert (report.verdict, report.hands) == ("incomplete", count)
    name = report.unchecked[0].remedy.arguments[-1].value
    assert check(json.dumps(dict(parts if first else parts[::-1])), ignore=name).verdict == "passed"


@pytest.mark.parametrize("base", [HANDS, TOTALS], ids=["cards", "totals"])
def test_a_code_with_few_ties_is_no_flag(base):
    made = [r for r in ROUNDS if r.winner != "tie" or r.number < 60]
    report = check(log(base | {"result": lambda r: WINNERS.index(r.winner)}, made))
    assert (report.verdict, report.layout.columns["result"].role) == ("incomplete", "unknown")


def tallies(lag=False, by_shoe=False):
    def count(winner):
        return lambda r: sum(
            each.winner == winner and (each.shoe == r.shoe or not by_shoe)
            for each in ROUNDS[: r.number - lag]
        )

    return dict(zip(("player_wins", "banker_wins", "ties"), map(count, WINNERS), strict=True))


@pytest.mark.parametrize("lag", [False, True])
@pytest.mark.parametrize("by_shoe", [False, True])
def test_running_counts(lag, by_shoe):
    layout = COUPS | tallies(lag, by_shoe)
    assert check(log(layout)).verdict == "passed"
    report = check(log(layout, ties="40"))
    assert (kinds(report), report.failed_hands) == (["wrong_claim"], 1)


@pytest.mark.parametrize("count", [2, 3, 4, 7])
def test_running_counts_of_a_few_coups(count):
    assert check(log(COUPS | tallies(), ROUNDS[:count])).verdict == "passed"


def test_a_streak_is_no_running_count():
    def streak(mark):
        return lambda r: len(run := STRING[: r.number].replace("T", "")) - len(run.rstrip(mark))

    layout = COUPS | {"player_wins": streak("P"), "banker_wins": streak("B")}
    assert check(log(layout)).verdict == "incomplete"


def test_running_counts_out_of_order_accuse_nobody():
    assert check(log(COUPS | tallies(), ROUNDS[::-1])).verdict == "incomplete"


@pytest.mark.parametrize(
    ("title", "verdict"),
    [("Player ID 7", "passed"), ("Player #7", "passed"), ("Player: 10442", "incomplete")],
)
def test_a_title_that_names_a_player_is_no_count(title, verdict):
    assert check(f"{title}\n{log(COUPS)}").verdict == verdict


@pytest.mark.parametrize(
    ("footer", "verdict"),
    [
        ("Total wagered: 999", "incomplete"),
        ("Tie pays 8 to 1", "incomplete"),
        ("Longest banker streak: 7", "incomplete"),
        ("Average,,,,90,1.5", "incomplete"),
        ("Printed 2024-03-01 by J. Banks, page 1 of 1", "passed"),
        (" ".join(f"{mark}={STRING.count(mark)}" for mark in "BPT"), "passed"),
        ("B=1 P=2 T=3", "failed"),
        ("K 9 K 2 Player wins", "incomplete"),
        ("bad cell,bad cell,Player", "incomplete"),
    ],
)
def test_a_footer_under_the_cards(footer, verdict):
    text = log(COUPS | WAGER | PAYOUT) + footer
    assert check(text).verdict == verdict
    assert check(text, ignore="row 152").verdict == "passed"


@pytest.mark.parametrize("name", ["有效投注", "valid_bet"])
def test_a_valid_bet_leaves_out_pushes(name):
    layout = COUPS | WAGER | PAYOUT | {name: lambda r: r.stake * bool(r.net)}
    assert check(log(layout)).verdict == "passed"
    assert check(log(layout, **{name: "7"})).failed_hands == 1


def test_a_column_of_commission():
    due = {"Commission": lambda r: money(r.stake / 20 * (r.bet == r.winner == "banker"))}
    assert check(log(COUPS | WAGER | PAYOUT | due)).verdict == "passed"
    assert check(log(COUPS | WAGER | PAYOUT | due, Commission="7")).failed_hands == 1


@pytest.mark.parametrize("form", ["₱{}", "RM {}", "{} USDT", "{} chips", "${}"])
def test_amounts_in_any_currency_and_a_dash_for_zero(form):
    layout = COUPS | WAGER | {"stake": lambda r: form.format(r.stake)}
    layout["payout"] = lambda r: form.format(money(r.net) if r.net else " -")
    assert check(log(layout)).verdict == "passed"
    assert check(log(layout, payout=form.format(999))).failed_hands == 1


def test_amounts_in_an_unknown_unit_are_not_read():
    report = check(log(COUPS | {"payout": lambda r: f"{r.stake} beans"}))
    assert (report.verdict, report.layout.columns["payout"].role) == ("incomplete", "unknown")


@pytest.mark.parametrize("layout", [COUPS, {"Hand": lambda r: r.number} | WINNER])
def test_tables_side_by_side_are_refused(layout):
    halves = (log(layout, part).splitlines() for part in (ROUNDS[:75], ROUNDS[75:]))
    text = "\n".join(map(",,".join, zip(*halves, strict=True)))
    with pytest.raises(OddsError, match="side by side"):
        check(text)
    report = check(text, ignore=[str(len(layout) + 2 + n) for n in range(len(layout))])
    assert (report.verdict, report.hands) == ("passed", 75)


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("B,B,P,T,B,P,P,B", 8),
        ("B P B T P P", 6),
        ("B,P,T\nP,P,B", 6),
        ("Shoe 1,Shoe 2\nB,P" + "\nP,P\nT,B" * 3, 14),
        ("\n".join(",".join(STRING[n : n + 6]) for n in range(0, 150, 6)), 150),
        (
            "Hand,Shoe 1,Shoe 2,Shoe 3\n"
            + "\n".join(f"{n + 1},{','.join(STRING[n::50])}" for n in range(50)),
            150,
        ),
    ],
    ids=["commas", "spaces", "no repeat", "two shoes", "grid", "shoes"],
)
def test_outcomes_that_look_like_headings_or_rivals(text, hands):
    report = check(text)
    assert (report.verdict, report.hands) == ("passed", hands)


def test_win_or_lose_under_a_side_bet():
    words = ("Lose", "Win")
    layout = COUPS | {"sideBetPlayerPair": lambda r: words[is_pair(r.player)]}
    assert check(log(layout)).verdict == "passed"
    assert check(log(layout, sideBetPlayerPair=words[not is_pair(ROUNDS[9].player)])).failed_hands
