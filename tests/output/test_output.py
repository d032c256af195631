import csv
import json
import os
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from odds import OddsError
from odds.numbers import decimal_text, root_text
from odds.output.grid import Numeral
from odds.output.markup import to_html
from odds.output.render import json_text, table_parts, table_text
from odds.output.table import SHARE, Column, Table
from odds.output.writing import write_file

HOSTILE = "=1+1 <b>|*x* \\input{a} $5% \x1b[31m"
TABLE = Table("T", ["Name", "N"], [[HOSTILE, Numeral("-1")]])


@given(st.fractions(0, 10**6, max_denominator=10**6), st.integers(0, 12))
def test_rounding_agrees_with_the_decimal_module(number, digits):
    with localcontext(prec=80):
        value, step = Decimal(number.numerator) / number.denominator, Decimal(10) ** -digits
        assert decimal_text(number, digits) == f"{value.quantize(step, ROUND_HALF_UP):f}"
        assert root_text(number, digits) == f"{value.sqrt().quantize(step, ROUND_HALF_UP):f}"


def test_text_stays_text():
    assert next(csv.DictReader(table_text([TABLE], "csv").splitlines())) == {
        "Name": "'" + HOSTILE.replace("\x1b", "\\x1b"),
        "N": "-1",
    }
    assert r"&lt;b&gt;\|\*x\* \\input{a} \$5%" in table_text([TABLE], "markdown")
    assert r"\textbackslash{}input\{a\} \$5\%" in table_text([TABLE], "latex")
    assert "<b>" not in to_html([TABLE.grid()])
    assert "\x1b" not in table_text([TABLE], "table")


@given(st.lists(st.text("ab ", max_size=150) | st.integers(0, 10**120), min_size=1, max_size=8))
def test_any_row_fits_the_terminal_and_keeps_its_digits(row):
    text = table_text([Table("", ["long heading"] * len(row), [row])], "table")
    assert max(map(len, text.split("\n"))) <= 100
    assert "".join(filter(str.isdigit, text)) == "".join(str(c) for c in row if isinstance(c, int))


def test_a_fraction_too_wide_for_one_line_breaks_at_its_bar():
    top, bottom = 10**70 + 1, 10**71
    text = table_text([Table("", ["x"], [[Fraction(top, bottom)]])], "table")
    assert text.split() == ["x", f"{top}/", str(bottom)]


def test_a_failed_write_loses_nothing(write, tmp_path, monkeypatch):
    path = write("kept.txt", "before")
    monkeypatch.setattr(os, "fsync", Mock(side_effect=OSError(28, "No space left on device")))
    with pytest.raises(OddsError, match="cannot write"):
        write_file(path, b"half", force=True)
    assert path.read_text() == "before" and os.listdir(tmp_path) == ["kept.txt"]


@pytest.mark.parametrize("format", ["csv", "markdown"])
def test_a_lazy_table_goes_on_as_one(format):
    rows = [[n, Fraction(1, 8)] for n in range(10_000, 22_000)]
    whole, lazy = (Table("", ["n", Column("p", SHARE)], each) for each in (rows, iter(rows)))
    parts = list(table_parts([lazy], format))
    assert len(parts) > 1 and "".join(parts) == table_text([whole], format)


@pytest.mark.parametrize("count", [0, 1, 10_000, 10_001])
def test_a_lazy_document_is_json(count):
    assert json.loads(json_text({"a": 1, "b": iter(range(count))})) == {
        "a": 1,
        "b": [*range(count)],
    }
