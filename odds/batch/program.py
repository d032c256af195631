"""Lay polynomials out for the kernel.

Split the kinds of card into two halves, and every monomial is one from each half. The larger of
the two is the *inner* one. A *row* is all the terms of one polynomial that share an outer
monomial: a dot product with inner monomials, times the outer. Rows go in *groups* that want
much the same inner monomials, so that each is loaded once for the whole group.

One more kind, after the last, stands for *any* card. It fills the slots that a coup leaves empty.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from odds.ways.polynomial import BASE, Terms, exponents

GROUP = 2
Integers = NDArray[np.int64]
Indexes = NDArray[np.uint32]

# (polynomial, outer monomial, coefficients by inner monomial)
_Row = tuple[int, int, dict[int, int]]


class Program(NamedTuple):
    """Arrays that index one table of values, with a row for each monomial.

    Row 0 is 1. Row `1 + 6 * kind + k` is that kind's count less k. For any card, it is the number
    left for the slot k from the last. Each later row is the product of the two that `products`
    names.
    """

    kinds: int
    outputs: int
    slots: int
    products: Indexes  # (monomials, 2)
    stops: Indexes  # (groups,): where each group's terms end
    outers: Indexes  # (groups, GROUP)
    targets: Indexes  # (groups, GROUP): the output that each row adds to
    inners: Indexes  # (terms,)
    coefficients: Integers  # (terms, GROUP)

    @property
    def operations(self) -> int:
        """Multiplications for each shoe."""
        return self.coefficients.size + self.outers.size + len(self.products)


def lay_out(polynomials: Sequence[Terms], kinds: int, slots: int) -> Program:
    """The program that gives each polynomial's ways to fill `slots`."""
    table = _Monomials(kinds + 1)
    stops, outers, targets, inners, coefficients = [], [], [], [], []
    for rows in _blocks(polynomials, kinds, slots):
        for group in _groups(rows):
            for inner in sorted({inner for _, _, terms in group for inner in terms}):
                inners.append(table.row(inner))
                coefficients.append([terms.get(inner, 0) for _, _, terms in group])
            stops.append(len(inners))
            outers.append([table.row(outer) for _, outer, _ in group])
            targets.append([output for output, _, _ in group])
    return Program(
        kinds,
        len(polynomials),
        slots,
        np.array(table.products, np.uint32).reshape(-1, 2),
        np.array(stops, np.uint32),
        np.array(outers, np.uint32).reshape(-1, GROUP),
        np.array(targets, np.uint32).reshape(-1, GROUP),
        np.array(inners, np.uint32),
        np.array(coefficients, np.int64).reshape(-1, GROUP),
    )


class _Monomials:
    """Gives each monomial a row of the table, the first time that it is wanted."""

    def __init__(self, kinds: int) -> None:
        self.kinds = kinds
        self.rows = {0: 0} | {BASE**kind: 1 + 6 * kind for kind in range(kinds)}
        self.products: list[tuple[int, int]] = []

    def row(self, monomial: int) -> int:
        if monomial not in self.rows:
            kind, cards = next(p for p in enumerate(exponents(monomial, self.kinds)) if p[1])
            self.products.append((self.row(monomial - BASE**kind), 6 * kind + cards))
            self.rows[monomial] = 6 * self.kinds + len(self.products)
        return self.rows[monomial]


def _blocks(polynomials: Sequence[Terms], kinds: int, slots: int) -> list[list[_Row]]:
    """The rows, gathered by which half their inner monomials come from, and by its degree."""
    blocks: dict[tuple[int, ...], dict[tuple[int, int], dict[int, int]]] = defaultdict(
        lambda: defaultdict(dict)
    )
    splits = {monomial: _split(monomial, kinds, slots) for monomial in set().union(*polynomials)}
    for output, terms in enumerate(polynomials):
        for monomial, coefficient in terms.items():
            block, inner, outer = splits[monomial]
            blocks[block][output, outer][inner] = coefficient
    return [[(*key, terms) for key, terms in blocks[block].items()] for block in sorted(blocks)]


def _split(monomial: int, kinds: int, slots: int) -> tuple[tuple[int, ...], int, int]:
    """A monomial's block, and its inner and outer parts."""
    cards = exponents(monomial, kinds)
    lows, highs = sum(cards[: kinds // 2]), sum(cards[kinds // 2 :])
    low = monomial % BASE ** (kinds // 2)
    is_low, degree = lows > highs, max(lows, highs)
    inner = low if is_low else monomial - low
    if degree == 6 and 1 in cards:
        # Few rows want such a monomial, so it is cheaper to factor a card out than to build it.
        inner, degree = inner - BASE ** cards.index(1), 5
    outer, empty = monomial - inner, slots - lows - highs
    if degree > 3:
        return (is_low, degree), inner, outer + empty * BASE**kinds
    # Small inner monomials are few, so with any cards on them a short coup joins a full one's row.
    return (is_low, degree + empty), inner + empty * BASE**kinds, outer


def _groups(rows: list[_Row]) -> list[list[_Row]]:
    """Greedily, each fullest row with those whose inner monomials differ least from its own."""
    bits = {inner: 1 << n for n, inner in enumerate({i for _, _, terms in rows for i in terms})}
    wants = {n: sum(map(bits.__getitem__, terms)) for n, (_, _, terms) in enumerate(rows)}
    groups = []
    while wants:
        fullest = max(wants, key=lambda n: wants[n].bit_count())
        group, wanted = [rows[fullest]], wants.pop(fullest)
        while wants and len(group) < GROUP:
            best = min(wants, key=lambda n: (wanted ^ wants[n]).bit_count())
            wanted |= wants.pop(best)
            group.append(rows[best])
        groups.append(group + [(0, 0, {})] * (GROUP - len(group)))
    return groups
