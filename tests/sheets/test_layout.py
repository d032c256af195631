"""Layouts as text, their errors, and how they find a sheet's columns."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odds import Layout, OddsError
from odds.sheets.columns import profile
from odds.sheets.headings import find_heading, layout_columns, locate_heading, match_columns
from odds.sheets.layout import LayoutTerms, Meaning, Setting, given_layout
from odds.sheets.template import Template

QUICK = settings(max_examples=60, deadline=None, derandomize=True)
TERMS = LayoutTerms(
    roles=["left", "right", "paid"],
    columns={
        "split": Setting(),
        "basis": Setting(str, ["net", "gross"], roles=["paid"]),
        "words": Setting(dict, ["yes", "no"]),
    },
    table={"wide": Setting(bool)},
)

texts = st.text(max_size=8)
values = st.one_of(texts, st.integers(-9, 9), st.booleans(), st.dictionaries(texts, texts))
own_keys = st.dictionaries(texts.map("x{}".format), values, max_size=2)
meanings = st.dictionaries(
    texts, st.builds(Meaning, texts, own_keys, st.lists(st.text(), max_size=3)), max_size=3
)
tables = st.builds(
    Layout,
    columns=meanings,
    rows=meanings,
    sheet=texts,
    heading_row=st.none() | st.integers(0, 40),
    heading_rows=st.integers(1, 2),
    records=texts,
    line=texts,
    settings=own_keys,
    tables=st.just(()),
    notes=st.lists(st.text(), max_size=2),
    _source=st.none(),
)


@QUICK
@given(st.lists(tables, min_size=1, max_size=3).map(Layout.of_tables))
def test_text_and_layout_are_inverses(layout):
    assert Layout.from_toml(layout.to_toml()) == layout


def test_values_stay_inside_their_comment_and_unknown_columns_share_a_note():
    odd = Meaning("unknown", examples=['x\n"evil" = "left"', "b", "c", "d"])
    text = Layout({"a": odd, "b": odd}).to_toml()
    assert list(Layout.from_toml(text).columns) == ["a", "b"]
    assert text.count("incomplete") == 1 and '"c"' in text and '"d"' not in text


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('[columns]\na = "left"\nb = "rigth"', 3, "Did you mean 'right'"),
        ('[columns]\n\na = { role = "paid", basis = "nett" }', 3, "Did you mean 'net'"),
        ('[columns]\na = { role = "left", basis = "net" }', 2, "goes only with"),
        (
            '[columns]\na = { role = "left", words = { x = 1 } }',
            2,
            "each value in words must be text",
        ),
        ('[columns]\na = { role = "left", colour = 1 }', 2, "unknown key 'colour'"),
        ('[columns]\na = { basis = "net" }', 2, "either a role or a split"),
        ('[columns]\na = { split = "{left}{right}" }', 2, "nothing stands between"),
        ("[columns]\na = 3", 2, "needs a role"),
        ('\nline = "{left} v {middle}"', 2, "unknown role 'middle'"),
        ('line = "{left"', 1, "stray {"),
        ('heading_row = "2"', 1, "a whole number"),
        ("heading_row = -1", 1, "count from 1"),
        ("\nheading_rwo = 2", 2, "Did you mean 'heading_row'"),
        ("wide = 1", 1, "true or false"),
        ('[rows]\na = "label"', 1, "takes no [rows]"),
        ("wide = true\n[[table]]", 1, "outside every"),
        ('[[table]]\n[table.columns]\na = "left"\n[[table]]\n[table.columns]\na = "?"', 6, "role"),
        ("[columns\n", 1, "not valid TOML"),
    ],
)
def test_a_bad_layout_is_refused_with_its_line_and_cause(text, line, cause):
    with pytest.raises(OddsError) as caught:
        given_layout(Layout.from_toml(text), TERMS)
    assert caught.value.line == line and cause in str(caught.value)


def test_a_later_format_is_refused():
    with pytest.raises(OddsError, match="schema_version 2"):
        Layout.from_toml("schema_version = 2")


@QUICK
@given(st.lists(st.text("abc 12", max_size=5).map(lambda s: " ".join(s.split())), min_size=3))
def test_a_template_gives_back_what_filled_it(parts):
    line = "(.*){{{}}} -> {};{}".format(*parts)
    assert Template("(.*){{{left}}} -> {right};{paid}").cut(line) == parts[:3]
    assert Template("(.*){{{left}}} => {right};{paid}").cut(line) is None


ROWS = [(1, ["Title"]), (3, ["A", "", "B"]), (4, ["x", "y", "x"]), (5, ["1", "2", "3"])]


def test_the_heading_is_the_first_row_with_the_best_score():
    assert find_heading(ROWS, lambda rows: len(rows[0][1])) == 1
    assert find_heading(ROWS, lambda rows: 0) is None


def test_a_layout_finds_its_heading_by_number_or_by_names():
    assert locate_heading(ROWS, Layout({"b": Meaning("left")})) == (2, ["A", "", "B"])
    assert locate_heading(ROWS, Layout(heading_row=3, heading_rows=2)) == (3, ["A x", "A y", "B x"])
    assert locate_heading(ROWS, Layout({"2": Meaning("left")})) == (0, [])


def test_a_column_left_out_is_unknown_and_one_that_is_missing_is_refused():
    columns = profile(["a", "b", "c"], [])
    found = match_columns(columns, Layout.from_toml('[columns]\n3 = "right"\nA = "left"'))
    assert [meaning.role for meaning in found.values()] == ["left", "unknown", "right"]
    with pytest.raises(OddsError, match="line 2: there is no column 'd'"):
        match_columns(columns, Layout.from_toml('[columns]\nd = "left"'))


@QUICK
@given(st.lists(st.sampled_from(["", "a", "A", "1", "2", "2.0", "b c", "x.y"]), max_size=6))
def test_the_names_of_a_proposal_find_their_own_columns(headings):
    meanings = {column: Meaning(f"role{column.index}") for column in profile(headings, [])}
    assert match_columns(list(meanings), Layout(layout_columns(meanings.items()))) == meanings
