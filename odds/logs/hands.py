"""Read columns of cells as hands, in one style of writing cards."""

import re
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

from odds.errors import OddsError, quoted
from odds.game.cards import Card, Detail
from odds.game.coup import Coup
from odds.game.tableau import Tableau
from odds.logs.cards import (
    BAD,
    BLURRED,
    END,
    GAP,
    ZERO,
    Numbering,
    decode,
    encode,
    split_total,
    translation,
    written_cards,
    written_suit,
)
from odds.logs.facts import HandShape, shape_of
from odds.logs.memo import Memo
from odds.logs.printed import PrintedCardStyle
from odds.logs.roles import TableRoles
from odds.sheets.columns import SampleColumn
from odds.sheets.sheet import is_blank, tidy

# The cells of a part of a table, column by column.
ColumnCells = Sequence[Sequence[str]]

_BETWEEN_CELLS = "\0"
_SHAPES = Memo(shape_of)


class CardStyle(NamedTuple):
    """How a table writes its cards."""

    numbered_courts: bool = False
    numbering: Numbering | None = None
    has_totals: bool = False  # as in `7d Qd (7)`
    no_card: str = ""  # what stands for a third card that was not dealt, beside the usual blanks
    zero: str = "ten"  # what a third card of 0 is: one of ZERO_READINGS
    forget: bytes | None = None  # a translation that drops what the cards only seem to show
    printed: PrintedCardStyle | None = None

    def cards(self, cell: str) -> tuple[Card, ...]:
        if self.no_card and tidy(cell) == self.no_card:
            return ()
        text = split_total(cell)[0] if self.has_totals else cell
        return written_cards(text, self.numbered_courts, self.numbering)

    def codes(self, cell: str) -> bytes:
        try:
            return encode(self.cards(cell))
        except OddsError:
            return BAD


def card_style(roles: TableRoles) -> CardStyle:
    """The style that a table's settings give."""
    settings, card = roles.settings, roles.options.game.tableau.player_starts_with
    ten_for_courts, one_suit = settings.get("ten_for_courts"), settings.get("one_suit")

    def forget(card: Card) -> Card:
        if ten_for_courts and card.rank == "T":
            return Card.of("0")
        return card.blurred(min(Detail.RANKS, card.detail)) if one_suit else card

    return CardStyle(
        numbered_courts=settings.get("numbered_courts", False),
        numbering=roles.numbering,
        has_totals=settings.get("totals_in_hands", False),
        no_card=settings.get("no_card", ""),
        zero=settings.get("zero", "ten"),
        forget=translation(forget) if ten_for_courts or one_suit else None,
        printed=PrintedCardStyle(card, settings["printed"])
        if card and "printed" in settings
        else None,
    )


class DuplicateCardColumn(NamedTuple):
    """A column that gives a `part` of a hand a second time, perhaps only `by_value`."""

    column: SampleColumn
    side: str
    part: slice
    by_value: bool

    @classmethod
    def of(cls, roles: TableRoles, column: SampleColumn) -> "DuplicateCardColumn":
        start, length = roles.setting(column, "card", 1) - 1, roles.setting(column, "length")
        side = roles.role(column).removesuffix("_again")
        part = slice(start, length and start + length)
        return cls(column, side, part, roles.setting(column, "by_value", False))

    def reader(self, style: CardStyle) -> "HandReader":
        own_style = style._replace(zero="ten", has_totals=False, numbered_courts=True)
        return HandReader([self.column], {}, own_style)


class HandReader:
    """Reads the cards in some columns, in order. `suits` has any columns of their suits."""

    def __init__(
        self,
        columns: Sequence[SampleColumn],
        suits: dict[SampleColumn, SampleColumn],
        style: CardStyle,
        side: str = "",
    ) -> None:
        self._printed = style.printed if side == "player" else None
        self.columns, self.suits, self.style = columns, suits, style
        sample = "".join(columns[0].filled)
        self._separator = max(" ,-|/;", key=sample.count)
        self._words = Memo(self._word)
        self._wholes = Memo(self._whole)
        self._parts = Memo(self._part)

    def read(self, cells: ColumnCells) -> list[bytes]:
        """A hand for each row. One that cannot be read holds a byte that is no card."""
        if len(self.columns) == 1 and self.columns[0] not in self.suits:
            hands = self._split(cells[self.columns[0].index])
        else:
            parts = (self._parts.each(self._keys(column, cells)) for column in self.columns)
            hands = list(map(bytes.rstrip, map(b"".join, zip(*parts, strict=True)), repeat(GAP)))
        hands = self._printed.completed(hands) if self._printed else hands
        return list(map(without_zero_third, hands)) if self.style.zero == "none" else hands

    def _split(self, cells: Sequence[str]) -> list[bytes]:
        """There are 143,000 hands but 52 cards, so look up each word, and split the result."""
        if self.style.has_totals:
            return self._wholes.each(cells)
        separator = self._separator
        words = (separator + _BETWEEN_CELLS + separator).join(cells).split(separator)
        codes = bytes(map(self._words.__getitem__, words)).replace(GAP, b"")
        hands = codes.split(END)
        if len(hands) != len(cells):
            return self._wholes.each(cells)
        if BAD in codes:
            pairs = zip(hands, cells, strict=True)
            return [self._wholes[cell] if BAD in hand else hand for hand, cell in pairs]
        return hands

    def _word(self, word: str) -> int:
        codes = END if word == _BETWEEN_CELLS else self.style.codes(word) or GAP
        return (codes if len(codes) == 1 else BAD)[0]

    def _whole(self, cell: str) -> bytes:
        is_run = re.fullmatch(r"[1-9]{2,3}", cell) and not self.style.numbering
        return self.style.codes(" ".join(cell) if is_run else cell)

    def _keys(self, column: SampleColumn, cells: ColumnCells) -> Sequence[str | tuple[str, str]]:
        if column not in self.suits:
            return cells[column.index]
        return list(zip(cells[column.index], cells[self.suits[column].index], strict=True))

    def _part(self, key: str | tuple[str, str]) -> bytes:
        cell, suit_cell = (key, "") if isinstance(key, str) else key
        codes = self.style.codes(cell)
        if (
            codes in (BAD, ZERO)
            or is_blank(tidy(suit_cell))
            or not (codes or written_suit(suit_cell))
        ):
            return codes or GAP
        suit = written_suit(suit_cell)
        if len(codes) != 1 or not suit or decode(codes)[0].suit not in (None, suit):
            return BAD
        return encode([decode(codes)[0]._replace(suit=suit)])

    def why_not(self, row: Sequence[str]) -> str:
        """What is wrong with a cell of a row that could not be read, if one cell shows it."""
        for column in self.columns:
            try:
                self.style.cards(row[column.index])
            except OddsError as error:
                return f"{str(error).partition('. ')[0]} under {quoted(column.name)}"
        return ""


def shapes(hands: Sequence[bytes]) -> list[HandShape]:
    ranks = END.join(hands).translate(BLURRED[Detail.RANKS])
    return _SHAPES.each(ranks.split(END) if hands else ())


def without_zero_third(hand: bytes) -> bytes:
    return hand[:2] if hand[2:] == ZERO else hand


def by_the_rules(player: bytes, banker: bytes, tableau: Tableau) -> tuple[bytes, bytes]:
    """The hands, with each third card of 0 kept only where the rules draw one."""
    if not (shape_of(player).size and shape_of(banker).size):
        return player, banker
    player_draws, banker_draws = Coup(decode(player), decode(banker)).due_thirds(tableau)
    return (
        player if player_draws else without_zero_third(player),
        banker if banker_draws else without_zero_third(banker),
    )
