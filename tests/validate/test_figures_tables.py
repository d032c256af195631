"""Tables as people keep them. The figures are the published ones for six and eight decks."""

import csv
import io
import json
import shlex
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import odds
from odds import OddsError
from odds.cli import main
from odds.cli.voice import on_command_line
from tests import published

SAMPLES = published.ROOT / "tests" / "data" / "figures"
EXPECTED = list(csv.DictReader((SAMPLES / "expected.csv").read_text().splitlines()))


def check(text, **options):
    return odds.validate_figures(io.StringIO(text), **options)


def counts(report):
    return report.verdict, report.checked, report.failed, report.unreadable


def run(text, *options):
    return CliRunner().invoke(main, ["validate", "figures", "-", *options], input=text)


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_the_samples(row):
    command = ["validate", "figures", str(SAMPLES / row["file"]), *shlex.split(row["options"])]
    result = CliRunner().invoke(main, [*command, "--format", "json"], catch_exceptions=False)
    report = json.loads(result.stdout) if result.stdout else {"verdict": "refused"}
    assert report["verdict"] in row["verdict"]
    for key in ("checked", "failed"):
        assert not row[key] or report[key] == int(row[key])


# Each has Tie's edge with eight decks as 14.36, and so many figures in all.
LAYOUTS = [
    ("House edge\nbet,6 decks,8 decks\nBanker,1.06%,1.06%\nTie,14.44%,14.36%", 4),
    ("House edge,6,8\nBanker,1.06%,1.06%\nTie,14.44%,14.36%", 4),
    ("House edge (%)\nDecks,1,8\nBanker,1.01,1.06\nTie,15.75,14.36", 4),
    ("House edge\nBet \\ Decks,1,8,inf\nTie,15.75%,14.36%,14.12%", 3),
    (
        "# House edge by decks\n\n|Decks|Banker|Tie|\n|-|-|-|\n|6|1.06%|14.44%|\n|8||14.36%|",
        3,
    ),
    ("House edge,Banker,Tie\n6 decks,1.06%,14.44%\n8 decks,1.06%,14.36%", 4),
    ("House edge,Banker,Tie\n6,1.06%,14.44%\n8,1.06%,14.36%", 4),
    ("decks,Banker edge,P(Tie),House edge of Tie\n8,1.06%,9.52%,14.36%", 3),
    (",Banker,Tie\nProbability,45.86%,9.52%\nHouse edge,1.06%,14.36%", 4),
    (",6 decks,,8 decks,\nBet,Edge,RTP,Edge,RTP\nTie,14.44%,85.56%,14.36%,85.64%", 4),
    ("Bet,House edge,\n,6 decks,8 decks\nTie,14.44%,14.36%", 2),
    ("Bet,Decks,\nHouse edge,6,8\nTie,14.44%,14.36%", 2),
    ("6 decks,,,8 decks,\nbet,edge,,bet,edge\nTie,14.44%,,Tie,14.36%\nBanker,1.06%,,,", 3),
    ("decks,bet,edge,bet,edge\n6,Banker,1.06%,Tie,14.44%\n8,Banker,1.06%,Tie,14.36%", 4),
    ("bet,pays,edge,pays,edge\nTie,9 to 1,4.84%,8 to 1,14.36%", 2),
    ("Main bet,Edge,Extras,Edge\nTie,14.36%,Dragon 7,7.61%", 2),
    ("bet,rtp\nTie,85.64%\nbet,edge\nTie,14.36%", 2),
    ("bet,rtp\nTie,85.64%\nedge,bet\n14.36%,Tie", 2),
    ("RTP\nbet,6,8\nTie,85.56%,85.64%\n\nHouse edge\nbet,6,8\nTie,14.44%,14.36%", 4),
    ("RTP,6,8\nTie,85.56%,85.64%\nHouse edge,6,8\nTie,14.44%,14.36%", 4),
    ("RTP,Banker,Tie\n8 decks,98.94%,85.64%\nEdge,Banker,Tie\n8 decks,1.06%,14.36%", 4),
    ("# Tie\n\n|decks|edge|\n|-|-|\n|8|14.36%|", 1),
    ("Bet,Win %,P(win),Win Prob,Edge\nTie,9.52,0.0952,9.52%,≈14.36%*", 4),
    ("Bet,P(win),P(lose),P(push),Edge\nBanker,45.86%,44.62%,9.52%,\nTie,,,,14.36%", 4),
    ("Bet,Odds,1 in N,True odds,Edge\nTie,1 in 10.5,10.51,9.5 to 1,14.36%", 4),
    ("Bet,Odds,Edge\nTie,8:1,14.36%\nBanker,0.95:1,1.06%", 2),
    ("Bet,Return\nTie,-14.36%\nBanker,-0.0106", 2),
    ("Bet,Return,Edge\nTie,0.8564,14.36%", 2),
    ("投注,赔率,概率,庄家优势\n庄,1赔0.95,45.86%,1.06%\n和局,1赔8,9.52%,14.36%", 4),
    ("八副牌\n下注項目,機率,賭場優勢\n閒家,44.62%,1.24%\n和,9.52%,14.36%\n莊對,7.47%,10.36%", 6),
    ("莊家優勢,6副牌,8副牌\n莊家,1.06%,1.06%\n和局,14.44%,14.36%", 4),
    ("牌副数,闲家概率,和局庄家优势\n8,44.62%,14.36%", 2),
    ("#,bet,edge,min bet,updated,notes\n1,Tie,14.36%,25,2024-01-02,pays 8 to 1", 1),
    ("bet,edge,Push,Hands\nTie,14.36%,never,100000\nBanker,1.06%,on a tie,100000", 2),
    ("bet,measure,value\nTie,return,-14.36%\nTie,odds,1 in 10.5\nTie,Win %,9.52", 3),
    (",bet,edge\n0,Tie,14.36%\n1,Banker,1.06%", 2),
    (
        "Odds, version 1.25\nbet,edge\nMain bets\nBanker,1.06%\nBanker pays 5% commission\n"
        "Other bets,\nTie,14.36%\nPlayer,n/a\n* rounded to 0.01%\nSource,a book,2019\n"
        "All figures are exact, and then rounded",
        2,
    ),
]


