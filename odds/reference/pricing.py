"""The prices of several bets on several shoes."""

from collections.abc import Sequence
from functools import lru_cache

from odds.analysis.compute import compute_game
from odds.analysis.price_cache import cached_price, price_by_decks
from odds.analysis.pricing import PricedBet, dead_line_warnings
from odds.bets.bet import Bet
from odds.bets.game import Game
from odds.bets.selection import Selection
from odds.errors import Message, OddsError
from odds.game.shoe import Shoe, detail_remedy
from odds.game.tableau import Tableau

# The tables of a set share their counts.
_odds = lru_cache(maxsize=32)(compute_game)


def prices(bets: Sequence[Bet], shoes: Sequence[Shoe], tableau: Tableau) -> list[list[PricedBet]]:
    """Each shoe's prices of bets that every coup offers."""
    if _one_count_serves(bets, shoes):
        return [[price_by_decks(bet, shoe.decks, tableau) for bet in bets] for shoe in shoes]
    return [[cached_price(bet, shoe.stock, tableau) for bet in bets] for shoe in shoes]


def _one_count_serves(bets: Sequence[Bet], shoes: Sequence[Shoe]) -> bool:
    """Whether to count the ways once, as polynomials in the number of decks."""
    are_fresh = all(shoe.decks or shoe.infinite for shoe in shoes)
    return len(shoes) > 1 and are_fresh and not any(bet.offer for bet in bets)


def priced_bets(
    shoes: Sequence[Shoe], chosen: Selection
) -> tuple[Game, list[list[PricedBet]], list[str]]:
    """The bets that every one of the shoes can price, their prices on each, and any warnings."""
    chosen = known_to(shoes, chosen)
    game = chosen.game
    if _one_count_serves(game.bets, shoes):
        *by_shoe, anywhere = prices(game.bets, [*shoes, Shoe.from_decks("inf")], game.tableau)
        dead = (warning for bet in anywhere for warning in dead_line_warnings(bet, game.tableau))
        return game, by_shoe, [*chosen.notes, *(f"Warning: {warning}" for warning in dead)]
    found = [_odds(shoe, chosen) for shoe in shoes]
    game = game.with_bets(bet for bet in game.bets if all(bet.id in odds.bets for odds in found))
    warnings = list(dict.fromkeys(warning for odds in found for warning in odds.warnings))
    require_bets(game, warnings)
    return game, [[odds.bets[bet.id] for bet in game.bets] for odds in found], warnings


def known_to(shoes: Sequence[Shoe], chosen: Selection) -> Selection:
    """Without the bets that need more than some shoe knows."""
    vaguest = min(shoes, key=lambda shoe: shoe.stock.detail)
    chosen = chosen.within(vaguest.stock.detail, detail_remedy(vaguest))
    require_bets(chosen.game, chosen.notes)
    return chosen


def require_bets(game: Game, why: Sequence[str]) -> None:
    if not game.bets:
        raise OddsError(Message.joined(" ", ["no bet is left for this table.", *why]))
