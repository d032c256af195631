"""A card that is printed on the cloth, which a log may show in Player's hand or leave out."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from odds.game.cards import Card
from odds.logs.cards import CARDS, encode
from odds.logs.notation import OMITTED, SHOWN


@cache
def spellings(card: Card) -> frozenset[bytes]:
    """The codes that may stand for a printed card. 10 may stand for a court."""
    ranks = (None, card.rank, "T")
    return frozenset(
        encode([each])
        for each in CARDS
        if each.value == card.value and each.rank in ranks
        if card.suit is None or each.suit in (None, card.suit)
    )


def from_shoe(hands: Sequence[bytes], card: Card | None) -> Sequence[bytes]:
    """Player's hands, without a printed card."""
    if card is None:
        return hands
    printed = spellings(card)
    return [hand[1:] if hand[:1] in printed else hand for hand in hands]


class PrintedCardStyle(NamedTuple):
    """How one table writes the printed card."""

    card: Card
    reading: str

    def completed(self, hands: Iterable[bytes]) -> list[bytes]:
        """Player's hands, with the card first and as the game has it."""
        code, written = encode([self.card]), spellings(self.card)
        if self.reading == OMITTED:
            return [hand and code + hand for hand in hands]
        return [code + hand[1:] if hand[:1] in written else hand for hand in hands]

    def __str__(self) -> str:
        how = "start with" if self.reading == SHOWN else "leave out"
        return f"Player's hands {how} the printed {self.card}."
