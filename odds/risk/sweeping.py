"""Solve a chain by passing each state's chance on to its successors, over and over.

What has reached an end is a lower bound, and what has not is counted as dropped. States are opened
only when enough chance waits in them, so a chain may be endless. A path's chance goes through each
rounding at most once, which is what `end_chances.ROUNDING` asks.
"""

from decimal import Decimal
from math import inf

from odds.risk.chain import Chain
from odds.risk.cost import WorkMeter
from odds.risk.end_chances import EndChances

# This keeps the memory under 400 MB.
MAX_STATES = 700_000

_ZERO = Decimal(0)
# Opening a state takes as long as so many moves.
_OPENING_MOVES = 15


class Sweeps:
    """`waiting` is the chance that can still be passed on, and `stuck` what has no room."""

    def __init__(self, chain: Chain, meter: WorkMeter) -> None:
        self._chain, self._meter = chain, meter
        self._odds = [Decimal(weight) / sum(chain.weights) for weight in chain.weights]
        self._chances = [Decimal(1)]
        self._order: list[int] = []
        self._ranks: list[int] = []
        self._decisions = self._units = _ZERO
        self._history: list[tuple[float, Decimal]] = []
        self._take_stock()

    def sweep(self) -> None:
        """Go through the states once."""
        chain, chances, odds = self._chain, self._chances, self._odds
        stakes, successors = chain.stakes, chain.successors
        # Those below the floor hold at most a quarter of what waits, and can wait for more.
        floor = self.waiting / (4 * len(self._order))
        decisions, units, passed = self._decisions, self._units, 0
        for state in self._order:
            chance = chances[state]
            if chance <= floor or not (onward := successors[state] or self._open(state)):
                continue
            chances[state] = _ZERO
            decisions += chance
            units += chance * int(stakes[state])
            for successor, share in zip(onward, odds):  # noqa: B905 (the check is slow)
                chances[successor] += chance * share
            passed += 1
        self._decisions, self._units = decisions, units
        # A sweep's moves are in order, and take half the usual time.
        self._meter.spend((passed * (len(odds) + 3) + len(self._order)) / 2)
        self._take_stock()

    def moves_to(self, aim: Decimal) -> float:
        """About how many more moves it takes until only `aim` waits, at the recent pace."""
        work, waiting = self._history[len(self._history) * 2 // 3 - 1]
        if self.waiting <= aim:
            return 0
        fall = float((waiting / self.waiting).ln())
        moves = self._history[-1][0] - work
        return moves * float((self.waiting / aim).ln()) / fall if fall > 0 else inf

    def end_chances(self) -> EndChances:
        """What has been found so far."""
        chances = self._chances
        ends = {
            state: chance
            for state, chance in enumerate(chances)
            if chance and self._chain.successors[state] == ()
        }
        dropped = self.waiting + self.stuck
        return self._chain.end_chances(ends, self._decisions, self._units, dropped)

    def _open(self, state: int) -> tuple[int, ...]:
        chain = self._chain
        if chain.size >= MAX_STATES:
            return ()
        onward = chain.open(state)
        self._add_new_states()
        self._meter.spend(_OPENING_MOVES)
        return onward

    def _add_new_states(self) -> None:
        """Add the states that were just found to the sweep that is under way."""
        chain = self._chain
        self._chances += [_ZERO] * (len(chain) - len(self._chances))
        for state in range(len(self._ranks), len(chain)):
            self._ranks.append(chain.rank(state))
            if chain.successors[state] != ():
                self._order.append(state)

    def _take_stock(self) -> None:
        self._add_new_states()
        self._order.sort(key=self._ranks.__getitem__)
        chances, successors = self._chances, self._chain.successors
        playing = sum(filter(None, map(chances.__getitem__, self._order)), _ZERO)
        self.waiting, self.stuck = playing, _ZERO
        if self._chain.size >= MAX_STATES:
            self.stuck = sum((chances[s] for s in self._order if not successors[s]), _ZERO)
            self.waiting = sum((chances[s] for s in self._order if successors[s]), _ZERO)
        self._history.append((self._meter.spent, self.waiting))
