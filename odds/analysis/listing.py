"""`odds.catalogue`: the built-in bets, a game's, or one bet's rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from odds.bets.arguments import GameName
from odds.bets.bet import Bet
from odds.bets.game import Game
from odds.bets.game_file import ALL, BetName, named_bets, named_game
from odds.result import Result


@dataclass(frozen=True, repr=False)
class BetListing(Result, Mapping[str, Bet]):
    """What `catalogue` returns: a mapping from ids to bets. `in_full` shows them line by line."""

    bets: tuple[Bet, ...]
    in_full: bool
    game: Game | None = None

    def __getitem__(self, id: str) -> Bet:
        return {bet.id: bet for bet in self.bets}[id]

    def __iter__(self) -> Iterator[str]:
        return (bet.id for bet in self.bets)

    def __len__(self) -> int:
        return len(self.bets)


def catalogue(bet: BetName | None = None, *, game: GameName = None) -> BetListing:
    """List the built-in bets, or show one bet's rules.

    Args:
        bet: an id, a name, a path or a `Bet`; by default, the whole catalogue.
        game: a name, a path or a `Game`, to list its bets, or to show `bet` as it is played there.

    >>> odds.catalogue()["dragon7"].name
    'Dragon 7'
    >>> list(odds.catalogue("Lucky 6"))
    ['tiger']
    >>> list(odds.catalogue("banker", game="seven-up"))
    ['seven-up-banker']
    """
    name = ALL if bet is None else bet
    if game is None:
        return BetListing(named_bets(name), in_full=name != ALL)
    rules = named_game(game)
    if name == ALL:
        return BetListing(rules.bets, False, rules)
    own = rules.find(name) if isinstance(name, str) else None
    added = (each.with_commission(rules.commission) for each in ([] if own else named_bets(name)))
    rules = rules.with_bets([own] if own else added)
    return BetListing(rules.bets, True, rules)
