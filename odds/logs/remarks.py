"""Rows that are no coup: titles, footers and events. A count in one is a claim about the log."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from odds.errors import OddsError
from odds.logs.evidence import COUNTED, HANDS
from odds.logs.headings import SIDES, read_heading
from odds.sheets.sheet import tidy
from odds.sheets.written import parse_written

_NUMBER = re.compile(
    r"(?<![\w.])(?<!dragon )(?<!panda )(\d+(?:,\d{3})*(?:\.\d+)? ?%?)(?![\w.]\w)", re.I
)
_NEW_SHOE = re.compile(
    r"(?i)shuffle|shoe.?(start|begin|change)|(new|start).?shoe|^\W*shoe\W*\d+\W*$"
)
_COUNT_WORDS = ("total", "count", "stats", "win", "winner", "result", "id", "round", "hand")
_IDLE = {"played", "dealt", "rate", "percent", "percentage", "pct", "rows", "records", "grand", "n"}
_ALL_HANDS = re.compile(
    r"(?i)hands|rounds|games|coups|rows|records|(total|count).*(hand|round|game)|(hand|round|game).*count|[总總]局"
)
_UNITS = re.compile(r"(?i)hands|times|wins|total|[局次]")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
# Numbers that count nothing: dates, times, ids, pages, versions, decks and the table's limits.
_NO_FIGURE = re.compile(
    r"(?i)\d{1,4}([-/.])\d\d?\1\d{1,4}|\b\d\d?:\d\d(:\d\d)?\b|(\b|_)id\W*\d+|"
    r"\bplayer ?(#|no\b|number)\W*\d+|\b(min|max)(imum)?\W*(bet|wager)\W*[\d,]+|"
    r"\b(table|shoe|page|part|version|seed|session|seat|shift|run|export|report|no|nr)\W*\d[\d.]*"
    r"( ?(of|/) ?\d+)?|\b\d+\W?decks?\b|\bdecks?\W*\d+|^#\d+|\w#\d+|\d+ ?[桌靴副年月日]|"
    rf"\b(\d\d? )?{_MONTH}( \d\d?)?,? \d{{4}}\b|\b(fy|q\d|year)\W*\d{{4}}\b"
)


class SummaryCount(NamedTuple):
    """That `value` coups are `subject`, one of an Evidence's tags; or the sum of a column.

    With a `last_digit`, it is a rounded share of the coups. One that `is_sure` of its meaning
    is wrong if it fits nothing; another is then only not understood. `Player: 7` `may_be_a_name`.
    """

    subject: str
    value: Fraction
    last_digit: Fraction | None = None
    is_sure: bool = True
    may_be_a_name: bool = False


class Remark(NamedTuple):
    """`unread` is whether it has numbers that were not understood.

    One that is `all_counts` holds nothing else, and so cannot be a damaged coup.
    """

    row: int
    text: str
    counts: tuple[SummaryCount, ...] = ()
    unread: bool = False
    starts_a_shoe: bool = False
    all_counts: bool = False


def count_subject(label: str) -> str | None:
    """What `Total player wins`, `ties` or `stats.hands` counts."""
    text = label.strip(" :=,;()#|-")
    heading = read_heading("tie" if text == "T" else text)
    if not _IDLE.issuperset(heading.unknown):
        return None
    words = sorted(heading.words - {*_COUNT_WORDS}, key=lambda word: word not in SIDES)
    key = "_".join(words)
    if key in (*SIDES, "tie", *COUNTED):
        return key
    return HANDS if not key and _ALL_HANDS.search(label) else None


def read_remark(row: int, cells: Sequence[str]) -> Remark:
    text = " ".join(filter(None, map(tidy, cells)))[:1000]
    parts = _NUMBER.split(_NO_FIGURE.sub(" label ", text))
    labels, numbers = parts[0::2], parts[1::2]
    counts, rest = _counts(labels[:-1], numbers), labels[-1]
    # `45 ties` and `45 player wins` put the number first. `45,Player` is more likely a coup.
    plurals = [label if re.search(r"(?i)[a-z]s\b|%|^\W*$", label) else "" for label in labels[1:]]
    if len(others := _counts(plurals, numbers)) > len(counts):
        counts, rest = others, labels[0]
    unread = len(counts) < len(numbers)
    all_counts = len(counts) == len(numbers) > 0 and not re.search(r"\w", _UNITS.sub("", rest))
    return Remark(row, text, counts, unread, starts_a_shoe(text), all_counts)


def starts_a_shoe(text: str) -> bool:
    return _NEW_SHOE.search(text) is not None


def _counts(labels: Sequence[str], numbers: Sequence[str]) -> tuple[SummaryCount, ...]:
    """Each number that its label explains. In `Ties 9 (9.5%)`, the share has the count's label."""
    counts, subject = [], None
    for label, number in zip(labels, numbers, strict=True):
        follows = not re.search(r"\w", label) and number.endswith("%")
        subject = subject if follows else count_subject(label)
        if subject and (count := _count(subject, number, follows or "rate" in label.lower())):
            is_bare = label.strip(" :=,;#|-").lower() == "player" and count.last_digit is None
            counts.append(count._replace(may_be_a_name=is_bare))
    return tuple(counts)


def _count(subject: str, number: str, is_rate: bool) -> SummaryCount | None:
    try:
        value, last_digit = parse_written(number.rstrip(" %"), groups_first="," in number)
    except OddsError:
        return None
    if number.endswith("%"):
        return SummaryCount(subject, value / 100, last_digit / 100, is_rate)
    if value.denominator == 1:
        return SummaryCount(subject, value)
    return SummaryCount(subject, value, last_digit, is_rate) if value < 1 else None
