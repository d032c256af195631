"""What a column's heading says, as a set of plain words."""

import re
from typing import NamedTuple

from odds.sheets.sheet import tidy

SIDES = ("player", "banker")

_VOCABULARY = {
    word: meaning
    for meaning, words in {
        "player": "player players punto p 闲 閒 閑",
        "banker": "banker bankers bank banco b 庄 莊",
        "card": "card cards c 牌",
        "hand": "hand hands 手",
        "total": "total totals score scores points point pts sum tot 点 點",
        "value": "value values val",
        "rank": "rank ranks face name code symbol",
        "suit": "suit suits 花色",
        "winner": "winner winners winning 赢家 贏家 胜方 勝方 赢方 贏方",
        "result": "result results outcome outcomes 结果 結果",
        "shoe": "shoe shoes 靴",
        "table": "table 桌",
        "round": "round rounds coup game 局",
        "id": "id no nr num number index 号 號 编号 編號",
        "event": "event action",
        "bet": "bet bets wager wagers side selection spot 下注 投注",
        "type": "type kind on 类型 類型",
        "stake": "stake stakes amount amt size 金额 金額",
        "payout": (
            "payout payouts payoff paid pay win won winnings net profit pnl return returned "
            "派彩 输赢 輸贏"
        ),
        "1": "first st 一",
        "2": "second nd 二",
        "3": "third rd draw drawn 三",
        "": "the of s final 总 總 开牌 開牌 项目 項目 家 数 數 第 张 張 面",
    }.items()
    for word in words.split()
}
_ANY_WORD = "|".join(sorted(_VOCABULARY, key=len, reverse=True))


class Heading(NamedTuple):
    """`words` are the meanings of its known words; `unknown` are the rest."""

    text: str
    words: frozenset[str]
    unknown: tuple[str, ...]
    position: int | None

    @property
    def side(self) -> str | None:
        sides = self.words.intersection(SIDES)
        return next(iter(sides)) if len(sides) == 1 else None

    def says_only(self, *words: str) -> bool:
        return not self.unknown and self.words <= {*words}


def read_heading(cell: str) -> Heading:
    """`playerHand.cards`, `pcard1`, `b total` and `闲家牌` all come apart into words."""
    text = tidy(cell)
    words: list[str] = []
    unknown: list[str] = []
    for part in text[:200].split("."):
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", part).lower()
        # Unknown words further up a JSON path, as in `data.player.cards`, tell nothing.
        if not words or set(words).isdisjoint(SIDES):
            unknown.clear()
        for token in re.findall(r"\d+|[^\W\d_]+", spaced, re.IGNORECASE):
            if token.isdecimal():
                words.append(token)
            elif len(token) < 30 and re.fullmatch(f"({_ANY_WORD})+", token):
                words += _split(token)
            else:
                unknown.append(token)
                if not token.isascii():  # Chinese has no spaces to show where a known word ends.
                    words += (
                        _VOCABULARY[w] for w in re.findall(_ANY_WORD, token) if not w.isascii()
                    )
    # Only next to its cards is the dealer the Banker hand, and not a member of staff.
    if unknown == ["dealer"] and {"card", "hand", "total"} & {*words}:
        words, unknown = [*words, "banker"], []
    numbers = [int(word) for word in words if word.isdecimal()]
    meanings = frozenset(word for word in words if word and not word.isdecimal())
    return Heading(text, meanings, tuple(unknown), numbers[-1] if numbers else None)


def _split(token: str) -> list[str]:
    """The meanings of words that are run together, the longest first."""
    if not token:
        return []
    size = next(
        size
        for size in range(len(token), 0, -1)
        if token[:size] in _VOCABULARY and re.fullmatch(f"({_ANY_WORD})*", token[size:])
    )
    return [_VOCABULARY[token[:size]], *_split(token[size:])]
