"""A bet, as far as a log can settle it."""

from odds.bets.bet import Bet
from odds.ways.question import LineFinder


class LoggedBet(LineFinder):
    """`pays` has what a stake of 1 wins on each line, after commission and before the fee."""

    def __init__(self, bet: Bet) -> None:
        super().__init__(bet)
        self.pays = tuple(net + bet.fee for net in bet.net_pays)
