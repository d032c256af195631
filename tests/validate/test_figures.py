import io

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import odds
from odds import OddsError
from tests import published
from tests.refusals import or_a_short_error


def check(text, **options):
    return odds.validate_figures(io.StringIO(text), **options)


def one(row):
    return check(f"decks,bet,measure,value\n{row}\n")


@pytest.mark.parametrize(
    "row",
    [
        '8,Banker wins,ways,"2,292,252,566,437,888"',
        "8,Dragon 7,Combinations,112 633 011 329 024",
        "8,player,ways,2.23052E+15",
        "8,Lucky 6,House Edge,16.68%",
        '8 decks,banker,house_edge,"1,06 %"',
        "8,banker,RTP,0.9894",
        "8,banker,RTP (%),98.94",
        "8,banker,standard deviation,0.93",
        "inf,player-pair,probability,1/13",
    ],
)
def test_right_figures(row):
    report = one(row)
    assert (report.checked, report.findings) == (1, ())


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("8,banker,probability,0.458428", "for an infinite shoe"),
        ("8,tie,house edge,14.44%", "for 6 decks"),
        (
            "8,banker,house edge,1.17%",
            "is 1.06%, not 1.17%. Likely cause: this is the figure without ties",
        ),
        ("8,banker,probability,50.68%", "without ties"),
        ("8,tie,house edge,23.88%", '"8 for 1"'),
        ("8,player,probability,0.446250", "padded with zeros"),
        ("8,player,ways,2292252566437888", "swapped"),
        ("8,tiger,house edge,29.98%", "at one pay"),
        ("8,banker,house edge,-1.2351%", "commission is not taken"),
        ("8,banker,house edge,1.05%", "cut off"),
        ("8,banker,probability,0.453112", "Both sides just draw on 0 to 5"),
        ("8,player,ways,2230518282592257", "right to about 15 digits"),
        ("8,banker,house edge,3.14159%", "No known mistake"),
    ],
)
def test_wrong_figures_and_their_causes(row, words):
    report = one(row)
    assert (report.passed, report.failed) == (False, 1)
    assert words in report.findings[0].message


def test_a_spreadsheet_cut_is_a_warning():
    report = one("8,player,ways,2230518282592250")
    assert report.passed and [finding.severity for finding in report.findings] == ["warning"]


def test_markdown_tables_take_their_decks_from_their_headings():
    text = (
        "# Six decks\n\n| Bet | House edge |\n|---|---|\n| **Tie** | 14.44% |\n\n# 8 "
        "decks\n\nBet | RTP\n--|--\nTie | 85.64%\n"
    )
    report = check(text)
    assert report.passed and report.checked == 2


@pytest.mark.parametrize(
    "text",
    [
        "# Six decks\n\n## Main bets\n\n| Bet | Edge |\n|---|---|\n| Tie | {} |",
        "For a 6-deck shoe:\n\n| Bet type | Edge |\n|---|---|\n| Tie | {} |",
        "8 decks\nbet,edge\nTie,14.36%\n6 decks\nbet,edge\nTie,{}",
        "Decks: 6\nbet,edge\nTie,{}\nSource: a book",
        "# of decks,bet,edge\n6,Tie,{}",
        "bet,House Edge (6 decks)\nTie,{}",
    ],
)
def test_each_way_to_name_the_shoe(text):
    assert check(text.format("14.44%")).passed and not check(text.format("14.36%")).passed


def test_the_pays_that_a_table_states():
    assert check(
        "bet,pays,edge\nTie,9 to 1,4.84%\nBanker,1:1,1.06%\nTiger,13 / 23 to 1,7.9738%\nTie "
        "(9:1),,4.84%"
    )
    for row in (
        "Tie,8 for 1,14.36%",
        "Tie,9,14.36%",
        "Tie,a lot,14.36%",
        "Banker,1:1 (4% commission),1.06%",
    ):
        assert not check(f"bet,pays,edge\nPlayer,even money,1.24%\n{row}")


def test_what_cannot_be_checked_does_not_pass():
    report = one("8,tie,rtp,85.64%\n8,mystery,rtp,90%\n8,tie,mood,1\n8,tie,ways,475,627")
    assert (report.passed, report.checked, report.failed, report.unreadable) == (False, 1, 0, 3)
    with pytest.raises(OddsError, match="no figures"):
        check("a,b\n1,2\n")


@pytest.mark.parametrize("name", ["outcomes.csv", "outcomes.json", "edges.md"])
def test_the_reference_tables_pass(name):
    report = odds.validate_figures(published.ROOT / "tables" / name)
    assert report.checked > 100 and not report.findings


@given(st.text("0123456789.,/%e- ", max_size=12))
@example("29.4%")
def test_any_value_is_checked_or_refused(value):
    with or_a_short_error():
        report = one(f'1,player-pair,house edge,"{value}"')
        assert report.checked + len(report.unchecked) == 1


def test_a_pair_that_counts_the_third_card_is_named():
    third = "player.card_count == 3 and player.third.rank == player.{}.rank"
    when = f"player.pair or {third.format('first')} or {third.format('second')}"
    faulty = odds.Bet.from_toml(f'line = [{{ when = "{when}", pays = "11 to 1" }}]')
    edge = odds.compute(bets=faulty).bets["mine"].house_edge
    report = odds.validate_figures(io.StringIO(f"bet,house edge\nplayer-pair,{edge}"))
    assert "counts the third card" in report.findings[0].message
