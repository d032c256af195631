"""A card as one byte, so that a whole column of hands is split, compared and counted in C."""

from collections.abc import Callable, Iterable

from odds.game.cards import RANKS, SUITS, Card, Detail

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
