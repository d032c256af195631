"""Read the coup in each row of a table: its hands, and the evidence of all its claims."""

from collections.abc import Sequence
from itertools import repeat
from typing import Any, NamedTuple

from odds.logs.claims import ClaimReader, inner_total_source
from odds.logs.evidence import Evidence, derive
from odds.logs.facts import CellClaims
from odds.logs.hands import CardStyle, ColumnCells, HandReader, by_the_rules, shapes
from odds.logs.headings import SIDES
from odds.logs.memo import Memo
from odds.logs.propose.card_style import card_style
from odds.logs.propose.draft import Layout
from odds.sheets.columns import Column


class Dealt(NamedTuple):
    """An entry for each row. A hand that the row does not show is empty."""

    player: list[bytes]
    banker: list[bytes]
    evidence: list[Evidence]


def cell_keys(columns: Sequence[Column], cells: ColumnCells) -> Sequence[Any]:
    """For each row, the cell of one column, or a tuple of the cells of several."""
    if len(columns) == 1:
        return cells[columns[0].index]
    return list(zip(*(cells[column.index] for column in columns), strict=True))


class CoupReader:
    """Follows a layout as it gains claims. Rows that say the same share one Evidence."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.style = card_style(layout) if layout.has_hands else CardStyle()
        sides = SIDES if layout.has_hands else ()
        self.hands = [HandReader(layout.of(side), layout.suits, self.style, side) for side in sides]
        for side in sides if self.style.has_totals else ():
            layout.add(inner_total_source(side, layout.of(side)[0]))
        self._said: Memo[ClaimReader, Memo[Any, CellClaims]] = Memo(
            lambda source: Memo(source.read)
        )
        self._evidence: Memo[tuple[Any, ...], Evidence] = Memo(
            lambda key: derive(key[0], key[1], key[2:], layout.options.game.tableau)
        )

    def read(self, cells: ColumnCells) -> Dealt:
        player, banker = self._hands(cells)
        cell_claims = (self._said[s].each(cell_keys(s.columns, cells)) for s in self.layout.sources)
        keys = zip(shapes(player), shapes(banker), *cell_claims, strict=True)
        return Dealt(player, banker, self._evidence.each(keys))

    def sample(self) -> Dealt:
        return self.read([column.cells for column in self.layout.columns])

    def forget(self, hands: list[bytes]) -> list[bytes]:
        """Cards without what they only seem to show."""
        table = self.style.forget
        return list(map(bytes.translate, hands, repeat(table))) if table else hands

    def _hands(self, cells: ColumnCells) -> tuple[list[bytes], list[bytes]]:
        if not self.hands:
            return [b""] * len(cells[0]), [b""] * len(cells[0])
        player, banker = (reader.read(cells) for reader in self.hands)
        if self.style.zero == "either":
            pairs = list(
                map(by_the_rules, player, banker, repeat(self.layout.options.game.tableau))
            )
            player, banker = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
        return self.forget(player), self.forget(banker)
