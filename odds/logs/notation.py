"""The clashes of notation that a file cannot settle, and that the user does."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from odds.bets.outcomes import OUTCOMES
from odds.errors import Argument, OddsError, quoted
from odds.game.cards import RANKS, Card

CHINESE_WINNERS = "庄莊闲閒閑和"

ZERO_READINGS = ("ten", "none", "either")
PAYOUT_READINGS = ("net", "gross", "winnings")
SHOWN, OMITTED = "shown", "omitted"  # of a printed card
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


class Notation(NamedTuple):
    """What the user has settled. `winners` are exact cells or letters, and what they mean."""

    zero: str | None
    payout: str | None
    cards: Numbering | None
    winners: Mapping[str, str]
    printed: str | None = None


def parse_notation(choices: Mapping[str, str]) -> Notation:
    """From `{"0": "none", "D": "dragon7", "payout": "gross"}`."""
    zero = payout = cards = printed = None
    winners = {}
    for key, meaning in ((str(k), str(v).lower()) for k, v in choices.items()):
        if key == "0" and meaning in ZERO_READINGS:
            zero = meaning
        elif key == "payout" and meaning in PAYOUT_READINGS:
            payout = meaning
        elif key == "printed" and meaning in (SHOWN, OMITTED):
            printed = meaning
        elif key == "cards":
            cards = _numbering(meaning)
        elif key not in ("payout", "printed") and meaning in OUTCOMES:
            winners[key] = meaning
        else:
            raise OddsError(
                "{} {} is not known. Use 0={}, payout={}, cards=0:A-K, printed={}|{} or TEXT={}.",
                Argument("notation"),
                quoted(f"{key}={meaning}"),
                "|".join(ZERO_READINGS),
                "|".join(PAYOUT_READINGS),
                SHOWN,
                OMITTED,
                "|".join(OUTCOMES),
            )
    return Notation(zero, payout, cards, winners, printed)


def _numbering(text: str) -> Numbering:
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


def draw_or_dragon() -> OddsError:
    choice = Argument("notation", {"D": "tie"})
    return OddsError("D could be a draw or a Dragon 7. Say which with {} or D=dragon7.", choice)
