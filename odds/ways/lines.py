"""Count the ways that each line of a bet pays.

The enumerator counts by value. Where a bet goes on to ask for a rank or a suit, the ways are then
split exactly. Take a sequence of values with k cards of value v, from a shoe that has n of them.
Its ways hold the factor n(n-1)...(n-k+1), and it does not matter which of the k is thought of as
drawn first. So to refine j of them, divide the first j factors out and multiply in the ways to
draw those ranks and suits. Cards of different values never compete, so each value is refined by
itself, and cards that the bet has stopped asking about are not refined at all.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from operator import itemgetter

from odds.bets.bet import Bet
from odds.bets.conditions import Condition
from odds.bets.expressions import TEN_RANK
from odds.bets.printed import missing_suit, reads_a_missing_suit
from odds.errors import OddsError
from odds.game.cards import Card
from odds.game.coup import SLOTS, Coup, Ending
from odds.game.enumerator import VALUES, Known, Tally, View, count_ways
from odds.game.shoe import Stock
from odds.game.tableau import STANDARD, Tableau
from odds.ways.question import NO_BET, LineFinder, Question
from odds.ways.reading import Pending, Reading, still_read

# A step is one leaf of a condition visited, or one share of ways passed on. Steps rather than
# seconds, so that a bet is accepted or refused alike on every machine.
MAX_STEPS = 5_000_000

NO_CARDS = Coup()


class TooCostlyError(OddsError):
    """A bet that would take over MAX_STEPS to count."""


class Budget:
    """The steps of one count, which may be made in many parts."""

    def __init__(self, finder: LineFinder) -> None:
        self.finder = finder
        self._spent = -finder.work

    @property
    def steps(self) -> int:
        return self._spent + self.finder.work

    def spend(self, steps: int) -> None:
        self._spent += steps
        if self._spent + self.finder.work > MAX_STEPS:
            raise TooCostlyError(
                f"{self.finder.bet.place(0)}: this bet is too costly to count exactly (over "
                f"{MAX_STEPS:,} steps). Tell fewer cards apart, or price its lines as "
                "separate bets."
            )


class LineCounter:
    """Counts one bet on any number of shoes, from the cards `shown` so far.

    Coups that do not meet `given` count towards no line.
    """

    def __init__(
        self,
        bet: Bet,
        tableau: Tableau = STANDARD,
        shown: Coup = NO_CARDS,
        given: Condition | None = None,
    ) -> None:
        if reads_a_missing_suit(bet, tableau):
            raise OddsError(f"{bet.id} {missing_suit(tableau)}")
        self.tableau = tableau
        self.shown = shown = shown.with_printed(tableau)
        self.finder = LineFinder(bet, given)
        question = self.finder.start
        for slot, card in shown.by_slot().items():
            question = question.given_card(slot, card)
        self.known = tuple(sorted((slot, card.value) for slot, card in shown.by_slot().items()))
        self.free = [slot for slot in SLOTS if slot not in dict(self.known)]
        self.reading = Reading(question)
        self.budget = Budget(self.finder)  # of the latest count

    @property
    def steps(self) -> int:
        return self.budget.steps

    def ways(self, stock: Stock) -> list[int]:
        """The ways of each line, then of the losing rest. `stock` is without the shown cards."""
        return self.by_line(self.reading.question, self.tallies(stock, {})[0], stock)

    def ways_by_tag(
        self, stock: Stock, tags: Sequence[int], spent: int = 0
    ) -> dict[int, list[int]]:
        """`ways`, split by the sum of the tags, one for each value, of the cards drawn.

        `spent` steps of the budget are gone already.
        """
        tallies = self.tallies(stock, dict.fromkeys(self.free, tags))
        self.budget.spend(spent)
        start = self.reading.question
        return {tag: self.by_line(start, tally, stock) for tag, tally in tallies.items()}

    def tallies(self, stock: Stock, tags: Mapping[int, Sequence[int]]) -> Mapping[int, Tally]:
        """Start a count: the walk, split by the sum of the tags that these slots give values."""
        self.budget = Budget(self.finder)
        if not tags:
            return {0: count_ways(stock, self.tableau, self.reading.view, self.known)}
        view = self.reading.tagged_view(tags)
        return _by_tag(stock, self.tableau, view, self.known, self.reading.span)

    def by_line(self, start: Question, tally: Tally, stock: Stock) -> list[int]:
        """The ways of each line in one part of a walk, of which `start` is left to ask."""
        by_question: dict[tuple[Question, tuple[int, ...]], dict[int, int]] = {}
        refinement = _Refinement(self.budget, stock)
        for ending, by_mark in tally.items():
            question = self.reading.after_ending(start, ending)
            if question.settled:
                refinement.add(question, (), sum(by_mark.values()))
                continue
            merged = by_question.setdefault((question, ending.slots), defaultdict(int))
            for mark, ways in by_mark.items():
                merged[mark] += ways
        for (question, dealt), by_mark in by_question.items():
            for mark, ways in by_mark.items():
                rest, pending = self.reading.after_values(question, dealt, mark)
                refinement.add(rest, refinement.standard_form(pending), ways)
        return refinement.finish()


@lru_cache(maxsize=1)
def _by_tag(
    stock: Stock, tableau: Tableau, view: View, known: Known, span: int
) -> Mapping[int, Tally]:
    tallies: dict[int, dict[Ending, dict[int, int]]] = defaultdict(lambda: defaultdict(dict))
    for ending, by_mark in count_ways(stock, tableau, view, known).items():
        for tagged, ways in by_mark.items():
            tag, mark = divmod(tagged, span)
            tallies[tag][ending][mark] = ways
    return tallies


class _Refinement:
    """Ways on their way to a line, waiting in order of the next value to refine."""

    def __init__(self, budget: Budget, stock: Stock) -> None:
        self.stock = stock
        self.line_ways = [0] * (len(budget.finder.bet.lines) + 1)
        self.waiting: list[dict[tuple[Question, Pending], int]] = [defaultdict(int) for _ in VALUES]
        self.spend = budget.spend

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
