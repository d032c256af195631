"""Find the simplest dealers that reproduce every coup that was seen.

None, one or two named faults are tried. For each choice, the rest of the tableau is worked out by
elimination on a sample. A dealer that survives is replayed against all the coups, and any that
deny it join the sample.
"""

from collections.abc import Callable, Iterator, Sequence, Set
from functools import partial
from itertools import combinations
from typing import NamedTuple

from odds.game.tableau import Tableau
from odds.validate.faults.cells import cell_faults
from odds.validate.faults.dealer import Dealer, DealtCoup, TableauCell
from odds.validate.faults.observations import Observations, ObservedCoup, agrees, spread
from odds.validate.faults.rule_faults import Fault, dealer_with

_MOST_TRIES = 8
_MOST_FAULTS = 30
_DENIALS_ADDED = 60

# One way to account for a coup: whether each cell that it consults is flipped.
_Way = dict[TableauCell, bool]


class DealerFit(NamedTuple):
    """`dealer` has the `named` faults, and the flipped `cells` besides."""

    dealer: Dealer
    named: tuple[Fault, ...]
    cells: tuple[Fault, ...]

    @property
    def faults(self) -> list[Fault]:
        return [fault for fault in (*self.named, *self.cells) if fault.words]

    @property
    def rank(self) -> tuple[int, int, int]:
        """Fewer faults first; then a name before several cells, but one cell before a name."""
        several = sum(len(block.draws) > 1 for block in self.cells)
        return len(self.faults), several, len(self.named)


class ExactSearch:
    def __init__(self, coups: Observations, sample: Sequence[int], tableau: Tableau) -> None:
        self.coups, self.sample, self.tableau = coups, list(sample), tableau
        self._worths: dict[object, dict[object, int]] = {}

    def fits(self, faults: Sequence[Fault]) -> Iterator[DealerFit]:
        """Every dealer that fits with the fewest faults, the likeliest first."""
        singles = [(), *((fault,) for fault in faults)]
        found = self._on_sample(singles, one_fault=True)
        best = self._first_proved(found, most=1)
        if best is None:
            pairs = [(one, other) for one, other in combinations(faults, 2) if one.goes_with(other)]
            found = self._on_sample(singles + pairs, one_fault=False)
            best = self._first_proved(found, most=_MOST_FAULTS)
        if best:
            yield best
            yield from (fit for fit in found if fit.rank[0] == best.rank[0])

    def _on_sample(self, choices: Sequence[tuple[Fault, ...]], one_fault: bool) -> list[DealerFit]:
        fits = (self._fit(named, one_fault and any(f.words for f in named)) for named in choices)
        return sorted(filter(None, fits), key=lambda fit: fit.rank)

    def _first_proved(self, found: list[DealerFit], most: int) -> DealerFit | None:
        """It takes the fits that it tries out of `found`, and puts back those that changed."""
        while found and found[0].rank[0] <= most:
            first = found.pop(0)
            fit = self.proved(first)
            if fit and fit.rank <= first.rank:
                return fit
            found += filter(None, [fit])
            found.sort(key=lambda fit: fit.rank)
        return None

    def proved(self, guess: DealerFit) -> DealerFit | None:
        """The dealer with the same named faults that fits all the coups, if there is one."""
        for _ in range(_MOST_TRIES):
            fit = self._fit(guess.named)
            if fit is None or not (denials := self.coups.misfits(fit.dealer)):
                return fit
            self.sample[:0] = spread(denials, _DENIALS_ADDED)
        return None

    def _fit(self, named: tuple[Fault, ...], no_flips: bool = False) -> DealerFit | None:
        dealer = dealer_with(named, self.tableau)
        if dealer.points not in self._worths:
            self._worths[dealer.points] = self.coups.worths(dealer)
        worths = self._worths[dealer.points]
        table = _PartialTableau(dealer, named)
        for number, place in enumerate(self.sample):
            deal = partial(dealer.deal_points, *self.coups.points(place, worths))
            if not table.learn(list(table.ways(deal, self.coups.seen[place]))):
                # What denies one dealer is likely to deny the next.
                self.sample.insert(number // 4, self.sample.pop(number))
                return None
            if no_flips and len(table.flips) > len(dealer.flips):
                return None
        if not table.finish():
            return None
        fitted = dealer._replace(flips=frozenset(table.flips))
        return DealerFit(fitted, named, tuple(cell_faults(fitted, fitted.flips - dealer.flips)))


class _PartialTableau:
    """A tableau in the making: the cells that are settled, and the coups that leave a choice."""

    def __init__(self, dealer: Dealer, named: Sequence[Fault]) -> None:
        self.dealer, self.flips = dealer, set(dealer.flips)
        self.settled = {cell for fault in named for cell in fault.draws}
        self._open: list[list[_Way]] = []

    def ways(
        self, deal: Callable[[Set[TableauCell]], DealtCoup | None], seen: ObservedCoup
    ) -> Iterator[_Way]:
        """Each setting of the open cells under which a coup comes out as it was seen."""
        first = deal(self.flips)
        for way in self._choices(first and first.player_cell):
            flips = self.flips | way.keys() if any(way.values()) else self.flips
            dealt = first if flips is self.flips else deal(flips)
            for more in self._choices(dealt and dealt.banker_cell):
                last = deal(flips | more.keys()) if any(more.values()) else dealt
                if agrees(seen, last, self.dealer):
                    yield way | more

    def _choices(self, cell: TableauCell | None) -> list[_Way]:
        return [{}] if cell is None or cell in self.settled else [{cell: False}, {cell: True}]

    def learn(self, ways: list[_Way]) -> bool:
        """Settle what all the ways agree on. False if there is none."""
        if len(ways) > 1:
            self._open.append(ways)
        for cell, flipped in ways[0].items() if ways else ():
            if all(way.get(cell) == flipped for way in ways):
                self.settled.add(cell)
                if flipped:
                    self.flips.add(cell)
        return bool(ways)

    def _is_possible(self, way: _Way) -> bool:
        return all(way[cell] == (cell in self.flips) for cell in way.keys() & self.settled)

    def finish(self) -> bool:
        """Go over the open coups until none needs a flip. False if one is left with no way."""
        while True:
            settled, coups, self._open = len(self.settled), self._open, []
            if not all(self.learn(list(filter(self._is_possible, ways))) for ways in coups):
                return False
            if len(self.settled) == settled:
                cheapest = (min(ways, key=self._new_flips) for ways in self._open)
                if (way := next(filter(self._new_flips, cheapest), None)) is None:
                    return True
                self.learn([way])

    def _new_flips(self, way: _Way) -> int:
        return sum(flipped and cell not in self.flips for cell, flipped in way.items())
