"""The clashes of notation that a file cannot settle, and that the user does."""

from collections.abc import Mapping
from typing import NamedTuple

from odds.bets.outcomes import OUTCOMES
from odds.errors import Argument, OddsError, quoted
from odds.logs.cards import Numbering, parse_numbering

CHINESE_WINNERS = "庄莊闲閒閑和"

ZERO_READINGS = ("ten", "none", "either")
PAYOUT_READINGS = ("net", "gross", "winnings")
SHOWN, OMITTED = "shown", "omitted"  # of a printed card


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
            cards = parse_numbering(meaning)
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


def draw_or_dragon() -> OddsError:
    choice = Argument("notation", {"D": "tie"})
    return OddsError("D could be a draw or a Dragon 7. Say which with {} or D=dragon7.", choice)
