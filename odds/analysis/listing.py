"""What `odds bets` shows: the catalogue, or one bet's rules."""

from dataclasses import dataclass

from odds.bets.bet import Bet
from odds.result import Result


@dataclass(frozen=True, repr=False)
class BetListing(Result):
    """Bets as a list or, with `in_full`, line by line."""

    bets: tuple[Bet, ...]
    in_full: bool
