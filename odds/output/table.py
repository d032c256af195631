"""The table model that every output format is drawn from."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from odds.errors import Voice, spelled
from odds.numbers import decimal_text, percent_text, root_text

# A probability shows this many more decimals than a percentage does.
EXTRA_DIGITS = 8

Json = dict[str, Any]


class Figure(str):
    """A number that we formatted. Any other string in a table is text, and is escaped."""

    __slots__ = ()


class Formula(Figure):
    """An expression of ours as plain text, with the LaTeX that typesets it."""

    latex: str


Cell = str | int | Fraction | None


class Table(NamedTuple):
    """Titled rows, and notes below them. With no columns it is a heading and paragraphs."""

    title: str
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[Cell]] = ()
    notes: Sequence[str] = ()

    def spelled(self, voice: Voice) -> "Table":
        """With each message in that voice."""
        rows = spelled(list(map(list, self.rows)), voice)
        return self._replace(rows=rows, notes=spelled(list(self.notes), voice))

    def without_empty_columns(self) -> "Table":
        kept = [n for n in range(len(self.columns)) if any(row[n] is not None for row in self.rows)]
        rows = [[row[n] for n in kept] for row in self.rows]
        return self._replace(columns=[self.columns[n] for n in kept], rows=rows)


def decimal(number: Fraction | int | float, digits: int) -> Figure:
    """A cell rounded to `digits` decimals."""
    return Figure(decimal_text(number, digits))


def percent(share: Fraction | int | float, digits: int) -> Figure:
    """A cell that shows a share of 1 as a percentage."""
    return Figure(percent_text(share, digits))


def root(square: Fraction, digits: int) -> Figure:
    """A cell that shows a square root."""
    return Figure(root_text(square, digits))


def exact(number: Fraction | int | None) -> str | None:
    """An exact number for JSON: a string, because JSON readers lose digits past 2**53."""
    return None if number is None else str(number)


def cell_text(cell: Cell) -> str:
    """A cell on one line, with control characters spelled out so that none reaches a terminal."""
    text = "" if cell is None else str(cell)
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in " ".join(text.split()))


def is_text(cell: Cell) -> bool:
    """Whether the cell holds words, which may be a user's, rather than a number."""
    return isinstance(cell, str) and not isinstance(cell, Figure)


def alignments(table: Table) -> list[str]:
    """`left` for each column that holds any words, `right` for the others."""
    return [
        "left" if any(row[column] and is_text(row[column]) for row in table.rows) else "right"
        for column in range(len(table.columns))
    ]


def halves(table: Table) -> tuple[Table, Table]:
    """A table that is too wide as two, each with its first column."""

    def part(kept: Sequence[int]) -> Table:
        rows = [[row[n] for n in kept] for row in table.rows]
        return Table("", [table.columns[n] for n in kept], rows)

    middle = len(table.columns) // 2 + 1
    return part(range(middle)), part([0, *range(middle, len(table.columns))])
