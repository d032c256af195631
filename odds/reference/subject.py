"""What a reference table is made for: its shoes and its game, and their names."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from odds.bets.arguments import select_game
from odds.bets.bet import Bet, plain_name
from odds.bets.game import Game
from odds.bets.selection import Selection
from odds.errors import plural
from odds.game.shoe import Shoe

ALL_DECKS = (*range(1, 13), "inf")
USUAL_DECKS = (1, 6, 8)
CATALOGUE_DECKS = (6, 8)


class TableSubject(NamedTuple):
    """The shoes and the game of a table. None stands for that table's own default."""

    shoes: tuple[Shoe, ...] | None = None
    chosen: Selection | None = None

    def shoes_or(self, deck_counts: Sequence[int | str]) -> tuple[Shoe, ...]:
        """The shoes that were given, or else the game's, or else these."""
        own = self.game.decks
        return self.shoes or tuple(map(Shoe.from_decks, deck_counts if own is None else [own]))

    @property
    def selection(self) -> Selection:
        return self.chosen or select_game()

    @property
    def game(self) -> Game:
        return self.selection.game

    @property
    def picks_bets(self) -> bool:
        """Whether a game or bets were named, and not merely other pays for the core bets."""
        return bool(self.selection.named or self.game.name)

    def or_catalogue(self) -> Selection:
        """The bets that were picked, or else the whole catalogue at this game's pays."""
        if self.picks_bets:
            return self.selection
        own = {bet.id: bet for bet in self.game.bets}
        every = select_game(bets="all", commission=self.game.commission).game.bets
        game = self.game.with_bets(own.get(bet.id, bet) for bet in every)
        return self.selection._replace(game=game)


def shoe_name(shoe: Shoe) -> str:
    """`8 decks`, `infinite shoe`, `custom 413-card shoe`."""
    if shoe.infinite:
        return str(shoe)
    return plural(shoe.decks, "deck") if shoe.decks else f"custom {shoe.size}-card shoe"


def shoes_name(shoes: Sequence[Shoe]) -> str:
    """`1, 6 and 8 decks`, `1 to 12 decks and the infinite shoe`."""
    decks = [shoe.decks for shoe in shoes if shoe.decks]
    names = [
        "the infinite shoe" if shoe.infinite else str(shoe) for shoe in shoes if not shoe.decks
    ]
    if len(decks) > 3 and decks == list(range(decks[0], decks[0] + len(decks))):
        names.insert(0, f"{decks[0]} to {decks[-1]} decks")
    elif decks:
        names.insert(0, _listed(list(map(str, decks))) + (" deck" if decks == [1] else " decks"))
    return _listed(names)


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def bet_names(bets: Sequence[Bet]) -> list[str]:
    """Each bet's name, or its id where the name is also another's."""
    taken = Counter(plain_name(bet.name) for bet in bets)
    return [bet.name if taken[plain_name(bet.name)] == 1 else bet.id for bet in bets]
