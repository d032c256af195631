"""Settle what each column of money means: by its heading, and by how its readings fit."""

import re
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from odds.errors import Argument, OddsError, quoted
from odds.logs.betting import BetReader, LoggedBets
from odds.logs.claims import is_flag
from odds.logs.dealt import Dealt
from odds.logs.headings import HeadingWords, read_heading
from odds.logs.money import READINGS, AmountColumn, BalanceColumn, WagerColumns, sign_of
from odds.logs.notation import PAYOUT_READINGS
from odds.logs.propose.draft import Layout
from odds.logs.propose.fees import (
    as_a_fee,
    fee_basis,
    fee_columns,
    has_fees,
    stake_reader,
    subject_beside_the_fee,
)
from odds.logs.propose.matching import LEAST_AGREEMENT
from odds.logs.propose.money_trial import Fit, Trial
from odds.logs.propose.wagers import PAYOUT_WORDS, find_wagers, subject
from odds.sheets.columns import Column
from odds.sheets.written import decimal_marks, is_money

_OTHER_ROLES = {"staked": "total_stake", "put up": "total_stake", "sign": "won", "won": "won"} | {
    reading: reading for reading in ("turnover", "commission", "fee")
}
_FIRST_LOOK = 12  # rows, which turn most spare columns away


class MoneyColumns(NamedTuple):
    """All that a table says of bets."""

    reader: BetReader
    balances: list[BalanceColumn]


def find_money(layout: Layout, dealt: Dealt, names: LoggedBets) -> MoneyColumns | None:
    """The wagers, and every column that can be read as their payout, their sum or a balance."""
    wagers = find_wagers(layout)
    if not wagers:
        return None
    columns = layout.of("payout", "balance") + [c for c, h in layout.free() if _may_be_money(c, h)]
    marks = _marks(layout, columns)
    fees = fee_columns(layout, columns)
    stakes = stake_reader(layout, dealt, BetReader(wagers, [], marks, names), fees)
    wagers = list(stakes.wagers)
    glance = _Chooser(layout, wagers, Trial(layout, dealt, stakes, _FIRST_LOOK))
    chooser = _Chooser(layout, wagers, Trial(layout, dealt, stakes))
    others = (column for column in columns if column not in fees and glance.may_fit(column))
    found = list(map(chooser.choose, sorted(others, key=_doubt)))
    amounts = [each for each in found if isinstance(each, AmountColumn)]
    if fees:
        amounts = [*map(chooser.beside_a_fee, amounts), *(as_a_fee(c, chooser.trial) for c in fees)]
    balances = [each for each in found if isinstance(each, BalanceColumn)]
    _take(layout, amounts, balances)
    return MoneyColumns(BetReader(wagers, amounts, marks, names), balances)


def _marks(layout: Layout, columns: Sequence[Column]) -> str:
    """The marks before decimals, in the columns that are named as money."""
    named = [column for column in columns if read_heading(column.heading).is_play]
    return decimal_marks(cell for c in (*layout.of("stake", "payout"), *named) for cell in c.filled)


def _take(
    layout: Layout, amounts: Sequence[AmountColumn], balances: Sequence[BalanceColumn]
) -> None:
    layout.roles["payout"] = []  # One that the user named may have turned out to be a balance.
    for column, reading, _ in amounts:
        layout.take(_OTHER_ROLES.get(reading, "payout"), [column])
        layout.notes.append(f"{column.name} is read as {READINGS[reading]}.")
    for balance in balances:
        layout.take("balance", [balance.column])
        layout.notes.append(f"{balance.column.name} is read as a running total.")


def _may_be_money(column: Column, heading: HeadingWords) -> bool:
    if heading.is_label or heading.says("stats", "count"):
        return False
    if not column.filled:
        return heading.says("payout", "net")
    return column.mostly(is_money) or _holds_signs(column)


def _holds_signs(column: Column) -> bool:
    return column.share(lambda cell: sign_of(cell) is not None) > LEAST_AGREEMENT


def _doubt(column: Column) -> tuple[bool, bool, str]:
    heading = read_heading(column.heading)
    return not heading.says("payout"), not heading.says("net"), heading.text


