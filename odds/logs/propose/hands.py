"""Find the columns that hold each hand: in one cell, a card to a column, or both."""

from collections import defaultdict
from functools import partial

from odds.logs.cards import card_count, is_plainly_cards, written_suit
from odds.logs.claims import is_flag
from odds.logs.headings import SIDES, HeadingWords, read_heading
from odds.logs.propose.draft import Draft, ambiguous
from odds.sheets.columns import SampleColumn

_CARD_WORDS = ("card", "hand", "round", "result", "value", "total", "rank", "suit", "opening", "id")


def own_columns(draft: Draft, side: str) -> list[tuple[SampleColumn, HeadingWords]]:
    """The free columns whose headings allow that they hold this side's cards."""
    return [
        (column, heading)
        for column, heading in draft.free()
        if heading.side == side and heading.words <= {side, *_CARD_WORDS}
        if heading.says("card") or not heading.says("id")
    ]


def find_hands(draft: Draft) -> None:
    """Give each side its columns. Any others that show its cards are checked against those."""
    for side in SIDES:
        if side not in draft.given:
            own = own_columns(draft, side)
            wholes, (by_place, suits) = _whole_hands(draft, own, side), _single_cards(own)
            is_short = side == "player" and bool(draft.options.game.tableau.printed)
            if is_short and not wholes and len(by_place) < 2:
                wholes = _short_hands(draft, own)
            if parts := _parts(draft, wholes, by_place, is_short):
                draft.take_in_order(side, parts)
                for number, column in enumerate(parts, 1):
                    draft.take(f"{side}_suit", suits.get(column, ()), card=number)
                _take_duplicates(draft, side, wholes, by_place)


def _whole_hands(
    draft: Draft, own: list[tuple[SampleColumn, HeadingWords]], side: str
) -> list[SampleColumn]:
    """The columns of whole hands, the one that shows most first."""
    count = partial(card_count, numbering=draft.numbering)
    hands = {c: h for c, h in own if c.mostly(lambda cell: (count(cell) or 0) > 1)}
    plain = [column for column, heading in hands.items() if not heading.unknown]
    if len(hands) > 1 and not plain:
        raise ambiguous(hands, side)
    return sorted(plain or hands, key=lambda c: (hands[c].says("opening"), *_vagueness(c)))


def _short_hands(draft: Draft, own: list[tuple[SampleColumn, HeadingWords]]) -> list[SampleColumn]:
    """Without the printed card most of Player's hands are one card, which could be a total."""
    theirs = own_columns(draft, "banker")
    has_cards = draft.of("banker") or _whole_hands(draft, theirs, "banker")
    if not has_cards and len(_single_cards(theirs)[0]) < 2:
        return []
    hands = [
        column
        for column, heading in own
        if heading.position is None and not heading.unknown and _shows_cards(draft, column)
        if not heading.says("total", "value", "id", "result") or column.share(is_plainly_cards)
    ]
    return sorted(hands, key=_vagueness)[:1]


def _vagueness(column: SampleColumn) -> tuple[bool, bool, str]:
    heading = read_heading(column.heading)
    return not column.share(is_plainly_cards), heading.says("value", "total"), heading.text


def _single_cards(
    own: list[tuple[SampleColumn, HeadingWords]],
) -> tuple[dict[int, list[SampleColumn]], dict[SampleColumn, list[SampleColumn]]]:
    """The columns of one card each, by its place in the hand from 0; and any with their suits."""
    by_number: dict[int, list[SampleColumn]] = defaultdict(list)
    for column, heading in own:
        if heading.position is not None and not heading.unknown:
            by_number[heading.position].append(column)
    by_place, suits_of = {}, {}
    for number, columns in sorted(by_number.items()):
        suits = list(filter(_holds_suits, columns))
        cards = sorted((c for c in columns if c not in suits and _may_be_a_card(c)), key=_vagueness)
        if cards:
            by_place[number - (0 not in by_number)] = cards
            suits_of[cards[0]] = suits[:1]
    return by_place, suits_of


def _holds_suits(column: SampleColumn) -> bool:
    named = read_heading(column.heading).says("suit")
    return column.mostly(written_suit) or (named and not column.filled)


def _may_be_a_card(column: SampleColumn) -> bool:
    """A column that is named as a card is one, however odd its cells, unless they are flags."""
    marks = {cell.lower() for cell in column.filled}
    is_flags = all(map(is_flag, marks)) and not marks <= {"0", "x", "t"}
    too_few_to_tell = column.filled.total() < 10 and marks <= {"0", "1", "x", "t"}
    is_more = column.mostly(lambda cell: (card_count(cell) or 0) > 1)
    named_suit = read_heading(column.heading).says("suit") and not column.mostly(is_plainly_cards)
    return not (is_more or named_suit) and (too_few_to_tell or not is_flags)


def _parts(
    draft: Draft,
    wholes: list[SampleColumn],
    by_place: dict[int, list[SampleColumn]],
    is_short: bool,
) -> list[SampleColumn]:
    """The columns that make up the hand, in order. One that `is_short` may lack its first card."""
    if wholes:
        cells = wholes[0].filled
        opening = 1 if is_short and 1 in map(card_count, cells) else 2
        is_opening = all((card_count(cell) or 0) <= opening for cell in cells)
        return [wholes[0], *(by_place.get(2, [])[:1] if is_opening else [])]
    parts = [cards[0] for cards in by_place.values()]
    parts = parts[1:] if is_short and parts and not parts[0].filled else parts
    return parts if len(parts) > 1 and _shows_cards(draft, parts[0]) else []


def _take_duplicates(
    draft: Draft, side: str, wholes: list[SampleColumn], by_place: dict[int, list[SampleColumn]]
) -> None:
    spans = {c: (1, 2 if read_heading(c.heading).says("opening") else None) for c in wholes}
    spans |= {column: (place + 1, 1) for place, cards in by_place.items() for column in cards}
    for column, (card, length) in spans.items():
        if draft.role(column) != side:
            draft.take(f"{side}_again", [column], card=card, length=length)
            draft.fill(column, by_value=read_heading(column.heading).says("value", "total"))


def _shows_cards(draft: Draft, column: SampleColumn) -> bool:
    return column.mostly(partial(card_count, numbering=draft.numbering))
