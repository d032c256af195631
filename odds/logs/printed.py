"""A card that is printed on the cloth, which a log may show in Player's hand or leave out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from odds.errors import Argument, OddsError
from odds.game.cards import Card, Detail
from odds.logs.cards import BLURRED, CARDS, encode
from odds.logs.notation import OMITTED, SHOWN
from odds.logs.propose.draft import DuplicateCardColumn

# This many hands would all start with one rank by chance about once in 2,000 logs.
_FEWEST_ALIKE = 3
_MOST_SLIPS = 0.2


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


class Printed(NamedTuple):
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


def settle_printed(card: Card, hands: Sequence[bytes], earlier: str | None) -> str:
    """The reading that Player's hands bear out, or else that of an `earlier` table.

    The draws are no evidence, since they are what is being checked.
    """
    sizes = Counter(min(len(hand), 3) for hand in hands)
    fewer, more = sorted((sizes[1], sizes[3]))
    if fewer and (fewer == more or fewer > max(_MOST_SLIPS * more, 1)):
        raise _in_doubt(f"some of Player's hands show the printed {card}, and some leave it out")
    if more:
        return SHOWN if sizes[3] == more else OMITTED
    starting = sum(hand[:1] in spellings(card) for hand in hands)
    if 2 * starting < len(hands):
        return OMITTED
    if starting >= _FEWEST_ALIKE or not hands:
        return SHOWN
    if earlier:
        return earlier
    raise _in_doubt(f"Player's first {card} could be the printed one, or one from the shoe")


def aligned(
    duplicate: DuplicateCardColumn, hands: Sequence[bytes], again: Sequence[bytes]
) -> DuplicateCardColumn:
    """A column that repeats Player's cards may count the printed one or not, whatever others do."""
    start, stop = duplicate.part.start, duplicate.part.stop
    later = slice(1, stop) if start is None else slice(start + 1, stop + 1)
    values = BLURRED[Detail.VALUES]

    def agreeing(part: slice) -> int:
        pairs = zip(hands, again, strict=True)
        return sum(a[part].translate(values) == b.translate(values) for a, b in pairs)

    return (
        duplicate._replace(part=max(duplicate.part, later, key=agreeing))
        if duplicate.side == "player"
        else duplicate
    )


def _in_doubt(what: str) -> OddsError:
    choice = Argument("notation", {"printed": SHOWN})
    return OddsError("{}. Say which the log means with {} or printed={}.", what, choice, OMITTED)
