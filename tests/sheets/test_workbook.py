import io
import zipfile
from datetime import time, timedelta

import openpyxl
import pytest
import xlsxwriter

from odds import OddsError
from odds.sheets.cells import NO_VALUE, FloatText, damage, ratio_behind_time
from odds.sheets.reading import open_sheets
from odds.sheets.sheet import is_blank, is_remark


def saved(rows, *merges):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for merge in merges:
        book.active.merge_cells(merge)
    book.save(data)
    return data.getvalue()


def edited(data, old, new):
    """A workbook as another program would have written it."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        assert old in source.read("xl/worksheets/sheet1.xml")
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return copy.getvalue()


def read(data):
    with open_sheets(io.BytesIO(data)) as sheets:
        return [list(filter(None, cells)) for sheet in sheets for _, cells in sheet.rows()]


def test_a_merged_cell_applies_to_all_that_it_covers_but_a_title_stays_one():
    rows = [["Title"], [], ["a", "b", "c"], ["x", 1], [None, 2, 3], ["Section"], ["y", 4, 5]]
    assert read(saved(rows, "A6:C6", "B4:C4", "A1:C2", "A4:A5")) == [
        ["Title"],
        ["a", "b", "c"],
        ["x", "1", "1"],
        ["x", "2", "3"],
        ["Section"],
        ["y", "4", "5"],
    ]


def test_a_merge_of_the_whole_sheet_is_not_laid_out():
    data = edited(saved([["a", "b"], ["x", "y"]], "B2:C2"), b'"B2:C2"', b'"B2:XFD1048576"')
    rows = read(data)
    assert len(rows) == 2 and len(rows[1]) < 1000


@pytest.mark.parametrize("value", ["=1+1", "#N/A", "#DIV/0!"])
def test_a_lost_value_is_neither_blank_nor_a_comment(value):
    ((cell,),) = read(saved([[value]]))
    assert "recalculate and save" in damage(cell)
    assert not is_blank(cell) and not is_remark([cell])


def test_a_formula_gives_its_stored_value():
    data = saved([["a", "=1+1"]])
    assert read(data) == [["a", NO_VALUE]]
    assert read(edited(data, b"</f><v />", b"</f><v>2</v>")) == [["a", "2"]]
    assert read(edited(data, b'<c r="B1">', b'<c r="B1" t="str">')) == [["a"]]


def test_a_ratio_that_became_a_time():
    (cells,) = read(saved([[time(9, 1), timedelta(hours=40, minutes=1), "9:1"]]))
    assert list(map(ratio_behind_time, cells)) == ["9:1", "40:1", None]


def test_only_binary_floats_are_marked():
    (cells,) = read(saved([[0.1 + 0.2, 3, "0.3"]]))
    assert [(cell, isinstance(cell, FloatText)) for cell in cells] == [
        ("0.3", True),
        ("3", False),
        ("0.3", False),
    ]


def test_a_stored_line_break_is_one():
    assert read(saved([["House_x000D_\nedge"]])) == [["House\r\nedge"]]


def test_strict_open_xml_is_refused_by_name():
    usual = b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    with pytest.raises(OddsError, match="Strict Open XML"):
        read(edited(saved([[1]]), usual, b"http://purl.oclc.org/ooxml/spreadsheetml/main"))


@pytest.mark.parametrize(("values", "cells"), [((0, 0), [NO_VALUE] * 2), ((0, 3), ["0", "3"])])
def test_a_stored_zero_is_no_value_until_something_is_calculated(values, cells):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        for column, value in enumerate(values):
            sheet.write_formula(0, column, f"={value}+0", value=value)
    assert read(data.getvalue()) == [cells]
