"""The coups that an engine is asked to deal.

A case lists ten cards in one order, whatever the engine's: Player's two, Banker's two, then the
rest. A DealOrder puts them where that engine will look for them. A printed card stands first in
every case, and is never sent.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import cycle, islice, product
from operator import itemgetter

from odds.game.cards import KINDS, RANKS, SUITS, TEN_RANKS, Card, Detail
from odds.game.coup import Coup, Ending
from odds.game.tableau import Tableau

CARDS = {str(card): card for card in KINDS[Detail.SUITS]}
# A printed card may have no suit.
CARD_NAMED = CARDS | {str(card): card for card in KINDS[Detail.RANKS]}
VALUE = {name: card.value for name, card in CARD_NAMED.items()}
CASE_CARDS = 10

# (cards, the positions whose values define the case, the ending that the rules give).
# A plain tuple, since there are up to a million of them.
Case = tuple[tuple[str, ...], tuple[int, ...], Ending]

_OPENING = (0, 1, 2, 3)
_SIX = (*_OPENING, 4, 5)
_ENDINGS = {key: Ending(*key) for key in product(range(10), range(10), (2, 3), (2, 3))}


def defining_values(case: Case) -> tuple[int, ...]:
    """The values of the cards that make a case what it is."""
    return tuple([VALUE[case[0][position]] for position in case[1]])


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

    def case(self, cards: tuple[str, ...], tableau: Tableau) -> Case:
        """Any ten cards as a case."""
        cards = self.with_printed(cards)
        a, b, c, d, fifth, sixth = map(VALUE.__getitem__, cards[:6])
        used, ending = self.finish((a + b) % 10, (c + d) % 10, fifth, sixth, tableau)
        return cards, used, ending

    def adapted(self, cards: tuple[str, ...], tableau: Tableau) -> Case:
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
            return _SIX, _ENDINGS[(player + fifth) % 10, (banker + sixth) % 10, 3, 3]
        if player_draws:
            return _SIX[:5], _ENDINGS[(player + fifth) % 10, banker, 3, 2]
        if not banker_draws:
            return _OPENING, _ENDINGS[player, banker, 2, 2]
        position, third = (5, sixth) if self.fixed_slots else (4, fifth)
        return (*_OPENING, position), _ENDINGS[player, (banker + third) % 10, 2, 3]


DEAL_ORDERS = ("PBPB", "PPBB", "BPBP", "PPPBBB", "BBPP", "PBBP", "BPPB")


class CardPicker:
    """Gives values their ranks and suits, and cases their spare cards, the same in every run."""

    def __init__(self, seed: int = 0) -> None:
        self._state = seed
        # Cycles of different prime lengths, so that they never fall into step.
        lengths = (4099, 1009, 1013, 1019, 1021, 1031, 1033, 1039, 1049, 1051)
        self.by_value = [
            self.cycle([name for name in CARDS if VALUE[name] == value], length)
            for value, length in enumerate(lengths)
        ]
        self.any_card = self.cycle(list(CARDS), 4111)
        tails = _stopping_tails()
        self.tails = cycle([self.pick(tails[self.below(len(tails))]) for _ in range(1061)])

    def below(self, stop: int) -> int:
        # Python's own generator may change between versions, and the vectors must not.
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (self._state >> 33) % stop

    def cycle(self, names: Sequence[str], length: int) -> Iterator[str]:
        return cycle([names[self.below(len(names))] for _ in range(length)])

    def pick(self, values: Iterable[int]) -> tuple[str, ...]:
        return tuple([next(self.by_value[value]) for value in values])

    def completed(self, cards: Sequence[str]) -> tuple[str, ...]:
        """Four to six cards, and spare ones after them."""
        return (*cards, *islice(self.any_card, 6 - len(cards)), *next(self.tails))


@cache
def _stopping_tails() -> tuple[tuple[int, ...], ...]:
    return tuple(filter(_stops_any_dealer, product(range(10), repeat=4)))


def _stops_any_dealer(values: Sequence[int]) -> bool:
    """Whether every total passes through 7, 8 or 9: then even a looping engine stops in time."""
    sums = {sum(values[:cards]) % 10 for cards in range(len(values) + 1)}
    return all(any((total + added) % 10 >= 7 for added in sums) for total in range(10))


def every_coup(order: DealOrder, tableau: Tableau, all_six: bool = False) -> list[Case]:
    """Each distinct coup by value or, with `all_six`, each sequence of six values."""
    picker = CardPicker()
    by_value, any_card, tails = picker.by_value, picker.any_card, picker.tails
    continuations = {}
    for player, banker in product(range(10), repeat=2):
        found = {}
        for fifth, sixth in product(range(10), repeat=2):
            used, ending = order.finish(player, banker, fifth, sixth, tableau)
            used = _SIX if all_six else used
            supplies = (
                by_value[fifth] if 4 in used else any_card,
                by_value[sixth] if 5 in used else any_card,
            )
            found[supplies] = (*supplies, used, ending)
        continuations[player, banker] = list(found.values())
    cases: list[Case] = []
    firsts = [VALUE[name] for name in order.printed] or range(10)
    for values in product(firsts, range(10), range(10), range(10)):
        a, b, c, d = map(by_value.__getitem__, values)
        a = cycle(order.printed) if order.printed else a
        totals = (values[0] + values[1]) % 10, (values[2] + values[3]) % 10
        cases += [
            ((next(a), next(b), next(c), next(d), next(e), next(f), *next(tails)), used, ending)
            for e, f, used, ending in continuations[totals]
        ]
    return cases


def situation(case: Case) -> tuple[int, int, int | None]:
    """The opening totals, and Player's third card if the rules draw one."""
    cards, _, ending = case
    third = VALUE[cards[4]] if ending[2] == 3 else None
    return (VALUE[cards[0]] + VALUE[cards[1]]) % 10, (VALUE[cards[2]] + VALUE[cards[3]]) % 10, third


