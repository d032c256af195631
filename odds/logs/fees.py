"""What a table's headings say of fees."""

import re
from collections.abc import Sequence

from odds.logs.headings import read_heading
from odds.logs.layout import Layout
from odds.logs.wager_columns import subject
from odds.sheets.columns import Column

_FEE = r"(?:fees?|手续费|手續費)(?: \d+)*"
_BESIDE_THE_FEE = re.compile(
    rf"\b(?:(?P<before>before|without|excl\w*)|after|less|plus|with|and|incl\w*) {_FEE}$"
)


def has_fees(layout: Layout) -> bool:
    return any(bet.fee for bet in layout.options.game.bets)


def fee_columns(layout: Layout, columns: Sequence[Column]) -> list[Column]:
    """`fee`, `Fee (20%)` and `tie_fee` are; `net after fee` and `fee rate` are not."""
    if "fee" in layout.given:
        return layout.of("fee")
    return [
        column
        for column in (columns if has_fees(layout) else ())
        if re.fullmatch(rf"(.* )?{_FEE}", subject(column)) and not fee_basis(column)
        if not read_heading(column.heading).says("net", "win", "result", "balance")
        if column not in layout.of("payout", "balance")
    ]


def fee_basis(column: Column) -> str:
    """Whether a heading says that its amounts stand `before` the fee or `after` it, if it does."""
    found = _BESIDE_THE_FEE.search(subject(column))
    return "" if not found else "before" if found["before"] else "after"


def subject_beside_the_fee(column: Column) -> str:
    """`tie net after fee` speaks of `tie`."""
    return _BESIDE_THE_FEE.sub("", subject(column)).strip()
