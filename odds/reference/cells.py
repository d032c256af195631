"""The cells and grids that the reference tables share."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from odds.game.shoe import Shoe
from odds.numbers import decimal_text
from odds.output.table import Cell, Figure, Table, decimal
from odds.reference.subject import shoe_name

CHANCE_COLUMNS = ("probability", "exact probability")
_DATA_PLACES = 15
_COLUMNS_TO_A_PAGE = 5


def decks_cell(shoe: Shoe) -> Figure:
    """The `decks` of a row of data: a number, `inf`, or the name of any other shoe."""
    return Figure("inf" if shoe.infinite else shoe.decks or shoe_name(shoe))


def data_cells(number: Fraction | None) -> list[Cell]:
    """A number as the data files hold it: rounded, then exact."""
    return [None if number is None else decimal(number, _DATA_PLACES), number]


def share(ways: int, out_of: int) -> Fraction | None:
    """A chance, or None if it is conditional on what cannot happen."""
    return Fraction(ways, out_of) if out_of else None


def count(ways: int | None) -> Cell:
    """A count with separators."""
    return None if ways is None else Figure(f"{ways:,}")


def one_in(probability: Fraction) -> Cell:
    """`1 in 10.51`."""
    if not probability:
        return None
    whole, point, decimals = decimal_text(1 / probability, 2 * (probability > 0.001)).partition(".")
    return Figure(f"1 in {int(whole):,}{point}{decimals}")


def grids(
    title: str, corner: str, labels: Sequence[Cell], columns: Mapping[str, Sequence[Cell]]
) -> Iterator[Table]:
    """Labelled rows across these columns, in as many even parts as a page's width needs."""
    names = list(columns)
    parts = -(-len(names) // _COLUMNS_TO_A_PAGE)
    for part in range(parts):
        shown = names[-(-part * len(names) // parts) : -(-(part + 1) * len(names) // parts)]
        rows = list(zip(labels, *(columns[name] for name in shown), strict=True))
        yield Table("" if part else title, [corner, *shown], rows)
