"""How logs write cards and winners, and the clashes that `--notation` settles."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from odds.errors import OddsError, argument, quoted
from odds.files.outcomes import OUTCOMES
from odds.game.cards import Card, parse_cards
from odds.sheets.sheet import is_blank, label_text, tidy

CHINESE_WINNERS = "庄莊闲閒閑和"
# These turn up in a Chinese log only if it is decoded rightly.
TELLTALE_CHARACTERS = CHINESE_WINNERS + "牌♠♥♦♣"

ZERO_READINGS = ("ten", "none", "either")
PAYOUT_READINGS = ("net", "gross", "winnings")

_WINNERS = {
    word: outcome
    for outcome, words in {
        "player": "p player punto 闲 閒 閑",
        "banker": "b banker bank banco 庄 莊",
        "tie": "t tie tied draw egalite égalité 和",
        "dragon7": "dragon7",
        "panda8": "panda8",
    }.items()
    for word in words.split()
}
_FILLER = re.compile(r"winner|wins?|won|natural|hand|game|[家赢贏胜勝局]|[\W_]")
_SUIT_WORDS = {
    "黑桃": "♠",
    "红桃": "♥",
    "紅桃": "♥",
    "红心": "♥",
    "紅心": "♥",
    "梅花": "♣",
    "方块": "♦",
    "方塊": "♦",
    "方片": "♦",
}
_NUMBERED_COURTS = {"11": "J", "12": "Q", "13": "K", "14": "A"}
_RUN_OF_CARDS = re.compile(r"(?i)((10|[2-9atjqk])[cdhs]){2,}|(?=.*[atjqk])(10|[2-9atjqk]){2,4}")


class Notation(NamedTuple):
    """What the user has settled. `winners` are exact cells or letters, and what they mean."""

    zero: str | None
    payout: str | None
    winners: Mapping[str, str]

    def winner(self, cell: str) -> str | None:
        """The outcome that a cell names, if it names one."""
        text = label_text(cell)
        word = _FILLER.sub("", text.lower())
        # `Banker wins 7 to 4`, but not `B2`, which may be a name.
        scored = re.fullmatch(
            rf"(\D{{3,}}?|[{CHINESE_WINNERS}])(on|with|by|at)?\d((to|over|vs)?\d)?", word
        )
        return (
            self.winners.get(text)
            or _WINNERS.get(word)
            or (_WINNERS.get(scored[1]) if scored else None)
        )


def draw_or_dragon() -> OddsError:
    choice = argument("notation", {"D": "tie"})
    return OddsError(f"D could be a draw or a Dragon 7. Say which with {choice} or D=dragon7.")


def parse_notation(choices: Mapping[str, str]) -> Notation:
    """From `{"0": "none", "D": "dragon7", "payout": "gross"}`."""
    zero = payout = None
    winners = {}
    for key, meaning in ((str(k), str(v).lower()) for k, v in choices.items()):
        if key == "0" and meaning in ZERO_READINGS:
            zero = meaning
        elif key == "payout" and meaning in PAYOUT_READINGS:
            payout = meaning
        elif key != "payout" and meaning in OUTCOMES:
            winners[key] = meaning
        else:
            raise OddsError(
                f"{argument('notation')} {quoted(f'{key}={meaning}')} is not known. Use "
                f"0={'|'.join(ZERO_READINGS)}, "
                f"payout={'|'.join(PAYOUT_READINGS)} or TEXT={'|'.join(OUTCOMES)}."
            )
    return Notation(zero, payout, winners)


@lru_cache(maxsize=8192)
def written_cards(cell: str, numbered_courts: bool = False) -> tuple[Card, ...]:
    """The cards in a cell, with any usual brackets and separators, or none between suited ones."""
    text = label_text(cell)
    if is_blank(text) or text == "-1":
        return ()
    for word, symbol in _SUIT_WORDS.items():
        text = text.replace(word, symbol)
    words = []
    for word in re.sub(r"""[][(){}'"|/;+_:、`*]""", " ", text).replace(",", " ").split():
        if numbered_courts:
            word = re.sub(r"1[1-4]", lambda number: _NUMBERED_COURTS[number[0]], word)
        if len(word) < 16 and _RUN_OF_CARDS.fullmatch(word):
            word = " ".join(re.findall(r"(?i)(?:10|\w)[cdhs]?", word))
        if not is_blank(word):
            words.append(word)
    return parse_cards(" ".join(words))


def card_count(cell: str) -> int | None:
    """How many cards a cell holds, or None if it holds something else."""
    try:
        return len(written_cards(cell, True)) if len(cell) < 200 else None
    except OddsError:
        return None


def written_suit(cell: str) -> str | None:
    """The suit in a cell of its own, or None if it is not one that has a name."""
    try:
        return written_cards("A" + tidy(cell))[0].suit
    except OddsError:
        return None
