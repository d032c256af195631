"""Binary floats are right to within their rounding, and no further."""

import csv
import io
import json
from fractions import Fraction

import openpyxl
import pandas as pd
import pytest

import odds
from tests import published

with (published.ROOT / "tables" / "catalogue.csv").open() as file:
    EDGES = {
        row["bet"]: Fraction(row["exact house edge"])
        for row in csv.DictReader(file)
        if row["decks"] == "8"
    }


def as_xlsx(rows, number_format="General", heading="house edge"):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in [("bet", heading), *rows]:
        book.active.append(row)
    for cell in book.active["B"]:
        cell.number_format = number_format
    book.save(data)
    return io.BytesIO(data.getvalue())


def frame(rows):
    return pd.DataFrame(rows, columns=["bet", "house edge"])


WRITERS = {
    "repr": lambda rows: io.StringIO("bet,edge\n" + "".join(f"{b},{e!r}\n" for b, e in rows)),
    "json": lambda rows: io.StringIO(json.dumps([{"bet": b, "edge": e} for b, e in rows])),
    "xlsx": as_xlsx,
    "frame": frame,
    "to_csv": lambda rows: io.StringIO(frame(rows).to_csv()),
    "to_json": lambda rows: io.StringIO(frame(rows).to_json(double_precision=15)),
    "parquet": lambda rows: io.BytesIO(frame(rows).to_parquet()),
}


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_every_edge_of_the_catalogue_as_a_double(write):
    report = odds.validate_figures(write([(bet, float(edge)) for bet, edge in EDGES.items()]))
    assert (report.verdict, report.checked) == ("passed", len(EDGES))


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
@pytest.mark.parametrize(("bet", "error"), [("banker", 1e-13), ("tie", -1e-12)])
def test_a_double_that_is_wrong_in_its_twelfth_digit(write, bet, error):
    rows = [(name, float(edge) + error * (name == bet)) for name, edge in EDGES.items()]
    assert odds.validate_figures(write(rows)).failed == 1


def test_an_edge_worked_out_in_doubles():
    rows = [(bet, 1 - float(1 - edge)) for bet, edge in EDGES.items()]
    assert odds.validate_figures(WRITERS["json"](rows)).verdict == "passed"


@pytest.mark.parametrize(
    ("value", "number_format", "right"),
    [
        (0.01061, "0.00%", True),
        (0.01061, "0.0000", True),
        (0.01061, "General", False),
        (0.01066, "0.00%", False),
        (0.0106, "0.0000%", False),
        (0.0106, "General", True),
    ],
)
def test_a_cell_may_agree_to_the_digits_that_it_shows(value, number_format, right):
    assert odds.validate_figures(as_xlsx([("banker", value)], number_format)).passed == right


@pytest.mark.parametrize(
    ("ways", "right"), [(2230518282592256.0, True), (2230518282592257.0, False)]
)
def test_a_count_that_a_double_holds_exactly_gets_no_allowance(ways, right):
    text = json.dumps([{"bet": "player", "ways": ways}])
    for file in (io.StringIO(text), as_xlsx([("player", ways)], heading="ways")):
        assert (not odds.validate_figures(file).findings) == right


def test_a_workbook_with_merged_titles_headings_and_figures():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in (
        ["Our odds"],
        ["Bet", "House edge"],
        [None, "6 decks", "8 decks"],
        ["Banker", 0.0106],
        ["Tie", 0.1444, 0.1436],
    ):
        book.active.append(row)
    for merge in ("A1:C1", "A2:A3", "B2:C2", "B4:C4"):
        book.active.merge_cells(merge)
    book.save(data)
    report = odds.validate_figures(io.BytesIO(data.getvalue()))
    assert (report.verdict, report.checked) == ("passed", 4)


@pytest.mark.parametrize("dtype", ["float32", "Float32", "float32[pyarrow]", "float64[pyarrow]"])
def test_a_float_of_any_width_passes_and_nan_does_not(dtype):
    bets = odds.compute(bets="all").bets
    edges = pd.Series([float(bet.house_edge) for bet in bets.values()], dtype=dtype)
    frame = pd.DataFrame({"bet": list(bets), "house edge": edges})
    assert odds.validate_figures(frame).verdict == "passed"
    frame.loc[1, "house edge"] = float("nan")
    assert odds.validate_figures(frame).verdict == "incomplete"
    frame.loc[1, "house edge"] = 0.5
    assert odds.validate_figures(frame).verdict == "failed"


@pytest.mark.parametrize("zero", ["0", "0.0", "0%"])
def test_a_zero_is_no_rounding_of_a_small_figure(zero):
    text = f"bet,house edge\nTie,14.36%\nbanker-ez,{zero}"
    assert odds.validate_figures(io.StringIO(text)).verdict != "passed"


@pytest.mark.parametrize(
    ("stored", "shown", "verdict"),
    [(0.4, "0", "failed"), (0.0149, "0%", "failed"), (0.01061234, "0.00%", "passed")],
)
def test_a_format_forgives_no_error_in_the_first_three_digits(stored, shown, verdict):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["bet", "house edge"])
    book.active.append(["Banker", stored])
    book.active["B2"].number_format = shown
    book.save(data)
    assert odds.validate_figures(io.BytesIO(data.getvalue())).verdict == verdict
