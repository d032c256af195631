"""What a bet may read of a card that is printed on the cloth."""

from odds.bets.bet import Bet
from odds.bets.expressions import card_knowledge, leaves, simplify
from odds.game.coup import PLAYER_FIRST
from odds.game.tableau import Tableau


def reads_a_missing_suit(bet: Bet, tableau: Tableau) -> bool:
    """Whether the bet asks for the suit of a printed card that has none."""
    card = tableau.player_starts_with
    if card is None or card.suit is not None:
        return False
    known = card_knowledge(PLAYER_FIRST, card)
    unanswered = (
        leaf for when in bet.conditions for leaf in leaves(simplify(when.expression, known))
    )
    return PLAYER_FIRST in bet.scope or any(
        leaf[:2] == ("card", PLAYER_FIRST) for leaf in unanswered
    )


def missing_suit(tableau: Tableau) -> str:
    """Why such a bet has no price, and the remedy."""
    card = tableau.player_starts_with
    return (
        f"reads the suit of Player's printed {card}, which has none. Give it one in the game file, "
        f'like player_starts_with = "{card}s".'
    )
