"""Add two independent results, which is to multiply their polynomials.

Only two things are ever done to the exact product: weights are rounded down, and places are
dropped. So a product of lower weights gives lower weights, and what they fall short of their total
is the chance that was lost. Bounds rest on that shortfall alone.
"""

import decimal
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, compress, pairwise
from math import ceil, gcd, log10
from operator import sub

from odds.risk.cost import WorkMeter
from odds.risk.lattice import PlaceWeights

# The moves and the bytes that each way takes, as measured with weights of 18 digits.
_PAIR_MOVES, _SUM_MOVES, _SUM_BYTES = 0.4, 1, 250
_CELL_MOVES, _CELL_BYTES, _CELLS_PER_CALL = 3.5, 170, 10
_MOST_CLUSTERS = 64


def own_context(figures: int, rounding: str) -> decimal.Context:
    """A decimal context that takes nothing from the caller's, or from the default one."""
    traps = [decimal.InvalidOperation, decimal.DivisionByZero, decimal.Overflow]
    return decimal.Context(figures, rounding, decimal.MIN_EMIN, decimal.MAX_EMAX, 1, 0, [], traps)


def exact_product(first: PlaceWeights, second: PlaceWeights) -> PlaceWeights:
    """The exact weights of the sum, found pair by pair."""
    sums: defaultdict[int, int] = defaultdict(int)
    for shift, factor in second.pairs():
        for place, weight in first.pairs():
            sums[place + shift] += weight * factor
    return _in_order(sums, first.total * second.total)


