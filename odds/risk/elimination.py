"""Solve a finite chain by taking out its states one at a time, the cheapest first.

A state's row holds the weights of its successors, and what a visit costs. Only their ratios matter,
so a loop is simply left out, and nothing is subtracted (Grassmann, Taksar and Heyman's method).

By the matrix-tree theorem, each answer is a ratio of two sums of products, and each product takes
at most one number from any row. So a rounding that changes a row by some small share changes an
answer by at most twice that share (O'Cinneide's bound). An entry is changed by the sum of the row
that is taken out, a quotient, a product and a sum: at most four roundings for each move, which is
what `end_chances.ROUNDING` asks.
"""

from collections import defaultdict
from collections.abc import Callable
from heapq import heapify, heappop, heappush
from statistics import median_high

from odds.progress import Progress
from odds.risk.chain import Chain
from odds.risk.cost import WorkMeter
from odds.risk.end_chances import EndChances, Scalar

# Entries that are held at once. This keeps the memory under 400 MB.
_MAX_ENTRIES = 1_200_000


def in_order_moves(chain: Chain) -> int:
    """About the moves of `solve_in_order`, from how many states are reached across the middle."""
    nets = chain.nets
    playing = [state for state, successors in enumerate(chain.successors) if successors]
    middle = median_high([nets[state] for state in playing] or [0])
    crossed = {
        to
        for state in playing
        for to in chain.successors[state] or ()
        if (nets[state] < middle) != (nets[to] < middle)
    }
    return len(playing) * sum(nets[to] < middle for to in crossed) * (len(crossed) + 4)


class Elimination:
    """`number` is Decimal, or Fraction for an exact answer. Every state must be open."""

    def __init__(self, chain: Chain, number: Callable[[int], Scalar], meter: WorkMeter) -> None:
        self._chain, self._meter = chain, meter
        self._rows: dict[int, dict[int, Scalar]] = {}
        self._costs: dict[int, tuple[Scalar, Scalar]] = {}
        self._sources: dict[int, set[int]] = defaultdict(set)
        weights, total = list(map(number, chain.weights)), number(sum(chain.weights))
        costs = {u: (total, total * u) for u in set(chain.stakes) if isinstance(u, int)}
        for state, successors in enumerate(chain.successors):
            if successors:
                self._rows[state] = dict(zip(successors, weights, strict=True))
                self._costs[state] = costs[int(chain.stakes[state])]
                for successor in successors:
                    self._sources[successor].add(state)
        # A row from outside leads to the start. In the end it holds the answer.
        self._rows[-1], self._costs[-1] = {0: number(1)}, (number(0), number(0))
        self._sources[0].add(-1)
        self._entries = len(self._rows) * len(weights)

    def solve(self, progress: Progress) -> EndChances | None:
        """The answer, or None as soon as it is seen to take more than the meter allows."""
        queue = [(self._cost(state), state) for state in self._rows if state >= 0]
        heapify(queue)
        count = len(queue)
        while queue:
            listed, state = heappop(queue)
            cost = self._cost(state)
            if cost > listed:
                heappush(queue, (cost, state))
                continue
            # The states that are left mostly cost more than this one.
            if cost * len(queue) > self._meter.left or self._entries > _MAX_ENTRIES:
                return None
            self._take_out(state)
            progress(count - len(queue), count)
        return self._end_chances()

    def solve_in_order(self, progress: Progress) -> EndChances:
        """The answer, found from the lowest net up. That is slower, but takes less memory."""
        states = sorted(self._rows.keys() - {-1}, key=self._chain.nets.__getitem__)
        for done, state in enumerate(states, 1):
            self._take_out(state)
            progress(done, len(states))
        return self._end_chances()

    def _end_chances(self) -> EndChances:
        total = sum(self._rows[-1].values())
        ends = {end: weight / total for end, weight in self._rows[-1].items()}
        decisions, units = self._costs[-1]
        return self._chain.end_chances(ends, decisions / total, units / total, 0)

    def _cost(self, state: int) -> int:
        return len(self._sources[state]) * (len(self._rows[state]) + 4)

    def _take_out(self, state: int) -> None:
        self._meter.spend(self._cost(state))
        row, sources = self._rows.pop(state), self._sources.pop(state)
        decisions, units = self._costs.pop(state)
        total = sum(row.values())
        self._entries -= len(row)
        for source in sources:
            into = self._rows[source]
            self._entries -= len(into)
            share = into.pop(state) / total
            for to, weight in row.items():
                into[to] = into[to] + share * weight if to in into else share * weight
            into.pop(source, None)
            self._entries += len(into)
            so_far = self._costs[source]
            self._costs[source] = so_far[0] + share * decisions, so_far[1] + share * units
        for successor in row:
            leading = self._sources[successor]
            leading |= sources
            leading -= {state, successor}
