"""A row among a table's coups that is a footer, a comment or a row of sums."""

import re
from collections.abc import Iterator
from contextlib import suppress

from odds.errors import OddsError
from odds.logs.cards import is_hand, shows_cards
from odds.logs.evidence import HANDS
from odds.logs.headings import SIDES
from odds.logs.money import read_money
from odds.logs.propose.columns import Plan
from odds.logs.remarks import Remark, SummaryCount, read_remark
from odds.logs.results import is_result
from odds.sheets.cells import damage
from odds.sheets.sheet import Row, is_remark
from odds.sheets.written import is_money

_SUMS = re.compile(r"(?i)\W*((grand |sub)?totals?|sum|合计|合計|总计|總計)\W*")
_STATISTIC = re.compile(r"(?i)\W*(average|avg|mean|median|m(in|ax)(imum)?|平均)\W*")
_FOUR_CARDS = re.compile(r"(?:\b(?:10|[0-9AKQJT])\b\W*){4}")


def read_footer(row: Row, plan: Plan) -> Remark | None:
    """The remark, or None if the row may be a damaged coup."""
    number, cells = row
    filled = list(filter(str.strip, cells))
    if shows_cards(cells) or any(map(damage, cells)):
        return None
    remark, shows_play = read_remark(number, cells), _shows_play(filled[1:], plan)
    if _SUMS.fullmatch(filled[0]) and not shows_play:
        return remark._replace(counts=(*remark.counts, *_sums(cells, plan)))
    if remark.all_counts:
        return remark
    return None if shows_play else _as_words(remark, cells, plan)


def _as_words(remark: Remark, cells: list[str], plan: Plan) -> Remark | None:
    filled = list(filter(str.strip, cells))
    if is_remark(cells) or remark.starts_a_shoe:
        return remark
    if not (
        _STATISTIC.fullmatch(filled[0]) or (_is_one_text(cells, plan) and _is_prose(filled, plan))
    ):
        return None
    # Figures in cells of their own, or a winner's name, may be all that is left of a coup.
    is_play = any(map(is_money, filled)) or (_names_a_result(filled, plan) and not remark.counts)
    return remark._replace(unread=remark.unread or is_play)


def _shows_play(cells: list[str], plan: Plan) -> bool:
    notation = plan.layout.options.notation
    return any(is_result(cell, notation) or is_hand(cell) for cell in cells)


def _names_a_result(cells: list[str], plan: Plan) -> bool:
    words = re.findall(r"\w{2,}", " ".join(cells))
    return any(is_result(word, plan.layout.options.notation) for word in words)


def _is_one_text(cells: list[str], plan: Plan) -> bool:
    """Commas may split a sentence, but one that fills the row is more likely a damaged coup."""
    layout, places = plan.layout, [n for n, cell in enumerate(cells) if cell.strip()]
    is_under_cards = any(column.index == places[0] for column in layout.of(*SIDES))
    return len(places) < len(layout.columns) and (len(places) == 1 or is_under_cards)


def _is_prose(filled: list[str], plan: Plan) -> bool:
    """A sentence or a rule across the table, and not a coup that lost its separators."""
    text = filled[0]
    if re.search(r'[;|\t"{]', text) or _FOUR_CARDS.search(text):
        return False
    if not (words := re.findall(r"\w+", text)):
        return len(filled) == 1
    is_sentence = sum(len(word) > 2 and word.isalpha() for word in words) > 1
    return is_sentence and not is_result(text, plan.layout.options.notation)


def _sums(cells: list[str], plan: Plan) -> Iterator[SummaryCount]:
    """Under stakes and payouts, their sums. A number under a column of words may be the hands."""
    summed = plan.layout.of("stake", "payout") if plan.money else []
    for column, cell in zip(plan.layout.columns, cells, strict=False):
        with suppress(OddsError):
            value = read_money(cell, plan.money.reader.marks if plan.money else "")
            if value is not None and column in summed:
                yield SummaryCount(f"sum of {column.name}", value)
            elif value and not column.mostly(is_money):
                yield SummaryCount(HANDS, value, is_sure=False)
