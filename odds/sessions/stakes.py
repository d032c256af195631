"""From the names and amounts that are staked to the net result of one coup."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from operator import mul

from odds.analysis.joint import Joint, whole_joint
from odds.analysis.pricing import price
from odds.bets.arguments import (
    BetNames,
    Commission,
    GameName,
    PayChanges,
    named_in,
    select_game,
    several,
)
from odds.bets.bet import Bet, goes_by
from odds.bets.catalogue import all_bets
from odds.bets.game import Game
from odds.bets.game_file import BetName, named_game
from odds.bets.selection import Selection
from odds.errors import Argument, OddsError, located, quoted
from odds.game.shoe import Shoe
from odds.numbers import Number, exact_text, parse_money
from odds.risk.plan import CoupStakes

# Money by bet id, without any fee. A bet with no stake is left out.
StakesByBet = Mapping[str, Fraction]


class BetLookup:
    """The bets that a name may mean: those of the game and of `bets`, or else any other."""

    def __init__(self, game: GameName, bets: BetNames) -> None:
        self._loaded = None if game is None else named_game(game)
        own = self._loaded or Game("", ())
        self._given = [bet for name in several(bets) for bet in named_in(own, name)]
        is_bare = self._loaded is None and not self._given
        self.game = Game("", ()) if is_bare else select_game(self._loaded, self._given).game

    def bet(self, name: BetName) -> Bet:
        """The one bet that an id, a name or a path stands for. `banker` is the game's own."""
        bets = named_in(self.game, name)
        if len(bets) > 1:
            raise OddsError(
                "{} stands for {} bets. Give it as {}, and stake each by its id, like {}.",
                quoted(str(name)),
                len(bets),
                Argument("bets"),
                bets[0].id,
            )
        return bets[0]

    def known(self, name: str) -> Bet | None:
        """The bet that someone's data calls `name`, if there is one. It opens no file."""
        listed_bets = (bet for bet in all_bets().values() if goes_by(bet, name))
        return self.game.find(name) or next(listed_bets, None)

    def selection(
        self, staked: Sequence[Bet], pays: PayChanges, commission: Commission
    ) -> Selection:
        """The game with only the `staked` bets, repriced. None of them can be left out."""
        new = [bet for bet in staked if bet not in self.game.bets]
        chosen = select_game(self._loaded, [*self._given, *new], pays, commission)
        ids = [bet.id for bet in staked]
        if idle := [bet.id for bet in self._given if bet.id not in ids]:
            chosen = chosen.noting(f"Nothing is staked on {', '.join(idle)}.")
        by_id = {bet.id: bet for bet in chosen.game.bets}
        game = chosen.game.with_bets(by_id[key] for key in ids)
        return chosen._replace(game=game, required=frozenset(ids))


def read_stakes(stakes: Mapping[BetName, Number], lookup: BetLookup) -> dict[Bet, Fraction]:
    """The money on each bet."""
    if not isinstance(stakes, Mapping):
        example = Argument("stakes", {"banker": 100})
        raise OddsError("{} gives no bet its stake. Write it like {}.", quoted(stakes), example)
    found: dict[Bet, Fraction] = {}
    for name, amount in stakes.items():
        bet = lookup.bet(name)
        if bet.id in (other.id for other in found):
            raise OddsError(f"{bet.id} is staked twice. Give it one stake.")
        with located(f"the stake on {bet.id}"):
            found[bet] = parse_money(amount)
    return found


class StakePricer:
    """Prices any number of stakes on one shoe, and counts each set of bets once."""

    def __init__(self, shoe: Shoe, game: Game) -> None:
        self._stock, self._tableau = shoe.stock, game.tableau
        self._bets = {bet.id: bet for bet in game.bets}
        self._offered = {
            bet.id: price(bet, self._stock, self._tableau).offered if bet.offer else Fraction(1)
            for bet in game.bets
        }
        self._joint = cache(self._count)
        self._stakes = cache(self._price)

    def stakes(self, by_bet: StakesByBet) -> CoupStakes:
        """One coup's net. The limit is on each bet, and the funds must cover them all."""
        return self._stakes(tuple(by_bet), tuple(by_bet.values()))

    def _price(self, ids: tuple[str, ...], amounts: tuple[Fraction, ...]) -> CoupStakes:
        bets = [self._bets[key] for key in ids]
        for bet, amount in zip(bets, amounts, strict=True):
            _require_the_meters_stake(bet, amount)
        put_up = [amount * bet.put_up for bet, amount in zip(bets, amounts, strict=True)]
        return CoupStakes(
            self._joint(ids).at_stakes(amounts),
            stake=max(amounts, default=Fraction()),
            put_up=sum(put_up, Fraction()),
            bets=len(bets),
            mean_put_up=sum(map(mul, put_up, map(self._offered.get, ids)), Fraction()),
        )

    def _count(self, ids: tuple[str, ...]) -> Joint:
        return whole_joint([self._bets[key] for key in ids], self._stock, self._tableau)


def _require_the_meters_stake(bet: Bet, amount: Fraction) -> None:
    if bet.meter and amount != bet.meter.stake:
        own = exact_text(bet.meter.stake)
        raise OddsError(
            f"{bet.id} is staked at {exact_text(amount)}, but its meter is paid on a stake of "
            f"{own}, and does not grow with it. Stake {own}, or change `stake` in the bet's file."
        )
