"""A bet's ways on every fresh shoe at once, as polynomials in the deck count d.

With d of each card, every count that the enumerator makes is a polynomial in d with integer
coefficients. Their sizes sum to less than 52 * 53 * ... * 57, far below 2**63. So one walk of a
shoe of 2**64 decks gives each count with its coefficients side by side, as digits in base 2**64.
"""

from collections.abc import Sequence

from odds.bets.bet import Bet
from odds.game.cards import Detail
from odds.game.shoe import Stock
from odds.game.tableau import Tableau
from odds.ways.lines import LineCounter

_RADIX = 2**64
EVERY_SHOE = Stock(Detail.SUITS, (_RADIX,) * 52)


def ways_by_decks(bet: Bet, tableau: Tableau) -> list[list[int]]:
    """For each line, the coefficients of its ways, from d**0 up."""
    lines = LineCounter(bet, tableau).ways(EVERY_SHOE)
    return [coefficients(ways, tableau) for ways in lines]


def coefficients(count: int, tableau: Tableau) -> list[int]:
    """Those of any count on EVERY_SHOE, up to the power that is the number of cards drawn."""
    digits = []
    for _ in range(7 - len(tableau.printed)):
        count, digit = divmod(count + _RADIX // 2, _RADIX)
        digits.append(digit - _RADIX // 2)
    return digits


def ways_at(lines: Sequence[Sequence[int]], decks: int | None) -> list[int]:
    """Each line's ways with so many decks. With None, their proportions in the infinite shoe."""
    if decks is None:
        return [line[-1] for line in lines]
    return [sum(c * decks**power for power, c in enumerate(line)) for line in lines]
