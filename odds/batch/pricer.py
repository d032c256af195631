"""Bets compiled for the kernel, and their ways and edges on arrays of shoes."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from odds.batch.kernel import MAX_CARDS_IN_FLOAT64, MAX_CARDS_IN_INT64, evaluate
from odds.batch.lanes import compiled
from odds.batch.program import Integers, Program, lay_out
from odds.batch.sparse import line_terms, shorter
from odds.bets.bet import Bet
from odds.game.cards import KINDS, Detail
from odds.game.tableau import Tableau
from odds.ways.polynomial import Terms

Floats = NDArray[np.float64]

_WIDTHS = (0, MAX_CARDS_IN_FLOAT64, MAX_CARDS_IN_INT64)


class _Part(NamedTuple):
    """The polynomials of one detail, and the columns that they fill."""

    program: Program
    columns: list[int]


class Pricer(NamedTuple):
    """A column of ways for each distinct way that a bet can return something."""

    parts: tuple[_Part, ...]
    columns: int
    # For each bet: the (column, mean net per unit put up) of all but its losing lines.
    pays: tuple[tuple[tuple[int, Fraction], ...], ...]
    # The length of the sequences that ways count: 6, or 5 if one card is printed.
    slots: int

    def ways(self, shoes: Integers, sizes: Integers) -> NDArray[Any]:
        """Ways by column, each shoe in the quickest type that is exact for it."""
        largest = int(sizes.max(initial=0))
        if not any(sizes.min(initial=largest) <= width < largest for width in _WIDTHS):
            return self._ways(shoes, sizes, largest)
        ways: NDArray[Any] = np.empty((len(shoes), self.columns), exact_type(largest))
        widths = np.searchsorted(_WIDTHS, sizes)
        for width in np.unique(widths):
            rows = widths == width
            ways[rows] = self._ways(shoes[rows], sizes[rows], int(sizes[rows].max()))
        return ways

    def _ways(self, shoes: Integers, sizes: Integers, largest: int) -> NDArray[Any]:
        blocks = [
            evaluate(
                program, shoes if shoes.shape[1] == program.kinds else _by_value(shoes), largest
            )
            for program, _ in self.parts
        ]
        if len(blocks) == 1:
            return blocks[0]
        ways: NDArray[Any] = np.empty((len(shoes), self.columns), exact_type(largest))
        for part, block in zip(self.parts, blocks, strict=True):
            ways[:, part.columns] = block
        return ways

    def sequences(self, sizes: NDArray[Any]) -> NDArray[Any]:
        """What the ways are out of, in the type of `sizes`."""
        sequences = sizes.copy()
        for drawn in range(1, self.slots):
            sequences *= sizes - drawn
        return sequences

    def house_edges(self, ways: NDArray[Any], sizes: Integers) -> Floats:
        """By bet. Only this last step, from exact ways, is in floating point."""
        sequences = self.sequences(sizes.astype(np.float64))
        edges = np.ones((len(self.pays), len(ways)))
        for edge, pays in zip(edges, self.pays, strict=True):
            for column, pay in pays:
                edge -= ways[:, column].astype(np.float64) * float(pay + 1) / sequences
        return edges.T


def exact_type(largest: int) -> type:
    """The array type that holds the ways of a shoe of `largest` cards."""
    return object if largest > MAX_CARDS_IN_INT64 else np.int64


@compiled
def _by_value(shoes: Integers) -> Integers:
    values = np.zeros((len(shoes), 10), np.int64)
    for row in range(len(shoes)):
        for rank in range(13):
            values[row, rank + 1 if rank < 9 else 0] += shoes[row, rank]
    return values


@lru_cache(maxsize=16)
def compile_bets(bets: tuple[Bet, ...], tableau: Tableau) -> Pricer:
    """The Pricer for bets on values or ranks. Bets that share a polynomial share its column."""
    columns: dict[tuple[Detail, frozenset[tuple[int, int]]], int] = {}
    events: dict[Detail, dict[int, Terms]] = defaultdict(dict)
    pays = []
    for bet in bets:
        own = []
        for pay, terms in _terms_by_pay(bet, tableau).items():
            column = columns.setdefault((bet.needs, frozenset(terms.items())), len(columns))
            events[bet.needs][column] = terms
            own.append((column, pay))
        pays.append(tuple(own))
    slots = 6 - len(tableau.printed)
    parts = (_part(alike, len(KINDS[detail]), slots) for detail, alike in events.items())
    return Pricer(tuple(parts), len(columns), tuple(pays), slots)


def _terms_by_pay(bet: Bet, tableau: Tableau) -> Mapping[Fraction, Terms]:
    """The terms of each pay but a total loss."""
    by_pay: dict[Fraction, Counter[int]] = defaultdict(Counter)
    for pay, terms in zip(bet.mean_pays, line_terms(bet, tableau), strict=True):
        if pay > -1:
            by_pay[pay].update(terms)
    return by_pay


def _part(events: Mapping[int, Terms], kinds: int, slots: int) -> _Part:
    sums = [shorter(terms, kinds, slots) for terms in events.values()]
    return _Part(lay_out(sums, kinds, slots), list(events))
