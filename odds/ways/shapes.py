"""Count the lines of a multiplied bet by the shape of the cards in its scope.

The walk keeps the values in the scope. Each value is then refined by itself, as in `refinement.py`,
to the kinds of card that the bet tells apart. Cards of different kinds are never the same card, so
their shapes join.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import comb, perm

from odds.bets.multipliers import Shape
from odds.game.cards import Card
from odds.game.enumerator import VALUES, Tally
from odds.game.shoe import Stock
from odds.ways.lines import LineCounter
from odds.ways.question import NO_BET, Question
from odds.ways.reading import Pending, still_read
from odds.ways.refinement import alike_cards

# Two things are packed as digits in this base: the number of a scope's cards of each value, and a
# shape, as the number of distinct cards that occur once, twice and so on.
BASE = 8
VALUE_TAGS = tuple(BASE**value for value in VALUES)

# For each distinct card of one kind: how many are left in the shoe, and how many are in the scope.
_Profile = tuple[tuple[int, int], ...]
# A kind of card, and how many of it are drawn in the scope and out of it.
_Take = tuple[_Profile, int, int]
# The question that is left, and the kinds that were dealt in the scope and out of it.
_Dealt = tuple[Question, tuple[int, ...], tuple[int, ...]]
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
                refinement.start(question, (), values, sum(by_mark.values()))
                continue
            for mark, ways in by_mark.items():
                rest, pending = reading.after_values(question, ending.slots, mark)
                refinement.start(rest, pending, values, ways)
    return refinement.finish()


class _ShapeRefinement:
    """Ways on their way to a line and a shape, refined a value at a time."""

    def __init__(self, counter: LineCounter, stock: Stock) -> None:
        self.bet = bet = counter.finder.bet
        self.stock = stock
        self.spend = counter.budget.spend
        self.shown = [card for slot, card in counter.shown.by_slot().items() if slot in bet.scope]
        self.alike = _alike_values(stock, self.shown)
        self.renamed: dict[tuple[Pending, int], tuple[Pending, int]] = {}
        self.multiplied = set(bet.winning_lines)
        self.waiting: dict[_State, int] = defaultdict(int)
        self.found: dict[tuple[int, Shape], int] = defaultdict(int)

    def start(self, question: Question, pending: Pending, values: int, ways: int) -> None:
        if (pending, values) not in self.renamed:
            self.spend(len(VALUES))
            self.renamed[pending, values] = self.standard_form(pending, values)
        self.add((question, *self.renamed[pending, values], 0), ways)

    def standard_form(self, pending: Pending, values: int) -> tuple[Pending, int]:
        """The same cards, with values that refine alike renamed in one order."""
        uses = [[values // tag % BASE] for tag in VALUE_TAGS]
        for value, slot in pending:
            uses[value].append(slot)
        names = {
            value: name
            for alike in self.alike
            for value, name in zip(sorted(alike, key=uses.__getitem__), alike, strict=True)
        }
        renamed = sorted((names[value], slot) for value, slot in pending)
        return tuple(renamed), sum(uses[value][0] * VALUE_TAGS[names[value]] for value in VALUES)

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
        held = {card: n for card, n in self.stock.by_kind().items() if card.value == value}
        kinds = alike_cards(held, start, read)
        profiles = [tuple(sorted((held[c], self.shown.count(c)) for c in kind)) for kind in kinds]
        shares: dict[tuple[Question, int], int] = defaultdict(int)
        for (question, inside, outside), orders in self.deal(start, read, kinds).items():
            self.spend(len(kinds))
            takes = sorted((p, inside.count(n), outside.count(n)) for n, p in enumerate(profiles))
            for shape, fills in _fills(tuple(takes), unread, self.stock.infinite).items():
                shares[question, shape] += orders * fills
        return shares

    def deal(
        self, start: Question, slots: Iterable[int], kinds: Sequence[Sequence[Card]]
    ) -> Mapping[_Dealt, int]:
        """The orders in which these kinds of card can fill `slots`, whatever the shoe holds."""
        layer: dict[_Dealt, int] = {(start, (), ()): 1}
        for slot in slots:
            previous, layer = layer, defaultdict(int)
            for (question, inside, outside), orders in previous.items():
                self.spend(len(kinds))
                for kind, cards in enumerate(kinds):
                    rest = question.given_card(slot, cards[0])
                    if slot in self.bet.scope:
                        layer[rest, tuple(sorted((*inside, kind))), outside] += orders
                    else:
                        layer[rest, inside, tuple(sorted((*outside, kind)))] += orders
        return layer


def _alike_values(stock: Stock, shown: Sequence[Card]) -> list[list[int]]:
    """The values, gathered by how many of each suit the shoe holds and the scope shows."""
    kinds = stock.by_kind()
    alike = defaultdict(list)
    for value in VALUES:
        cards = [card for card in kinds if card.value == value]
        alike[tuple((kinds[card], shown.count(card)) for card in cards)].append(value)
    return list(alike.values())


@lru_cache(maxsize=4096)
def _fills(takes: tuple[_Take, ...], unread: int, infinite: bool) -> Mapping[int, int]:
    """The ways to draw each kind's cards, and `unread` more of the scope, by its shape."""
    if not takes:
        return {} if unread else {0: 1}
    profile, inside, outside = takes[0]
    held = sum(left for left, _ in profile)
    shapes: dict[int, int] = defaultdict(int)
    for more in range(unread + 1):
        others = held**outside if infinite else perm(max(held - inside - more, 0), outside)
        own, rest = (
            _shapes(profile, inside + more, infinite),
            _fills(takes[1:], unread - more, infinite),
        )
        for (first, ways), (second, fills) in product(own.items(), rest.items()) if others else ():
            shapes[first + second] += comb(unread, more) * others * ways * fills
    return shapes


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
