"""`odds.catalogue`: the built-in bets, or one bet's rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from odds.bets.bet import Bet
from odds.files.game_file import ALL, BetName, named_bets
from odds.result import Result


@dataclass(frozen=True, repr=False)
class BetListing(Result, Mapping[str, Bet]):
    """What `catalogue` returns: a mapping from ids to bets. `in_full` shows them line by line."""

    bets: tuple[Bet, ...]
    in_full: bool

    def __getitem__(self, id: str) -> Bet:
        return {bet.id: bet for bet in self.bets}[id]

    def __iter__(self) -> Iterator[str]:
        return (bet.id for bet in self.bets)

    def __len__(self) -> int:
        return len(self.bets)


def catalogue(bet: BetName | None = None) -> BetListing:
    """List the built-in bets, or show one bet's rules.

    Args:
        bet: an id, a name, a path or a `Bet`; by default, the whole catalogue.

    >>> odds.catalogue()["dragon7"].name
    'Dragon 7'
    >>> list(odds.catalogue("Lucky 6"))
    ['tiger']
    """
    name = ALL if bet is None else bet
    return BetListing(named_bets(name), in_full=name != ALL)
