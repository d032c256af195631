"""The products that add up a schedule, each chosen and costed before any is taken."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from math import ceil, gcd, log, log2, log10, sqrt
from typing import NamedTuple

from odds.risk.cost import Cost
from odds.risk.frames import Foresight, Frame, Shape, variance
from odds.risk.lattice import NO_COUPS, PlaceWeights, Stretch

_MOST_DEALT_SINGLY = 1000


class Method(Enum):
    """The way that a product is taken; see `products`."""

    PAIRWISE = auto()
    PACKED = auto()
    TRANSFORMED = auto()
    FOLDED = auto()


class Step(NamedTuple):
    """Multiply the sum so far by `coup`, or else by what was set aside if it `joins`, or else by
    itself. If it `sets_aside`, the sum so far is first put by, and a new one begun.

    `frames` are those of the two factors and the product. Later squarings repeat what this step
    loses, so that it counts `repeats` times.
    """

    method: Method
    frames: tuple[Frame, Frame, Frame]
    cost: Cost
    coup: PlaceWeights | None
    repeats: int
    sets_aside: bool = False
    joins: bool = False


class Plan:
    """Steps that lose a chance of at most 10**-`figures` in all.

    Half of that is allowed to the frames, a quarter to rounding the sums to `digits` decimals, and
    a quarter to rounding a coup's chances to `bits` bits.
    """

    def __init__(self, stretches: Sequence[Stretch], figures: int) -> None:
        self._foresight = Foresight(stretches)
        most_steps = sum(min(n, _MOST_DEALT_SINGLY) + 2 * n.bit_length() + 1 for _, n in stretches)
        self._rarity = figures * log(10) + log(2 * 4 * max(most_steps, 1))
        self._scale = (figures + 8) / 18  # costs are measured with 18 digits
        self._nothing = self._foresight.shape(NO_COUPS)
        self.steps: list[Step] = []
        so_far = self._nothing
        for coup, coups in _in_best_order(stretches):
            one = self._foresight.shape(coup)
            self.steps += self._cheaper_way(so_far, Stretch(coup, coups), one)
            so_far = so_far.plus(one.times(coups))
        roundings = sum(s.repeats * s.frames[2].taken for s in self.steps)
        chances = sum(s.repeats * len(s.coup.places) for s in self.steps if s.coup)
        self.digits = figures + ceil(log10(4 * max(roundings, 1)))
        self.bits = ceil(figures * log2(10) + log2(4 * max(chances, 1)))
        megabytes = max((step.cost.megabytes for step in self.steps), default=0)
        self.cost = Cost(_seconds(self.steps), megabytes)

    def _cheaper_way(self, before: Shape, stretch: Stretch, one: Shape) -> list[Step]:
        """Deal the coups onto the sum one by one, or square up to their own sum and join it."""
        coup, coups = stretch

        def dealt(number: int) -> Step:
            start = before.plus(one.times(number)) if number else before
            return self._step((start, one, before.plus(one.times(number + 1))), coup)

        if coups == 1:
            return [dealt(0)]
        steps = self._squarings(stretch, one)
        if self.steps:
            whole = one.times(coups)
            steps[0] = steps[0]._replace(sets_aside=True)
            steps.append(self._step((whole, before, before.plus(whole)))._replace(joins=True))
        if coups <= _MOST_DEALT_SINGLY and coups * dealt(coups // 2).cost.seconds < _seconds(steps):
            return [dealt(number) for number in range(coups)]
        return steps

    def _squarings(self, stretch: Stretch, one: Shape) -> list[Step]:
        coup, coups = stretch
        steps = [self._step((self._nothing, one, one), coup, coups)]
        done = 1
        for bit in f"{coups:b}"[1:]:
            half, whole = one.times(done), one.times(2 * done)
            done = 2 * done + int(bit)
            steps.append(self._step((half, half, whole), None, coups // done))
            if bit == "1":
                steps.append(self._step((whole, one, one.times(done)), coup, coups // done, 12))
        return steps

    def _step(
        self,
        shapes: tuple[Shape, Shape, Shape],
        coup: PlaceWeights | None = None,
        repeats: int = 1,
        packing: int = 0,
    ) -> Step:
        """The quickest way to one product. Packing for it alone costs so many more results."""
        rarity = self._rarity + log(repeats)
        # A factor was framed when it was made, perhaps for twice the repeats.
        left, right = (self._foresight.frame(shape, rarity + log(2)) for shape in shapes[:2])
        frames = (left, right, self._foresight.frame(shapes[2], rarity))
        squares = shapes[0] is shapes[1]
        costs = _costs(frames, len(coup.places) if coup else 0, packing, squares)
        method = min(costs, key=lambda method: (not costs[method].allowed, costs[method].seconds))
        cost = Cost(*(amount * max(self._scale, 1) for amount in costs[method]))
        return Step(method, frames, cost, coup, repeats)


def _costs(
    frames: tuple[Frame, Frame, Frame], results: int, packing: int, squares: bool
) -> dict[Method, Cost]:
    """Measured microseconds and bytes, for each method that can take this product."""
    left, right, frame = frames
    pairs = left.taken * (results or right.taken)
    made = min(pairs, 2 * frame.taken)
    costs = {Method.PAIRWISE: (0.25 * pairs + 0.6 * made, 250 * made)}
    cells = left.cells(frame.step) + right.cells(frame.step)
    if results:
        kept = frame.cells(frame.step)
        costs[Method.PACKED] = (0.038 * (results + packing) * kept, 95 * kept)
        return {method: Cost(time / 1e6, size / 1e6) for method, (time, size) in costs.items()}
    each = 2.0 if squares else 2.8
    costs[Method.TRANSFORMED] = (each * cells, 170 * cells)
    stride = sum(factor.columns.stop - factor.columns.start for factor in (left, right))
    if 0 < stride <= min(frame.period, 2**30):
        cells = (left.rows + right.rows) * stride
        costs[Method.FOLDED] = (each * cells, 170 * cells)
    return {method: Cost(time / 1e6, size / 1e6) for method, (time, size) in costs.items()}


def _seconds(steps: Sequence[Step]) -> float:
    return sum(step.cost.seconds for step in steps)


def _in_best_order(stretches: Sequence[Stretch]) -> list[Stretch]:
    """Small stakes first, to keep the sum narrow, or round ones first, to keep its places few."""
    spread = [coups * variance(coup.places, coup) for coup, coups in stretches]
    steps = [stretch.step for stretch in stretches]
    ascending = sorted(range(len(stretches)), key=spread.__getitem__)

    def work(order: list[int]) -> float:
        total, so_far, step = 0.0, 0.0, 0
        for index in order:
            so_far, step = so_far + spread[index], gcd(step, steps[index])
            total += sqrt(so_far) / step
        return total

    @cache
    def best(step: int) -> list[int]:
        """The best order of the stretches whose places are multiples of `step`."""
        members = [index for index in ascending if steps[index] % step == 0]
        common = gcd(*[steps[index] for index in members])
        orders = [members]
        for rounder in (2 * common, 5 * common) if len(members) > 1 else ():
            orders.append(best(rounder) + [index for index in members if steps[index] % rounder])
        return min(orders, key=work)

    return [stretches[index] for index in best(1)]
