"""What each kind of chip is worth on each bet."""

from fractions import Fraction

from odds.describe.fields import fields
from odds.output.table import Cell, Json, Table, decimal, percent
from odds.risk.chips import ChipValues
from odds.sessions.chips import Chips

_WORTH = {
    "free_bet": "Free bet",
    "free_bet_lost_on_push": "Free bet lost on a push",
    "match_play": "Match play",
    "dead_chip": "Dead chip",
}
_ROLLING = {
    "break_even_rolling_commission": "Break-even commission",
    "house_edge_after_rolling": "House edge after rolling",
}


def document(chips: Chips) -> Json:
    return fields(chips, "shoe", "summary", "rolling", "bets", "assumptions", "warnings")


def tables(chips: Chips, digits: int) -> list[Table]:
    worth = [[key, *_shares(value, _WORTH, digits)] for key, value in chips.bets.items()]
    rolling = [
        [key, _coups(value.coups_per_dead_chip, digits), *_shares(value, _ROLLING, digits)]
        for key, value in chips.bets.items()
    ]
    columns = ["Bet", "Coups per dead chip", *_ROLLING.values()]
    return [
        Table(f"Shoe: {chips.shoe}"),
        Table("", notes=[*chips.summary, *chips.warnings]),
        Table("Worth, as a share of a chip's face", ["Bet", *_WORTH.values()], worth),
        Table("Rolling", columns, rolling).without_empty_columns(),
        Table("Assumed", notes=chips.assumptions),
    ]


def _shares(value: ChipValues, names: dict[str, str], digits: int) -> list[Cell]:
    shares = (getattr(value, name) for name in names)
    return [None if share is None else percent(share, digits) for share in shares]


def _coups(coups: Fraction | None, digits: int) -> Cell:
    return None if coups is None else decimal(coups, digits)
