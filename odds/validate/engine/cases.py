"""A coup that an engine is asked to deal, and the order in which it is sent.

A case lists ten cards in one order, whatever the engine's: Player's two, Banker's two, then the
rest. A DealOrder puts them where that engine will look for them. A printed card stands first in
every case, and is never sent.
"""

from collections.abc import Sequence
from itertools import islice, product
from operator import itemgetter

from odds.game.cards import KINDS, Card, Detail
from odds.game.coup import Coup, Ending
from odds.game.tableau import Tableau

CARDS = {str(card): card for card in KINDS[Detail.SUITS]}
# A printed card may have no suit.
CARD_NAMED = CARDS | {str(card): card for card in KINDS[Detail.RANKS]}
VALUE = {name: card.value for name, card in CARD_NAMED.items()}
CASE_CARDS = 10

# (cards, the positions whose values define the case, the ending that the rules give).
# A plain tuple, since there are up to a million of them.
EngineCase = tuple[tuple[str, ...], tuple[int, ...], Ending]

_OPENING = (0, 1, 2, 3)
ALL_SIX = (*_OPENING, 4, 5)
_ENDINGS = {key: Ending(*key) for key in product(range(10), range(10), (2, 3), (2, 3))}


def defining_values(case: EngineCase) -> tuple[int, ...]:
    """The values of the cards that make a case what it is."""
    return tuple([VALUE[case[0][position]] for position in case[1]])


def situation(case: EngineCase) -> tuple[int, int, int | None]:
    """The opening totals, and Player's third card if the rules draw one."""
    cards, _, ending = case
    third = VALUE[cards[4]] if ending[2] == 3 else None
    return (VALUE[cards[0]] + VALUE[cards[1]]) % 10, (VALUE[cards[2]] + VALUE[cards[3]]) % 10, third


class DealOrder:
    """Who gets the first cards: `PBPB`, `PPBB` and so on, or `PPPBBB` for fixed slots.

    An engine that `burns` some cards first is given a case's last ones to burn. `openings` are
    the cards that a hand may start with, the likelier first: equal cards can make both fit.
    """

    def __init__(
        self, name: str, printed: Sequence[Card], burns: int = 0, openings: Sequence[int] = (2, 1)
    ) -> None:
        self.name, self.burns, self.openings = name, burns, openings
        self.printed = tuple(map(str, printed))
        self.fixed_slots = len(name) == 6
        places = {"P": iter((0, 1, 4)), "B": iter((2, 3, 5))}
        dealt = [*(next(places[side]) for side in name), *range(len(name), CASE_CARDS)]
        dealt = dealt[CASE_CARDS - burns :] + dealt[: CASE_CARDS - burns]
        self.positions = [position for position in dealt if position >= len(printed)]
        self.arrange = itemgetter(*self.positions)
        self._by_position = itemgetter(*map(self.positions.index, sorted(self.positions)))

    def with_printed(self, cards: tuple[str, ...]) -> tuple[str, ...]:
        """A case's cards, with any printed card in place of the first."""
        return self.printed + cards[len(self.printed) :]

    def unarranged(self, request: Sequence[str]) -> tuple[str, ...]:
        """The cards of the case that is sent as this request."""
        return (*self.printed, *self._by_position(request))

    def hands(
        self, player_cards: int, banker_cards: int, opening: int = 2
    ) -> tuple[list[int], list[int]]:
        """The positions in a case that hands of these sizes were dealt from.

        With an `opening` of 1, each hand lacks its second card.
        """
        if opening == 1:
            player, banker = self.hands(player_cards, banker_cards)
            return [player[0], *player[2:]], [banker[0], *banker[2:]]
        if self.fixed_slots:
            spare = iter(range(6, 2 * CASE_CARDS))
            return (
                [0, 1, 4, *islice(spare, max(player_cards - 3, 0))][:player_cards],
                [2, 3, 5, *spare][:banker_cards],
            )
        return (
            [0, 1, *range(4, 2 + player_cards)],
            [2, 3, *range(2 + player_cards, player_cards + banker_cards)],
        )

    def coup(
        self, cards: Sequence[str], player_cards: int, banker_cards: int, opening: int = 2
    ) -> Coup:
        hands = self.hands(player_cards, banker_cards, opening)
        return Coup(*(tuple([CARD_NAMED[cards[n]] for n in hand]) for hand in hands))

    def case(self, cards: tuple[str, ...], tableau: Tableau) -> EngineCase:
        """Any ten cards as a case."""
        cards = self.with_printed(cards)
        a, b, c, d, fifth, sixth = map(VALUE.__getitem__, cards[:6])
        used, ending = self.finish((a + b) % 10, (c + d) % 10, fifth, sixth, tableau)
        return cards, used, ending

    def adapted(self, cards: tuple[str, ...], tableau: Tableau) -> EngineCase:
        """A case that deals the same coup as `cards` would from the top."""
        if self.fixed_slots and self.case(cards, tableau)[2].player_cards == 2:
            cards = (*cards[:4], cards[5], cards[4], *cards[6:])
        return self.case(cards, tableau)

    def finish(
        self, player: int, banker: int, fifth: int, sixth: int, tableau: Tableau
    ) -> tuple[tuple[int, ...], Ending]:
        """The positions used and the ending, from the opening totals and the next two values."""
        player_draws, banker_draws = tableau.thirds(player, banker, fifth)
        if player_draws and banker_draws:
            return ALL_SIX, _ENDINGS[(player + fifth) % 10, (banker + sixth) % 10, 3, 3]
        if player_draws:
            return ALL_SIX[:5], _ENDINGS[(player + fifth) % 10, banker, 3, 2]
        if not banker_draws:
            return _OPENING, _ENDINGS[player, banker, 2, 2]
        position, third = (5, sixth) if self.fixed_slots else (4, fifth)
        return (*_OPENING, position), _ENDINGS[player, (banker + third) % 10, 2, 3]


DEAL_ORDERS = ("PBPB", "PPBB", "BPBP", "PPPBBB", "BBPP", "PBBP", "BPPB")
