"""A model of a dealer who may have the faults that real engines have."""

from collections.abc import Callable, Sequence, Set
from typing import NamedTuple

from odds.game.cards import Card
from odds.game.coup import OTHER_SIDE
from odds.game.tableau import LOWEST_NATURAL, Tableau, has_natural

# A decision of the tableau: (PLAYER, total), or (Banker's total, Player's third card or None).
TableauCell = tuple[int, int | None]
PLAYER = -1
TEN = 10  # the column of a third card that is stored as 10 or more

CardValues = tuple[int, int, int, int]  # of a ten, a jack, a queen and a king


class DealtCoup(NamedTuple):
    """What a dealer did, and the cells of the tableau that it consulted."""

    player_cards: int
    banker_cards: int
    winner: str
    player_sum: int
    banker_sum: int
    player_cell: TableauCell | None
    banker_cell: TableauCell | None


def _by_totals(player: int, banker: int) -> str:
    return "tie" if player == banker else "player" if player > banker else "banker"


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
_BOTH = ((8, 8), (8, 9), (9, 8), (9, 9))
_TWO_NATURALS = {
    "naturals tie": dict.fromkeys(_BOTH, "tie"),
    "8 beats 9": {(8, 9): "player"},
    "player's natural": dict.fromkeys(_BOTH, "player"),
    "banker's natural": dict.fromkeys(_BOTH, "banker"),
}


class Dealer(NamedTuple):
    """By default it deals by `tableau`. In the cells of `flips` it does the opposite."""

    tableau: Tableau
    flips: frozenset[TableauCell] = frozenset()
    points: CardValues = (0, 0, 0, 0)
    naturals: str = "either"
    uncut: tuple[str, ...] = ()  # which of natural, player, banker and winner see the whole sum
    cuts_once: bool = False
    opening: int = 2  # the cards that each hand starts with, though four leave the shoe
    against: str = "third"  # or Player's "total", or Banker's "own card"
    if_stood: str = "own rule"  # or what the third-card table is read on instead
    repeats: str = "never"  # or "by the rule", "up to 5", or "up to 5 only", with no table at all
    names: str = "right"

    @property
    def keeps_a_card(self) -> bool:
        """Whether what it does depends on an earlier coup."""
        return self.if_stood == "kept card"

    @property
    def goes_by_values_taken(self) -> bool:
        """Whether the values of the cards that it takes settle what it does."""
        return len(set(self.points)) == 1 and self.if_stood != "next card" and not self.keeps_a_card

    def worth(self, card: Card) -> int:
        return card.value or self.points["TJQK".index(card.rank or "T")]

    def seen(self, decision: str, points: int) -> int:
        """A hand's total as this dealer sees it for one decision."""
        if decision in self.uncut:
            return points
        return points - 10 if self.cuts_once and points > 9 else points % 10

    def draws(self, cell: TableauCell, flips: Set[TableauCell] | None = None) -> bool:
        row, column = cell
        flipped = cell in (self.flips if flips is None else flips)
        if row == PLAYER:
            return (column in self.tableau.player_draws_on) != flipped
        return self.tableau.banker_draws(row, None if column is None else column % TEN) != flipped

    def deal(self, cards: Sequence[Card]) -> DealtCoup | None:
        """Deal Player's two cards, Banker's two, then the rest. None if they run out."""
        return self.deal_points(list(map(self.worth, cards)))

    def deal_points(
        self,
        points: Sequence[int],
        fixed_slots: bool = False,
        kept: int | None = None,
        flips: Set[TableauCell] | None = None,
    ) -> DealtCoup | None:
        """`kept` is the last third card that Player drew, and `flips` stand in for its own."""
        try:
            return self._deal(points, fixed_slots, kept, flips)
        except IndexError:
            return None

    def _deal(
        self,
        points: Sequence[int],
        fixed_slots: bool,
        kept: int | None,
        flips: Set[TableauCell] | None,
    ) -> DealtCoup:
        player, banker = sum(points[: self.opening]), sum(points[2 : 2 + self.opening])
        player_cards = banker_cards = 2
        player_cell = banker_cell = None
        if not _NATURALS[self.naturals](self.seen("natural", player), self.seen("natural", banker)):
            if (total := self.seen("player", player)) < LOWEST_NATURAL:
                player_cell = (PLAYER, total)
                if self.draws(player_cell, flips):
                    player_cards, player = 3, player + points[4]
            column = self._column(points, player, player_cards, kept)
            banker_cell, thirds = self._banker_turn(
                banker, column, points[5 if fixed_slots else 2 + player_cards :], flips
            )
            banker_cards, banker = 2 + len(thirds), banker + sum(thirds)
        winner = self._winner(player, banker, player_cards + banker_cards)
        return DealtCoup(
            player_cards, banker_cards, winner, player, banker, player_cell, banker_cell
        )

    def _banker_turn(
        self, banker: int, column: int | None, shoe: Sequence[int], flips: Set[TableauCell] | None
    ) -> tuple[TableauCell | None, list[int]]:
        """The first cell that Banker consults, and the cards that it draws."""
        cell = None
        drawn: list[int] = []
        while (total := self.seen("banker", banker + sum(drawn))) < LOWEST_NATURAL:
            if self.repeats == "up to 5 only" or (drawn and self.repeats == "up to 5"):
                draws = total <= 5
            else:
                cell = cell or (total, column)
                draws = self.draws((total, column), flips)
            if draws:
                drawn.append(shoe[len(drawn)])
            if not draws or self.repeats == "never":
                break
        return cell, drawn

    def _column(
        self, points: Sequence[int], player: int, player_cards: int, kept: int | None
    ) -> int | None:
        """What Banker's rule is looked up against."""
        source = self.if_stood if player_cards == 2 else self.against
        if source == "own rule":
            return None
        if source == "third":
            return min(points[4], TEN)
        if source == "kept card":
            return None if kept is None else min(kept, TEN)
        places = {"last card": self.opening - 1, "own card": self.opening + 1, "next card": 4}
        return (player if source == "total" else points[places[source]]) % 10

    def _winner(self, player: int, banker: int, cards: int) -> str:
        winner = _by_totals(self.seen("winner", player), self.seen("winner", banker))
        if self.names in _RENAMED:
            return _RENAMED[self.names].get(winner, winner)
        if self.names in _TWO_NATURALS and cards == 4:
            return _TWO_NATURALS[self.names].get((player % 10, banker % 10), winner)
        return winner
