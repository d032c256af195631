"""The odds of each shoe in a file, as lazy tables."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from odds.batch.file import PricedShoe, PricedShoes
from odds.bets.outcomes import OUTCOMES
from odds.describe.fields import exact
from odds.numbers import ratio_text
from odds.output.table import Column, Headings, Json, Kind, Table
from odds.output.tidy import number_or_text

# A share as a numerator and a denominator. Reducing millions of them would take most of the time.
_RATIO = Kind(
    lambda ratio, digits: ratio_text(100 * ratio[0], ratio[1], digits) + "%",
    lambda ratio: ratio[0] / ratio[1],
)


def document(result: PricedShoes) -> Json:
    return {"shoes": (_shoe_document(result, shoe) for shoe in result.rows)}


def _shoe_document(result: PricedShoes, shoe: PricedShoe) -> Json:
    return {
        "row": shoe.row,
        "columns": dict(zip(result.carried, shoe.carried, strict=True)),
        "sequences": exact(shoe.sequences),
        "outcomes": {
            key: {"ways": exact(ways), "probability": exact(Fraction(ways, shoe.sequences))}
            for key, ways in zip(OUTCOMES, shoe.ways, strict=True)
        },
        "bets": {
            bet.id: {"house_edge": exact(Fraction(*edge))}
            for bet, edge in zip(result.game.bets, shoe.edges, strict=True)
        },
    }


def tables(result: PricedShoes, digits: int) -> list[Table]:
    rows = ([s.row, *s.carried, s.sequences, *s.ways, *s.edges] for s in result.rows)
    return [Table("", [*_counts(result), *_edges(result)], rows)]


def tidy(result: PricedShoes) -> Table:
    chances = (f"{key} probability" for key in OUTCOMES)
    return Table("", [*_counts(result), *chances, *_edges(result)], _tidy_rows(result))


def _tidy_rows(result: PricedShoes) -> Iterator[list[Any]]:
    for shoe in result.rows:
        carried = map(number_or_text, shoe.carried)
        chances = (ways / shoe.sequences for ways in shoe.ways)
        yield [shoe.row, *carried, shoe.sequences, *shoe.ways, *chances, *shoe.edges]


def _counts(result: PricedShoes) -> Headings:
    carried = (Column(name, key=name) for name in result.carried)
    return ["row", *carried, "sequences", *(f"{key} ways" for key in OUTCOMES)]


def _edges(result: PricedShoes) -> list[Column]:
    return [Column(f"{b.id} house edge", _RATIO, f"{b.id}_house_edge") for b in result.game.bets]


def remarks(result: PricedShoes) -> list[str]:
    """The command prints them in every format."""
    return []
