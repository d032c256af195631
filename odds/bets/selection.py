"""A game as one request takes it: the bets asked for by name, and notes on those left out."""

from typing import NamedTuple

from odds.bets.bet import Bet
from odds.bets.game import Game
from odds.errors import OddsError
from odds.game.cards import Detail

_TO_GIVE = {
    Detail.RANKS: "Name tens as T, J, Q and K, not 0, in the shoe and in every card",
    Detail.SUITS: "Give suits, like As=8 in the shoe and Ks for every card",
}


class Selection(NamedTuple):
    """`named` are the ids in `bets=`, in order. A `required` bet is refused, never left out."""

    game: Game
    named: tuple[str, ...] = ()
    required: frozenset[str] = frozenset()
    notes: tuple[str, ...] = ()

    def noting(self, *notes: str) -> "Selection":
        return self._replace(notes=(*self.notes, *notes))

    def within(self, detail: Detail, remedy: str = "") -> "Selection":
        """Without the bets that need more than `detail`, and with a note of them."""
        notes = []
        for needs in (Detail.RANKS, Detail.SUITS):
            ids = [bet.id for bet in self.game.bets if detail < bet.needs == needs]
            why = f"{needs}, but only {detail} are known. {remedy or _TO_GIVE[needs]}."
            for bet_id in filter(self.required.__contains__, ids):
                raise OddsError(f"{bet_id} needs {why}")
            if ids:
                notes.append(f"Left out: {', '.join(ids)}. That needs {why}")
        game = self.game.with_bets(bet for bet in self.game.bets if bet.needs <= detail)
        return self._replace(game=game).noting(*notes)


def require_detail(bet: Bet, detail: Detail, remedy: str = "") -> None:
    """Refuse a bet that needs more than `detail`."""
    Selection(Game("", (bet,)), required=frozenset([bet.id])).within(detail, remedy)
