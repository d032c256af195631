"""A progressive meter, and the pays that are shares of it."""

import re
from fractions import Fraction
from typing import NamedTuple

from odds.errors import OddsError, quoted
from odds.numbers import Number, parse_money, parse_share, parse_whole

MAX_PLAYERS = 1000


class Meter(NamedTuple):
    """In money: the stake, the seed and the `amount` shown. `players` share the table."""

    stake: Fraction
    seed: Fraction
    contribution: Fraction  # the share of each stake that goes on the meter
    amount: Fraction
    players: int = 1

    def pays(self, share: Fraction) -> Fraction:
        """The net pay of a line that returns this share. The stake is not added to it."""
        return share * self.amount / self.stake - 1

    def envy_pays(self, envy: Fraction) -> Fraction:
        """What a stake of 1 gets from the other seats, per unit of one seat's chance."""
        return (self.players - 1) * envy / self.stake


def parse_meter(stake: Number, seed: Number, contribution: Number) -> Meter:
    """A meter that stands at its seed."""
    share = parse_share(str(contribution))
    if not 0 <= share <= 1:
        raise OddsError(f"a contribution runs from 0% to 100%, not {quoted(contribution)}.")
    start = parse_money(seed, allow_zero=True)
    return Meter(parse_money(stake), start, share, start)


def parse_meter_share(pays: str) -> Fraction | None:
    """The share in `10% of meter`, or None for a pay of another kind."""
    found = re.fullmatch(r"(.*?) ?of (?:the )?meter", pays)
    if found and not 0 < (share := parse_share(found[1])) <= 1:
        raise OddsError(f"a line pays over 0% and at most 100% of the meter, not {quoted(pays)}.")
    return share if found else None


def parse_players(players: Number) -> int:
    """The seats that play a progressive, the bettor's own included."""
    seats = parse_whole(players)
    if not 1 <= seats <= MAX_PLAYERS:
        raise OddsError(f"a table seats 1 to {MAX_PLAYERS:,} players, not {quoted(players)}.")
    return seats
