"""A model of a dealer who may have the faults that real engines have."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from odds.game.cards import Card
from odds.game.coup import OTHER_SIDE, Ending
from odds.game.tableau import LOWEST_NATURAL, Tableau, has_natural

# A decision of the tableau: (PLAYER, total), or (Banker's total, Player's third card or None).
Decision = tuple[int, int | None]
PLAYER = -1
TEN = 10  # the column of a third card that is stored as 10 or more

Points = tuple[int, int, int, int]  # of a ten, a jack, a queen and a king


class DealtCoup(NamedTuple):
    """What a dealer did, and the cells of the tableau that it consulted."""

    player_cards: int
    banker_cards: int
    winner: str
    player_sum: int
    banker_sum: int
    player_cell: Decision | None
    banker_cell: Decision | None


def _by_totals(player: int, banker: int) -> str:
    return Ending(player, banker, 2, 2).winner


_NATURALS: dict[str, Callable[[int, int], bool]] = {
    "either": has_natural,
    "8 or 9 exactly": lambda player, banker: player in (8, 9) or banker in (8, 9),
    "never": lambda player, banker: False,
    "player": lambda player, banker: player >= LOWEST_NATURAL,
    "banker": lambda player, banker: banker >= LOWEST_NATURAL,
    "8": lambda player, banker: 8 in (player, banker),
    "9": lambda player, banker: 9 in (player, banker),
}
_RENAMED = {
    "swapped": OTHER_SIDE,
    "ties to banker": {"tie": "banker"},
    "ties to player": {"tie": "player"},
}


class Dealer(NamedTuple):
    """By default it deals by `tableau`. In the cells of `flips` it does the opposite."""

    tableau: Tableau
    flips: frozenset[Decision] = frozenset()
    points: Points = (0, 0, 0, 0)
    naturals: str = "either"
    uncut: tuple[str, ...] = ()  # which of natural, player, banker and winner see the whole sum
    cuts_once: bool = False
    against: str = "third"
    if_stood: str = "own rule"
    repeats: str = "never"  # or "by the rule", "up to 5", or "up to 5 only", with no table at all
    names: str = "right"

    def worth(self, card: Card) -> int:
        return card.value or self.points["TJQK".index(card.rank or "T")]

    def seen(self, decision: str, points: int) -> int:
        """A hand's total as this dealer sees it for one decision."""
        if decision in self.uncut:
            return points
        return points - 10 if self.cuts_once and points > 9 else points % 10

    def draws(self, cell: Decision) -> bool:
        row, column = cell
        if row == PLAYER:
            return (column in self.tableau.player_draws_on) != (cell in self.flips)
        third = None if column is None else column % TEN
        return self.tableau.banker_draws(row, third) != (cell in self.flips)

    def deal(self, cards: Sequence[Card], fixed_slots: bool = False) -> DealtCoup | None:
        """Deal Player's two cards, Banker's two, then the rest. None if they run out."""
        try:
            return self._deal(cards, fixed_slots)
        except IndexError:
            return None

    def _deal(self, cards: Sequence[Card], fixed_slots: bool) -> DealtCoup:
        worth = self.worth
        player, banker = worth(cards[0]) + worth(cards[1]), worth(cards[2]) + worth(cards[3])
        player_cards = banker_cards = 2
        player_cell = banker_cell = None
        if not _NATURALS[self.naturals](self.seen("natural", player), self.seen("natural", banker)):
            if (total := self.seen("player", player)) < LOWEST_NATURAL:
                player_cell = (PLAYER, total)
            if player_cell and self.draws(player_cell):
                player_cards, player = 3, player + worth(cards[4])
            top = 5 if fixed_slots or player_cards == 3 else 4
            column = self._column(cards, player, player_cards)
            while (total := self.seen("banker", banker)) < LOWEST_NATURAL:
                if self.repeats == "up to 5 only" or (
                    banker_cards > 2 and self.repeats == "up to 5"
                ):
                    draws = total <= 5
                else:
                    banker_cell = banker_cell or (total, column)
                    draws = self.draws((total, column))
                if not draws:
                    break
                banker += worth(cards[top + banker_cards - 2])
                banker_cards += 1
                if self.repeats == "never":
                    break
        winner = _by_totals(self.seen("winner", player), self.seen("winner", banker))
        winner = _RENAMED.get(self.names, {}).get(winner, winner)
        if (
            self.names == "naturals tie"
            and player_cards + banker_cards == 4
            and min(player % 10, banker % 10) >= LOWEST_NATURAL
        ):
            winner = "tie"
        return DealtCoup(
            player_cards, banker_cards, winner, player, banker, player_cell, banker_cell
        )

    def _column(self, cards: Sequence[Card], player: int, player_cards: int) -> int | None:
        """What Banker's rule is looked up against."""
        if player_cards == 2:
            if self.if_stood == "own rule":
                return None
            return self.worth(cards[1 if self.if_stood == "last card" else 4]) % 10
        if self.against == "total":
            return player % 10
        return min(self.worth(cards[4]), TEN)
