"""A table as one rectangle of plain numbers, in CSV or in a data frame."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from importlib import import_module
from typing import Any

from odds.errors import Voice, in_python, require_extra, spelled
from odds.output.grid import Numeral
from odds.output.markup import csv_text
from odds.output.render import in_parts
from odds.output.table import Column, Table

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?|inf", re.ASCII)


def from_records(records: Iterable[Mapping[str, Any]], *first: str) -> Table:
    """A column for each key of any record. Those in `first` are there even with no record."""
    found = list(records)
    keys = list(dict.fromkeys([*first, *(key for record in found for key in record)]))
    rows = [list(map(record.get, keys)) for record in found]
    return Table("", [Column(key, key=key) for key in keys], rows)


def number_or_text(text: str) -> str:
    """Text as it was written, marked as a number if it is one, so that a sign is not escaped."""
    return Numeral(text) if _NUMBER.fullmatch(text) else text


def rounded_down(number: Fraction) -> float:
    """A float that is at most `number`, as are the digits that print it."""
    near = float(number)
    while max(Fraction(near), Fraction(repr(near))) > number:
        near = math.nextafter(near, -math.inf)
    return near


def rounded_up(number: Fraction) -> float:
    """A float that is at least `number`, as are the digits that print it."""
    return 0.0 - rounded_down(-number)  # A bare minus would give -0.0.


def _plain(table: Table) -> tuple[list[str], Iterator[list[Any]]]:
    """The keys, and the rows with floats for fractions. Of columns that share a key, as a rounded
    one and its exact twin do, the last is kept."""
    kept = {column.tidy_key: (n, column) for n, column in enumerate(table.columns)}
    numbers = ([column.number(row[n]) for n, column in kept.values()] for row in table.rows)
    return list(kept), ([float(x) if type(x) is Fraction else x for x in row] for row in numbers)


def tidy_parts(table: Table, voice: Voice = in_python) -> Iterator[str]:
    """The CSV, a part at a time."""
    keys, rows = _plain(table)
    for number, part in enumerate(in_parts(rows)):
        yield csv_text(spelled(part if number else [keys, *part], voice))


def to_frame(table: Table) -> Any:
    """A pandas data frame. A blank is NaN, and a name such as `NA` or `007` stays text."""
    require_extra("full", "to_frame()", "pandas")
    keys, rows = _plain(table)
    columns = list(zip(*rows, strict=True)) or [() for _ in keys]
    values = dict(zip(keys, map(_frame_column, columns), strict=True))
    return import_module("pandas").DataFrame(values)


def _frame_column(cells: tuple[Any, ...]) -> list[Any]:
    """A column is words if any cell of it is. Otherwise its numerals become numbers."""
    texts = [cell for cell in cells if cell and isinstance(cell, str)]
    is_numeric = all(type(text) is Numeral and _NUMBER.fullmatch(text) for text in texts)
    value = _number if is_numeric else str
    return [math.nan if cell in (None, "") else value(cell) for cell in cells]


def _number(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    return int(cell) if cell.lstrip("+-").isdigit() else float(cell)
