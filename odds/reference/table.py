"""A reference table, and the columns and grids that several of them share."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from odds.bets.bet import Bet
from odds.bets.game import Game
from odds.describe.terms import basis_notes
from odds.errors import plural
from odds.game.shoe import Shoe
from odds.game.tableau import Tableau
from odds.numbers import exact_text
from odds.output.grid import GridCell, Numeral
from odds.output.table import DECIMAL, SHARE, Column, Kind, Table
from odds.reference.subject import shoe_name
from odds.result import Result

# The data files show so many decimals, whatever the digits for readers are.
DATA_DECIMAL, DATA_SHARE = DECIMAL.to(15), SHARE.to(6)
_COLUMNS_TO_A_PAGE = 5


@dataclass(frozen=True, repr=False)
class ReferenceTable(Result):
    """One flat table of `data` for CSV and JSON, and the `pages` that lay it out for readers."""

    data: Table
    pages: Callable[[], Sequence[Table]]
    game: Game
    shoes: Sequence[Shoe] = ()

    def records(self) -> list[dict[str, GridCell]]:
        """The rows of data by their JSON keys. Rounded figures are text, and exact ones are not."""
        keys = [label.replace(" ", "_") for label in self.data.labels]
        return [dict(zip(keys, row, strict=True)) for row in self.data.grid().rows]

    def naming_its_game(self) -> "ReferenceTable":
        """With a printed card each row names its game, or a CSV would look like the standard's."""
        if not self.game.tableau.printed or "game" in self.data.labels:
            return self
        names = (self.game.name or None for _ in self.data.rows)
        return replace(self, data=self.data.with_column("game", names))


def twins(label: str, kind: Kind = DATA_DECIMAL) -> tuple[Column, Column]:
    """A figure's two columns in the data: rounded, then exact. Both take the same value."""
    rounded = Column(label, kind)
    return rounded, Column(f"exact {label}", key=rounded.tidy_key)


def decks_cell(shoe: Shoe) -> Numeral:
    """The `decks` of a row of data: a number, `inf`, or the name of any other shoe."""
    return Numeral("inf" if shoe.infinite else shoe.decks or shoe_name(shoe))


def share(ways: int, out_of: int) -> Fraction | None:
    """A chance, or None if it is conditional on what cannot happen."""
    return Fraction(ways, out_of) if out_of else None


def pages_across(
    title: str, corner: Column | str, labels: Sequence[Any], columns: Mapping[Column, Sequence[Any]]
) -> Iterator[Table]:
    """Labelled rows across these columns, in as many even parts as a page's width needs."""
    every = list(columns)
    parts = -(-len(every) // _COLUMNS_TO_A_PAGE)
    for part in range(parts):
        shown = every[-(-part * len(every) // parts) : -(-(part + 1) * len(every) // parts)]
        rows = list(zip(labels, *(columns[column] for column in shown), strict=True))
        yield Table("" if part else title, [corner, *shown], rows)


def ways_note(tableau: Tableau) -> str:
    size, source = ("five", " from the shoe") if tableau.printed else ("six", "")
    return (
        f"Ways count the ordered sequences of {size} cards{source}, whether or not a coup uses all "
        f"{size}."
    )


def with_basis(data: Table, game: Game) -> Table:
    """A table of these bets, which says what its figures are shares of, unless that is a stake
    on every coup. It does so in its notes and, for the sake of CSV, in each row."""
    if all(bet.is_plain for bet in game.bets):
        return data
    by_id, at = {bet.id: _basis(bet) for bet in game.bets}, data.labels.index("bet")
    named = data.with_column("game", (game.name or None for _ in data.rows))
    bases = (by_id[row[at]] for row in data.rows)
    return named.with_column("basis", bases).with_notes(*basis_notes(game.bets))


def _basis(bet: Bet) -> str:
    parts = ["per unit put up" if bet.fee else "per unit staked"]
    if bet.offer:
        parts.append("offered and taken")
    if meter := bet.meter:
        parts.append(f"meter at {exact_text(meter.amount)} with {plural(meter.players, 'player')}")
    return "; ".join(parts)
