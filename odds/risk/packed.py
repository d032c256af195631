"""Sweep a chain that has too many states to number, such as Oscar's or Labouchere's on Banker.

All the nets that share a memory are one integer, with a field of bits for each net's chance. One
shift then moves them all, and one product weighs them all. Every product is rounded down, so what
reaches an end is a lower bound, and all the rest is counted as dropped.
"""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from heapq import heappop, heappush
from math import inf

from odds.risk.end_chances import EndChances
from odds.risk.rules import SessionRules
from odds.risk.systems import Memory
from odds.risk.worst_case import WorstCase

MAX_NETS = 100_000

# A chance of at most 2^59, times a share below 2^30, fits its field. Fields never carry.
_ONE = 1 << 59
_SHARE_BITS = 30
_FIELD = 90
_MAX_BITS = 16 * 10**8
_ROW_BITS = 4000
# So many fields move in the time of one plain move.
_FIELDS_PER_MOVE = 12


class PackedSweeps:
    """`waiting` is the chance that can still be passed on, and `stuck` what was given up."""

    def __init__(self, rules: SessionRules, worst: WorstCase) -> None:
        self._rules, self._stretch, self._least = rules, rules.stretches[0], worst.least
        self._nets = worst.most - worst.least + 1
        weights = self._stretch.decisions
        self._deciding = sum(weights.values())
        self._shares = {move: (w << _SHARE_BITS) // self._deciding for move, w in weights.items()}
        self._mask = ((1 << _FIELD * self._nets) - 1) // ((1 << _FIELD) - 1) * (2 * _ONE - 1)
        self._rows = {rules.system.start: _ONE << -worst.least * _FIELD}
        # About what each row holds. Only the choice of rows to pass on depends on it.
        self._heft: dict[Memory, float] = {rules.system.start: 1.0}
        self._most_rows = _MAX_BITS // (self._nets * _FIELD + _ROW_BITS)
        self._ends: dict[str, int] = defaultdict(int)
        self._decisions = self._units = self.work = 0
        self.waiting, self.stuck = Decimal(1), Decimal(0)

    def sweep(self) -> None:
        """Go through the memories once."""
        floor = float(self.waiting) / (2 * len(self._rows))
        order = self._rules.system.order
        queue = sorted((order(memory), memory) for memory in self._rows)
        while queue:
            place, memory = heappop(queue)
            if self._heft.get(memory, 0) > floor:
                for after in self._pass_on(memory):
                    if order(after) > place:
                        heappush(queue, (order(after), after))
        self.waiting = Decimal(sum(self._heft.values()))
        ended = sum(map(_total, self._ends.values()))
        self.stuck = max(1 - self.waiting - Decimal(ended) / _ONE, Decimal(0))

    def end_chances(self) -> EndChances:
        """What has been found so far."""
        weights = {
            (end, self._least + place): weight
            for end, row in self._ends.items()
            for place, weight in enumerate(_fields(row))
            if weight
        }
        coups_each = Fraction(self._stretch.coup.total, self._deciding * _ONE)
        return EndChances(
            {final: Decimal(weight) / _ONE for final, weight in weights.items()},
            self._decisions * coups_each,
            self._units * coups_each * self._stretch.mean_put_up,
            exact=False,
            dropped=1 - Fraction(sum(weights.values()), _ONE),
            work=self.work,
        )

    def _pass_on(self, remembered: Memory) -> list[Memory]:
        del self._heft[remembered]
        memory, units = self._rules.within_limit(remembered)
        reached = []
        for stake, row in self._split(self._rows.pop(remembered), units):
            if isinstance(stake, str):
                self._ends[stake] += row
                continue
            chance = _total(row)
            self._decisions += chance
            self._units += chance * stake
            for move, share in self._shares.items():
                moved, by = row * share >> _SHARE_BITS & self._mask, move * stake * _FIELD
                after = self._rules.system.after(memory, stake, move > 0)
                moved = moved << by if by > 0 else moved >> -by
                self._rows[after] = self._rows.get(after, 0) + moved
                heft = chance * share / (_ONE << _SHARE_BITS)
                self._heft[after] = self._heft.get(after, 0) + heft
                self.work += row.bit_length() // (_FIELD * _FIELDS_PER_MOVE) + 30
                reached.append(after)
        if len(self._rows) > self._most_rows:
            for light in sorted(self._heft, key=self._heft.__getitem__)[: self._most_rows // 8]:
                del self._rows[light], self._heft[light]
        return reached

    def _split(self, row: int, units: int) -> Iterator[tuple[int | str, int]]:
        """The parts of a row that share a stake or an end, from the highest nets down."""
        rules = self._rules
        while row:
            top = self._least + (row.bit_length() - 1) // _FIELD
            stake = rules.stake(top, units, self._stretch)
            if isinstance(stake, int):
                lowest = rules.lowest(stake, self._stretch)
            else:
                lowest = {"goal": rules.goal, "stop_loss": -inf}.get(stake, rules.stop + 1)
            below = row & (1 << int(max(lowest - self._least, 0)) * _FIELD) - 1
            yield stake, row ^ below
            row = below


def _total(row: int) -> int:
    """The sum of the fields, which is at most one."""
    while (fields := -(-row.bit_length() // _FIELD)) > 1:
        half = fields // 2 * _FIELD
        row = (row >> half) + (row & (1 << half) - 1)
    return row


def _fields(row: int) -> list[int]:
    digits = f"{row:b}"
    return [int(digits[max(end - _FIELD, 0) : end], 2) for end in range(len(digits), 0, -_FIELD)]
