"""The sets of cases that a run deals."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import cycle, islice, product

from odds.game.cards import RANKS, SUITS, TEN_RANKS, Card
from odds.game.tableau import Tableau
from odds.validate.engine.cases import ALL_SIX, CARDS, VALUE, DealOrder, EngineCase
from odds.validate.engine.picker import CardPicker


def every_coup(order: DealOrder, tableau: Tableau, all_six: bool = False) -> list[EngineCase]:
    """Each distinct coup by value or, with `all_six`, each sequence of six values."""
    picker = CardPicker()
    by_value, any_card, tails = picker.by_value, picker.any_card, picker.tails
    continuations = {}
    for player, banker in product(range(10), repeat=2):
        found = {}
        for fifth, sixth in product(range(10), repeat=2):
            used, ending = order.finish(player, banker, fifth, sixth, tableau)
            used = ALL_SIX if all_six else used
            supplies = (
                by_value[fifth] if 4 in used else any_card,
                by_value[sixth] if 5 in used else any_card,
            )
            found[supplies] = (*supplies, used, ending)
        continuations[player, banker] = list(found.values())
    cases: list[EngineCase] = []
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


def rank_cases(order: DealOrder) -> Iterator[tuple[str, ...]]:
    """Every opening by rank."""
    picker = CardPicker(1)
    suits = picker.cycle(SUITS, 4099)
    firsts = [name[0] for name in order.printed] or RANKS
    for ranks in product(firsts, RANKS, RANKS, RANKS):
        yield picker.completed([rank + next(suits) for rank in ranks])


@cache
def random_cases(count: int) -> tuple[tuple[str, ...], ...]:
    picker, names = CardPicker(6), list(CARDS)
    return tuple(
        picker.completed([names[picker.below(len(names))] for _ in range(6)]) for _ in range(count)
    )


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


def varied(case: EngineCase, position: int, picker: CardPicker) -> list[EngineCase]:
    """A case for each value of one more card."""
    cards, used, ending = case
    wider = tuple(sorted((*used, position)))
    return [
        ((*cards[:position], next(supply), *cards[position + 1 :]), wider, ending)
        for supply in picker.by_value
    ]


def with_other_cards(cases: Iterable[EngineCase], turn: int, order: DealOrder) -> list[EngineCase]:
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
