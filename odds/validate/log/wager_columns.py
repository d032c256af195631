"""Find the columns of a log that hold bets, stakes and payouts."""

import re

from odds.validate.log.headings import SIDES
from odds.validate.log.layout import Column, Layout, Wager

_ROLES = ("bet", "stake", "payout")


def find_wagers(layout: Layout) -> list[Wager]:
    """One bet, stake and payout, or several that their headings pair up, like `tie_stake`."""
    found = {role: [layout.columns[n] for n in layout.roles.get(role, ())] for role in _ROLES}
    for column in sorted(layout.free(), key=_doubt):
        role = _role(column)
        if role and role not in layout.roles and "id" not in column.heading.words:
            found[role].append(column)
    if len(found["bet"]) == 1:
        stakes, payouts = (
            [column.index for column in found[role] if role in layout.roles or _is_plain(column)]
            for role in _ROLES[1:]
        )
        if stakes and payouts:
            return [Wager(found["bet"][0].index, stakes[0], payouts[0])]
    bets, stake_of, payout_of = ({_subject(c): c.index for c in reversed(found[r])} for r in _ROLES)
    return [
        Wager(bets.get(name, name), stake_of[name], payout_of[name])
        for name in sorted(stake_of.keys() & payout_of.keys())
        if name or name in bets
    ]


def _role(column: Column) -> str | None:
    words = column.heading.words
    is_payout = bool(words & {"payout", "result"}) or column.heading.text.upper() in ("P/L", "P&L")
    if column.holds_money and (column.cells or not column.heading.says_only("bet", "type", "rank")):
        return "payout" if is_payout else "stake" if words & {"stake", "bet"} else None
    return "bet" if "bet" in words and not is_payout else None


def _is_plain(column: Column) -> bool:
    """Not `Win streak` or `Cumulative profit`, nor a flag. A currency's code is no stranger."""
    is_flag = {*column.cells} == {"0", "1"}
    known = all(re.fullmatch("[a-z]{3}|l|gross|loss", word) for word in column.heading.unknown)
    return known and not is_flag


def _doubt(column: Column) -> tuple[bool, ...]:
    """Among columns that could serve, the surest sorts first."""
    text, words = column.heading.text.lower(), column.heading.words
    return bool(column.heading.unknown), "side" in text, "pay" not in text, "result" in words


def _subject(column: Column) -> str:
    heading = column.heading
    words = [*heading.words.intersection(SIDES), *heading.unknown, str(heading.position or "")]
    return " ".join(words).strip()
