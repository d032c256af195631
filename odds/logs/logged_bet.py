"""A bet, as far as a log's cards can settle it."""

from dataclasses import replace
from fractions import Fraction

from odds.bets.bet import Bet
from odds.bets.pays import LOSE
from odds.bets.printed import reads_a_missing_suit
from odds.game.tableau import Tableau
from odds.ways.question import LineFinder


class LoggedBet(LineFinder):
    """`pays` has what a stake of 1 wins on each line, after commission and before the fee.

    On `open_lines` that also turns on multiplier cards, a meter or a draw by weight, which `varies`
    says in words, and `pays` has the least that it can be. On the others, `plain` pays the same.
    """

    def __init__(self, bet: Bet, tableau: Tableau) -> None:
        super().__init__(bet)
        lines = range(len(bet.line_names))
        self.varies = replace(bet, offer=None).unfixed
        self.needs_a_printed_suit = reads_a_missing_suit(bet, tableau)
        self.open_lines = {n for n in lines if _is_metered(bet, n) or not bet.is_fixed_on(n)}
        self.pays = tuple(_least(bet, line) for line in lines)
        fixed = tuple(line._replace(choices=(), share=Fraction()) for line in bet.lines)
        self.plain = replace(bet, lines=fixed, offer=None, multiplied_by="", meter=None)


def _is_metered(bet: Bet, line: int) -> bool:
    return line < len(bet.lines) and bool(bet.lines[line].share)


def _least(bet: Bet, line: int) -> Fraction:
    may_shrink = bet.scope and bet.wins_on(line) and min(bet.require_multipliers().times) < 1
    return LOSE if may_shrink or _is_metered(bet, line) else min(bet.nets(line)) + bet.fee
