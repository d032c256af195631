"""Proved bounds in JSON and in tables."""

from collections.abc import Iterable

from odds.output.table import Column, Json, Kind, Table
from odds.risk.bounds import Bounds, fraction_text
from odds.sessions.spelling import fixed, one_in, percentage

_FIGURES = 20

# Each shows one number if both ends round to it, and otherwise the range.
BOUNDED = Kind(fixed)
BOUNDED_SHARE = Kind(lambda share, digits: fixed(share * 100, digits, "%"))
EXACT = Kind(lambda value, _: fraction_text(value.low))
CHANCE_COLUMNS = (
    Column("Chance", Kind(percentage)),
    Column("1 in", Kind(lambda chance, digits: one_in(chance, max(digits, 4)) or "")),
)


def ends(value: Bounds | None) -> Json | None:
    """One fraction twice, or two decimals that are rounded outward."""
    if value is None:
        return None
    if value.exact:
        return dict.fromkeys(("low", "high"), fraction_text(value.low))
    low, high = value.decimals(_FIGURES)
    return {"low": str(low), "high": str(high)}


def exact_table(values: Iterable[tuple[str, Bounds]]) -> Table:
    """Fractions stand apart from the other figures, since one can fill a screen."""
    return Table("Exact values", ["Figure", Column("Fraction", EXACT)], list(values))


def how_to_read(exact: bool) -> str:
    """What the digits in a table promise."""
    if exact:
        return "Figures are rounded from exact fractions."
    return "Figures are proved: each is right to its last digit, or is given as a range."
