"""What was seen of many coups, and a quick way to replay them all through a Dealer."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from odds.game.cards import Card
from odds.validate.faults.dealer import Dealer, DealtCoup

Item = TypeVar("Item")

_PER_SITUATION = 6
STRAY = 0  # the `opening` of hands that hold cards which were not dealt to them


class ObservedCoup(NamedTuple):
    """None stands for what was not shown. A hand that stood counts 2, whatever it opened with."""

    player_cards: int | None
    banker_cards: int | None
    winner: str | None
    opening: int | None = 2

    @property
    def has_a_fourth(self) -> bool:
        """Whether Banker drew more than once, from the cards that were dealt to it."""
        return self.opening == 2 and (self.banker_cards or 0) > 3


@cache
def sights(
    player_cards: int, banker_cards: int, winner: str, opening: int
) -> frozenset[ObservedCoup]:
    """All that may be seen of such a coup."""
    parts = ((each, None) for each in (player_cards, banker_cards, winner, opening))
    return frozenset(ObservedCoup(*shown) for shown in product(*parts))  # type: ignore[arg-type]


def agrees(seen: ObservedCoup, dealt: DealtCoup | None, dealer: Dealer) -> bool:
    return dealt is not None and seen in sights(*dealt[:3], dealer.opening)


def spread(items: Sequence[Item], most: int) -> list[Item]:
    """Up to `most` of the items, from all over the list, in a mixed order that never changes."""
    return Random(0).sample(items, min(most, len(items)))


class Sample(Generic[Item]):
    """A few coups, chosen evenly, from each situation at the table, however many are offered."""

    def __init__(self) -> None:
        self._offered: Counter[object] = Counter()
        self._kept: dict[tuple[object, int], Item] = {}
        self._random = Random(0).random

    def offer(self, situation: object, item: Item) -> None:
        earlier = self._offered[situation]
        self._offered[situation] = earlier + 1
        place = earlier if earlier < _PER_SITUATION else int(self._random() * (earlier + 1))
        if place < _PER_SITUATION:
            self._kept[situation, place] = item

    def items(self) -> list[Item]:
        return list(self._kept.values())


@dataclass(frozen=True)
class Observations:
    """A coup is known by its place in `deals` and `seen`.

    A deal lists six cards or more, by their keys in `cards`: Player's two, Banker's two, then the
    rest. `kept` has the last third card that Player drew before each, where that is known.
    """

    deals: Sequence[Sequence[Any]]
    seen: Sequence[ObservedCoup]
    cards: Mapping[Any, Card]
    fixed_slots: bool = False
    kept: Sequence[Hashable | None] | None = None

    def worths(self, dealer: Dealer) -> dict[Any, int]:
        return {key: dealer.worth(card) for key, card in self.cards.items()}

    def points(self, place: int, worths: Mapping[Any, int]) -> tuple[list[int], bool, int | None]:
        """The arguments of `Dealer.deal_points` for one coup."""
        kept = worths.get(self.kept[place]) if self.kept else None
        return [worths[key] for key in self.deals[place]], self.fixed_slots, kept

    def replay(self, dealer: Dealer, places: Iterable[int]) -> list[DealtCoup | None]:
        """What `dealer` does in each coup. It deals only once those that are alike to it."""
        worths, deals = self.worths(dealer), self.deals
        a, b, c, d, e, f, g = (
            {key: worth * weight for key, worth in worths.items()} for weight in _weights(dealer)
        )
        kept = self.kept if dealer.keeps_a_card else None
        known: dict[int, DealtCoup] = {}
        found = []
        for place in places:
            deal = deals[place]
            key = a[deal[0]] + b[deal[1]] + c[deal[2]] + d[deal[3]] + e[deal[4]] + f[deal[5]]
            if kept:
                key += g.get(kept[place], -(32**7))
            dealt = known.get(key)
            if dealt is None:
                dealt = dealer.deal_points(*self.points(place, worths))
                if dealt and dealt.banker_cards <= 3:
                    known[key] = dealt
            found.append(dealt)
        return found

    def misfits(self, dealer: Dealer, places: Sequence[int] | None = None) -> list[int]:
        """The coups, of `places` or of all, that `dealer` does not reproduce."""
        places = range(len(self.deals)) if places is None else places
        replayed, seen = self.replay(dealer, places), self.seen
        allowed = {
            dealt: sights(*dealt[:3], dealer.opening) if dealt else () for dealt in set(replayed)
        }
        pairs = zip(places, replayed, strict=True)
        return [place for place, dealt in pairs if seen[place] not in allowed[dealt]]


def _weights(dealer: Dealer) -> list[int]:
    """For six cards and the kept one: their weighted sum holds all that the dealer looks at."""
    read = (dealer.against, dealer.if_stood)
    second = dealer.opening - 1
    player_second = second * (1 + (32**4 if "last card" in read else 0))
    banker_second = second * (32 + (32**5 if "own card" in read else 0))
    return [1, player_second, 32, banker_second, 32**2, 32**3, 32**6]
