"""A table whose cells are spelled, as the writers of text, Markdown, LaTeX and HTML take it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple


class Numeral(str):
    """A number that we spelled. Any other string in a grid is text, and is escaped."""

    __slots__ = ()


class Formula(Numeral):
    """An expression of ours as plain text, with the LaTeX that typesets it."""

    latex: str


def formula_cell(expression: object) -> Formula:
    """The cell of a sympy expression."""
    import sympy

    cell = Formula(expression)
    cell.latex = sympy.latex(expression)
    return cell


GridCell = str | int | Fraction | None


class Grid(NamedTuple):
    """What `Table.grid` returns. With no columns it is a heading and paragraphs."""

    title: str
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[GridCell]] = ()
    notes: Sequence[str] = ()

    @property
    def texts(self) -> list[list[str]]:
        """The rows, with each cell as printable text on one line."""
        return [list(map(cell_text, row)) for row in self.rows]

    @property
    def alignments(self) -> list[str]:
        """`left` for each column that holds any words, and `right` for the others."""
        return [
            "left" if any(row[column] and is_text(row[column]) for row in self.rows) else "right"
            for column in range(len(self.columns))
        ]


def cell_text(cell: GridCell) -> str:
    """A cell on one line, with control characters spelled out so that none reaches a terminal."""
    text = "" if cell is None else str(cell)
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in " ".join(text.split()))


def is_text(cell: GridCell) -> bool:
    """Whether the cell holds words, which may be a user's, rather than a number."""
    return isinstance(cell, str) and not isinstance(cell, Numeral)


def halves(grid: Grid) -> tuple[Grid, Grid]:
    """A grid that is too wide as two, each with its first column."""

    def part(kept: Sequence[int]) -> Grid:
        rows = [[row[n] for n in kept] for row in grid.rows]
        return Grid("", [grid.columns[n] for n in kept], rows)

    middle = len(grid.columns) // 2 + 1
    return part(range(middle)), part([0, *range(middle, len(grid.columns))])
