"""Follow a system that has too many states to take one at a time.

The nets that share a memory are cut into blocks, and each block is one integer, with a field of
bits for each net's chance. One product then weighs a whole block, and one shift moves it. Every
product is rounded down, so what reaches an end is a lower bound, and all the rest is counted as
dropped.

A field's place is its level: the net, plus what the series is out to win back. A loss seldom
changes the level, so most blocks are moved with no shift at all.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache
from heapq import heappop, heappush
from math import ceil, inf, log2
from operator import itemgetter

from odds.risk.cost import MOVES_PER_SECOND, WorkMeter
from odds.risk.end_chances import ROUNDING, EndChances
from odds.risk.rules import SessionRules
from odds.risk.stepping import decision_weights
from odds.risk.systems import Memory

# The nets in a block. Small blocks suit nets that lie far apart.
SMALL_BLOCK, _LARGE_BLOCK = 8, 256
# Python multiplies by so many bits at a time.
_DIGIT_BITS = 30
# Passing a block on takes so many moves, and one more for so many of its bits.
_BLOCK_MOVES, _BITS_PER_MOVE = 12, 1200
_USUAL_FIELD_BITS = 80
_BLOCK_BYTES = 500
# A session may take so many moves before any of its blocks is dropped to save work.
_QUICK_MOVES = MOVES_PER_SECOND
_USUAL_DECISIONS = 1000
_MOST_SWEPT_BYTES = 3 * 10**8

# Blocks by their number. Each field holds a chance times a share, which is not yet rounded.
_BlockRow = dict[int, int]


# A block that is ready to pass on: the sum of its chances, its lowest net, and its fields.
_Block = tuple[int, int, int]
# A memory, the units that are staked, and the blocks that stake them.
_Playing = tuple[Memory, int, list[_Block]]


class _PackedPlay:
    """What steps and sweeps share. Roundings lose far less than `aim` in so many `decisions`."""

    def __init__(
        self, rules: SessionRules, aim: Decimal, decisions: int, block: int, meter: WorkMeter
    ) -> None:
        self._block = block
        self._rules, self._stretch, self._meter = rules, rules.stretches[0], meter
        self._loss = max(-min(self._stretch.moves), 0)
        bits = ceil(-aim.log10() * Decimal(log2(10)))
        roundings = 32 * decisions * len(self._stretch.moves)
        self._share_bits = _DIGIT_BITS * ceil((bits + log2(roundings)) / _DIGIT_BITS)
        chance_bits = bits + 40
        # The fields add up to at most a chance of 1 times a share of 1, so they never carry.
        self._width = chance_bits + self._share_bits + 1
        self._one = 1 << chance_bits + self._share_bits
        block_bits = self._block * self._width
        self._chance_mask = _ones(block_bits) // _ones(self._width) * _ones(chance_bits + 1)
        halves = (block_bits >> times for times in range(1, (block // SMALL_BLOCK).bit_length()))
        self._halves = [(bits, _ones(bits)) for bits in halves]
        self._rows: dict[Memory, _BlockRow] = defaultdict(dict)
        self._ends: dict[str, _BlockRow] = defaultdict(dict)
        self._decisions = self._units = 0
        start, certain = rules.system.start, 1 << chance_bits
        self._add(
            self._rows[start], [(certain, 0, certain)], self._owed(start), 1 << self._share_bits
        )

    def end_chances(self) -> EndChances:
        """The ends that have been reached so far."""
        weights = {
            (end, number * self._block + place): weight
            for end, row in self._ends.items()
            for number, fields in row.items()
            for place, weight in self._unpacked(fields)
        }
        # By Wald's identity, a decision that is dealt stands for so many coups.
        coups_each = Fraction(self._stretch.coup.total, sum(self._stretch.decisions.values()))
        return EndChances(
            weights,
            self._decisions * coups_each,
            self._units * coups_each * self._stretch.mean_put_up,
            exact=False,
            dropped=1 - Fraction(sum(weights.values()), self._one),
            total=self._one,
        )

    def _share(self, chance: Decimal) -> int:
        """A whole number to multiply fields by. It is rounded down past any error in `chance`."""
        return int(chance * int((1 - ROUNDING) * 10**40) * (1 << self._share_bits)) // 10**40

    def _owed(self, memory: Memory) -> int:
        """How far a level is above its net."""
        return self._loss * self._rules.system.owed(memory)

    def _take(self, memory: Memory) -> list[_Block]:
        """The blocks of a row, rounded down to chances. The row is removed."""
        blocks, owed, bits = [], self._owed(memory), 0
        row = self._rows.pop(memory)
        for number, unrounded in row.items():
            if fields := unrounded >> self._share_bits & self._chance_mask:
                blocks.append((self._total(fields), number * self._block - owed, fields))
                bits += fields.bit_length()
        self._meter.spend(len(row) * _BLOCK_MOVES + bits / _BITS_PER_MOVE)
        return blocks

    def _settle(self, remembered: Memory, blocks: list[_Block]) -> Iterator[_Playing]:
        """The blocks that play on, by their stake. The others are added to their ends."""
        memory, units = self._rules.within_limit(remembered)
        for stake, parts in self._by_stake(blocks, units).items():
            if isinstance(stake, str):
                self._add(self._ends[stake], parts, 0, 1 << self._share_bits)
            else:
                yield memory, stake, parts

    def _deal(self, playing: _Playing, shares: Mapping[int, int]) -> list[tuple[Memory, int]]:
        """The memories that one decision leads to, each with the chance that is moved there."""
        memory, stake, blocks = playing
        chance, reached = sum([block[0] for block in blocks]), []
        for move, share in shares.items():
            after = self._rules.system.after(memory, stake, move > 0)
            self._add(self._rows[after], blocks, move * stake + self._owed(after), share)
            reached.append((after, chance * share))
        dealt = chance * sum(shares.values())
        self._decisions += dealt
        self._units += dealt * stake
        return reached

    def _by_stake(self, blocks: list[_Block], units: int) -> dict[int | str, list[_Block]]:
        """The blocks by what they really stake, or by their end. A barrier cuts a block in two."""
        rules, stretch = self._rules, self._stretch
        in_full = rules.lowest(units, stretch) if units else inf
        found: dict[int | str, list[_Block]] = defaultdict(list)
        for block in blocks:
            _, low, fields = block
            if in_full <= low and low + self._block <= rules.goal:
                found[units].append(block)
                continue
            while fields:
                stake = rules.stake(low + (fields.bit_length() - 1) // self._width, units, stretch)
                if isinstance(stake, int):
                    lowest = rules.lowest(stake, stretch)
                else:
                    lowest = {"goal": rules.goal, "stop_loss": -inf}.get(stake, rules.stop + 1)
                below = fields & _ones(int(max(lowest, low) - low) * self._width)
                found[stake].append((self._total(fields ^ below), low, fields ^ below))
                fields = below
        return found

    def _add(self, row: _BlockRow, blocks: list[_Block], by: int, share: int) -> None:
        """Add a share of each block, moved up `by` places, to the one or two that it falls in."""
        for _, low, chances in blocks:
            number, place = divmod(low + by, self._block)
            fields = chances * share
            if place:
                staying = (self._block - place) * self._width
                if above := fields >> staying:
                    row[number + 1] = row[number + 1] + above if number + 1 in row else above
                    fields &= _ones(staying)
                fields <<= place * self._width
            if fields:
                row[number] = row[number] + fields if number in row else fields

    def _total(self, fields: int) -> int:
        """The sum of a block's fields, found by adding its halves again and again."""
        for half, mask in self._halves:
            if upper := fields >> half:
                fields = upper + (fields & mask)
        # As in casting out nines.
        return fields % _ones(self._width)

    def _unpacked(self, fields: int) -> Iterator[tuple[int, int]]:
        """Each place that has a weight, with that weight."""
        digits, width = f"{fields:b}", self._width
        for place, end in enumerate(range(len(digits), 0, -width)):
            if weight := int(digits[max(end - width, 0) : end], 2):
                yield place, weight

    @property
    def size(self) -> int:
        """About the bytes that the rows take, with the copies that a step makes."""
        rows = [*self._rows.values(), *self._ends.values()]
        bits = sum(sum(map(int.bit_length, row.values())) for row in rows)
        return bits // 4 + _BLOCK_BYTES * sum(map(len, rows))