@pytest.mark.parametrize(("text", "figures"), LAYOUTS)
def test_each_layout_passes_until_one_digit_changes(text, figures):
    assert counts(check(text)) == ("passed", figures, 0, 0)
    assert counts(check(text.replace("14.36", "14.37"))) == ("failed", figures, 1, 0)
    # A file with nothing that can be read is refused, so another table comes first.
    other = "|bet|edge|\n|-|-|\n|Player|1.24%|" if "|" in text else "bet,edge\nPlayer,1.24%"
    assert check(f"{other}\n\n{text.replace('14.36', 'NaN')}").verdict == "incomplete"


@pytest.mark.parametrize(
    "row",
    [
        *("Tie;9.99%", "Tie 9.99%", "Tie\t9.99%", "Tie|0.1", "Tie;NaN", "Tie: 14", "9.99%"),
        *("8 decks;Tie;9.99%", "Dragon Bonus (Player) 9.99%", "Tei 9.99%", "和局9.99%"),
        *("Tie,NaN", "Tie,#N/A", "Tie,#DIV/0!", "Tie,null", "Tie,inf", "Tie,TBD", "Tie,14,36%"),
        *("Tei,14.36%", "Tei,oops", "Tie,edge", "Total,NaN", '"Tie,9.99%"', "Tie 9.99%,"),
        *("Tie 9.99% simulated", "Tie;9,99%", "Total;100%", "Tie,pays", "Source 1,9.99%"),
    ],
)
@pytest.mark.parametrize("after", ["", "\nBanker,1.06%"])
def test_no_row_vanishes(row, after):
    report = check(f"bet,house edge\nBanker,1.06%\nPlayer,1.24%\n{row}{after}")
    assert (report.verdict, report.failed, len(report.unchecked)) == ("incomplete", 0, 1)


