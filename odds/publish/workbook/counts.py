"""A bet's ways as cells: closed forms in the deck count on a fresh shoe, and else values."""

from collections.abc import Mapping
from math import perm
from typing import NamedTuple

from odds.bets.bet import Bet
from odds.game.shoe import Shoe
from odds.game.tableau import Tableau
from odds.publish.workbook.formulas import FormulaTerm, SheetCell, total
from odds.publish.workbook.layout import PageEntry
from odds.ways.by_decks import EVERY_SHOE, coefficients
from odds.ways.cases import BetCase, CaseCounter

DECKS = "decks"  # the name of the cell


class Count(NamedTuple):
    """Some ways, and any coefficients that give them, under their headings."""

    ways: SheetCell
    coefficients: Mapping[str, PageEntry]


class Counts:
    """The ways of a bet's cases, in the order of its lines, and of all coups."""

    def __init__(self, bet: Bet, shoe: Shoe, tableau: Tableau) -> None:
        self.shoe, self.tableau = shoe, tableau
        stock = EVERY_SHOE if shoe.decks else shoe.stock
        found = CaseCounter(bet, tableau).ways(stock)
        lines = range(len(bet.line_names))
        # Whether a line's ways are a sum of cases, which then have a table of their own.
        self.is_split = bool(bet.offer or bet.scope)
        cases = sorted(found) if self.is_split else map(BetCase, lines)
        self.cases = {case: self._count(found.get(case, 0)) for case in cases}
        self.lines = [self._line(line) for line in lines]
        slots = 6 - len(tableau.printed)
        self.coups = self._count(stock.size**slots if stock.infinite else perm(stock.size, slots))

    def of_line(self, line: int) -> dict[BetCase, SheetCell]:
        return {case: count.ways for case, count in self.cases.items() if case.line == line}

    def _line(self, line: int) -> SheetCell:
        ways = list(self.of_line(line).values())
        return SheetCell(total(ways), "ways") if self.is_split else ways[0]

    def _count(self, count: int) -> Count:
        if not self.shoe.decks:
            return Count(SheetCell(count, "ways"), {})
        found = coefficients(count, self.tableau)
        cells = {f"d^{n}": SheetCell(found[n], "whole") for n in reversed(range(len(found)))}
        # By Horner's rule each step is an integer below 2**53 up to eight decks, and so is exact.
        # With more, the leading power dominates, and little cancels.
        first, *others = cells.values()
        ways: FormulaTerm = first
        for cell in others:
            ways = ways * FormulaTerm(self.shoe.decks, DECKS) + cell
        return Count(SheetCell(ways, "ways"), cells)
