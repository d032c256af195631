"""One rectangle of plain numbers, as CSV or as a data frame."""

import io
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from importlib import import_module
from itertools import islice
from typing import Any, NamedTuple

from odds.errors import require_extra
from odds.output.markup import csv_text
from odds.output.table import Cell, Figure, Formula, Table, is_text

Value = Cell | float

_PART = 5000
_EXACT = "exact "


class Tidy(NamedTuple):
    """Headings, and rows that may be made only as they are read."""

    columns: Sequence[str]
    rows: Iterable[Sequence[Value]]


def from_records(records: Iterable[Mapping[str, Value]], *first: str) -> Tidy:
    """A column for each key of any record. Those in `first` are there even with no record."""
    found = list(records)
    columns = list(dict.fromkeys([*first, *(key for record in found for key in record)]))
    return Tidy(columns, [list(map(record.get, columns)) for record in found])


def from_table(table: Table) -> Tidy:
    """A table of data, in which a column `exact X` takes the place of the rounded `X`."""
    places = {name.removeprefix(_EXACT): n for n, name in enumerate(table.columns)}
    rows = ([_unformatted(row[n]) for n in places.values()] for row in table.rows)
    return Tidy([name.replace(" ", "_") for name in places], rows)


def _unformatted(cell: Cell) -> Value:
    if not isinstance(cell, Figure) or isinstance(cell, Formula):
        return cell
    if cell.endswith("%"):
        return Fraction(cell[:-1]) / 100
    return Fraction(cell) if re.fullmatch(r"-?\d+/\d+", cell) else cell


def number_or_text(text: str) -> Cell:
    """Text as it was written, marked as a number if it is one, so that a sign is not escaped."""
    is_number = re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?|inf", text, re.ASCII)
    return Figure(text) if is_number else text


def rounded_down(number: Fraction) -> float:
    """A float that is at most `number`, as are the digits that print it."""
    near = float(number)
    while max(Fraction(near), Fraction(repr(near))) > number:
        near = math.nextafter(near, -math.inf)
    return near


def rounded_up(number: Fraction) -> float:
    """A float that is at least `number`, as are the digits that print it."""
    return 0.0 - rounded_down(-number)  # A bare minus would give -0.0.


def tidy_parts(tidy: Tidy) -> Iterator[str]:
    """The CSV, a part at a time."""
    rows = (list(map(_cell, row)) for row in tidy.rows)
    yield csv_text([tidy.columns, *islice(rows, _PART)])
    while part := list(islice(rows, _PART)):
        yield csv_text(part)


def _cell(value: Value) -> Cell:
    return Figure(float(value)) if isinstance(value, Fraction | float) else value


def to_frame(tidy: Tidy) -> Any:
    """What pandas reads from the CSV, once it is told which columns are words."""
    require_extra("full", "to_frame()", "pandas")
    rows = list(tidy.rows)
    words, floats = {}, {}
    for n, column in enumerate(zip(*rows, strict=True)):
        if any(isinstance(value, str) and value and is_text(value) for value in column):
            words[n] = str
        elif any(isinstance(value, Fraction | float) for value in column):
            # An older pandas misreads the last digits, which would move a bound inward.
            floats[n] = lambda text: float(text or "nan")
    return import_module("pandas").read_csv(
        io.StringIO("".join(tidy_parts(tidy._replace(rows=rows)))),
        dtype=words,
        converters=floats,
        keep_default_na=False,
        na_values=[""],
        low_memory=False,
    )
