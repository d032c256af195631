"""Coups that catch an engine which takes one rank or suit for another when it pays a bet."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations

from odds.bets.bet import Bet
from odds.game.cards import RANKS, SUITS, Detail
from odds.game.coup import Coup
from odds.game.tableau import Tableau
from odds.validate.engine.cases import CARD_NAMED, DEAL_ORDERS, DealOrder
from odds.ways.question import LineFinder

CardNames = tuple[str, ...]

# How many coups to start from, for each line of a bet and each rank or suit in them.
_MODELS = 24


def telling_apart(
    bet: Bet, tableau: Tableau, coups: Mapping[CardNames, Coup]
) -> Iterator[CardNames]:
    """Cases that this bet pays differently if one rank, or one suit, is read as another.

    They are made from those of `coups` in which a line pays, by changing ranks or suits.
    """
    finder = LineFinder(bet)
    if not finder.start.reads:
        return
    search = _LookAlikeSearch(finder, tableau, coups)
    suits = SUITS if bet.needs == Detail.SUITS else ()
    for one, other in (*combinations(RANKS, 2), *combinations(suits, 2)):
        found = None
        for real, mistaken in ((one, other), (other, one)):
            if found and search.exposes(found, real, mistaken):
                continue
            tries = search.candidates(real, mistaken)
            if found := next((n for n in tries if search.exposes(n, real, mistaken)), None):
                yield found


class _LookAlikeSearch:
    """A label here is a rank or a suit, as a card's name spells it."""

    def __init__(
        self, finder: LineFinder, tableau: Tableau, coups: Mapping[CardNames, Coup]
    ) -> None:
        self.finder, self.tableau = finder, tableau
        self.order = DealOrder(DEAL_ORDERS[0], tableau.printed)
        self.models: dict[str, dict[int, list[CardNames]]] = defaultdict(lambda: defaultdict(list))
        for names, coup in coups.items():
            if (line := finder.line(coup) or 0) < len(finder.bet.lines):
                for label in set("".join(map(str, (*coup.player, *coup.banker)))):
                    self.models[label][line].append(names)

    def _models_with(self, label: str) -> Iterable[CardNames]:
        return (names for some in self.models[label].values() for names in some[:_MODELS])

    def candidates(self, real: str, mistaken: str) -> Iterator[CardNames]:
        """Coups that the mistake may turn into a win, then wins that it may spoil."""
        for names in self._models_with(mistaken):
            places = [n for n in range(len(self.order.printed), 6) if mistaken in names[n]]
            for changed in (*([place] for place in places), places):
                yield tuple(
                    name.replace(mistaken, real) if n in changed else name
                    for n, name in enumerate(names)
                )
        yield from self._models_with(real)

    def exposes(self, names: CardNames, real: str, mistaken: str) -> bool:
        """Whether this case pays differently if it is dealt rightly, but `real` is misread."""
        coup = self.order.coup(names, *self.order.case(names, self.tableau)[2][2:])
        right = wrong = self.finder.start.given_ending(coup.ending)
        for slot, card in coup.by_slot().items():
            right = right.given_card(slot, card)
            wrong = wrong.given_card(slot, CARD_NAMED[str(card).replace(real, mistaken)])
        pays = self.finder.bet.net_pays
        return right.settled and wrong.settled and pays[right.line] != pays[wrong.line]