class PackedSteps(_PackedPlay):
    """Play with a cap on coups, which drops a chance of at most `aim` in all.

    Iterate over it to make the steps. As in `stepping`, only decisions are stepped. `made` counts
    the steps so far, and `live` is the chance that play went on to the last of them.
    """

    def __init__(self, rules: SessionRules, aim: Decimal, meter: WorkMeter, block: int) -> None:
        super().__init__(rules, aim, rules.stretches[0].coups, block, meter)
        # The rest of the aim is left for the roundings.
        self._may_drop = int(Fraction(aim) * self._one * 9 / 10) >> self._share_bits
        self.live, self.made = Decimal(1), 0

    def __iter__(self) -> Iterator[int]:
        just, at_least = decision_weights([self._stretch], Decimal(1))
        for step, reached in enumerate(at_least):
            # Given that this many decisions were dealt: the chance of no more, and of each move.
            steps_left = len(just) - step
            at_cap = self._share(just[step] / reached)
            onward = at_least[step + 1] / reached if steps_left > 1 else Decimal(0)
            shares = {move: self._share(w * onward) for move, w in self._stretch.decisions.items()}
            rows = self._without_lightest(steps_left)
            playing = [each for row in rows.items() for each in self._settle(*row)]
            del rows
            self._stop_at_cap(playing, at_cap)
            live = 0
            while playing:
                live += sum(chance for _, chance in self._deal(playing.pop(), shares))
            if not live:
                return
            self.live, self.made = Decimal(live) / self._one, step + 1
            yield step + 1

    def _stop_at_cap(self, playing: list[_Playing], share: int) -> None:
        """End a share of every block. Blocks of the same nets are first added up, to save work."""
        by_low: dict[int, int] = defaultdict(int)
        for _, _, blocks in playing if share else ():
            for _, low, fields in blocks:
                by_low[low] += fields
        self._add(self._ends["coups"], [(0, *block) for block in by_low.items()], 0, share)

    def _without_lightest(self, steps_left: int) -> dict[Memory, list[_Block]]:
        """Every row's blocks, less those that this step's part of the aim lets it drop."""
        before = self._meter.spent
        blocks = [(b[0], memory, b) for memory in list(self._rows) for b in self._take(memory)]
        blocks.sort(key=itemgetter(0), reverse=True)
        quick = _QUICK_MOVES / self._stretch.coups / max(self._meter.spent - before, 1)
        always_kept, allowed = quick * len(blocks), self._may_drop // steps_left
        while len(blocks) > always_kept and blocks[-1][0] <= allowed:
            chance = blocks.pop()[0]
            allowed, self._may_drop = allowed - chance, self._may_drop - chance
        rows = defaultdict(list)
        for _, memory, block in blocks:
            rows[memory].append(block)
        return rows


