"""`odds.compute`: outcome probabilities and the payout-edge table for one shoe."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from odds.analysis.pricing import (
    PricedBet,
    dead_line_warnings,
    priced,
)
from odds.bets.bet import Bet
from odds.bets.game import Game
from odds.bets.selection import Selection
from odds.files.arguments import BetNames, Commission, GameName, PayChanges, select_game
from odds.files.outcomes import OUTCOMES, outcome_bet
from odds.game.cards import Cards, parse_cards
from odds.game.coup import Coup, check_in_progress
from odds.game.shoe import Shoe, as_shoe, detail_remedy
from odds.result import Result
from odds.ways.lines import NO_CARDS, LineCounter


@dataclass(frozen=True)
class Outcome:
    """One outcome's chance. An infinite shoe has no `ways`."""

    name: str
    ways: int | None
    probability: Fraction


@dataclass(frozen=True, repr=False)
class Odds(Result):
    """What `compute` returns."""

    shoe: Shoe
    sequences: int | None
    outcomes: Mapping[str, Outcome]
    bets: Mapping[str, PricedBet]
    warnings: tuple[str, ...]
    game: Game
    shown: Coup
    # How it prints is no part of what it is.
    detail: bool = field(default=False, compare=False)

    def detailed(self) -> "Odds":
        """The same result, printed with each bet's lines as `--detail` does."""
        return replace(self, detail=True)


def compute(
    shoe: Shoe | None = None,
    *,
    game: GameName = None,
    bets: BetNames = None,
    pays: PayChanges = None,
    commission: Commission = None,
    player: Cards | None = None,
    banker: Cards | None = None,
) -> Odds:
    """The exact odds of the next coup.

    Args:
        shoe: a `Shoe`; eight decks by default.
        game: a name, a path or a `Game`.
        bets: ids, names, paths or `Bet`s, after the game's; with neither, the core bets.
        pays: net pays of the winning lines, by bet: `{"tie": 9}`.
        commission: `"4%"` or `0.04`, for the bets that take one.
        player, banker: the cards that a coup in progress shows. They leave the shoe.

    >>> odds.compute(bets="player-pair").bets["player-pair"].house_edge
    Fraction(43, 415)
    """
    shown = Coup(*(() if cards is None else parse_cards(cards) for cards in (player, banker)))
    return compute_game(as_shoe(shoe), select_game(game, bets, pays, commission), shown)


def compute_game(shoe: Shoe, chosen: Selection, shown: Coup = NO_CARDS) -> Odds:
    """`compute`, for a game that is already chosen."""
    check_in_progress(shown, chosen.game.tableau)
    stock = shoe.stock.without(shown.player + shown.banker, "the coup in progress")
    game, _, _, notes = chosen.within(stock.detail, detail_remedy(shoe))

    def price(bet: Bet) -> PricedBet:
        return priced(bet, LineCounter(bet, game.tableau, shown).ways(stock), stock.infinite)

    wins = {key: price(outcome_bet(key)).lines[0] for key in OUTCOMES}
    outcomes = {key: Outcome(win.name, win.ways, win.probability) for key, win in wins.items()}
    bets = {bet.id: price(bet) for bet in game.bets}
    dead = [warning for bet in bets.values() for warning in dead_line_warnings(bet, game.tableau)]
    sequences = None if stock.infinite else stock.draws(stock.size, 6 - len(shown.by_slot()))
    warnings = (*notes, *(f"Warning: {warning}" for warning in dead))
    return Odds(shoe, sequences, outcomes, bets, warnings, game, shown)
