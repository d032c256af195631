"""Agreement confirms a guess, and disagreement with a guess accuses nobody."""

import json

import pytest

import odds
from tests import oracle
from tests.logs.made import HANDS, WAGER, WINNER, as_csv, as_json, cards, check, money, rounds, rows

ROUNDS = rounds(90)


@pytest.mark.parametrize(
    ("column", "wrong"),
    [
        (lambda r: r.totals[0], "10"),
        (lambda r: money(r.net), "7.77"),
        (lambda r: money(r.balance), "7.77"),
    ],
    ids=["a total", "a payout", "a balance"],
)
def test_a_column_that_is_known_by_its_cells_alone(column, wrong):
    log = rows(HANDS | WAGER | {"zq": column}, ROUNDS)
    assert check(as_csv(log)).verdict == "passed"
    log[7]["zq"] = wrong
    report = check(as_csv(log))
    assert (report.verdict, report.failed_hands) == ("incomplete", 0)
    confirmed = odds.Layout.from_toml(report.layout.to_toml().replace(", by_content = true", ""))
    assert check(as_csv(log), layout=confirmed).verdict == "failed"


def test_words_that_are_left_over_may_change_a_result():
    report = check("player,banker,winner\nK 9,K 2,player\nK 9,K 2,banker overturned")
    assert (report.verdict, report.failed_hands) == ("incomplete", 0)


def test_a_lone_column_of_results_under_an_unknown_heading_may_be_the_bets():
    choices = [r.winner for r in rounds(400) if r.winner != "tie"]
    lines = "".join(f"{n},{choice}\n" for n, choice in enumerate(choices))
    assert check("n,mise\n" + lines).verdict == "incomplete"
    assert check("n,winner\n" + lines).verdict == "failed"


def test_numbers_under_a_side_may_be_no_totals():
    votes = [{"winner": r.winner, "votes": {"player": 3, "banker": r.number % 9}} for r in ROUNDS]
    assert check(as_json(votes)).verdict == "incomplete"


@pytest.mark.parametrize("write", [as_csv, as_json])
def test_bets_that_win_or_lose_give_the_winners(write):
    made = [r for r in ROUNDS if r.bet != "tie"]
    result = {"result": lambda r: "WIN" if r.net > 0 else "LOSE" if r.net else "PUSH"}
    log = rows(WAGER | result | {"pnl": lambda r: money(r.net)}, made)
    report = check(write(log))
    assert report.verdict == "passed"
    assert report.frequencies["tie"].observed == sum(r.winner == "tie" for r in made)
    log[3]["pnl"] = "9999"
    assert check(write(log)).verdict == "incomplete"


@pytest.mark.parametrize("coups", [6, 3000])
@pytest.mark.parametrize("first", [True, False])
def test_a_list_beside_the_hands_is_unchecked(coups, first):
    parts = [("hands", rows(HANDS | WINNER, rounds(coups))), ("paid", [{"to": "ann", "sum": 9999}])]
    text = json.dumps(dict(parts[::-1] if first else parts))
    assert (check(text).verdict, check(text, ignore="paid").verdict) == ("incomplete", "passed")


@pytest.mark.parametrize(
    ("remark", "verdict"),
    [
        *((text, "incomplete") for text in ("# Banque: 999", "Spieler gewinnt 41 Mal")),
        *(
            (text, "passed")
            for text in ("# Table 7, 8 decks", "Page 1 of 3", "Exported 3 May 2031")
        ),
    ],
)
def test_a_number_in_a_remark_is_a_known_label_or_is_unchecked(remark, verdict):
    assert check(as_csv(rows(HANDS | WINNER, ROUNDS)) + remark).verdict == verdict


def test_an_ace_may_have_the_value_11():
    def hand(*names):
        return [{"name": name, "value": {"A": 11, "K": 10}.get(name[0], name[0])} for name in names]

    record = {"playerCards": hand("As", "8d"), "bankerCards": hand("Kh", "2c"), "winner": "player"}
    assert check(as_json([record])).verdict == "passed"
    cards = [{"rank": "A", "suit": "s", "value": 11}, {"rank": "8", "suit": "d"}]
    assert check(f'player,banker\n"{cards}",K 2').verdict == "passed"


@pytest.mark.parametrize("both", ["Player and banker pair", "Both pairs", "P+B", "庄对闲对"])
def test_one_label_for_both_pairs(both):
    assert (
        check(f"player,banker,pairs\n4s 4d,Kh Kc,{both}\nKs 9d,Kh 2c,No pair").verdict == "passed"
    )


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("startingBankroll", lambda r: 5000), ("bankroll", lambda r: money(r.balance - r.stake))],
    ids=["a setting", "once the stake is placed"],
)
def test_a_balance_that_mostly_does_not_fit_may_be_something_else(heading, cell):
    assert check(as_csv(rows(HANDS | WAGER | {heading: cell}, ROUNDS))).verdict == "incomplete"


def test_a_few_blanks_do_not_show_that_0_is_a_ten():
    log = rows(cards("{letter}{n}", oracle.value, "0"), ROUNDS)
    log[0]["P3"] = ""
    with pytest.raises(odds.OddsError, match="ten or no card"):
        check(as_csv(log))
