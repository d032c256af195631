"""Settle from a table's first rows how it writes its cards, or ask where two readings fit."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product

from odds.errors import Argument, OddsError
from odds.game.cards import Card, Detail
from odds.logs.cards import (
    BAD,
    DECK_ORDERS,
    ZERO,
    Numbering,
    card_count,
    decode,
    split_total,
    translation,
)
from odds.logs.evidence import derive
from odds.logs.facts import shape_of
from odds.logs.hands import CardStyle, HandReader, shapes
from odds.logs.headings import SIDES
from odds.logs.printed import Printed, from_shoe, settle_printed
from odds.logs.propose.draft import Layout
from odds.logs.propose.hands import own_columns
from odds.sheets.columns import Column

_ZERO_WORDS = {
    "ten": "0 is a ten or court.",
    "none": "A third card of 0 is no card.",
    "either": "A third card of 0 is a card only where the rules draw one.",
}
# With this many cards, a second suit or a court would have turned up if the log told them apart.
_FEWEST_OF_ONE_SUIT, _FEWEST_TENS = 40, 11


def card_style(layout: Layout) -> CardStyle:
    """The only style that the sample allows. What it took goes into the layout's notes."""
    notation, style = layout.options.notation, _plain_style(layout)
    style = style._replace(printed=_printed(layout, style))
    player, banker = ([h for h in own if shape_of(h).size] for own in _sample_hands(layout, style))
    hands, printed = player + banker, layout.options.game.tableau.player_starts_with
    openings = Counter(card.rank for hand in hands for card in decode(hand[:2]))
    _note_numbers(style, openings, layout.notes)
    zero = notation.zero or _zero_reading(hands, openings)
    if any(ZERO in hand for hand in hands):
        layout.notes.append(_ZERO_WORDS[zero])
    dealt = [*from_shoe(player, printed), *banker]
    return style._replace(zero=zero, forget=_forgetting(dealt, layout.notes))


def _printed(layout: Layout, style: CardStyle) -> Printed | None:
    options = layout.options
    if (card := options.game.tableau.player_starts_with) is None:
        return None
    pairs = zip(*_sample_hands(layout, style), strict=True)
    hands = [own for own, other in pairs if own and BAD not in own and shape_of(other).size]
    reading = options.notation.printed or settle_printed(card, hands, options.printed_so_far)
    layout.notes.append(str(printed := Printed(card, reading)))
    return printed


def _plain_style(layout: Layout) -> CardStyle:
    """What the cells show before any hand is read."""
    columns, numbering = layout.of(*SIDES), layout.options.notation.cards
    numbers = _numbers(columns)
    thirds = [layout.of(side)[-1] for side in SIDES if layout.of(side)[1:]]
    return CardStyle(
        numbered_courts=10 * sum(numbers[n] for n in range(11, 15)) > numbers.total(),
        numbering=numbering,
        has_totals=columns[0].share(lambda cell: split_total(cell)[1] is not None) > 0.7,
        no_card=_no_card(thirds, numbering),
    )


def _numbers(columns: Sequence[Column]) -> Counter[int]:
    numbers: Counter[int] = Counter()
    for column in columns:
        for cell, count in column.filled.most_common(300):
            for number in re.findall(r"(?<![\d.+])[0-9]{1,3}(?!\d)", cell[:200]):
                numbers[int(number)] += count
    return numbers


def _no_card(thirds: Sequence[Column], numbering: Numbering | None) -> str:
    """The one odd mark that fills the columns of third cards as often as hands stand."""
    marks = sum((column.filled for column in thirds), Counter[str]())
    odd = [mark for mark, _ in marks.most_common(1) if card_count(mark, numbering) is None]
    rows = sum(len(column.cells) for column in thirds)
    return (
        odd[0] if odd and marks[odd[0]] > max(rows / 5, 2) and marks.total() > 0.95 * rows else ""
    )


def _sample_hands(layout: Layout, style: CardStyle) -> list[list[bytes]]:
    cells = [column.cells for column in layout.columns]
    return [HandReader(layout.of(side), layout.suits, style, side).read(cells) for side in SIDES]


