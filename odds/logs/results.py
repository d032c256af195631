"""A cell that names a result: `B`, `庄赢`, `It's a tie!`, `Banker wins 7 to 4`, `Dragon 7`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from odds.bets.outcomes import PART_OF
from odds.logs.aliases import aliases
from odds.sheets.sheet import label_text

_WINNERS, _LOOSE_WINNERS, _FILLERS = map(aliases, ("winners", "loose_winners", "fillers"))
_RESPELLINGS = {
    "[闲閒閑]": " player ",
    "[庄莊]": " banker ",
    "和": " tie ",
    "[对對]子?": " pair ",
    "天牌|例牌": " natural ",
    "[家局点點]|'s\\b": " ",
    "[赢贏胜勝]|(?<=[a-z]{4})(wins?|won)\\b": " wins ",
    "(dragon|[龙龍]) ?[7七]": " dragon7 ",
    "(panda|熊[猫貓]) ?[8八]": " panda8 ",
}
_TOKEN = re.compile(r"dragon7|panda8|[$€£¥]?\d+(?:\.\d+)?|[^\W\d_]+")
_SIDE = "(player|banker|p|b)"
_LONGEST = 120


class WrittenResult(NamedTuple):
    """Values by the keys of FACTS, and the words that were not understood."""

    values: tuple[tuple[str, object], ...]
    stray: tuple[str, ...] = ()

    @property
    def winner(self) -> str | None:
        return next((str(value) for key, value in self.values if key == "winner"), None)


def outcome_result(outcome: str) -> WrittenResult:
    label = [(outcome, True)] if outcome in PART_OF else []
    return WrittenResult((("winner", PART_OF.get(outcome, outcome)), *label))


def read_result(cell: str, words: Mapping[str, str] = {}) -> WrittenResult | None:
    """All that a cell in a column of results says, or None if it names no one result.

    `words` are the user's own, each with its outcome.
    """
    text = label_text(cell)
    if text in words:
        return outcome_result(words[text])
    return _read(text) if len(text) <= _LONGEST else None


def is_result(cell: str, words: Mapping[str, str] = {}) -> bool:
    """Whether a cell can hardly be anything but a result. `B2` may be a table's name."""
    result = read_result(cell, words)
    doubtful = re.fullmatch(rf"(?i)[pbt]\W?\d+|{'|'.join(_LOOSE_WINNERS)}", cell.strip())
    return result is not None and not result.stray and not doubtful


@lru_cache(maxsize=4096)
def _read(text: str) -> WrittenResult | None:
    text = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|_", " ", text).lower()
    for pattern, spelling in _RESPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    words = f" {' '.join(_TOKEN.findall(text))} "
    values: list[tuple[str, object]] = []
    declared = re.search(r" (player|banker|dealer) (?:\d )?(?:hand )?(wins?|won|beats) ", words)
    words = _take_totals(_take_flags(words, values), values)
    if declared:
        words = re.sub(r" beats( player| banker)? ", " ", words) + declared[1]
    rest = words.split()
    winners = _named_winners(rest, values, declared is not None)
    if winners is None:
        return None
    stray = _take_score(rest, values, text)
    return WrittenResult((*(("winner", winner) for winner in winners), *values), stray)


def _take_flags(words: str, values: list[tuple[str, object]]) -> str:
    values += ((f"{_WINNERS[side]}_pair", True) for side in re.findall(f" {_SIDE} pair\\b", words))
    words = re.sub(f" {_SIDE} pair\\b", "", words)
    for flag in (*PART_OF, "natural", "pair"):
        if f" {flag} " in words:
            values.append((flag, True))
            words = words.replace(f" {flag} ", f" {PART_OF.get(flag, '')} ")
    return words


def _take_totals(words: str, values: list[tuple[str, object]]) -> str:
    """`Player 7 Banker 4`, where each side has one number. Several are more likely its cards."""
    pattern = rf" {_SIDE} (\d{{1,2}})(?= (?!\d))"
    totals = {_WINNERS[side]: int(total) for side, total in re.findall(pattern, words)}
    if len(totals) < 2:
        return words
    values += ((f"{side}_total", total) for side, total in totals.items())
    return re.sub(pattern, "", words)


def _named_winners(
    words: list[str], values: list[tuple[str, object]], declared: bool
) -> set[str] | None:
    """The one winner, or none if the totals give it. None if the words are not a result."""
    winners = {winner for w in words if (winner := _WINNERS.get(w) or _LOOSE_WINNERS.get(w))}
    totals = [total for key, total in values if key in ("player_total", "banker_total")]
    has_totals = bool(totals) and all(total in range(10) for total in totals)
    if not declared and _is_doubtful(words, values):
        return None
    return winners if len(winners) == 1 or (has_totals and not winners) else None


def _is_doubtful(words: list[str], values: list[tuple[str, object]]) -> bool:
    """`Player loses` and `Banker bet` name no winner, and `B B B` is three results."""
    is_run = len(words) > 1 and not values and _WINNERS.keys() >= {*words}
    return is_run or re.search(r"\b(los[est]|not?\b|bet)|[输輸]", " ".join(words)) is not None


def _take_score(words: list[str], values: list[tuple[str, object]], text: str) -> tuple[str, ...]:
    """Enter any numbers as a score, and return the words that mean nothing."""
    numbers = [word for word in words if re.fullmatch(r"[0-9]{1,2}", word)]
    if len(numbers) == 2:
        values.append(("score_sorted", tuple(sorted(map(int, numbers), reverse=True))))
    elif len(numbers) == 1:
        is_margin = re.search(r"\bby \d", text)
        values.append(("margin" if is_margin else "winning_total", int(numbers[0])))
    known = {*_FILLERS, *_WINNERS, *_LOOSE_WINNERS, *(numbers if len(numbers) < 3 else ())}
    return tuple(word for word in words if word not in known)
