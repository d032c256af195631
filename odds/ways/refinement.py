"""Split ways by value into ways by rank and suit.

The enumerator counts by value. Where a bet goes on to ask for a rank or a suit, the ways are then
split exactly. Take a sequence of values with k cards of value v, from a shoe that has n of them.
Its ways hold the factor n(n-1)...(n-k+1), and it does not matter which of the k is thought of as
drawn first. So to refine j of them, divide the first j factors out and multiply in the ways to
draw those ranks and suits. Cards of different values never compete, so each value is refined by
itself, and cards that the bet has stopped asking about are not refined at all.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from operator import itemgetter

from odds.bets.expressions import TEN_RANK
from odds.game.cards import Card
from odds.game.enumerator import VALUES
from odds.game.shoe import Stock
from odds.ways.question import NO_BET, Question
from odds.ways.reading import Pending, still_read


class Refinement:
    """Ways on their way to a line, waiting in order of the next value to refine."""

    def __init__(self, lines: int, stock: Stock, spend: Callable[[int], None]) -> None:
        self.stock = stock
        self.line_ways = [0] * lines
        self.waiting: list[dict[tuple[Question, Pending], int]] = [defaultdict(int) for _ in VALUES]
        self.spend = spend

    @cached_property
    def alike(self) -> dict[int, list[int]]:
        """For each value, those with the same counts by suit. Only zeros also differ by rank."""
        kinds = self.stock.by_kind()
        by_suit = [[n for card, n in kinds.items() if card.value == v] for v in VALUES]
        return {
            value: [v for v in VALUES[1:] if by_suit[v] == by_suit[value]] for value in VALUES[1:]
        }

    def standard_form(self, pending: Pending) -> Pending:
        """The same slots, with values that refine alike renamed in the order of their slots.

        The question has taken in the values by now, so all that they still decide is which cards
        compete for which suits. Renaming lets sequences with the same pattern be refined once.
        """
        if len(pending) < 3:
            return pending
        names, used = {0: 0}, [0] * 10
        for value, _ in sorted(pending, key=itemgetter(1)):
            if value not in names:
                alike = self.alike[value]
                names[value] = alike[used[alike[0]]]
                used[alike[0]] += 1
        return tuple(sorted([(names[value], slot) for value, slot in pending]))

    def add(self, question: Question, pending: Pending, ways: int) -> None:
        self.spend(1)
        if not question.settled:
            self.waiting[pending[0][0]][question, pending] += ways
        elif ways and question.line != NO_BET:
            self.line_ways[question.line] += ways

    def finish(self) -> list[int]:
        for value, waiting in enumerate(self.waiting):
            if not waiting:
                continue
            cards = self.stock.of_value(value)
            held = sum(cards.values())
            splits: dict[tuple[Question, Pending], dict[Question, int]] = {}
            for (question, pending), ways in waiting.items():
                count = sum(card[0] == value for card in pending)
                now, later = pending[:count], pending[count:]
                if (question, now) not in splits:
                    splits[question, now] = self.split(question, [slot for _, slot in now], cards)
                each = ways // self.stock.draws(held, count)
                for rest, share in splits[question, now].items():
                    self.add(rest, still_read(rest, later), each * share)
            waiting.clear()
        return self.line_ways

    def split(
        self, start: Question, slots: list[int], cards: dict[Card, int]
    ) -> dict[Question, int]:
        """The ways to fill `slots` from `cards`, by the question that they leave."""
        kinds = [
            (kind[0], sum(cards[c] for c in kind)) for kind in alike_cards(cards, start, slots)
        ]
        layer: dict[tuple[Question, tuple[int, ...]], int] = {(start, ()): 1}
        for slot in slots:
            previous, layer = layer, defaultdict(int)
            for (question, taken), ways in previous.items():
                if question.settled or slot not in question.reads:
                    layer[question, taken] += ways
                    continue
                self.spend(len(kinds))
                for kind, (card, count) in enumerate(kinds):
                    left = count if self.stock.infinite else count - taken.count(kind)
                    if left:
                        rest = question.given_card(slot, card)
                        layer[rest, tuple(sorted((*taken, kind)))] += ways * left
        shares: dict[Question, int] = defaultdict(int)
        held = sum(cards.values())
        for (question, taken), ways in layer.items():
            left = held if self.stock.infinite else held - len(taken)
            shares[question] += ways * self.stock.draws(left, len(slots) - len(taken))
        return shares


def alike_cards(
    cards: Iterable[Card], question: Question, slots: Iterable[int]
) -> list[list[Card]]:
    """The sets of cards that the question cannot tell apart in these slots."""
    attributes = {name for slot in slots for name in question.reads[slot]}
    names = ["rank" if name == TEN_RANK else name for name in attributes]
    alike: dict[tuple[object, ...], list[Card]] = defaultdict(list)
    for card in cards:
        alike[tuple(getattr(card, name) for name in names)].append(card)
    return list(alike.values())