class _Chooser:
    """A named column gets its best reading, however badly that fits; another only a close one."""

    def __init__(self, layout: Layout, wagers: Sequence[WagerColumns], trial: Trial) -> None:
        self.layout, self.wagers, self.trial = layout, wagers, trial

    def may_fit(self, column: Column) -> bool:
        if read_heading(column.heading).is_play or column in self.layout.of("payout", "balance"):
            return True
        amounts = (
            AmountColumn(column, r, self.trial.everything) for r in self._readings(column, False)
        )
        fits = (*map(self.trial.fit, amounts), self.trial.best_balance(column)[1])
        return max(fit.share for fit in fits) > 0.7

    def choose(self, column: Column) -> AmountColumn | BalanceColumn | None:
        heading = read_heading(column.heading)
        balance, running = self.trial.best_balance(column)
        if self._is_named(column, "balance", _is_balance(heading)):
            return balance
        scopes = self._scopes(column)
        is_named = self._is_named(column, "payout", bool(scopes) and heading.says(*PAYOUT_WORDS))
        amount = self._best_amount(column, scopes, is_named)
        fit = self.trial.fit(amount)
        if running.right > fit.right and (running.share > 0.5 if is_named else running.is_close):
            return balance
        if is_named:
            return self._on_its_basis(amount)
        is_telling = _fits_beyond_zeros(column, fit) and self.trial.is_ever_filled(amount)
        return amount if fit.is_close and is_telling else None

    def _best_amount(
        self, column: Column, scopes: list[tuple[int, ...]], is_named: bool
    ) -> AmountColumn:
        options = product(self._readings(column, is_named), scopes or [self.trial.everything])
        return self._best(AmountColumn(column, *option) for option in options)

    def _best(self, amounts: Iterable[AmountColumn]) -> AmountColumn:
        return max(amounts, key=lambda amount: self.trial.fit(amount).share)

    def _readings(self, column: Column, is_named: bool) -> list[str]:
        readings = _readings(column, is_named)
        if fee_basis(column) == "before":
            return ["before fee" if reading == "net" else reading for reading in readings]
        return readings + ["put up"] * ("staked" in readings and has_fees(self.layout))

    def beside_a_fee(self, amount: AmountColumn) -> AmountColumn:
        """Only a log that books the fee in a column of its own may leave it out of the net."""
        is_open = amount.reading == "net" and not fee_basis(amount.column)
        before = [amount._replace(reading="before fee")] * is_open
        return self._best([amount, *before])

    def _is_named(self, column: Column, role: str, by_heading: bool) -> bool:
        if role in self.layout.given or column in self.layout.of("payout", "balance"):
            return column in self.layout.of(role)
        return by_heading

    def _scopes(self, column: Column) -> list[tuple[int, ...]]:
        """The wagers that a payout's heading may speak of: its own, or all of them."""
        key = subject_beside_the_fee(column)
        own: list[tuple[int, ...]] = [
            (n,)
            for n, (bet, stake, _) in enumerate(self.wagers)
            if key in (subject(stake), bet if isinstance(bet, str) else subject(bet))
        ]
        is_shared = key == "" or (key == "player" and len(self.wagers) == 1)
        return own + [self.trial.everything] * is_shared

    def _on_its_basis(self, amount: AmountColumn) -> AmountColumn:
        """Losses tell most, since a fault in paying wins must not pass for another basis."""
        given = self.layout.options.notation.payout
        is_net = read_heading(amount.column.heading).says("net")
        # The option is for the column in doubt, where a plainly net one stands beside it.
        if amount.reading in PAYOUT_READINGS and given and not is_net:
            return amount._replace(reading=given)
        if amount.reading not in PAYOUT_READINGS:
            return amount
        return amount._replace(reading=self._basis(amount, is_net))

    def _basis(self, amount: AmountColumn, is_net: bool) -> str:
        zeros, negatives = self.trial.losses(amount)
        gross, winnings = (
            self.trial.fit(amount._replace(reading=each)).right for each in ("gross", "winnings")
        )
        if zeros > negatives:
            return "winnings" if winnings > gross else "gross"
        if negatives or gross <= winnings or is_net:
            return "net"
        raise OddsError(
            "{} seems to include the stake, and no loss shows whether it should. Say so with {}, "
            "or payout=net.",
            quoted(amount.column.name),
            Argument("notation", {"payout": "gross"}),
        )


def _fits_beyond_zeros(column: Column, fit: Fit) -> bool:
    """A column that is mostly 0 fits any reading that is mostly 0."""
    not_zero = sum(count for cell, count in column.filled.items() if re.search("[^0.,]", cell))
    return len(column.filled) > 1 and 4 * (1 - fit.share) <= not_zero / len(column.cells)


def _is_balance(heading: HeadingWords) -> bool:
    """`balance` and `cumulative profit` are; `cumulative stake` and `balance change` are not."""
    is_other = heading.says("stake", "payout", "margin", "count") or (
        not {"change", "delta", "average", "rate"}.isdisjoint(heading.unknown)
    )
    return heading.says("balance") and not is_other


def _readings(column: Column, is_named: bool) -> list[str]:
    is_words = not all(map(is_money, column.filled))
    if _holds_signs(column) and is_words:
        return ["sign" if 0 in map(sign_of, column.filled) else "won"]
    if not is_named and re.search(r"(?i)\bcomm(ission)?(\b|_)|佣金|抽水", column.heading):
        return ["commission"]
    if re.search(r"(?i)house|ggr", column.heading):
        return ["house"]
    if "casino" in column.heading.lower():  # What the casino won, or what was won there.
        return ["house", "net", "gross", "winnings"]
    flags = ["won"] * (bool(column.filled) and all(map(is_flag, column.filled)))
    return [
        "net",
        "gross",
        "winnings",
        *flags,
        *([] if is_named else ["house", "staked", "turnover"]),
    ]
