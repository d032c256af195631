import csv
import gc
import io
import json
from decimal import Decimal
from fractions import Fraction

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from odds import OddsError
from odds.sheets.reading import open_sheets
from odds.sheets.written import parse_money, parse_written
from tests.refusals import or_a_short_error

pytestmark = pytest.mark.filterwarnings("ignore::UnicodeWarning")


def read(data):
    with open_sheets(io.BytesIO(data)) as sheets:
        return [[cells for _, cells in sheet.rows()] for sheet in sheets]


@given(
    st.lists(st.lists(st.text('ab1"é', min_size=1), min_size=3, max_size=3), min_size=2),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_any_saved_table_reads_back(rows, separator, encoding, newline):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=newline).writerows(rows)
    assert read(text.getvalue().encode(encoding)) == [rows]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("局号,闲家的牌,庄家的牌,结果", "gbk"),
        ("局號,閒家的牌,莊家的牌,結果", "big5"),
        ("ラウンド,プレイヤー,バンカー,勝者", "cp932"),
        ("라운드,플레이어,뱅커,결과", "cp949"),
        ("égalité,résultat", "cp1252"),
    ],
)
def test_legacy_encodings(text, encoding):
    assert read(text.encode(encoding)) == [[text.split(",")]]


@given(st.binary(max_size=60) | st.text('{}[]",:1a\n|-').map(str.encode))
@example(b"a,1\n1,a")
def test_any_bytes_are_read_or_refused(data):
    with or_a_short_error():
        assert all(isinstance(cell, str) for sheet in read(data) for row in sheet for cell in row)


@pytest.mark.parametrize(
    "data",
    [
        b"```csv\na\n1\n```\n",
        b'// exported\n{"a": 1}',
        b'```json\n[{"a": 1}]\n```',
        b"a\n--\n1\n\x1a",
    ],
)
def test_wrappings_are_left_out(data):
    assert [row for row in read(data)[0] if any(row)] == [["a"], ["1"]]


def test_json_wrappers_pass_their_fields_down():
    data = {"shoes": [{"id": 7, "hands": [{"a": {"b": [1, 2]}}, {"a": {"b": 0.10}}]}]}
    assert read(json.dumps(data).encode()) == [[["shoes.id", "a.b"], ["7", "1 2"], ["7", "0.1"]]]


def test_a_long_json_array_is_read_across_chunks():
    assert len(read(json.dumps([{"n": n} for n in range(20_000)], indent=1).encode())[0]) == 20_001


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'a,b\n1,"x\n2,y\n3,z\n', "row 2 opens a quote"),
        (b'[{"a": 1}, {"a"', "item 2"),
        (b"PK\x03\x04junk", "workbook"),
    ],
)
def test_damage_is_named(data, cause):
    with pytest.raises(OddsError, match=cause):
        read(data)


def test_a_workbook_keeps_printed_digits():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append([0.011, 2, 0.010579])
    book.active["A1"].number_format = book.active["C1"].number_format = "0.00%"
    book.save(data)
    assert read(data.getvalue()) == [[["1.10%", "2", "1.0579%"]]]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,234.50", "1234.5"),
        ("1.234,5", "1234.5"),
        ("1 234", 1234),
        ("0,950", "0.95"),
        ("($5.00)", -5),
        ("−9,50 €", "-9.5"),
        ("1,000", 1000),
    ],
)
def test_money(text, value):
    assert parse_money(text) == Fraction(value)


@settings(derandomize=True)
@given(
    st.integers(-(10**9), 10**9),
    st.sampled_from(["{}", "${}", "{} €", "RM {}", "₱{}", "{} USDT", "{} chips", "HKD {}"]),
    st.sampled_from([",.", ".,", " ,"]),
)
def test_an_amount_is_read_as_it_was_written(cents, form, marks):
    digits = f"{Decimal(cents) / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert parse_money(form.format(digits), marks[1]) == Fraction(cents, 100)
    assert form == "{}" or parse_money(form.format("-")) == 0


@given(st.text("0123456789.,' e-()"))
@example("1,234.50")
def test_any_text_is_a_number_or_is_refused(text):
    with or_a_short_error():
        value, last_digit = parse_written(text, groups_first=False)
        assert value % last_digit == 0


@pytest.mark.parametrize("file", [io.BytesIO(b"a,b\n" * 99_999), io.StringIO("a,b\n" * 99_999)])
def test_an_open_file_is_read_whole_and_left_open(file):
    with open_sheets(file) as sheets:
        assert sum(1 for _ in next(sheets).rows()) == 99_999
    gc.collect()
    assert not file.closed