def _note_numbers(style: CardStyle, openings: Counter[str | None], notes: list[str]) -> None:
    if style.no_card:
        notes.append(f"{style.no_card} is no card.")
    if style.numbered_courts and not style.numbering:
        if openings[None] > openings.total() / 50:
            raise OddsError(
                "the cards seem to be numbered 0 to 12, so their ranks are unclear. Say how they "
                "run, like {} or cards=0:2-A.",
                Argument("notation", {"cards": "0:A-K"}),
            )
        notes.append("11, 12 and 13 are J, Q and K.")


def _zero_reading(hands: Sequence[bytes], openings: Counter[str | None]) -> str:
    thirds = Counter(hand[2:3] for hand in hands)
    zeros, blanks = thirds[ZERO], thirds[b""]
    tens_have_names = sum(openings[rank] for rank in "TJQK") > 20 * openings[None]
    if not zeros or (blanks and not tens_have_names):
        return "ten"
    if tens_have_names and not blanks:
        return "none"
    if tens_have_names and zeros * 20 < blanks:
        return "ten"  # a slip, in a file that writes both of them in other ways
    raise OddsError(
        "a third card of 0 could be a ten or no card. Say which with {} or 0=none, or 0=either "
        "if it is both.",
        Argument("notation", {"0": "ten"}),
    )


def _forgetting(hands: Sequence[bytes], notes: list[str]) -> bytes | None:
    """Drop a rank or a suit that only stands in for all of them."""
    cards = decode(b"".join(hands))
    ranks, suits = Counter(card.rank for card in cards), Counter(card.suit for card in cards)
    by_value = ranks["T"] >= _FEWEST_TENS and ranks.keys().isdisjoint("JQK")
    one_suit = len(suits) == 1 and None not in suits and len(cards) >= _FEWEST_OF_ONE_SUIT
    notes += ["10 stands for any ten or court."] * by_value + [
        "One suit stands for all."
    ] * one_suit

    def forget(card: Card) -> Card:
        if by_value and card.rank == "T":
            return Card.of("0")
        return card.blurred(Detail.RANKS) if one_suit else card

    return translation(forget) if by_value or one_suit else None


def refuse_numbered_deck(layout: Layout) -> None:
    """Cards numbered through the deck have no one order. Offer the one that fits the draws best."""
    by_side = [layout.of(side) or _card_columns(layout, side) for side in SIDES]
    if layout.options.notation.cards or not all(by_side) or not _run_to_52(by_side[0] + by_side[1]):
        return
    orders = [Numbering(first, order) for first, order in product((0, 1), DECK_ORDERS)]
    best = max(orders, key=lambda order: _legal(layout, by_side, order))
    raise OddsError(
        "the cards seem to be numbered through the deck, and decks differ in their order. Give "
        "the first number and one of {}, like {}, which fits the draws best. Or check only the "
        "winners with {}",
        ", ".join(DECK_ORDERS),
        Argument("notation", {"cards": str(best)}),
        Argument("columns", {"player": ""}),
    )


def _run_to_52(columns: Sequence[Column]) -> bool:
    numbers = _numbers(columns)
    low, high = (sum(map(numbers.__getitem__, span)) for span in (range(15), range(15, 53)))
    return 2 * high > low and low + high >= 0.9 * numbers.total()


def _card_columns(layout: Layout, side: str) -> list[Column]:
    """Those that would be a side's cards, if their numbers were understood."""
    own = [(c, h) for c, h in own_columns(layout, side) if not h.unknown and not h.says("total")]
    placed = sorted((h.position, c.index, c) for c, h in own if h.position is not None)
    wholes = [c for c, _ in own if c.mostly(lambda cell: len(re.findall(r"\d+", cell)) in (2, 3))]
    return [column for *_, column in placed] if len(placed) > 1 else wholes[:1]


def _legal(layout: Layout, by_side: Sequence[Sequence[Column]], order: Numbering) -> int:
    cells = [column.cells[:200] for column in layout.columns]
    hands = (HandReader(own, {}, CardStyle(numbering=order)).read(cells) for own in by_side)
    tableau = layout.options.game.tableau
    coups = (derive(p, b, (), tableau) for p, b in zip(*map(shapes, hands), strict=True))
    return sum(coup.legal and not coup.problem for coup in coups)
