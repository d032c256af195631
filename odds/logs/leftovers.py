"""Tell a column that matched nothing: a mere label, or play that goes unchecked."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from odds.errors import Argument, Message
from odds.logs.cards import is_plain_hand, is_plainly_cards
from odds.logs.claims import is_flag, score_value
from odds.logs.headings import HeadingWords, read_heading
from odds.logs.money import sign_of
from odds.logs.notation import Notation
from odds.logs.results import is_result
from odds.sheets.cells import damage
from odds.sheets.columns import Column
from odds.sheets.sheet import label_text
from odds.sheets.written import is_money

_DATE_OR_TIME = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d\d?:\d\d")
_MONEY_TALK = re.compile(
    r"(?i)(\b(w[io]ns?|los[est]+|paid|pays|payout|profit|net|bets?|staked?|wagered|balance)\b"
    r"|[赢贏输輸]|派彩)[^\d#]{0,12}\d|[a-z] [+-]?[$€£¥]\d"
)
_FEWEST_CONSTANT_ROWS = 3


class Leftover(NamedTuple):
    """`name` is what sets it aside. `looks_like` is empty for a label."""

    name: str
    looks_like: str = ""
    remedy: str = Message("Give it a role with {}", Argument("columns", {"ROLE": "NAME"}))


def leftover(column: Column, notation: Notation) -> Leftover:
    heading = read_heading(column.heading)
    # `boosts.1.card` and `boosts.2.card` are one list.
    name = re.split(r"\.\d+(?:\.|$)", column.name)[0] or column.name
    if not column.filled:
        return Leftover(name)
    looks_like, role = _content(column, heading, notation)
    if column.is_constant and len(column.cells) >= _FEWEST_CONSTANT_ROWS:
        is_claim = heading.says("card", "winner", "result", "payout", "net", "win")
        if heading.is_label or not is_claim:
            return Leftover(name)
    if role:
        choice = Argument("columns", {role: name})
        return Leftover(name, looks_like, Message("If it is the {}, say {}", role, choice))
    if _is_money_in_words(column, heading, looks_like):
        return Leftover(name, "money", "Write its amounts as plain numbers")
    return Leftover(name, looks_like)


def _is_money_in_words(column: Column, heading: HeadingWords, looks_like: str) -> bool:
    has_units = bool(_money_role(heading)) and column.mostly(re.compile(r"\d").search)
    return looks_like == "money" or (looks_like == "play" and has_units)


def _content(column: Column, heading: HeadingWords, notation: Notation) -> tuple[str, str]:
    if not heading.says("table", "id"):
        if column.mostly(lambda cell: is_result(cell, notation)):
            return "results", "bet" if heading.says("bet", "guess") else "winner"
        if column.mostly(is_plain_hand):
            return "cards", ""
    if column.share(lambda cell: " " in cell and _MONEY_TALK.search(cell[:300])) > 0.2:
        return "money", ""
    if _is_label(column, heading):
        return "", ""
    looks_like = _vague_content(column, heading)
    return looks_like, _money_role(heading) if looks_like == "amounts" else ""


def _is_label(column: Column, heading: HeadingWords) -> bool:
    """No time or id is below 0, as `Profit to date` may be."""
    has_losses = _money_role(heading) and column.share(lambda c: c[0] in "-(" and is_money(c))
    return (heading.is_label and not has_losses) or column.mostly(_DATE_OR_TIME.search)


def _vague_content(column: Column, heading: HeadingWords) -> str:
    """What cells look like that a label could hold too."""
    if _is_serial(column) and not heading.is_play:
        return ""
    if column.mostly(is_flag) and column.share(lambda c: is_money(c) and not is_flag(c)):
        return "amounts"
    return next(
        (name for name, test in _TESTS.items() if column.mostly(test)), "play" * heading.is_play
    )


def _money_role(heading: HeadingWords) -> str:
    if heading.says("balance", "payout", "net", "win"):
        return "balance" if heading.says("balance") else "payout"
    return "stake" if heading.says("stake", "bet") else ""


def _is_serial(column: Column) -> bool:
    """Whether its numbers count up or down, as ids and times do, or are all long and different."""
    if not all(re.fullmatch(r"[0-9]{1,99}", label_text(cell)) for cell in column.filled):
        return False
    texts = list(filter(str.isdecimal, map(label_text, column.cells)))
    steps = [int(b) - int(a) for a, b in pairwise(texts) if a != b]
    if len(column.filled) == len(column.cells) and all(step == 1 for step in steps):
        return len(steps) > 0
    return (_count_on(steps) and len(column.filled) > 2) or min(map(len, texts)) > 5


def _count_on(steps: list[int]) -> bool:
    by_ones = max(steps.count(1), steps.count(-1)) >= 0.8 * len(steps)
    return by_ones or (len(steps) > 8 and (min(steps) > 0 or max(steps) < 0))


def _holds_play(cell: str) -> bool:
    """Whether text, or a list that is kept as JSON, has cards or results among its words."""
    words = re.findall(r"[^\W_]+[♠-♧]?", cell[:300])
    cards = sum(len(word) in (2, 3) and is_plainly_cards(word) for word in words)
    keys = re.findall(r'"(\w+)": ?', cell[:300])
    outcomes = re.search(r"(?i)\b(player|banker|tie)\W+(wins?|won|pair)|\b(?-i:[BPT]{5,})\b", cell)
    return bool(outcomes) or 2 * cards > len(words) or any(read_heading(k).is_play for k in keys)


_TESTS: dict[str, Callable[[str], object]] = {
    "flags": is_flag,
    "cards": is_plainly_cards,
    "scores": score_value,
    "amounts": is_money,
    "wins and losses": lambda cell: sign_of(cell) is not None,
    "cells that cannot be read": damage,
    "play": _holds_play,
}
