import re
from functools import cache

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from odds import OddsError
from odds.logs.cards import written_cards
from odds.logs.headings import read_heading
from odds.logs.remarks import read_remark
from odds.logs.results import read_result
from tests.logs.made import LAYOUTS, as_csv, as_json, check, rounds, rows

ROUNDS = rounds(90)
layouts = st.sampled_from(sorted(LAYOUTS))
writers = st.sampled_from([as_csv, as_json])
LABELS = {
    "game": lambda r: "Baccarat",
    "game_id": lambda r: f"G{r.number}",
    "n": lambda r: r.number,
    "round": lambda r: r.number % 12,
    "table": lambda r: "B2",
    "seed": lambda r: r.number * 5077 % 7919,
    "time": lambda r: f"2026-01-02 10:{r.number % 60:02}:00",
    "commission": lambda r: "0.05",
    "dealer": lambda r: "Renée",
    "shoe": lambda r: r.shoe,
}


def counts(report):
    return report.verdict, report.hands, report.failed_hands, report.records


@cache
def fair_report(name, write):
    return check(write(rows(LAYOUTS[name], ROUNDS)))


@pytest.mark.parametrize("write", [as_csv, as_json])
@pytest.mark.parametrize("name", LAYOUTS)
def test_a_fair_log_passes_with_every_column_read(name, write):
    report = fair_report(name, write)
    assert (report.verdict, report.hands, report.records.total) == ("passed", 90, 90), report
    assert {column for names in report.columns.values() for column in names} == set(LAYOUTS[name])


@settings(max_examples=100)
@given(layouts, writers, st.integers(1, 88), st.integers(0, 89), st.data())
def test_a_cell_from_another_coup_changes_the_verdict(name, write, row, other, data):
    """Cards and bets can be changed into another legal log, and so can a total beside no cards."""
    records = rows(LAYOUTS[name], ROUNDS)
    free = r"(?i)player$|banker$|[PB]\d|.*card|bet|side_bet$|stake|.*_bet$|side_bet_amount"
    claims = [column for column in records[0] if not re.match(free, column)] or ["Player"]
    column = data.draw(st.sampled_from(["winner"] if name == "totals alone" else claims))
    new, old = records[other][column], records[row][column]
    assume(new not in ("", old) and not (name == "totals in the hands" and new[-1] == old[-1]))
    assume(name != "two payout columns" or column != "winner")
    assume(not (column.endswith("value_3") and (old, new) == ("", "0")))  # 0 may be no card
    records[row][column] = old[:-1] + new[-1] if name == "totals in the hands" else new
    report = check(write(records))
    if name == "unnamed facts":  # Their meaning is a guess, so they accuse nobody.
        assert (report.verdict, report.failed_hands) == ("incomplete", 0)
        return
    assert report.failed_hands + report.unreadable_rows == 1
    assert report.verdict == ("incomplete" if report.unreadable_rows else "failed")


@settings(max_examples=100)
@given(layouts, st.integers(1, 88), st.sampled_from(["zz", "K?", "1e"]), st.data())
def test_a_garbled_cell_never_passes(name, row, noise, data):
    records = rows(LAYOUTS[name], ROUNDS)
    column = data.draw(st.sampled_from(sorted(records[0])))
    assume(records[row][column])
    records[row][column] = noise
    assert check(as_csv(records)).verdict != "passed"


@settings(max_examples=60)
@given(layouts, writers, st.sets(st.sampled_from(sorted(LABELS))), st.randoms(use_true_random=True))
def test_labels_and_the_order_of_columns_change_no_count(name, write, labels, random):
    columns = [*LAYOUTS[name].items(), *((label, LABELS[label]) for label in sorted(labels))]
    random.shuffle(columns)
    assert counts(check(write(rows(dict(columns), ROUNDS)))) == counts(fair_report(name, write))


@pytest.mark.parametrize("size", [1, 7, 40])
def test_a_side_list_changes_no_count(size):
    boosts = [{"card": "2s", "times": n} for n in range(size)]
    records = [record | {"boosts": boosts} for record in rows(LAYOUTS["plain"], ROUNDS)]
    assert counts(check(as_json(records), ignore="boosts"))[:3] == ("passed", 90, 0)
    assert check(as_json(records)).hands == 90


@settings(max_examples=150)
@given(layouts, st.text(',\n"K9s 0PB{-.%'), st.integers(0, 400))
def test_a_damaged_log_accounts_for_its_records_or_is_refused(name, noise, place):
    text = as_csv(rows(LAYOUTS[name], ROUNDS[:6]))
    try:
        records = check(text[:place] + noise + text[place + 5 :]).records
    except OddsError as error:
        assert len(str(error)) < 600 and str(error).endswith(".")
    else:
        total, *parts = vars(records).values()
        assert total == sum(parts) > 0


@given(st.text() | st.text("PBT layerbnkwis0789.,:%()=-{}'庄对"))
def test_any_text_is_read_or_refused_by_each_parser(text):
    result = read_result(text)
    assert result is None or result.winner in ("player", "banker", "tie", None)
    assert all(count.value >= 0 for count in read_remark(1, [text]).counts)
    assert read_heading(text).side in ("player", "banker", None)
    try:
        cards = written_cards(text, True)
    except OddsError as error:
        assert len(str(error)) < 400
    else:
        assert written_cards(" ".join(map(str, cards))) == cards
