"""A row among a table's coups that is a footer, a comment or a row of sums."""

import re
from collections.abc import Iterator
from contextlib import suppress

from odds.errors import OddsError
from odds.logs.evidence import HANDS
from odds.logs.money import is_money, read_money
from odds.logs.remarks import Count, Remark, read_remark
from odds.logs.results import is_result
from odds.logs.roles import Plan
from odds.logs.written_cards import is_hand, shows_cards
from odds.sheets.cells import damage
from odds.sheets.sheet import Row, is_remark

_SUMS = re.compile(r"(?i)\W*((grand |sub)?totals?|sum|合计|合計|总计|總計)\W*")


def read_footer(row: Row, plan: Plan) -> Remark | None:
    """The remark, or None if the row may be a damaged coup."""
    number, cells = row
    filled = list(filter(str.strip, cells))
    if shows_cards(cells) or any(map(damage, cells)):
        return None
    remark, shows_play = read_remark(number, cells), _shows_play(filled[1:], plan)
    if _SUMS.fullmatch(filled[0]) and not shows_play:
        return remark._replace(counts=(*remark.counts, *_sums(cells, plan)))
    is_words = is_remark(cells) or remark.starts_a_shoe or _is_prose(filled, plan)
    return remark if remark.all_counts or (is_words and not shows_play) else None


def _shows_play(cells: list[str], plan: Plan) -> bool:
    notation = plan.layout.options.notation
    return any(is_result(cell, notation) or is_hand(cell) for cell in cells)


def _is_prose(filled: list[str], plan: Plan) -> bool:
    """A sentence or a rule across the table, and not a coup that lost its separators."""
    if len(filled) > 1 or len(plan.layout.columns) < 2 or re.search(r'[;|\t"{]', filled[0]):
        return False
    words = re.findall(r"\w+", filled[0])
    has_result = any(is_result(word, plan.layout.options.notation) for word in words)
    return not words or (not has_result and sum(len(w) > 2 and w.isalpha() for w in words) > 1)


def _sums(cells: list[str], plan: Plan) -> Iterator[Count]:
    """Under stakes and payouts, their sums. A number under a column of words may be the hands."""
    summed = plan.layout.of("stake", "payout") if plan.money else []
    for column, cell in zip(plan.layout.columns, cells, strict=False):
        with suppress(OddsError):
            value = read_money(cell, plan.money.reader.marks if plan.money else "")
            if value is not None and column in summed:
                yield Count(f"sum of {column.name}", value)
            elif value and not column.mostly(is_money):
                yield Count(HANDS, value, is_sure=False)
