"""A game: the bets on the table, and the tableau that they are dealt by."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from odds.bets.bet import Bet, goes_by
from odds.bets.pays import Pays, parse_net_pays
from odds.errors import OddsError, located, quoted
from odds.game.cards import Detail
from odds.game.tableau import STANDARD, Tableau

_TO_GIVE = {
    Detail.RANKS: "Name tens as T, J, Q and K, not 0, in the shoe and in every card",
    Detail.SUITS: "Give suits, like As=8 in the shoe and Ks for every card",
}


class Game(NamedTuple):
    """What `--game`, `--bet`, `--pay` and `--commission` come to."""

    name: str
    bets: tuple[Bet, ...]
    tableau: Tableau = STANDARD
    # The ids in `bets=`, in order. A bet named one by one is refused, never left out.
    named: tuple[str, ...] = ()
    required: frozenset[str] = frozenset()
    notes: tuple[str, ...] = ()

    def find(self, name: str) -> Bet | None:
        """The bet that `name` means here, where `banker` is this game's Banker bet."""
        for bets in (
            [bet for bet in self.bets if bet.id == name],
            [bet for bet in self.bets if goes_by(bet, name)],
            [bet for bet in self.bets if bet.stands_for and bet.stands_for == name.strip().lower()],
        ):
            if len(bets) > 1:
                ids = " or ".join(bet.id for bet in bets)
                raise OddsError(f"{quoted(name)} could mean {ids}. Use the id.")
            if bets:
                return bets[0]
        return None

    def with_pays(self, pays: Mapping[str, Pays]) -> "Game":
        """This game with final net pays for some of its bets."""
        repriced: dict[str, Bet] = {}
        for name, lines in pays.items():
            bet = self.find(str(name))
            if bet is None:
                ids = ", ".join(bet.id for bet in self.bets[:10])
                raise OddsError(
                    f"pays are given for {quoted(name)}, which is not among the bets ({ids}). "
                    "Add the bet, or correct the id."
                )
            if bet.id in repriced:
                raise OddsError(f"pays are given twice for {bet.id}. Keep one.")
            with located(f"the pays of {bet.id}"):
                net_pays = parse_net_pays(lines)
            repriced[bet.id] = bet.with_pays(net_pays)
        return self._replace(bets=tuple(repriced.get(bet.id, bet) for bet in self.bets))

    def require(self, bets: Iterable[Bet], detail: Detail) -> None:
        """Refuse any of `bets` that needs more than `detail`."""
        bets = tuple(bets)
        self._replace(bets=bets, required=frozenset(bet.id for bet in bets)).within(detail)

    def within(self, detail: Detail, remedy: str = "") -> "Game":
        """This game without the bets that need more than `detail`, and with a note of them."""
        notes = []
        for needs in (Detail.RANKS, Detail.SUITS):
            ids = [bet.id for bet in self.bets if detail < bet.needs == needs]
            why = f"{needs}, but only {detail} are known. {remedy or _TO_GIVE[needs]}."
            for bet_id in ids:
                if bet_id in self.required:
                    raise OddsError(f"{bet_id} needs {why}")
            if ids:
                notes.append(f"Left out: {', '.join(ids)}. That needs {why}")
        bets = tuple(bet for bet in self.bets if bet.needs <= detail)
        return self._replace(bets=bets, notes=(*self.notes, *notes))


def distinct(bets: Iterable[Bet]) -> tuple[Bet, ...]:
    """The bets in order, each once. Two different bets cannot share an id."""
    by_id: dict[str, Bet] = {}
    for bet in bets:
        if by_id.setdefault(bet.id, bet) != bet:
            raise OddsError(f"two different bets have the id {quoted(bet.id)}. Rename your file.")
    return tuple(by_id.values())
