"""Read the coup in each row of a table: its hands, and the evidence of all its claims."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any, NamedTuple

from odds.bets.arguments import known_bet
from odds.logs.claims import (
    ClaimReader,
    as_a_guess,
    bet_result_reader,
    fact_reader,
    inner_total_reader,
    marks_reader,
    result_reader,
    won_value,
)
from odds.logs.evidence import Evidence, derive
from odds.logs.facts import FACTS, bet_fact
from odds.logs.hands import ColumnCells, HandReader, by_the_rules, card_style, shapes
from odds.logs.headings import SIDES
from odds.logs.memo import Memo
from odds.logs.roles import FACT_ROLES, TableRoles
from odds.sheets.columns import SampleColumn


class DealtColumns(NamedTuple):
    """An entry for each row. A hand that the row does not show is empty."""

    player: list[bytes]
    banker: list[bytes]
    evidence: list[Evidence]


def cell_keys(columns: Sequence[SampleColumn], cells: ColumnCells) -> Sequence[Any]:
    """For each row, the cell of one column, or a tuple of the cells of several."""
    if len(columns) == 1:
        return cells[columns[0].index]
    return list(zip(*(cells[column.index] for column in columns), strict=True))


def joined_cells(columns: Sequence[SampleColumn], cells: ColumnCells) -> Sequence[str]:
    """For each row, the cells of these columns as one text."""
    keys = cell_keys(columns, cells)
    return keys if len(columns) == 1 else list(map(" ".join, keys))


class CoupReader:
    """Rows that say the same share one Evidence."""

    def __init__(self, roles: TableRoles) -> None:
        self.style, self._tableau = card_style(roles), roles.options.game.tableau
        self.hands = [
            HandReader(roles.of(side), roles.suits(side), self.style, side)
            for side in (SIDES if roles.has_hands else ())
        ]
        self.claims = [
            as_a_guess(reader) if roles.setting(reader.columns[0], "by_content") else reader
            for reader in _claim_readers(roles)
        ]
        self._cell_claims = [(reader.columns, Memo(reader.read)) for reader in self.claims]
        self._evidence: Memo[tuple[Any, ...], Evidence] = Memo(
            lambda key: derive(key[0], key[1], key[2:], self._tableau)
        )

    def read(self, cells: ColumnCells) -> DealtColumns:
        player, banker = self._hands(cells)
        claims = (memo.each(cell_keys(columns, cells)) for columns, memo in self._cell_claims)
        keys = zip(shapes(player), shapes(banker), *claims, strict=True)
        return DealtColumns(player, banker, self._evidence.each(keys))

    def forget(self, hands: list[bytes]) -> list[bytes]:
        """Cards without what they only seem to show."""
        table = self.style.forget
        return list(map(bytes.translate, hands, repeat(table))) if table else hands

    def _hands(self, cells: ColumnCells) -> tuple[list[bytes], list[bytes]]:
        if not self.hands:
            return [b""] * len(cells[0]), [b""] * len(cells[0])
        player, banker = (reader.read(cells) for reader in self.hands)
        if self.style.zero == "either":
            pairs = list(map(by_the_rules, player, banker, repeat(self._tableau)))
            player, banker = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
        return self.forget(player), self.forget(banker)


def _claim_readers(roles: TableRoles) -> Iterator[ClaimReader]:
    """A reader for each claim that the columns make. The first winner is the recorded one."""
    winners = sorted(roles.of("winner"), key=lambda c: roles.setting(c, "by_content", False))
    if marking := {c: winner for c in winners if (winner := roles.setting(c, "marks"))}:
        yield marks_reader(list(marking.values()), list(marking))
    for column in (column for column in winners if column not in marking):
        bets = roles.find(roles.setting(column, "of_bet", ""))
        yield bet_result_reader(bets, column) if bets else result_reader(column)
    for column in roles.of(*FACT_ROLES):
        yield fact_reader(column, FACTS[roles.role(column)], roles.setting(column, "blank_is_no"))
    for column in roles.of("bet_won"):
        bet = known_bet(roles.setting(column, "bet"), roles.options.game)
        assert bet is not None
        fact = FACTS.get(bet.id.replace("-", "_")) or bet_fact(bet)
        yield fact_reader(column, fact, roles.setting(column, "blank_is_no"), won_value)
    if roles.has_hands and roles.settings.get("totals_in_hands"):
        yield from (inner_total_reader(side, roles.of(side)[0]) for side in SIDES)
