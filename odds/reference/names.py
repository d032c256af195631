"""The names of the tables, and which of them make a whole set."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from odds.errors import Argument, OddsError
from odds.files.arguments import select_game
from odds.files.catalogue import all_bets
from odds.files.game_file import game_ids, load_game
from odds.game.shoe import Shoe
from odds.game.tableau import STANDARD
from odds.reference import KINDS, NAMES, Subject, Topic, names_for, topic
from odds.reference.subject import CATALOGUE_DECKS

VECTORS = "vectors"
ANY_GAME = (*NAMES, *KINDS, VECTORS)


class GameTable(NamedTuple):
    """A table of ANY_GAME, for one of the built-in games."""

    game: str
    name: str

    def topic(self, subject: Subject) -> Topic:
        if subject.chosen:
            raise OddsError(
                "a table of {} has that game as it is shipped. To change it, ask for {} with {}.",
                self.game,
                self.name,
                Argument("game", self.game),
            )
        shoes = subject.shoes or tuple(map(Shoe.from_decks, CATALOGUE_DECKS))
        return topic(self.name, Subject(shoes, select_game(self.game)))


@cache
def game_tables() -> Mapping[str, GameTable]:
    """The tables of each built-in game whose bets the catalogue lacks. Its id names its edges."""
    found = {}
    for game_id in game_ids():
        game = load_game(game_id)
        if any(bet.id not in all_bets() for bet in game.bets):
            found[game_id] = GameTable(game_id, "edges")
            outcomes = ["outcomes"] * (game.tableau != STANDARD)
            for name in ("lines", *outcomes, *names_for(game)):
                found[f"{game_id}-{name}"] = GameTable(game_id, name)
    return found


def all_names() -> list[str]:
    return [*ANY_GAME, *game_tables()]


def whole_set(subject: Subject) -> list[str]:
    """The tables of a run that names none. Only the default set has the built-in games."""
    games = game_tables() if subject == Subject() else ()
    return [*NAMES, *names_for(subject.game), VECTORS, *games]
