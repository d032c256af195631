"""The odds of each shoe in a file, a slice at a time."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from odds.batch.file import PricedShoe, ShoeTable
from odds.files.outcomes import OUTCOMES
from odds.numbers import ratio_text
from odds.output.render import TIDY
from odds.output.streaming import stream_json, stream_table
from odds.output.table import Cell, Figure, Json, exact
from odds.output.tidy import Tidy, Value, number_or_text, tidy_parts


def stream(
    table: ShoeTable, parts: Iterable[list[PricedShoe]], format: str, digits: int
) -> Iterator[str]:
    if format == "json":
        return stream_json({}, "shoes", ((_document(table, s) for s in part) for part in parts))
    if format == TIDY:
        shoes = (_tidy_row(shoe) for part in parts for shoe in part)
        return tidy_parts(Tidy(_tidy_columns(table), shoes))
    rows = ([_cells(shoe, digits) for shoe in part] for part in parts)
    return stream_table(_columns(table), rows, format)


def fee_notes(table: ShoeTable) -> list[str]:
    ids = ", ".join(bet.id for bet in table.game.bets if bet.fee)
    return [f"Figures are per unit put up, which is stake plus fee: {ids}."] if ids else []


def _columns(table: ShoeTable) -> list[str]:
    edges = (f"{bet.id} house edge" for bet in table.game.bets)
    return ["row", *table.carried, "sequences", *(f"{key} ways" for key in OUTCOMES), *edges]


def _cells(shoe: PricedShoe, digits: int) -> list[Cell]:
    edges = (Figure(ratio_text(100 * top, bottom, digits) + "%") for top, bottom in shoe.edges)
    return [shoe.row, *shoe.carried, shoe.sequences, *shoe.ways, *edges]


def _tidy_columns(table: ShoeTable) -> list[str]:
    outcomes = (f"{key}_{figure}" for figure in ("ways", "probability") for key in OUTCOMES)
    edges = (f"{bet.id}_house_edge" for bet in table.game.bets)
    return ["row", *table.carried, "sequences", *outcomes, *edges]


def _tidy_row(shoe: PricedShoe) -> list[Value]:
    carried = map(number_or_text, shoe.carried)
    chances = (ways / shoe.sequences for ways in shoe.ways)
    edges = (top / bottom for top, bottom in shoe.edges)
    return [shoe.row, *carried, shoe.sequences, *shoe.ways, *chances, *edges]


def _document(table: ShoeTable, shoe: PricedShoe) -> Json:
    return {
        "row": shoe.row,
        "columns": dict(zip(table.carried, shoe.carried, strict=True)),
        "sequences": exact(shoe.sequences),
        "outcomes": {
            key: {"ways": exact(ways), "probability": exact(Fraction(ways, shoe.sequences))}
            for key, ways in zip(OUTCOMES, shoe.ways, strict=True)
        },
        "bets": {
            bet.id: {"house_edge": exact(Fraction(*edge))}
            for bet, edge in zip(table.game.bets, shoe.edges, strict=True)
        },
    }
