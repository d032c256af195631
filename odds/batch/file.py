"""`odds batch FILE`: read a shoe from each row, and give its odds, a slice at a time."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from itertools import islice
from math import lcm
from typing import Any, NamedTuple

import numpy as np

from odds.batch.arrays import SLICE, checked, within_kernel
from odds.batch.pricer import Pricer, compile_bets, count_sequences, exact_type
from odds.batch.workers import in_order, worker_count
from odds.bets.game import Game
from odds.bets.outcomes import OUTCOMES, outcome_bet
from odds.cards import KINDS, Detail, is_label, parse_card
from odds.errors import OddsError, located, quoted
from odds.formats.numbers import ratio_text
from odds.formats.reading import open_sheets
from odds.formats.sheet import Row, Sheet, label_text, padded, tidy
from odds.formats.table import Cell, Figure, Json, exact
from odds.formats.text import Source
from odds.formats.written import parse_count
from odds.shoe import labelled_shoe


class PricedShoe(NamedTuple):
    """One row's exact results. Each edge is a numerator and a denominator, not reduced."""

    row: int
    carried: list[str]
    sequences: int
    ways: list[int]
    edges: list[tuple[int, int]]


class ShoeTable:
    """A sheet whose columns are labelled with cards. Its other columns are carried through."""

    def __init__(self, sheet: Sheet, heading: int, game: Game) -> None:
        self.sheet = sheet
        self._start = heading + 1
        self._heading = sheet.head[heading][1]
        labels = list(map(_label, self._heading))
        self._cards = {n: parse_card(label) for n, label in enumerate(labels) if is_label(label)}
        self._others = {n: name for n, name in enumerate(labels) if name and n not in self._cards}
        self.carried = [tidy(self._heading[n]) for n in self._others]
        known = labelled_shoe((labels[n], 6) for n in self._cards)._stock.detail
        self._detail = min(known, Detail.RANKS)
        self._refuse_missing_columns()
        self.game = within_kernel(game, self._detail)

    def _refuse_missing_columns(self) -> None:
        """A label that is left out counts 0, unless another column may be it, mistyped."""
        given = {card.blurred(self._detail) for card in self._cards.values()}
        missing = [str(card) for card in KINDS[self._detail] if card not in given]
        if missing and self.carried:
            raise OddsError(
                f"no column is labelled {missing[0]}, and {quoted(self.carried[0])} is not a card. "
                "Give every label a column, even one of zeros."
            )

    def priced(self, jobs: int | None) -> Iterator[list[PricedShoe]]:
        """The rows' results, in order."""
        pricer = compile_bets((*map(outcome_bet, OUTCOMES), *self.game.bets), self.game.tableau)
        rows = (row for row in self.sheet.rows(self._start) if self._is_shoe(row[1]))
        slices = iter(lambda: list(islice(rows, SLICE // 4)), [])
        workers = worker_count(jobs)
        with ThreadPoolExecutor(workers) as pool:
            yield from in_order(pool, partial(self._price, pricer), slices, workers + 1)

    def _is_shoe(self, cells: list[str]) -> bool:
        return any(map(str.strip, cells)) and cells != self._heading and cells[0][:1] != "#"

    def _price(self, pricer: Pricer, rows: list[Row]) -> list[PricedShoe]:
        kinds = KINDS[self._detail]
        merge = np.array(
            [
                [card.blurred(self._detail) == kind for kind in kinds]
                for card in self._cards.values()
            ]
        )
        given, sizes = checked(
            np.array(list(map(self._counts, rows))), lambda n: self.sheet.place(rows[n][0])
        )
        ways = pricer.ways(np.ascontiguousarray(given @ merge), sizes).astype(object)
        sequences = count_sequences(sizes.astype(exact_type(int(sizes.max())))).astype(object)
        wins = ways[:, [pays[0][0] for pays in pricer.pays[: len(OUTCOMES)]]].tolist()
        edges = [_edges(pays, ways, sequences) for pays in pricer.pays[len(OUTCOMES) :]]
        return [
            PricedShoe(
                number, [tidy(padded(cells, n + 1)[n]) for n in self._others], total, won, edge
            )
            for (number, cells), total, won, *edge in zip(
                rows, sequences, wins, *edges, strict=True
            )
        ]

    def _counts(self, row: Row) -> list[int]:
        number, cells = row
        width = len(self._heading)
        try:
            if any(map(str.strip, cells[width:])):
                raise OddsError("it has more cells than the heading. Give one for each column.")
            cells = padded(cells, width)
            return [parse_count(cells[n]) for n in self._cards]
        except OddsError:
            with located(self.sheet.place(number)):
                raise

    def columns(self) -> list[str]:
        edges = (f"{bet.id} house edge" for bet in self.game.bets)
        return ["row", *self.carried, "sequences", *(f"{key} ways" for key in OUTCOMES), *edges]

    def cells(self, shoe: PricedShoe, digits: int) -> list[Cell]:
        edges = (Figure(ratio_text(100 * top, bottom, digits) + "%") for top, bottom in shoe.edges)
        return [shoe.row, *shoe.carried, shoe.sequences, *shoe.ways, *edges]

    def json(self, shoe: PricedShoe) -> Json:
        return {
            "row": shoe.row,
            "columns": dict(zip(self.carried, shoe.carried, strict=True)),
            "sequences": exact(shoe.sequences),
            "outcomes": {
                key: {"ways": exact(ways), "probability": exact(Fraction(ways, shoe.sequences))}
                for key, ways in zip(OUTCOMES, shoe.ways, strict=True)
            },
            "bets": {
                bet.id: {"house_edge": exact(Fraction(*edge))}
                for bet, edge in zip(self.game.bets, shoe.edges, strict=True)
            },
        }


def _edges(
    pays: tuple[tuple[int, Fraction], ...], ways: Any, sequences: Any
) -> Iterator[tuple[int, int]]:
    unit = lcm(*(pay.denominator for _, pay in pays))
    returned = sum(ways[:, column] * int((pay + 1) * unit) for column, pay in pays)
    return zip(sequences * unit - returned, sequences * unit, strict=True)


def _label(heading: str) -> str:
    """`counts.A`, as nested JSON gives it, is `A`."""
    return label_text(re.sub(r"(?i)^([a-z_]+\.)+", "", tidy(heading)))


def _is_heading(cells: list[str]) -> bool:
    labels = [label for label in map(_label, cells) if is_label(label)]
    # A row of small counts can pass for labels, but hardly for all ten values in order.
    named = any(not label.isdigit() for label in labels)
    return labels in ([*"0123456789"], [*"123456789", "10"], [*"1234567890"]) or (
        named and len(labels) > 1
    )


@contextmanager
def open_shoe_table(source: Source, game: Game) -> Iterator[ShoeTable]:
    """The one table of shoes in a file."""
    with open_sheets(source) as sheets:
        tables = (
            ShoeTable(sheet, headings[0], game)
            for sheet in sheets
            if (headings := [n for n, row in enumerate(sheet.head[:30]) if _is_heading(row[1])])
        )
        table = next(tables, None)
        if table is None:
            raise OddsError(
                "the columns need labels, because tools disagree on whether tens come first. "
                "Add a first row like 0,A,2,3,4,5,6,7,8,9."
            )
        yield table
        if next(tables, None):
            raise OddsError("there is a second table of shoes, not priced. Put it in its own file.")
