"""Proved bounds in JSON and in tables."""

from collections.abc import Iterable

from odds.output.table import Cell, Figure, Json, Table
from odds.risk.bounds import Bounds, fraction_text
from odds.sessions.spelling import one_in, percentage

_FIGURES = 20


def ends(value: Bounds | None) -> Json | None:
    """One fraction twice, or two decimals that are rounded outward."""
    if value is None:
        return None
    if value.exact:
        return dict.fromkeys(("low", "high"), fraction_text(value.low))
    low, high = value.decimals(_FIGURES)
    return {"low": str(low), "high": str(high)}


def chance_cells(chance: Bounds, digits: int) -> list[Cell]:
    """Under `Chance` and `1 in`."""
    tries = one_in(chance, max(digits, 4))
    return [Figure(percentage(chance, digits)), tries and Figure(tries)]


def exact_table(values: Iterable[tuple[str, Bounds]]) -> Table:
    """Fractions stand apart from the other figures, since one can fill a screen."""
    rows = [[name, Figure(fraction_text(value.low))] for name, value in values]
    return Table("Exact values", ["Figure", "Fraction"], rows)


def how_to_read(exact: bool) -> str:
    """What the digits in a table promise."""
    if exact:
        return "Figures are rounded from exact fractions."
    return "Figures are proved: each is right to its last digit, or is given as a range."
