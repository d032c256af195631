import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import odds
from odds.sheets.reading import open_sheets
from tests.logs.made import HANDS, WINNER, rounds, rows
from tests.refusals import or_a_short_error


def read(text):
    with open_sheets(io.StringIO(text)) as sheets:
        return [(sheet.title, [cells for _, cells in sheet.rows()]) for sheet in sheets]


def test_spans_entities_and_tags_that_are_left_open():
    page = """<html><script>x = "<table><tr><td>a|b"</script><h1>Odds</h1>
    <h2>Eight <i>decks</i></h2>
    <table><tr><th rowspan=2>Bet<th colspan=2>Edge<tr><th>6<th>8
    <tr><td>P&amp;B<br>pair<td>1<td><b>2</b>%<tr><td colspan=3>A note on all</table>
    <table><caption>Other</caption><tr><td>x</td><td>y</td></tr></table>"""
    first = [["Bet", "Edge", "Edge"], ["Bet", "6", "8"], ["P&B pair", "1", "2%"]]
    assert read(page) == [
        ("Eight decks", [*first, ["A note on all", "", ""]]),
        ("Other", [["x", "y"]]),
    ]


@pytest.mark.parametrize("pipes", ["", "| a | b |\n|---|---|\n| 1 | 2 |\n"])
def test_a_table_inside_markdown(pipes):
    text = (
        f"# Notes\n{pipes}\n<center><table>\n<tr><td>x | y</td>\n<td>2</td></tr>\n</table>\nEnd\n"
    )
    assert read(text)[bool(pipes) :] == [("Notes", [["x | y", "2"]])]


def test_a_log_may_be_a_page():
    log = rows(HANDS | WINNER, rounds(30))
    lines = ("<tr><td>" + "<td>".join(cells) for cells in [log[0], *map(dict.values, log)])
    report = odds.validate_log(io.StringIO(f"<!DOCTYPE html><table>{''.join(lines)}</table>"))
    assert (report.verdict, report.hands) == ("passed", 30)


@pytest.mark.parametrize(
    ("title", "cell", "verdict"),
    [
        ("Odds", "14.36<sup>1</sup>", "incomplete"),
        ("Odds", '<span style="display: none">1<span>2</span>3</span>14.36', "passed"),
        ("Six-deck baccarat", "14.44", "passed"),
    ],
)
def test_a_page_is_read_as_it_is_shown(title, cell, verdict):
    table = f"<table><tr><th>Bet<th>Edge<tr><td>Player<td>1.24%<tr><td>Tie<td>{cell}%</table>"
    page = io.StringIO(f"<html><title>{title}</title>{table}")
    assert odds.validate_figures(page).verdict == verdict


TAGS = "<table> </table> <tr> <td> </td> <caption> <h1> </h1> <script> <![ <!-- < &#x x".split()  # noqa: SIM905


@given(st.lists(st.sampled_from([*TAGS, "<td colspan=999999 rowspan=3>"])))
def test_any_tags_are_read_or_refused(tags):
    with or_a_short_error():
        assert all(len(row) < 10**5 for _, table in read("<html>" + "".join(tags)) for row in table)