def rank_cases(order: DealOrder) -> Iterator[tuple[str, ...]]:
    """Every opening by rank."""
    picker = CardPicker(1)
    suits = picker.cycle(SUITS, 4099)
    firsts = [name[0] for name in order.printed] or RANKS
    for ranks in product(firsts, RANKS, RANKS, RANKS):
        yield picker.completed([rank + next(suits) for rank in ranks])


def random_cases(count: int) -> Iterator[tuple[str, ...]]:
    picker, names = CardPicker(6), list(CARDS)
    for _ in range(count):
        yield picker.completed([names[picker.below(len(names))] for _ in range(6)])


def matching_cases(count: int) -> Iterator[tuple[str, ...]]:
    """Coups dealt from a few kinds of card, where pairs, triples and flushes are common."""
    picker = CardPicker(2)
    courts = [rank + suit for rank in TEN_RANKS[1:] for suit in SUITS]
    colors = {
        name: [n for n in CARDS if CARDS[n].color == card.color] for name, card in CARDS.items()
    }
    suits = {suit: [rank + suit for rank in RANKS] for suit in SUITS}
    for number in range(count):
        card, other, third = islice(picker.any_card, 3)
        pool = (
            [card],
            [card, other],
            [card, card, other, third],
            [card[0] + suit for suit in SUITS] + [other],
            suits[card[1]],
            courts if number % 4 else suits[card[1]][-3:],
            colors[card],
        )[number % 7]
        yield picker.completed([pool[picker.below(len(pool))] for _ in range(6)])


def varied(case: Case, position: int, picker: CardPicker) -> list[Case]:
    """A case for each value of one more card."""
    cards, used, ending = case
    wider = tuple(sorted((*used, position)))
    return [
        ((*cards[:position], next(supply), *cards[position + 1 :]), wider, ending)
        for supply in picker.by_value
    ]


def with_other_cards(cases: Iterable[Case], turn: int, order: DealOrder) -> list[Case]:
    """The same cases by value, with other tens, other suits and other spare cards."""
    picker = CardPicker(turn + 2)
    other = {name: str(_turned(card, turn)) for name, card in CARDS.items()}
    changed = []
    for cards, used, ending in cases:
        fresh = [next(picker.any_card), next(picker.any_card), *next(picker.tails)]
        for position in used[4:]:
            fresh[position - 4] = other[cards[position]]
        opening = map(other.__getitem__, cards[len(order.printed) : 4])
        changed.append(((*order.printed, *opening, *fresh), used, ending))
    return changed


def _turned(card: Card, turn: int) -> Card:
    rank = (
        TEN_RANKS[(TEN_RANKS.index(card.rank) + turn) % 4] if card.rank in TEN_RANKS else card.rank
    )
    return card._replace(rank=rank, suit=SUITS[(SUITS.index(card.suit or "c") + turn) % 4])
