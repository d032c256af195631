"""Lay polynomials out for the kernel.

Split the kinds of card into two halves, and every monomial is one from each half. The larger of
the two is the *inner* one. A *row* is all the terms of one polynomial that share an outer
monomial: a dot product with inner monomials, times the outer. Rows go in *groups* that want
much the same inner monomials, so that each is loaded once for the whole group.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from odds.ways.polynomial import BASE, Terms, exponents

GROUP = 4
Integers = NDArray[np.int64]
Indexes = NDArray[np.uint32]

# (polynomial, outer monomial, coefficients by inner monomial)
_Row = tuple[int, int, dict[int, int]]


class Program(NamedTuple):
    """Arrays that index one table of values, with a row for each monomial.

    Row 0 is 1. Row `1 + 6 * kind + k` is that kind's count less k. Each later row is the product of
    the two that `products` names.
    """

    kinds: int
    outputs: int
    products: Indexes  # (monomials, 2)
    stops: Indexes  # (groups,): where each group's terms end
    outers: Indexes  # (groups, GROUP)
    targets: Indexes  # (groups, GROUP): the output that each row adds to
    inners: Indexes  # (terms,)
    coefficients: Integers  # (terms, GROUP)


def lay_out(polynomials: Sequence[Terms], kinds: int) -> Program:
    """The program that evaluates `polynomials`, one output for each."""
    table = _Monomials(kinds)
    stops, outers, targets, inners, coefficients = [], [], [], [], []
    for rows in _blocks(polynomials, kinds):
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


def _blocks(polynomials: Sequence[Terms], kinds: int) -> list[list[_Row]]:
    """The rows, gathered by which half their inner monomials come from, and by its degree."""
    boundary = BASE ** (kinds // 2)
    blocks: dict[int, dict[tuple[int, int], dict[int, int]]] = defaultdict(
        lambda: defaultdict(dict)
    )
    for output, terms in enumerate(polynomials):
        for monomial, coefficient in terms.items():
            low = monomial % boundary
            high = monomial - low
            lead = sum(exponents(low, kinds)) - sum(exponents(high, kinds))
            inner, outer = (low, high) if lead > 0 else (high, low)
            blocks[lead][output, outer][inner] = coefficient
    return [[(*key, terms) for key, terms in blocks[lead].items()] for lead in sorted(blocks)]


def _groups(rows: list[_Row]) -> list[list[_Row]]:
    """Greedily, each sparsest row with those that add the fewest inner monomials to it."""
    bits = {inner: 1 << n for n, inner in enumerate({i for _, _, terms in rows for i in terms})}
    wants = {n: sum(map(bits.__getitem__, terms)) for n, (_, _, terms) in enumerate(rows)}
    groups = []
    while wants:
        group: list[_Row] = []
        wanted = 0
        while wants and len(group) < GROUP:
            best = min(
                wants, key=lambda n: ((wanted | wants[n]).bit_count(), -wants[n].bit_count())
            )
            wanted |= wants.pop(best)
            group.append(rows[best])
        groups.append(group + [(0, 0, {})] * (GROUP - len(group)))
    return groups
