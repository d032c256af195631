import re
import shutil
import subprocess
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odds import Shoe
from odds.output.grid import Grid
from odds.output.markup import to_latex
from odds.output.terminal import to_terminal
from odds.reference.names import reference_table, whole_set
from odds.reference.subject import TableSubject

LONG = Grid("Long", ["n", "Words"], [[n, "several words " * (n % 9)] for n in range(1000, 1100)])
WIDE = Grid("Wide", list("abcdefghijkl"), [["row", *range(10**8, 10**8 + 11)]])
HUGE = Grid("Huge", ["x", "y"], [["[1]", Fraction(10**90 + 1, 7**99)]], [f"Exactly {7**200}"])


def test_a_long_table_is_cut_into_blocks_that_repeat_its_heading():
    blocks = to_latex([LONG]).split(r"\end{tabular}")[:-1]
    assert len(blocks) > 4 and all("n & Words" in block for block in blocks)
    assert re.findall(r"\d{4}", "".join(blocks)) == [str(n) for n in range(1000, 1100)]


@pytest.mark.parametrize("write", [to_latex, to_terminal])
def test_a_wide_grid_is_cut_into_parts_that_repeat_its_first_column(write):
    text = write([WIDE])
    assert text.count("row") == 2
    assert re.findall(r"\d{9}", text) == list(map(str, WIDE.rows[0][1:]))


@settings(derandomize=True, max_examples=30)
@given(st.lists(st.text("ab ", max_size=99) | st.integers(10**5, 10**99), min_size=1, max_size=8))
def test_any_row_keeps_its_numbers(row):
    text = to_latex([Grid("", ["long heading"] * len(row), [row])]).replace(r"\allowbreak{}", "")
    assert set(re.findall(r"\d{6,}", text)) == {str(c) for c in row if isinstance(c, int)}


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_it_compiles_with_no_package_and_nothing_runs_off_the_page(tmp_path):
    subject = TableSubject((Shoe.from_decks(8),))
    quick = [
        name
        for name in whole_set(subject)
        if name not in ("catalogue", "lines", "closed-forms", "vectors")
    ]
    tables = [
        LONG,
        WIDE,
        HUGE,
        *(page for name in quick for page in reference_table(name, subject).to_tables(digits=4)),
    ]
    document = rf"\documentclass{{article}}\begin{{document}}{to_latex(tables)}\end{{document}}"
    (tmp_path / "all.tex").write_text(document)
    command = ["pdflatex", "-interaction=nonstopmode", "all.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert "Overfull" not in log
