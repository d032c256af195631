"""Count the lines of a multiplied bet by the shape of the cards in its scope.

The walk keeps the values in the scope. Each value is then refined by itself to single cards, as in
`lines.py`, and since cards of different values are never the same card, their shapes join.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import comb, perm

from odds.bets.multipliers import Shape
from odds.game.cards import Card
from odds.game.enumerator import VALUES, Tally
from odds.game.shoe import Stock
from odds.ways.lines import LineCounter
from odds.ways.question import NO_BET, Question
from odds.ways.reading import Pending, still_read

# Two things are packed as digits in this base: the number of a scope's cards of each value, and a
# shape, as the number of distinct cards that occur once, twice and so on.
BASE = 8
VALUE_TAGS = tuple(BASE**value for value in VALUES)

# For each distinct card of one value: how many are left in the shoe, and how many are in the scope.
_Profile = tuple[tuple[int, int], ...]
# The question; its cards still to refine; the scope's values still to refine; the shape so far.
_State = tuple[Question, Pending, int, int]


def ways_by_shape(
    counter: LineCounter, start: Question, tallies: Iterable[tuple[int, Tally]], stock: Stock
) -> Mapping[tuple[int, Shape], int]:
    """Ways by line and shape, from tallies by the VALUE_TAGS of the scope's free slots.

    A line that is not multiplied has the shape of no cards.
    """
    refinement = _ShapeRefinement(counter, stock)
    reading = counter.reading
    for values, tally in tallies:
        for ending, by_mark in tally.items():
            question = reading.after_ending(start, ending)
            if question.settled:
                refinement.add((question, (), values, 0), sum(by_mark.values()))
                continue
            for mark, ways in by_mark.items():
                rest, pending = reading.after_values(question, ending.slots, mark)
                refinement.add((rest, pending, values, 0), ways)
    return refinement.finish()


class _ShapeRefinement:
    """Ways on their way to a line and a shape, refined a value at a time."""

    def __init__(self, counter: LineCounter, stock: Stock) -> None:
        self.bet = bet = counter.finder.bet
        self.stock = stock
        self.spend = counter.budget.spend
        self.shown = [card for slot, card in counter.shown.by_slot().items() if slot in bet.scope]
        self.multiplied = set(bet.winning_lines)
        self.waiting: dict[_State, int] = defaultdict(int)
        self.found: dict[tuple[int, Shape], int] = defaultdict(int)

    def add(self, state: _State, ways: int) -> None:
        question = state[0]
        if not question.settled or question.line in self.multiplied:
            self.waiting[state] += ways
        elif question.line != NO_BET:
            self.found[question.line, ()] += ways

    def finish(self) -> Mapping[tuple[int, Shape], int]:
        for value in VALUES:
            self.refine(value)
        for (question, _, _, shape), ways in self.waiting.items():
            self.found[question.line, _unpacked(shape)] += ways
        return self.found

    def refine(self, value: int) -> None:
        waiting, self.waiting = self.waiting, defaultdict(int)
        held = sum(self.stock.of_value(value).values())
        splits: dict[object, Mapping[tuple[Question, int], int]] = {}
        for (question, pending, values, shape), ways in waiting.items():
            read = tuple(slot for each, slot in pending if each == value)
            later, (values, in_scope) = pending[len(read) :], divmod(values, BASE)
            unread = in_scope - sum(slot in self.bet.scope for slot in read)
            if (key := (question, read, unread)) not in splits:
                splits[key] = self.split(value, *key)
            self.spend(len(splits[key]))
            each = ways // self.stock.draws(held, len(read) + unread)
            for (rest, part), share in splits[key].items():
                self.add((rest, still_read(rest, later), values, shape + part), each * share)

    def split(
        self, value: int, start: Question, read: tuple[int, ...], unread: int
    ) -> Mapping[tuple[Question, int], int]:
        """The ways to fill the slots `read`, and `unread` more of the scope, with one value."""
        cards = self.stock.of_value(value)
        shares: dict[tuple[Question, int], int] = defaultdict(int)
        for (question, inside, outside), ways in self.deal(start, read, cards).items():
            taken = Counter(() if self.stock.infinite else inside + outside)
            scope = Counter([*inside, *(card for card in self.shown if card.value == value)])
            profile = sorted((cards.get(c, 0) - taken[c], scope[c]) for c in {*cards, *scope})
            for shape, fills in _shapes(tuple(profile), unread, self.stock.infinite).items():
                shares[question, shape] += ways * fills
        return shares

    def deal(
        self, start: Question, slots: Iterable[int], cards: Mapping[Card, int]
    ) -> Mapping[tuple[Question, tuple[Card, ...], tuple[Card, ...]], int]:
        """The ways to fill `slots`, by the question left, and the cards in and out of scope."""
        layer: dict[tuple[Question, tuple[Card, ...], tuple[Card, ...]], int] = {(start, (), ()): 1}
        for slot in slots:
            previous, layer = layer, defaultdict(int)
            for (question, inside, outside), ways in previous.items():
                self.spend(len(cards))
                for card, count in cards.items():
                    left = count if self.stock.infinite else count - (inside + outside).count(card)
                    if not left:
                        continue
                    rest = question.given_card(slot, card)
                    if slot in self.bet.scope:
                        layer[rest, tuple(sorted((*inside, card))), outside] += ways * left
                    else:
                        layer[rest, inside, tuple(sorted((*outside, card)))] += ways * left
        return layer


@lru_cache(maxsize=4096)
def _shapes(profile: _Profile, slots: int, infinite: bool) -> Mapping[int, int]:
    """The ways to fill `slots` more of the scope, by the shape that it then has."""
    if not profile:
        return {} if slots else {0: 1}
    (left, in_scope), others = profile[0], profile[1:]
    shapes: dict[int, int] = defaultdict(int)
    for copies in range(slots + 1):
        if ways := comb(slots, copies) * (left**copies if infinite else perm(left, copies)):
            own = BASE ** (in_scope + copies) // BASE
            for shape, fills in _shapes(others, slots - copies, infinite).items():
                shapes[own + shape] += ways * fills
    return shapes


def _unpacked(shape: int) -> Shape:
    repeats = range(6, 0, -1)
    return tuple(r for r in repeats for _ in range(shape // BASE ** (r - 1) % BASE))
