import csv
import io
import math
import sys
from fractions import Fraction
from itertools import count

import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from odds.errors import MissingExtraError
from odds.output.table import AMOUNT, ROOT, SHARE, Column, Figure, Table
from odds.output.tidy import (
    from_records,
    number_or_text,
    rounded_down,
    rounded_up,
    tidy_parts,
    to_frame,
)
from odds.reference.table import twins


def text(tidy):
    return "".join(tidy_parts(tidy))


def test_numbers_are_plain_and_only_words_are_guarded():
    record = {"name": "-1+2", "edge": Fraction(-1, 8), "net": -3, "error": -0.5, "ways": 10**30 + 1}
    assert text(from_records([record, {"more": "=A1"}])).splitlines() == [
        "name,edge,net,error,ways,more",
        f"'-1+2,-0.125,-3,-0.5,{10**30 + 1},",
        ",,,,,'=A1",
    ]


def test_a_table_gives_unrounded_numbers_under_each_key_once():
    columns = [*twins("house edge", SHARE.to(0)), Column("Std dev", ROOT), "name", "Pays"]
    row = [Fraction(-1, 8), Fraction(-1, 8), Fraction(9, 4), "50%", Figure(Fraction(8), AMOUNT)]
    assert text(Table("", columns, [row])).splitlines() == [
        "house_edge,std_dev,name,pays",
        "-0.125,1.5,50%,8",
    ]


@given(st.fractions(-(10**30), 10**30))
@example(Fraction(1, 10))
@example(Fraction(1, 10**700))
@example(Fraction(-1, 10**700))
def test_bounds_hold_as_floats_and_as_digits(number):
    low, high = rounded_down(number), rounded_up(number)
    assert low <= number <= high and Fraction(repr(low)) <= number <= Fraction(repr(high))
    assert high - low <= 3 * math.ulp(float(number))
    assert to_frame(Table("", ["low", "high"], [[low, high]])).values.tolist() == [[low, high]]


@given(st.text("+-=@.e019 A(", max_size=6))
def test_a_sign_is_left_bare_only_before_a_number(written):
    _, (cell, _) = csv.reader(io.StringIO(text(Table("", "ab", [[number_or_text(written), 0]]))))
    assert cell in (written, f"'{written}")
    if cell.lstrip().startswith(tuple("=+-@")):
        assert float(cell) == float(written)


def test_rows_are_made_only_as_they_are_read():
    parts = tidy_parts(Table("", ["n"], ([n] for n in count())))
    assert (next(parts) + next(parts)).split()[:6001] == ["n", *map(str, range(6000))]


def test_a_frame_keeps_words_that_pandas_would_convert():
    frame = to_frame(Table("", ["a", "b", "c"], [["NA", "007", None], ["null", "1e3", 2]]))
    assert [*frame.a, *frame.b] == ["NA", "null", "007", "1e3"] and pd.isna(frame.c[0])


def test_a_frame_without_pandas(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(MissingExtraError, match="pip install pandas"):
        to_frame(Table("", ["a"], []))
