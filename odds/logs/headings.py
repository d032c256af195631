"""What a column's heading says, as a set of plain words."""

import re
from functools import lru_cache
from typing import NamedTuple

from odds.logs.aliases import aliases
from odds.sheets.sheet import tidy

SIDES = ("player", "banker")

_VOCABULARY = aliases("headings")
_CHINESE_WORD = "|".join(sorted((w for w in _VOCABULARY if not w.isascii()), key=len, reverse=True))
# Names with a digit or a mark in them, which would otherwise fall apart.
_RESPELLINGS = {
    r"(?i)(dragon|龙|龍)[ _-]?(7|七)": " dragonseven ",
    r"(?i)(panda|熊猫|熊貓)[ _-]?(8|八)": " pandaeight ",
    r"(?i)(?<![a-z])p ?[/&n] ?l\b|\bwin ?[/_-]? ?loss\b|\bw/l\b": " net ",
    r"(?i)\b(two|2)[ _-]card": " opening card",
}
_PLAY = frozenset(_VOCABULARY.values()) - {
    *(*SIDES, "shoe", "table", "round", "id", "event", "bettor", "type", "rank", "opening", "count")
}
_MORE_PLAY = re.compile(
    r"bonus|jackpot|multipl|commission|prize|boost|lucky|tiger|dragon|panda|loss|^[pb]p$"
)
_LABEL = re.compile(
    r"(?<![a-z])(time|date|ts|at$|seq|sequence|note|comment|remark|currency|duration|latency|ms|"
    r"seed|nonce|hash|version|ip|uid|uuid|counter|unnamed|limit|min|max|decks?|shuffle|age)"
    r"(s|stamp|time|id|name)?(?![a-z])|时间|時間|日期|序|备注|備註"
)
# Labels that may only say whose money or play it is, as in `Casino Win` and `Session Profit`.
_OWNER = re.compile(
    r"(?<![a-z])(day|hour|month|year|at|seat|dealer|croupier|session|row|trial|casino|venue|"
    r"operator|provider|strategy)(s|stamp|time|id|name)?(?![a-z])|荷官"
)
# Tokens that only seem to be known words run together.
_WHOLE_TOKENS = ("pp", "bp", "pb", "bb", "valid")


class HeadingWords(NamedTuple):
    """`words` are the meanings of its known words; `unknown` are the rest."""

    text: str
    words: frozenset[str]
    unknown: tuple[str, ...]
    position: int | None

    @property
    def side(self) -> str | None:
        sides = self.words.intersection(SIDES)
        return next(iter(sides)) if len(sides) == 1 else None

    def says(self, *words: str) -> bool:
        """Whether it has any of these meanings."""
        return not self.words.isdisjoint(words)

    def says_only(self, *words: str) -> bool:
        return not self.unknown and self.words <= {*words}

    @property
    def is_known(self) -> bool:
        return bool(self.words) and not self.unknown

    @property
    def is_label(self) -> bool:
        """Whether it names a time, an id, a name or the like."""
        names_a_thing = self.says("shoe", "table", "round", "bettor", "event", "type", "rank")
        name = " ".join(tokens(self.text.rpartition(".")[2]))
        if self.says("id") or _LABEL.search(name) or (_OWNER.search(name) and not _is_owned(name)):
            return not (self.says("id") and self.says("card", "total", "winner", "win"))
        return names_a_thing and not self.is_play

    @property
    def is_play(self) -> bool:
        """Whether it speaks of cards, outcomes, scores or money."""
        return self.says(*_PLAY - {"hand"}) or bool(_MORE_PLAY.search(self.text.lower()))


def _is_owned(name: str) -> bool:
    """`seat bet` and `profit of the session` are about play. `bet strategy` is not."""
    is_money = read_heading(name).says("payout", "net", "balance", "stake")
    return is_money or read_heading(name.rpartition(" ")[2]).is_play


def tokens(text: str) -> list[str]:
    """The words and numbers of `playerHand_1`, in lower case."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:200])
    for pattern, spelling in _RESPELLINGS.items():
        spaced = re.sub(pattern, spelling, spaced)
    return re.findall(r"\d+|[^\W\d_]+", spaced.lower())


@lru_cache(maxsize=4096)
def meanings(token: str) -> tuple[str, ...] | None:
    """What the words that run together in a token mean, the longest first. None if one is new."""
    if token.isdecimal() or not token:
        return (token[:9],) if token else ()
    if token in _WHOLE_TOKENS:
        return None
    for size in range(min(len(token), 12), 0, -1):
        if token[:size] in _VOCABULARY and (rest := meanings(token[size:])) is not None:
            return (_VOCABULARY[token[:size]], *rest)
    return None


@lru_cache(maxsize=4096)
def read_heading(cell: str) -> HeadingWords:
    """`playerHand.cards`, `pcard1`, `b total` and `闲家牌` all come apart into words."""
    text = tidy(cell)
    words, unknown = _words(text)
    # Only next to its cards is the dealer the Banker hand, and not a member of staff.
    if unknown == ["dealer"] and {"card", "hand", "total"} & {*words}:
        words, unknown = [*words, "banker"], []
    numbers = [int(word) for word in words if word.isdecimal()]
    known = frozenset(word for word in words if word and not word.isdecimal())
    return HeadingWords(text, known, tuple(unknown), numbers[-1] if numbers else None)


def _words(text: str) -> tuple[list[str], list[str]]:
    words: list[str] = []
    unknown: list[str] = []
    for part in text[:200].rstrip(".").split("."):
        # Unknown words further up a JSON path, as in `data.player.cards`, tell nothing.
        if set(words).isdisjoint(SIDES):
            unknown.clear()
        for token in tokens(part):
            known = meanings(token)
            if known is None:
                unknown.append(token)
                # Chinese has no spaces to show where a known word ends.
                known = tuple(_VOCABULARY[word] for word in re.findall(_CHINESE_WORD, token))
            words += known
    return words, unknown


def is_numbered_shoe(cell: str) -> bool:
    """`Shoe 2` or `Table 7`, which heads a whole run of coups."""
    heading = read_heading(cell)
    is_numbered = heading.position is not None and heading.says("shoe", "table")
    return is_numbered and heading.says_only("shoe", "table", "id", "result", "winner")
