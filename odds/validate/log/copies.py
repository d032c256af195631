"""Catch a shoe that shows more copies of a card than it holds."""

from collections import Counter
from functools import cache
from itertools import chain
from operator import gt

from odds.errors import plural
from odds.game.cards import Card, Detail
from odds.game.shoe import Stock
from odds.validate.findings import RowTally

# A run this long under one mark is a whole shoe, so the mark means a new shoe when it comes back.
# After a shorter run the shoe is taken up again, as when two tables share a log.
WHOLE_SHOE_HANDS = 30
_OPEN_SHOES = 1000
HANDS_AT_A_TIME = 200

# A row's number, its cards, and whether it is right so far.
LoggedCards = tuple[int, tuple[Card, ...], bool]


class Copies:
    """Append hands to `waiting`, and call `settle` when the shoe mark changes or many wait."""

    def __init__(self, stock: Stock) -> None:
        self.held = {
            card: count
            for detail in Detail
            if detail <= stock.detail
            for card, count in stock.blurred(detail).by_kind().items()
        }
        self._detail = stock.detail
        self._whole_cards = frozenset(stock.by_kind())
        self.waiting: list[LoggedCards] = []
        self.excess = RowTally()
        self.shoes = 0
        self._open: dict[object, Counter[Card]] = {}
        self._run = 0

    def settle(self, mark: object, ended: bool) -> int:
        """Count the waiting hands into the shoe `mark`, and return how many more now fail."""
        if not self.waiting and mark not in self._open:
            return 0
        self.shoes += mark not in self._open
        before = self._open.pop(mark, Counter())
        seen = before.copy()
        seen.update(chain.from_iterable([cards for _, cards, _ in self.waiting]))
        failed = self._overdrawing(before) if self._is_overdrawn(seen) else 0
        self._run += len(self.waiting)
        if not (ended and self._run >= WHOLE_SHOE_HANDS):
            self._open[mark] = seen
            if len(self._open) > _OPEN_SHOES:
                del self._open[next(iter(self._open))]
        self._run *= not ended
        self.waiting.clear()
        return failed

    def _is_overdrawn(self, seen: Counter[Card]) -> bool:
        if self._whole_cards.issuperset(seen):  # The coarser counts then follow from these.
            return any(map(gt, seen.values(), map(self.held.__getitem__, seen)))
        return any(count > self.held[view] for view, count in self._by_view(seen).items())

    def _by_view(self, seen: Counter[Card]) -> Counter[Card]:
        views: Counter[Card] = Counter()
        for card, count in seen.items():
            for view in _views(card, self._detail):
                views[view] += count
        return views

    def _overdrawing(self, before: Counter[Card]) -> int:
        views = self._by_view(before)
        failed = 0
        for row, cards, right in self.waiting:
            dealt = [view for card in cards for view in _views(card, self._detail)]
            views.update(dealt)
            if over := next((view for view in dealt if views[view] > self.held[view]), None):
                count = plural(views[over], over.noun)
                self.excess.add(row, f"that makes {count} in a shoe that holds {self.held[over]}.")
                failed += right
        return failed


@cache
def _views(card: Card, detail: Detail) -> tuple[Card, ...]:
    """The card at each detail that both it and the shoe show, the finest first."""
    levels = (level for level in reversed(Detail) if level <= min(card.detail, detail))
    return tuple(dict.fromkeys(map(card.blurred, levels)))
