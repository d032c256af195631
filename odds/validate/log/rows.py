"""Read one row of a table of hands: its cards and winner, or why it is not a hand."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache

from odds.errors import OddsError, quoted
from odds.files.outcomes import PART_OF
from odds.game.coup import Coup
from odds.game.tableau import Tableau
from odds.sheets.sheet import SAMPLE_CELLS, Sheet, is_blank, is_remark, padded, tidy
from odds.validate.log.hands import Hand, HandReader, by_the_rules, card_style
from odds.validate.log.headings import SIDES, read_heading
from odds.validate.log.layout import Layout
from odds.validate.log.notation import Notation, card_count, draw_or_dragon

NO_HAND: Hand = ((), (0, None, 0, 0))

_NEW_SHOE = re.compile(r"(?i)shuffle|shoe.?(start|begin|change)|(new|start).?shoe")


class RowReader:
    """Knows a sheet's columns and notation."""

    def __init__(self, sheet: Sheet, layout: Layout, notation: Notation, tableau: Tableau) -> None:
        self.layout, self.notation, self.tableau = layout, notation, tableau
        self.head = [padded(cells, len(layout.columns)) for _, cells in sheet.head[layout.skip :]]
        self._winner_at, self._event_at = layout.one("winner"), layout.one("event")
        self._is_json = sheet.head[0][0] == 0  # Only a heading made from JSON paths is row 0.
        self._winners: dict[str, str] = {}
        self._player: Callable[[list[str]], Hand] = lambda cells: NO_HAND
        self._banker: Callable[[list[str]], Hand] = self._player
        self._zero_is_either = False
        self.notes: list[str] = []
        if layout.has_hands:
            style = card_style(layout, self.head, notation.zero)
            self._player, self._banker = (HandReader(layout, side, style).read for side in SIDES)
            self._zero_is_either, self.notes = style.zero == "either", style.notes
        winners = [] if self._winner_at is None else layout.columns[self._winner_at].cells
        self._winners_are_sparse = layout.has_hands and 2 * len(winners) < min(
            len(self.head), SAMPLE_CELLS
        )
        if any(cell.lower() == "d" and not notation.winner(cell) for cell in winners):
            raise draw_or_dragon()
        self._hand_events = {self._event(cells) for cells, _ in self.first_hands()} | {""}

    def read(self, cells: list[str]) -> tuple[Hand, Hand, str | None]:
        player, banker = self._player(cells), self._banker(cells)
        if self._zero_is_either:
            player, banker = by_the_rules(player, banker, self.tableau)
        if self._winner_at is None:
            return player, banker, None
        cell = cells[self._winner_at]
        return player, banker, self._winners.get(cell) or self._winner(cell)

    def _winner(self, cell: str) -> str | None:
        outcome = self.notation.winner(cell)
        if outcome is None and self._winners_are_sparse and is_blank(tidy(cell)):
            return None
        if outcome is None:
            raise OddsError(f"{quoted(cell)} names no winner")
        winner = PART_OF.get(outcome, outcome)
        if len(self._winners) < 1000:
            self._winners[cell] = winner
        return winner

    def first_hands(self) -> Iterator[tuple[list[str], Coup | str]]:
        """The readable rows of the head, each with its coup, or its winner if that is all."""
        for cells in self.head:
            with suppress(OddsError):
                player, banker, winner = self.read(cells)
                yield cells, Coup(player[0][:3], banker[0][:3]) if player[0] else str(winner)

    def _event(self, cells: list[str]) -> str:
        return "" if self._event_at is None else tidy(cells[self._event_at])

    def starts_a_shoe(self, cells: list[str]) -> bool:
        return _NEW_SHOE.search(self._event(cells)) is not None

    def is_no_hand(self, cells: list[str]) -> bool:
        """Whether an unreadable row never was a hand: an event, a remark or the heading again."""
        late = self.late_paths(cells)
        cells = list(map(tidy, cells))
        read = [n for role in (*SIDES, "winner") for n in self.layout.roles.get(role, ())]
        if all(cells[n] and self.layout.columns[n].heading.text.endswith(cells[n]) for n in read):
            return True
        if any((card_count(cell) or 0) > 1 or self.notation.winner(cell) for cell in cells):
            return False
        is_event = self._event(cells) not in self._hand_events and all(
            is_blank(cells[n]) for n in read
        )
        return (is_event and not late) or is_remark(cells)

    def late_paths(self, cells: list[str]) -> list[str]:
        """Paths of a JSON record that the first records lack, and that may bear on the play."""
        extra = cells[len(self.layout.columns) :]
        if not (self._is_json and extra and extra[0].startswith('{"')):
            return []
        return [path for path in json.loads(extra[0]) if _bears_on_play(path)]


@lru_cache(maxsize=1000)
def _bears_on_play(path: str) -> bool:
    return not read_heading(path).words.isdisjoint(
        ["card", "hand", "total", "winner", "result", "bet", "stake", "payout"]
    )