def rounded(exact: PlaceWeights, figures: float) -> PlaceWeights:
    """Weights out of a power of ten, which lose a chance of at most 10**-`figures`."""
    total = 10 ** _digits(len(exact.places), figures)
    weights = [weight * total // exact.total for weight in exact.weights]
    return _trimmed(PlaceWeights(exact.places, weights, total), figures)


class Product:
    """The product of two factors whose totals are powers of ten. `moves` is what it will take.

    It is taken pair by pair if the factors have few places, and otherwise by `dense_product`.
    A jackpot leaves long empty gaps between clusters of places. The dense product is then taken
    cluster by cluster, which skips the gaps.
    """

    def __init__(self, first: PlaceWeights, second: PlaceWeights) -> None:
        self._first, self._second = first, second
        self._step = gcd(_step(first), _step(second)) or 1
        self._cells = self._cells_of([first], [second])
        left = _clusters(first)
        right = left if second is first else _clusters(second)
        if (cells := self._cells_of(left, right)) < self._cells:
            self._cells, self._clusters = cells, (left, right)
        else:
            self._clusters = [first], [second]
        pairs = len(first.places) * len(second.places)
        self._sums = min(pairs, self._cells)
        by_pairs = _PAIR_MOVES * pairs + _SUM_MOVES * self._sums
        self._is_dense = _CELL_MOVES * self._cells < by_pairs
        self.moves = _CELL_MOVES * self._cells if self._is_dense else by_pairs

    def take(self, figures: float, meter: WorkMeter) -> PlaceWeights:
        """Lower weights for the sum, which lose a further chance of at most 10**-`figures`."""
        size = _CELL_BYTES * self._cells if self._is_dense else _SUM_BYTES * self._sums
        length = max(figures / 18, 1)  # Longer weights take more of both.
        meter.expect(self.moves * length, size * length)
        meter.spend(self.moves * length)
        if not self._is_dense:
            return rounded(exact_product(self._first, self._second), figures)
        digits = _digits(self._cells, figures)
        left, right = self._clusters
        parts = (dense_product(a, b, self._step, digits) for a in left for b in right)
        if len(left) == len(right) == 1:
            return _trimmed(next(parts), figures)
        sums: defaultdict[int, int] = defaultdict(int)
        for part in parts:
            for place, weight in compress(part.pairs(), part.weights):
                sums[place] += weight
        return _trimmed(_in_order(sums, part.total), figures)

    def _cells_of(self, left: list[PlaceWeights], right: list[PlaceWeights]) -> int:
        """The cells in the dense products of each of `left` with each of `right`."""

        def cells(parts: list[PlaceWeights]) -> int:
            widths = ((part.places[-1] - part.places[0]) // self._step for part in parts)
            return sum(widths) + _CELLS_PER_CALL * len(parts)

        return cells(left) * len(right) + cells(right) * len(left)


def dense_product(
    first: PlaceWeights, second: PlaceWeights, step: int, digits: int
) -> PlaceWeights:
    """The exact product at every `step`, with its weights rounded down to so many digits.

    Each factor is written as one long decimal, with a cell of equal width for each place. The
    cells of their product are then the weights of the sum (Kronecker's substitution). `decimal`
    multiplies long numbers by a number-theoretic transform, which is exact and fast.
    """
    exact_digits = round(log10(first.total * second.total))
    unread = max(exact_digits - digits, 0)
    # No weight of the product exceeds this one, so no cell carries into the next.
    width = max(len(str(max(first.weights) * sum(second.weights))), unread + 1)
    context = own_context(decimal.MAX_PREC, decimal.ROUND_FLOOR)

    def packed(factor: PlaceWeights) -> decimal.Decimal:
        cells = _with_zeros(factor, step)
        return context.create_decimal(f"%0{width}d" * len(cells) % tuple(cells))

    # Given the same object twice, `decimal` squares, which saves a third of the work.
    left = packed(first)
    product = context.multiply(left, left if second is first else packed(second))
    low, high = (first.places[end] + second.places[end] for end in (0, -1))
    places = range(low, high + 1, step)
    text = context.to_sci_string(product).zfill(len(places) * width)
    del left, product
    # Leaving a cell's last digits unread rounds it down.
    weights = [int(text[at : at + width - unread]) for at in range(0, len(text), width)]
    return PlaceWeights(places, weights, 10 ** (exact_digits - unread))


def _digits(roundings: int, figures: float) -> int:
    """The digits at which so many roundings lose at most half of 10**-`figures`."""
    return ceil(figures + log10(2 * roundings))


def _trimmed(source: PlaceWeights, figures: float) -> PlaceWeights:
    """The weights without their two tails, each of at most a quarter of 10**-`figures`."""
    places, weights, total = source
    tail = total // 10 ** ceil(figures) // 4
    start, from_end = (_count_within(side, tail) for side in (weights, weights[::-1]))
    places, weights = (each[start : len(each) - from_end] for each in (places, weights))
    if 0 not in weights:
        return PlaceWeights(places, weights, total)
    return PlaceWeights(list(compress(places, weights)), list(filter(None, weights)), total)


def _count_within(weights: Sequence[int], most: int) -> int:
    """How many of the first weights add up to `most` or less."""
    return next(count for count, so_far in enumerate(accumulate(weights)) if so_far > most)


def _step(source: PlaceWeights) -> int:
    """The largest number that divides the gap between any two of the places."""
    places = source.places
    return places.step if isinstance(places, range) else gcd(*set(map(sub, places[1:], places)))


def _clusters(source: PlaceWeights) -> list[PlaceWeights]:
    """The weights, cut at each gap that is wide beside their whole span."""
    places, weights, total = source
    wide = (places[-1] - places[0]) // _MOST_CLUSTERS + 1
    cuts, last = [0], 0
    while last < len(places) - 1:
        farthest = bisect_right(places, places[last] + wide) - 1
        if farthest == last:
            cuts.append(last + 1)
        last = max(farthest, last + 1)
    ends = pairwise([*cuts, len(places)])
    return [PlaceWeights(places[start:stop], weights[start:stop], total) for start, stop in ends]


def _with_zeros(source: PlaceWeights, step: int) -> Sequence[int]:
    """The weight at every `step` from the first place to the last."""
    low = source.places[0]
    count = (source.places[-1] - low) // step + 1
    if count == len(source.places):
        return source.weights
    cells = [0] * count
    for place, weight in source.pairs():
        cells[(place - low) // step] = weight
    return cells


def _in_order(weights: dict[int, int], total: int) -> PlaceWeights:
    places = sorted(weights)
    return PlaceWeights(places, [weights[place] for place in places], total)
