"""What a table's headings say of fees."""

import re
from collections.abc import Sequence

from odds.logs.headings import read_heading
from odds.logs.layout import Layout
from odds.logs.wager_columns import subject
from odds.sheets.columns import Column


def has_fees(layout: Layout) -> bool:
    return any(bet.fee for bet in layout.options.game.bets)


def fee_columns(layout: Layout, columns: Sequence[Column]) -> list[Column]:
    """`fee` and `tie_fee` are; `net after fee` and `fee rate` are not."""
    return [
        column
        for column in (columns if has_fees(layout) else ())
        if re.fullmatch(r"(.* )?(fees?|手续费|手續費)", subject(column))
        if not read_heading(column.heading).says("net", "win", "result", "balance")
        if not re.search(r"\b(after|before|less|plus|with|without|and|incl|excl)", subject(column))
        if column not in layout.of("payout", "balance")
    ]
