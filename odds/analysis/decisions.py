"""What drawing and standing are worth to Banker, in each position in which it decides."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from odds.analysis.totals import summing
from odds.game.coup import BANKER_FIRST, BANKER_SECOND, PLAYER_THIRD
from odds.game.enumerator import VALUES, count_ways
from odds.game.shoe import Stock
from odds.game.tableau import LOWEST_NATURAL, Tableau

# Banker's two-card total, and the value of Player's third card or None if Player stood.
Position = tuple[int, int | None]
POSITIONS: tuple[Position, ...] = tuple(product(range(LOWEST_NATURAL), (None, *VALUES)))


class DrawDecision(NamedTuple):
    """The chance of a position, and Banker's chance of winning less that of losing from it.

    A position that the shoe cannot deal has None for `draw` and `stand`.
    """

    probability: Fraction
    draw: Fraction | None
    stand: Fraction | None

    def loses_by(self, drawing: bool) -> bool:
        """Whether the other choice is strictly better for Banker."""
        if self.draw is None or self.stand is None:
            return False
        return self.draw < self.stand if drawing else self.stand < self.draw


@lru_cache(maxsize=16)
def decisions(stock: Stock, tableau: Tableau) -> Mapping[Position, DrawDecision]:
    """Each position, when Player follows the tableau."""
    # One walk in which Banker always draws gives both choices: to stand is to ignore that card.
    always = tableau._replace(
        banker_draws_if_player_stood=frozenset(range(LOWEST_NATURAL)),
        banker_draws_against=(frozenset(VALUES),) * LOWEST_NATURAL,
    )
    view = summing({PLAYER_THIRD: 100, BANKER_FIRST: 1, BANKER_SECOND: 1})
    reach, draw, stand = (Counter[Position]() for _ in range(3))
    sequences = 0
    for (player, banker, player_cards, cards), by_mark in count_ways(stock, always, view).items():
        sequences += sum(by_mark.values())
        if cards == 2:  # a natural
            continue
        for mark, ways in by_mark.items():
            opening = mark % 10
            position = opening, mark // 100 if player_cards == 3 else None
            reach[position] += ways
            draw[position] += ways * _lead(banker, player)
            stand[position] += ways * _lead(opening, player)
    return {
        position: DrawDecision(
            Fraction(reach[position], sequences),
            *(
                Fraction(net[position], reach[position]) if reach[position] else None
                for net in (draw, stand)
            ),
        )
        for position in POSITIONS
    }


def _lead(banker: int, player: int) -> int:
    return (banker > player) - (banker < player)
