"""Find the columns that hold each hand: in one cell, a card to a column, or both."""

from collections import defaultdict
from functools import partial

from odds.logs.cards import card_count, is_plainly_cards, written_suit
from odds.logs.claims import is_flag
from odds.logs.headings import SIDES, HeadingWords, read_heading
from odds.logs.propose.draft import DuplicateCardColumn, Layout, ambiguous
from odds.sheets.columns import Column

_CARD_WORDS = ("card", "hand", "round", "result", "value", "total", "rank", "suit", "opening", "id")


def own_columns(layout: Layout, side: str) -> list[tuple[Column, HeadingWords]]:
    """The free columns whose headings allow that they hold this side's cards."""
    return [
        (column, heading)
        for column, heading in layout.free()
        if heading.side == side and heading.words <= {side, *_CARD_WORDS}
        if heading.says("card") or not heading.says("id")
    ]


def find_hands(layout: Layout) -> None:
    """Give each side its columns. Any that repeat its cards become echoes."""
    for side in SIDES:
        if side not in layout.given:
            own = own_columns(layout, side)
            wholes, by_place = _whole_hands(layout, own, side), _single_cards(layout, own)
            is_short = side == "player" and bool(layout.options.game.tableau.printed)
            if is_short and not wholes and len(by_place) < 2:
                wholes = _short_hands(layout, own)
            if parts := _parts(layout, wholes, by_place, is_short):
                layout.take(side, parts)
                layout.take(f"{side}_suits", filter(None, map(layout.suits.get, parts)))
                _take_echoes(layout, side, wholes, by_place)


def _whole_hands(layout: Layout, own: list[tuple[Column, HeadingWords]], side: str) -> list[Column]:
    """The columns of whole hands, the one that shows most first."""
    count = partial(card_count, numbering=layout.options.notation.cards)
    hands = {c: h for c, h in own if c.mostly(lambda cell: (count(cell) or 0) > 1)}
    plain = [column for column, heading in hands.items() if not heading.unknown]
    if len(hands) > 1 and not plain:
        raise ambiguous(hands, side)
    return sorted(plain or hands, key=lambda c: (hands[c].says("opening"), *_vagueness(c)))


def _short_hands(layout: Layout, own: list[tuple[Column, HeadingWords]]) -> list[Column]:
    """Without the printed card most of Player's hands are one card, which could be a total."""
    theirs = own_columns(layout, "banker")
    has_cards = layout.of("banker") or _whole_hands(layout, theirs, "banker")
    if not has_cards and len(_single_cards(layout, theirs)) < 2:
        return []
    hands = [
        column
        for column, heading in own
        if heading.position is None and not heading.unknown and _shows_cards(layout, column)
        if not heading.says("total", "value", "id", "result") or column.share(is_plainly_cards)
    ]
    return sorted(hands, key=_vagueness)[:1]


def _vagueness(column: Column) -> tuple[bool, bool, str]:
    heading = read_heading(column.heading)
    return not column.share(is_plainly_cards), heading.says("value", "total"), heading.text


def _single_cards(
    layout: Layout, own: list[tuple[Column, HeadingWords]]
) -> dict[int, list[Column]]:
    """The columns of one card each, by its place in the hand from 0. Suits join their cards."""
    by_number: dict[int, list[Column]] = defaultdict(list)
    for column, heading in own:
        if heading.position is not None and not heading.unknown:
            by_number[heading.position].append(column)
    by_place = {}
    for number, columns in sorted(by_number.items()):
        suits = list(filter(_holds_suits, columns))
        cards = sorted((c for c in columns if c not in suits and _may_be_a_card(c)), key=_vagueness)
        if cards:
            by_place[number - (0 not in by_number)] = cards
            layout.suits.update(zip(cards[:1], suits, strict=False))
    return by_place


def _holds_suits(column: Column) -> bool:
    named = read_heading(column.heading).says("suit")
    return column.mostly(written_suit) or (named and not column.filled)


def _may_be_a_card(column: Column) -> bool:
    """A column that is named as a card is one, however odd its cells, unless they are flags."""
    marks = {cell.lower() for cell in column.filled}
    is_flags = all(map(is_flag, marks)) and not marks <= {"0", "x", "t"}
    too_few_to_tell = column.filled.total() < 10 and marks <= {"0", "1", "x", "t"}
    is_more = column.mostly(lambda cell: (card_count(cell) or 0) > 1)
    named_suit = read_heading(column.heading).says("suit") and not column.mostly(is_plainly_cards)
    return not (is_more or named_suit) and (too_few_to_tell or not is_flags)


def _parts(
    layout: Layout, wholes: list[Column], by_place: dict[int, list[Column]], is_short: bool
) -> list[Column]:
    """The columns that make up the hand, in order. One that `is_short` may lack its first card."""
    if wholes:
        cells = wholes[0].filled
        opening = 1 if is_short and 1 in map(card_count, cells) else 2
        is_opening = all((card_count(cell) or 0) <= opening for cell in cells)
        return [wholes[0], *(by_place.get(2, [])[:1] if is_opening else [])]
    parts = [cards[0] for cards in by_place.values()]
    parts = parts[1:] if is_short and parts and not parts[0].filled else parts
    return parts if len(parts) > 1 and _shows_cards(layout, parts[0]) else []


def _take_echoes(
    layout: Layout, side: str, wholes: list[Column], by_place: dict[int, list[Column]]
) -> None:
    duplicates = [DuplicateCardColumn(c, side, slice(_length(c))) for c in wholes]
    duplicates += (
        DuplicateCardColumn(c, side, slice(n, n + 1))
        for n, cards in by_place.items()
        for c in cards
    )
    for duplicate in duplicates:
        if duplicate.column not in layout.of(side):
            layout.duplicates.append(duplicate)
            layout.take(f"{side}_again", [duplicate.column])


def _shows_cards(layout: Layout, column: Column) -> bool:
    return column.mostly(partial(card_count, numbering=layout.options.notation.cards))


def _length(column: Column) -> int | None:
    return 2 if read_heading(column.heading).says("opening") else None
