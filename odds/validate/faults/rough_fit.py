"""Find the named faults among failures that no dealer accounts for in full."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from odds.game.tableau import Tableau
from odds.validate.faults.cells import cell_faults
from odds.validate.faults.dealer import Dealer, DealtCoup, TableauCell
from odds.validate.faults.exact_fit import DealerFit
from odds.validate.faults.observations import Observations, ObservedCoup
from odds.validate.faults.rule_faults import Fault

_MOST_FAULTS = 4
_FIRST_LOOK = 300


class FitStandard(NamedTuple):
    """A named fault must explain `least` coups, and contradict at most `slack` as many."""

    least: int
    slack: float

    def met(self, explained: int, contradicted: int) -> bool:
        return explained - contradicted >= self.least and contradicted <= self.slack * explained


class RoughSearch(NamedTuple):
    coups: Observations
    sample: Sequence[int]
    standard: FitStandard

    def fit(self, faults: Sequence[Fault], tableau: Tableau) -> DealerFit:
        """Add the fault that explains most, again and again, and then single cells."""
        dealer = Dealer(tableau)
        named: list[Fault] = []
        for _ in range(_MOST_FAULTS):
            left = self.coups.misfits(dealer, self.sample)
            fitting = list(filter({*self.sample}.difference(left).__contains__, self.sample))
            gains = [
                (self._gain(fault, dealer, left, fitting), fault)
                for fault in faults
                if all(map(fault.goes_with, named))
            ]
            gain, fault = max(gains, key=lambda pair: pair[0], default=(0, None))
            if not (gain and fault):
                break
            dealer = fault.given_to(dealer)
            named.append(fault)
        before = dealer.flips
        for side in (0, 1):  # Player's first, since Banker's depend on them
            dealer = dealer._replace(flips=dealer.flips | self._outvoted(dealer, side, named))
        return DealerFit(dealer, tuple(named), tuple(cell_faults(dealer, dealer.flips - before)))

    def _gain(self, fault: Fault, before: Dealer, left: list[int], fitting: list[int]) -> int:
        """The coups that a fault explains less those that it contradicts, or 0 if it fails."""
        dealer = fault.given_to(before)
        unexplained = self.coups.misfits(dealer, left)
        explained = len(left) - len(unexplained)
        contradicted = 0
        for part in ([], fitting[:_FIRST_LOOK], fitting[_FIRST_LOOK:]):
            contradicted += len(self.coups.misfits(dealer, part))
            if not self.standard.met(explained, contradicted):
                return 0
        # Where it changes the coup and still misses, only another fault can be to blame.
        replays = (self.coups.replay(each, unexplained) for each in (before, dealer))
        seen = map(self.coups.seen.__getitem__, unexplained)
        missed = sum(map(_look_different, *replays, seen))
        if 3 * missed > explained or (fault.draws and not self._holds(fault, before, dealer)):
            return 0
        return explained - contradicted

    def _holds(self, fault: Fault, before: Dealer, dealer: Dealer) -> bool:
        """Whether a pattern is seen in several of its cells, and outvoted in none."""
        votes = self._votes(dealer, 0) + self._votes(dealer, 1)
        shown = sum(votes[cell, True] > 0 for cell in dealer.flips - before.flips)
        return shown > 1 and all(votes[cell, False] <= votes[cell, True] for cell in fault.draws)

    def _votes(self, dealer: Dealer, side: int) -> Counter[tuple[TableauCell, bool]]:
        """By cell, the coups in which one side was seen to do as the dealer does, and not to."""
        votes: Counter[tuple[TableauCell, bool]] = Counter()
        for place, dealt in zip(self.sample, self.coups.replay(dealer, self.sample), strict=True):
            seen = self.coups.seen[place]
            if dealt is None or seen.opening != dealer.opening or seen[side] not in (2, 3):
                continue
            cell = (dealt.player_cell, dealt.banker_cell)[side]
            if cell and (side == 0 or seen.player_cards == dealt.player_cards):
                votes[cell, seen[side] == dealt[side]] += 1
        return votes

    def _outvoted(self, dealer: Dealer, side: int, named: list[Fault]) -> set[TableauCell]:
        votes = self._votes(dealer, side)
        cells = {cell for cell, _ in votes}.difference(*(fault.draws for fault in named))
        return {cell for cell in cells if self.standard.met(votes[cell, False], votes[cell, True])}


def _look_different(one: DealtCoup | None, other: DealtCoup | None, seen: ObservedCoup) -> bool:
    if one is None or other is None:
        return one != other
    return any(shown and one[n] != other[n] for n, shown in enumerate(seen[:3]))