@pytest.mark.parametrize("row", ["8,Tie 9.99%", ",Tie;9.99%", "8,Tie,9.99%", "8;Tie;8;9.99%"])
def test_a_figure_that_slipped_into_a_key_column(row):
    assert counts(check(f"decks,bet,pays,edge\n8,Tie,8,14.36%\n{row}")) == ("incomplete", 1, 0, 1)


def test_what_each_line_returns_is_not_taken_for_an_expected_value():
    text = (
        "Outcome,Probability,Return\nBanker wins,0.458597,0.435668\nPlayer wins,0.446247,-0.446247"
    )
    assert counts(check(text)) == ("incomplete", 2, 0, 0)


def test_no_markdown_row_vanishes():
    table = "| bet | edge |\n|---|---|\n| Banker | 1.06% |\n"
    assert counts(check(f"{table}Tie;9.99%\n| Player | 1.24% |")) == ("incomplete", 2, 0, 1)
    assert check(f"{table}\n| Tie | 9.99% |").verdict == "incomplete"
    assert check(f"{table}Source: a book of 2019").verdict == "passed"


INCOMPLETE = [
    "bet,rtp,Our adv.\nTie,85.64%,14.36%",
    "bet,rtp,\nTie,85.64%,14.36%",
    "bet,rtp,House edge (ours)\nTie,85.64%,14.36%",
    'bet,rtp,"-x, y"\nTie,85.64%,14.36%',
    "bet,rtp,Return\nTie,85.64%,0.1436",
    "bet,p,Payout\nTie,9.52%,85.64%",
    "bet,p,Odds\nTie,9.52%,9:1",
    "bet,rtp\nTie,85.64%\n\nWhat,How much\nTie,14.36%",
    "bet,rtp\nTie,85.64%\n\ndecks,Banker,Tie\n8,1.06%,14.36%",
    "bet,rtp\nTie,85.64%\n\ndecks,edge\n8,1.06%",
    "Tie,14.36%\n\nbet,rtp\nTie,85.64%",
    "|bet|rtp|\n|-|-|\n|Tie|85.64%|\n\n|bet|6 decks|8 decks|\n|-|-|-|\n|Tie|14.44%|14.36%|",
]


@pytest.mark.parametrize("text", INCOMPLETE)
def test_unknown_figures_are_incomplete_and_each_remedy_works(text):
    report = check(text)
    assert (report.verdict, report.passed, run(text).exit_code) == ("incomplete", False, 1)
    assert check(text, strict=False).passed
    (gap,) = report.unchecked
    advice = gap.remedy.spelled(on_command_line)
    see, _, ignore = advice.partition(", or set it aside with ")
    assert see.endswith("--show-layout") and run(text, *shlex.split(ignore)).exit_code == 0
    assert check(text, layout=report.layout).verdict == "incomplete"


def test_a_grid_with_no_measure_is_refused_until_one_is_given():
    text = "decks,Banker,Tie\n8,1.06%,14.36%"
    assert "--show-layout" in run(text).stderr
    layout = odds.propose_layout(io.StringIO(text), "figures").to_toml()
    edited = odds.Layout.from_toml('measure = "house_edge"\n' + layout)
    assert counts(check(text, layout=edited)) == ("passed", 2, 0, 0)
    assert counts(check(text, columns={"house_edge": "Banker,Tie"})) == ("passed", 2, 0, 0)


def test_options_that_name_nothing():
    text = "bet,edge\nTie,14.36%"
    for columns, words in (
        ({"mood": 1}, "unknown role"),
        ({"rtp": "x"}, "no column"),
        ("x", "map"),
    ):
        with pytest.raises(OddsError, match=words):
            check(text, columns=columns)
    assert "not found: 'x'" in str(check(text, ignore="x"))


