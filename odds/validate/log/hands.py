"""Turn the cells of a row into hands, in the notation that the file settles."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from odds.errors import OddsError, argument
from odds.game.cards import Card, total
from odds.game.coup import Coup
from odds.game.tableau import Tableau
from odds.sheets.sheet import padded
from odds.validate.log.headings import SIDES
from odds.validate.log.layout import Layout
from odds.validate.log.notation import card_count, written_cards, written_suit

ZERO, TEN = Card.of("0"), Card.of("T")
_HANDS_REMEMBERED = 6000
_TOTAL = re.compile(r"(?<=\S) ?(\(\d\)|= ?\d)\s*$")

# The cards, then the opening total, the third card's value or None, the size and the final total.
# A plain tuple, since there is one for each hand of each row.
Shape = tuple[int, int | None, int, int]
Hand = tuple[tuple[Card, ...], Shape]


def hand_of(cards: tuple[Card, ...]) -> Hand:
    if len(cards) < 2:
        raise OddsError("a hand has fewer than two cards")
    start = (cards[0][0] + cards[1][0]) % 10
    if len(cards) == 3:
        third = cards[2][0]
        return cards, (start, third, 3, (start + third) % 10)
    return cards, (start, cards[2][0] if cards[2:] else None, len(cards), total(cards))


class CardStyle(NamedTuple):
    """How this file writes its cards."""

    numbered_courts: bool
    zero: str  # what a third card of 0 is: one of ZERO_READINGS
    tens_by_value: bool  # whether 10 stands for the courts too
    ends_in_total: bool  # as in `7d Qd (7)`
    notes: list[str]


def card_style(layout: Layout, rows: Sequence[list[str]], zero: str | None) -> CardStyle:
    """The only reading that the first rows allow."""
    cells = [row[n] for row in rows for side in SIDES for n in layout.roles[side] if n < len(row)]
    numbers = Counter(number for cell in cells for number in re.findall(r"\d+", cell))
    courts = numbers["11"] + numbers["12"] + numbers["13"] + numbers["14"]
    numbered = 10 * courts > numbers.total()
    totalled = 10 * sum(bool(_TOTAL.search(cell)) for cell in cells) > 9 * len(cells)
    notes = ["11, 12 and 13 are J, Q and K."] * numbered + [
        "A hand's cell ends in its total, which is not checked."
    ] * totalled
    style = CardStyle(numbered, "ten", False, totalled, notes)
    readers = [HandReader(layout, side, style) for side in SIDES]
    coups = []
    for row in rows:
        try:
            coups.append(
                Coup(*(reader.read(padded(row, len(layout.columns)))[0] for reader in readers))
            )
        except OddsError:
            continue
    openings = Counter(card.rank for coup in coups for hand in coup for card in hand[:2])
    if numbered and openings[None] > openings.total() / 50:
        raise OddsError(
            "the cards seem to be numbered from 0, so their ranks are unclear. Write them "
            "as A to K."
        )
    by_value = openings["T"] > 10 and not any(
        card.rank in ("J", "Q", "K") for c in coups for h in c for card in h
    )
    notes = style.notes + ["10 stands for any ten or court."] * by_value
    if zero is None:
        zero = _zero_reading(coups, openings)
    if openings[None] or any(ZERO in hand for coup in coups for hand in coup):
        meaning = {
            "ten": "a ten or court",
            "none": "no card",
            "either": "a card only where the rules draw one",
        }
        notes.append(f"{'0' if zero == 'ten' else 'A third card of 0'} is {meaning[zero]}.")
    return style._replace(zero=zero, tens_by_value=by_value, notes=notes)


def _zero_reading(coups: Sequence[Coup], openings: Counter[str | None]) -> str:
    thirds = Counter(hand[2] if len(hand) > 2 else None for coup in coups for hand in coup)
    if not thirds[ZERO]:
        return "ten"
    tens_have_names = sum(openings[rank] for rank in "TJQK") > 20 * openings[None]
    if thirds[None] and not tens_have_names:
        return "ten"  # A missing card is left blank.
    if tens_have_names and not thirds[None]:
        return "none"
    if tens_have_names and thirds[ZERO] * 20 < thirds[None]:
        return "ten"  # a slip, in a file that writes both of them in other ways
    raise OddsError(
        "a third card of 0 could be a ten or no card. Say which with "
        f"{argument('notation', {'0': 'ten'})} or 0=none, or 0=either if it is both."
    )


class HandReader:
    """Reads one side's hand from a row."""

    def __init__(self, layout: Layout, side: str, style: CardStyle) -> None:
        self._style = style
        self._columns = layout.roles[side]
        self._suits = layout.suits
        self._hands: dict[object, Hand] = {}
        self._cards: dict[str, Card] = {}
        self._parts: dict[str, tuple[Card, ...]] = {}
        sample = "".join(layout.columns[self._columns[0]].cells)
        self._separator = max(" ,-|/;", key=sample.count)
        self.read: Callable[[list[str]], Hand] = self._from_columns
        if len(self._columns) == 1:
            self._column = self._columns[0]
            self.read = self._from_one_cell

    def _from_one_cell(self, cells: list[str]) -> Hand:
        cell = cells[self._column]
        hand = self._hands.get(cell)
        if hand:
            return hand
        words = cell.split(self._separator)
        try:
            cards = tuple([self._cards[word] for word in words])
        except KeyError:
            cards = self._written(cell)
            if (
                len(words) == len(cards)
                and len(self._cards) < _HANDS_REMEMBERED
                and all(card_count(w) == 1 for w in words)
            ):
                self._cards.update(zip(words, cards, strict=True))
        if self._style.zero == "none":
            cards = _without_zero_third(cards)
        hand = hand_of(cards)
        if len(self._hands) < _HANDS_REMEMBERED and len(cell) < 50:
            self._hands[cell] = hand
        return hand

    def _from_columns(self, cells: list[str]) -> Hand:
        cards: tuple[Card, ...] = ()
        gap = False
        for column in self._columns:
            cell = cells[column]
            found = self._parts.get(cell)
            if found is None:
                found = self._written(cell)
                if len(self._parts) < _HANDS_REMEMBERED and len(cell) < 50:
                    self._parts[cell] = found
            if not found:
                gap = True
            elif gap:
                raise OddsError("a card is missing before the last")
            elif column in self._suits and found[0].rank:
                found = (found[0]._replace(suit=written_suit(cells[self._suits[column]])),)
            cards += found
        return hand_of(_without_zero_third(cards) if self._style.zero == "none" else cards)

    def _written(self, cell: str) -> tuple[Card, ...]:
        if self._style.ends_in_total:
            cell = _TOTAL.sub("", cell)
        if len(self._columns) == 1 and re.fullmatch(r"[1-9]{2,3}", cell):
            cell = " ".join(cell)  # A whole hand, so not one number.
        cards = written_cards(cell, self._style.numbered_courts)
        if self._style.tens_by_value and self._style.zero != "none":
            return tuple(ZERO if card == TEN else card for card in cards)
        return cards


def _without_zero_third(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return cards[:2] if cards[2:] == (ZERO,) else cards


def by_the_rules(player: Hand, banker: Hand, tableau: Tableau) -> tuple[Hand, Hand]:
    """The hands, with each third card of 0 kept only where the rules draw one."""
    player_draws, banker_draws = Coup(player[0], banker[0]).due_thirds(tableau)
    return (
        player if player_draws else hand_of(_without_zero_third(player[0])),
        banker if banker_draws else hand_of(_without_zero_third(banker[0])),
    )
