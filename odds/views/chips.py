"""What each kind of chip is worth on each bet."""

from collections.abc import Sequence

from odds.describe.fields import fields
from odds.output.table import DECIMAL, SHARE, Column, Json, Table
from odds.output.tidy import from_records
from odds.sessions.chips import Chips
from odds.views.records import record

_WORTH = (
    Column("Free bet", SHARE, "free_bet"),
    Column("Free bet lost on a push", SHARE, "free_bet_lost_on_push"),
    Column("Match play", SHARE, "match_play"),
    Column("Dead chip", SHARE, "dead_chip"),
)
_ROLLING = (
    Column("Coups per dead chip", DECIMAL, "coups_per_dead_chip"),
    Column("Break-even commission", SHARE, "break_even_rolling_commission"),
    Column("House edge after rolling", SHARE, "house_edge_after_rolling"),
)


def document(chips: Chips) -> Json:
    return fields(chips, "shoe", "summary", "rolling", "bets", "assumptions", "warnings")


def tables(chips: Chips, digits: int) -> list[Table]:
    return [
        Table(f"Shoe: {chips.shoe}"),
        Table("", notes=[*chips.summary, *chips.warnings]),
        _by_bet("Worth, as a share of a chip's face", _WORTH, chips),
        _by_bet("Rolling", _ROLLING, chips).without_empty_columns(),
        Table("Assumed", notes=chips.assumptions),
    ]


def _by_bet(title: str, columns: Sequence[Column], chips: Chips) -> Table:
    rows = [[bet, *(getattr(each, c.key) for c in columns)] for bet, each in chips.bets.items()]
    return Table(title, ["Bet", *columns], rows)


def tidy(chips: Chips) -> Table:
    return from_records({"bet": bet, **record(values)} for bet, values in chips.bets.items())


def remarks(chips: Chips) -> Sequence[str]:
    return chips.warnings