def test_a_bet_can_be_set_aside():
    text = "bet,edge\nTie,14.36%\nOur Own,5%"
    assert "ignore='Our Own'" in check(text).findings[0].message
    assert counts(check(text, ignore=["Our Own"])) == ("passed", 1, 0, 0)


def test_the_reading_of_return_is_stated():
    assert "read as expected value" in str(check("bet,return\nTie,-0.1436"))
    assert "read as RTP" in str(check("bet,return\nTie,85.64%"))


def test_a_ratio_that_became_a_time():
    report = check("bet,pays,edge\nPlayer,1:01,1.24%\nTie,09:01:00,4.84%")
    assert report.checked == 1 and "turned 9:1 into a time" in report.findings[0].message


def test_junit_has_a_case_for_each_figure():
    result = run("bet,edge,rtp,x\nTie,14.36%,NaN,0.5\nBanker,1.05%,98.94%,0.1", "--format", "junit")
    totals = ElementTree.fromstring(result.stdout).find("testsuite").attrib
    assert [totals[key] for key in ("tests", "failures", "skipped")] == ["6", "4", "0"]


@pytest.mark.parametrize("suffix", ["csv", "json", "md"])
@pytest.mark.parametrize(
    ("name", "bet"), [("outcomes", None), ("tie-pays", "tie"), ("commission", "banker")]
)
def test_the_reference_tables_leave_nothing_unchecked(name, bet, suffix):
    report = odds.validate_figures(published.ROOT / "tables" / f"{name}.{suffix}", bets=bet)
    assert report.verdict == "passed" and report.checked > 100


def test_the_lines_of_a_bet():
    lines = (published.ROOT / "tables" / "lines.csv").read_text().splitlines()
    rows = [line for line in lines if line.startswith(("8,tiger,", "8,banker,"))]
    assert counts(check("\n".join([lines[0], *rows]))) == ("passed", 3 * len(rows), 0, 0)


TABLE = [
    ["decks", "bet", "pays", "probability", "house edge", "RTP"],
    ["8", "Banker", "0.95 to 1", "0.458597", "1.06%", "98.94%"],
    ["8", "Player", "1 to 1", "0.446247", "1.24%", "98.76%"],
    ["6", "Tie", "8 to 1", "0.095069", "14.44%", "85.56%"],
]
LABELS = [
    ["id", "17", "4", "230"],
    ["casino", "North", "North", "South"],
    ["checked on", "2024-01-02", "2024-01-03", "2024-02-01"],
    ["", "1", "2", "3"],
    ["comment", "", "see page 4", ""],
]
separators = st.sampled_from([",", ";", "\t", " | "])


def written(rows, separator):
    return "\n".join(map(separator.join, rows))


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 3), st.integers(3, 5), st.integers(2, 7), st.integers(1, 9), separators)
def test_changing_any_one_figure_changes_the_verdict(row, column, place, step, separator):
    rows = [list(each) for each in TABLE]
    cell = rows[row][column]
    places = [n for n, character in enumerate(cell) if character.isdigit()]
    n = places[place % len(places)]
    rows[row][column] = f"{cell[:n]}{(int(cell[n]) + step) % 10}{cell[n + 1 :]}"
    assert counts(check(written(rows, separator))) == ("failed", 9, 1, 0)


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(LABELS), unique_by=str), st.randoms(use_true_random=False), separators
)
def test_labels_and_the_order_of_columns_change_no_count(labels, random, separator):
    columns = [*zip(*TABLE, strict=True), *labels]
    random.shuffle(columns)
    if separator == " | " and not all(columns[0]):
        separator = ","
    assert counts(check(written(zip(*columns, strict=True), separator))) == ("passed", 9, 0, 0)
