"""A table's columns of fees, and whether its other amounts include them."""

import re
from collections.abc import Sequence

from odds.logs.betting import BetReader
from odds.logs.dealt import Dealt
from odds.logs.headings import read_heading
from odds.logs.money import AmountColumn
from odds.logs.propose.draft import Layout
from odds.logs.propose.money_trial import Trial
from odds.logs.propose.wagers import subject
from odds.sheets.columns import Column

_FEE = r"(?:fees?|手续费|手續費)(?: \d+)*"
_WITH_THE_FEE = re.compile(rf"\b(?:plus|with|and|incl\w*) {_FEE}$")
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


def _includes_fee(stake: Column, totals_too: bool) -> bool:
    is_total = read_heading(stake.heading).says("total") and not fee_basis(stake)
    return bool(_WITH_THE_FEE.search(subject(stake))) or (totals_too and is_total)


def subject_beside_the_fee(column: Column) -> str:
    """`tie net after fee` speaks of `tie`."""
    return _BESIDE_THE_FEE.sub("", subject(column)).strip()


def as_a_fee(column: Column, trial: Trial) -> AmountColumn:
    """Of all of a row's wagers, or of one."""
    scopes = (trial.everything, *((n,) for n in trial.everything))
    return max(
        (AmountColumn(column, "fee", scope) for scope in scopes), key=lambda a: trial.fit(a).share
    )


def stake_reader(
    layout: Layout, dealt: Dealt, plain: BetReader, fees: Sequence[Column]
) -> BetReader:
    """`stake with fee` includes it. So does `total bet`, if a column of fees bears that out."""

    def reader(totals_too: bool) -> BetReader:
        wagers = [w._replace(includes_fee=_includes_fee(w.stake, totals_too)) for w in plain.wagers]
        return BetReader(wagers, [], plain.marks, plain.names)

    def fees_right(stakes: BetReader) -> int:
        trial = Trial(layout, dealt, stakes)
        return sum(trial.fit(as_a_fee(column, trial)).right for column in fees)

    if not has_fees(layout):
        return plain
    best = max(reader(False), reader(True), key=fees_right)
    layout.notes += (f"{w.stake.name} includes the fee." for w in best.wagers if w.includes_fee)
    return best
