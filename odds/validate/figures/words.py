"""Deck counts as tables write them, and Chinese in one script."""

import re
from collections.abc import Iterable

_SIMPLIFIED = str.maketrans(
    "莊閒閑對龍寶貓運級贏勝機幾優勢場賠標準變異數組項類結報還饋傭無種稱註總計邊際獎來備說兩隻輸現",
    "庄闲闲对龙宝猫运级赢胜机几优势场赔标准变异数组项类结报还馈佣无种称注总计边际奖来备说两只输现",
)
_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBER_WORDS = {
    word: str(n)
    for words in (_WORDS, [*"一二三四五六七八九十", "十一", "十二"])
    for n, word in enumerate(words, 1)
} | {"single": "1", "double": "2", "单": "1", "两": "2", "无限": "inf", "∞": "inf"}
_COUNT = rf"(\d+|inf(?:inite)?|{'|'.join(sorted(_NUMBER_WORDS, key=len, reverse=True))})"
DECKS = re.compile(
    rf"(?ia)(?<![a-z\d])(?:{_COUNT}(?:[ _-]?decks?(?! less \d)| ?副牌?)"
    rf"|(?:decks?|副数)[ _]?[:=]? ?{_COUNT}(?![.,]?\d| ?%)"
    r"|(infinite|custom \d+-card) shoe)(?![a-z\d])"
)


def simplified(text: str) -> str:
    """Traditional characters as simplified ones, for the words of a table of odds."""
    return text if text.isascii() else text.translate(_SIMPLIFIED)


def deck_count(cell: str) -> str:
    """`8` for `8 decks`, `eight`, `8.0` or `八副`."""
    text = re.sub(r"[ -]*(decks?|shoe|副牌?)$|[.,]0+$", "", simplified(cell).lower())
    return _NUMBER_WORDS.get(text, text)


def is_deck_count(cell: str) -> bool:
    """Whether a heading could be a number of decks."""
    return bool(re.fullmatch(r"[1-9]|1[0-2]|inf(inite|inity)?", deck_count(cell)))


def titled_decks(titles: Iterable[str]) -> str:
    """The deck count of the last title that names any. If it names several, all of them."""
    found = [
        sorted({deck_count("".join(parts)) for parts in DECKS.findall(simplified(title))})
        for title in titles
    ]
    return " or ".join(next(filter(None, reversed(found)), []))