class PackedSweeps(_PackedPlay):
    """Play with no cap on coups, which passes each row on over and over, as `sweeping` does.

    `waiting` is the chance that can still be passed on, and `stuck` is what was given up.
    """

    def __init__(self, rules: SessionRules, aim: Decimal, meter: WorkMeter) -> None:
        super().__init__(rules, aim, _USUAL_DECISIONS, _LARGE_BLOCK, meter)
        weights = self._stretch.decisions
        deciding = sum(weights.values())
        self._shares = {move: self._share(Decimal(w) / deciding) for move, w in weights.items()}
        self._chances: dict[Memory, int] = defaultdict(int, {rules.system.start: self._one})
        self._most_rows = _MOST_SWEPT_BYTES // (self._block * self._width)
        self.waiting, self.stuck = Decimal(1), Decimal(0)

    def sweep(self) -> None:
        """Go through the memories once."""
        chances, order = self._chances, self._rules.system.order
        # Those below the floor hold at most half of what waits, and can wait for more.
        floor = sum(chances.values()) // (2 * len(chances))
        queue = sorted((order(memory), memory) for memory in chances)
        while queue:
            place, memory = heappop(queue)
            if chances.get(memory, 0) <= floor:
                continue
            del chances[memory]
            for playing in self._settle(memory, self._take(memory)):
                for after, chance in self._deal(playing, self._shares):
                    chances[after] += chance
                    if order(after) > place:
                        heappush(queue, (order(after), after))
            if len(chances) > self._most_rows:
                self._make_room()
        ended = sum(self._total(fields) for row in self._ends.values() for fields in row.values())
        waiting = sum(chances.values())
        self.waiting = Decimal(waiting) / self._one
        self.stuck = Decimal(self._one - waiting - ended) / self._one

    def _make_room(self) -> None:
        """Give up the least likely rows if there are more than the memory holds."""
        self._most_rows = len(self._chances) * _MOST_SWEPT_BYTES // self.size
        extra = len(self._chances) - self._most_rows * 7 // 8
        for light in sorted(self._chances, key=self._chances.__getitem__)[: max(extra, 0)]:
            del self._rows[light], self._chances[light]


def best_block(nets: Mapping[Memory, Collection[int]]) -> int:
    """The size of block that would move these nets with the least work."""

    def moves(size: int) -> float:
        blocks = sum(len({net // size for net in row}) for row in nets.values())
        return blocks * (_BLOCK_MOVES + size * _USUAL_FIELD_BITS / _BITS_PER_MOVE)

    return min(SMALL_BLOCK, _LARGE_BLOCK, key=moves)


@cache
def _ones(bits: int) -> int:
    return (1 << bits) - 1
