"""Cards as logs write them: `K-5-8`, `['Ks', '5h']`, `K♠5♥`, `{'rank': 'K', 'suit': 's'}`, `13`.

Once read, a card is one byte, so that a whole column of hands is split, compared and counted in C.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from odds.errors import Argument, OddsError, quoted
from odds.game.cards import RANKS, SUITS, Card, Detail, parse_cards
from odds.logs.aliases import aliases
from odds.sheets.sheet import is_blank, label_text

CARDS = tuple(Card.of(rank, suit) for rank in (*RANKS, "0") for suit in (*SUITS, None))
CODES = {card: code for code, card in enumerate(CARDS)}

# Bytes that are no card: a cell that cannot be read, a blank, and the end of a cell.
BAD, GAP, END = b"\xfd", b"\xfe", b"\xff"


def encode(cards: Iterable[Card]) -> bytes:
    return bytes(map(CODES.__getitem__, cards))


def decode(codes: bytes) -> tuple[Card, ...]:
    return tuple([CARDS[code] for code in codes])


def translation(change: Callable[[Card], Card]) -> bytes:
    """The table with which `bytes.translate` makes this change to each card."""
    return encode(map(change, CARDS)) + bytes(range(len(CARDS), 256))


def _blurring(detail: Detail) -> bytes:
    return translation(lambda card: card.blurred(min(detail, card.detail)))


BLURRED = {detail: _blurring(detail) for detail in Detail}
ZERO = encode([Card.of("0")])


# How a deck's first cards run: a suit at a time, or a rank at a time, from the ace or the two.
DECK_ORDERS = ("A-K", "2-A", "AAAA", "2222")


class Numbering(NamedTuple):
    """Cards as 52 numbers from `first`. Without `suits` in order, only ranks are known."""

    first: int
    order: str
    suits: str = ""

    def card(self, number: int) -> Card:
        place = number - self.first
        if not 0 <= place < 52:
            raise OddsError(f"no card has the number {number}")
        suit, rank = divmod(place, 13) if "-" in self.order else divmod(place, 4)[::-1]
        return Card.of(RANKS[(rank + (self.order[0] == "2")) % 13], self.suits[suit:][:1] or None)

    def __str__(self) -> str:
        return f"{self.first}:{self.order}:{self.suits}".rstrip(":")


def parse_numbering(text: str) -> Numbering:
    parts = re.fullmatch(rf"(?i)([01]):({'|'.join(DECK_ORDERS)})(?::([cdhs]{{4}}))?", text)
    if not parts or len(set(parts[3] or "cdhs")) != 4:
        raise OddsError(
            "{} is not an order of the cards. Give the first number, one of {} and any suits, "
            "like {}.",
            quoted(text),
            ", ".join(DECK_ORDERS),
            Argument("notation", {"cards": "0:A-K:cdhs"}),
        )
    return Numbering(int(parts[1]), parts[2].upper(), parts[3] or "")


MAX_CELL_CHARACTERS = 1000

_SUIT_WORDS = aliases("suits")
_NUMBERED_COURTS = {"11": "J", "12": "Q", "13": "K", "14": "A"}
_RUN_OF_CARDS = re.compile(r"(?i)((10|[2-9atjqk])[cdhs]){2,}|(?=.*[atjqk])(10|[2-9atjqk]){2,4}")
# How an engine may write a printed card. By itself, `7x` is more likely a multiplier.
_WITH_NO_SUIT = re.compile(r"(?i)(10|[2-9atjqk])[x?]")
_NO_CARD = ("x", "xx", "-1")
_OBJECT = re.compile(r"[{(]([^{}()]*)[})]")
_TOTAL = r"(?:(?:total|score|points|value)[:=]? ?)?(\d{1,2})(?: ?(?:pts|points|点|點))?"
# `7d Qd (7)`, `K 5 = 5`, `7: 7d Qd` and `7 (7d Qd)`
_TOTAL_AFTER = re.compile(rf"(?i)([^()]*\S) ?(?:\({_TOTAL}\)|(?:=>?|->|→) ?{_TOTAL})")
_TOTAL_BEFORE = re.compile(r"(\d) ?(?:: ?(\S.+)|[([]([^()]{3,})[)\]])")


@lru_cache(maxsize=8192)
def written_cards(
    cell: str, numbered_courts: bool = False, numbering: Numbering | None = None
) -> tuple[Card, ...]:
    """The cards in a cell, with any usual brackets and separators, or none between suited ones."""
    text = label_text(cell)
    if is_blank(text):
        return ()
    if len(text) > MAX_CELL_CHARACTERS:
        raise OddsError(f"{quoted(cell)} is too long to be cards")
    text = re.sub("|".join(_SUIT_WORDS), lambda word: _SUIT_WORDS[word[0]], text)
    objects = [_fields(inside) for inside in _OBJECT.findall(text)]
    if objects and all(any(map(written_suit, fields)) for fields in objects):
        return tuple(map(_card_object, objects))
    words = _card_words(text)
    if words[1:] and (first := _WITH_NO_SUIT.fullmatch(words[0])):
        words[0] = first[1]
    if numbering:
        return tuple(numbering.card(_number(word)) for word in words)
    return parse_cards(" ".join(_spelled(word, numbered_courts) for word in words))


def _card_words(text: str) -> list[str]:
    words = re.sub(r"""[][(){}'"|/;+_:、`*,]""", " ", text).split()
    return [word for word in words if not is_blank(word) and word.lower() not in _NO_CARD]


def _number(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,3}", word):
        raise OddsError(f"{quoted(word)} is not a card's number")
    return int(word)


def _spelled(word: str, numbered_courts: bool) -> str:
    if numbered_courts:
        word = re.sub(r"1[1-4]", lambda number: _NUMBERED_COURTS[number[0]], word)
    if len(word) < 16 and _RUN_OF_CARDS.fullmatch(word):
        return " ".join(re.findall(r"(?i)(?:10|\w)[cdhs]?", word))
    return word


def _fields(inside: str) -> list[str]:
    """The values in `'value': '4', 'rank': 'Clubs'`. Their keys are too often mixed up to trust."""
    return [re.split("[:=]", field)[-1].strip(" '\"") for field in inside.split(",")]


def _card_object(fields: list[str]) -> Card:
    suits = set(filter(None, map(written_suit, fields)))
    cards = [written_cards(field, True)[0] for field in fields if card_count(field) == 1]
    if "11" in fields and any(card.rank == "A" for card in cards):  # its value in blackjack
        cards = [card for card in cards if card.rank != "J"]
    if len(suits) != 1 or len({card.value for card in cards}) != 1:
        raise OddsError(f"{quoted(', '.join(fields))} is not one card")
    # A court's value may stand beside it as 0 or as 10.
    card = max(cards, key=lambda card: (card.detail, card.rank != "T"))
    return card._replace(suit=suits.pop())


def written_suit(cell: str) -> str | None:
    """The suit in a cell of its own, or None if it is not one that has a name."""
    text = label_text(cell)
    try:
        (card,) = parse_cards("A" + _SUIT_WORDS.get(text, text))
    except ValueError:
        return None
    return card.suit


def split_total(cell: str) -> tuple[str, int | None]:
    """A hand's cell without the total that stands in it, and that total."""
    text = label_text(cell)[:MAX_CELL_CHARACTERS]
    if after := _TOTAL_AFTER.fullmatch(text):
        return after[1], int(after[2] or after[3])
    if before := _TOTAL_BEFORE.fullmatch(text):
        return before[2] or before[3], int(before[1])
    return cell, None


@lru_cache(maxsize=8192)
def card_count(cell: str, numbering: Numbering | None = None) -> int | None:
    """How many cards a cell holds, beside any total, or None if it holds something else."""
    try:
        return len(written_cards(split_total(cell)[0], True, numbering))
    except OddsError:
        return None


def is_hand(cell: str) -> bool:
    return (card_count(cell) or 0) > 1


def is_plainly_cards(cell: str) -> bool:
    """Whether a cell holds cards that could not as well be numbers or a tie."""
    return bool(card_count(cell) and re.search(r"(?i)[ajqkcdhs♠-♧黑红紅梅方]", cell))


def is_plain_hand(cell: str) -> bool:
    return is_hand(cell) and is_plainly_cards(cell)


def shows_cards(cells: Sequence[str]) -> bool:
    """Whether a row has cards in it, even run together with other text."""
    words = re.findall(r"\b(?:10|[2-9AKQJT])(?:[cdhsCDHS]\b|[♠-♧])", " ".join(cells)[:2000])
    return len(words) > 1 or any(map(is_plain_hand, cells))
