"""Three ways to add two independent results, which is to multiply their polynomials.

Each does only three things to the exact product of lower weights: it drops places, rounds weights
down, or both. So what it gives are lower weights too, whatever frames it was handed.
"""

import decimal
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from odds.risk.frames import Frame
from odds.risk.lattice import PlaceWeights


def own_context(figures: int, rounding: str) -> decimal.Context:
    """A decimal context that takes nothing from the caller's, or from the default one."""
    traps = [decimal.InvalidOperation, decimal.DivisionByZero, decimal.Overflow]
    return decimal.Context(figures, rounding, decimal.MIN_EMIN, decimal.MAX_EMAX, 1, 0, [], traps)


def pairwise(first: PlaceWeights, second: PlaceWeights) -> PlaceWeights:
    """Exactly, pair by pair. It is best where few places are taken, however far apart."""
    sums: defaultdict[int, int] = defaultdict(int)
    for shift, factor in second.pairs():
        for place, weight in first.pairs():
            sums[place + shift] += weight * factor
    places = sorted(sums)
    return PlaceWeights(places, [sums[place] for place in places], first.total * second.total)


def rounded(exact: PlaceWeights, frame: Frame, total: int) -> PlaceWeights:
    """The places in `frame`, with their weights rounded down to parts of `total`."""
    inside = slice(bisect_left(exact.places, frame.low), bisect_right(exact.places, frame.high))
    weights = [weight * total // exact.total for weight in exact.weights[inside]]
    places = [place for place, weight in zip(exact.places[inside], weights, strict=True) if weight]
    return PlaceWeights(places, [weight for weight in weights if weight], total)


def transformed(
    first: PlaceWeights, second: PlaceWeights, frame: Frame, digits: int
) -> PlaceWeights:
    """As one product of two long decimals, which `decimal` takes by a number-theoretic transform.

    Both have a total of 10**digits, and so has the result.
    """
    # No weight of the product exceeds this one, so no cell carries into the next.
    width = max(len(str(max(first.weights) * sum(second.weights))), digits + 1)
    context = own_context(decimal.MAX_PREC, decimal.ROUND_FLOOR)

    def packed(factor: PlaceWeights) -> decimal.Decimal:
        cells = _cells(factor, frame.step)
        return context.create_decimal(f"%0{width}d" * len(cells) % tuple(cells))

    # Given the same object twice, `decimal` squares, which saves a third of the work.
    left = packed(first)
    product = context.multiply(left, left if second is first else packed(second))
    low, high = (first.places[end] + second.places[end] for end in (0, -1))
    text = context.to_sci_string(product).zfill(((high - low) // frame.step + 1) * width)
    del left, product
    places = range(max(low, frame.low), min(high, frame.high) + 1, frame.step)
    start = (places.start - low) // frame.step * width
    starts = range(start, start + len(places) * width, width)
    # Leaving a cell's last digits unread rounds it down.
    return PlaceWeights(places, [int(text[at : at + width - digits]) for at in starts], 10**digits)


def folded(
    first: PlaceWeights, second: PlaceWeights, frames: Sequence[Frame], digits: int
) -> PlaceWeights:
    """`transformed`, with the empty places between one jackpot and the next left out.

    `frames` are those of the two factors and of their product. A place is a row and a column, and
    rows are closed up to `stride`. No two columns add up to `stride`, so rows and columns add up
    apart, and the product can be opened out again.
    """
    left, right, frame = frames
    stride, period = len(left.columns) + len(right.columns), frame.period

    def closed(factor: PlaceWeights, columns: range) -> PlaceWeights:
        cells = [(*divmod(place - columns.start, period), w) for place, w in factor.pairs()]
        kept = {row * stride + column: w for row, column, w in cells if column < len(columns)}
        return PlaceWeights(list(kept), list(kept.values()), factor.total)

    one = closed(first, left.columns)
    other = one if second is first else closed(second, right.columns)
    whole = Frame(one.places[0] + other.places[0], one.places[-1] + other.places[-1], 1, 0)
    start = left.columns.start + right.columns.start
    opened = {
        place: weight
        for cell, weight in transformed(one, other, whole, digits).pairs()
        if weight
        and (column := start + cell % stride) in frame.columns
        and frame.low <= (place := cell // stride * period + column) <= frame.high
    }
    return PlaceWeights(list(opened), list(opened.values()), 10**digits)


class Packed(NamedTuple):
    """Weights side by side in one integer, so that a coup is a few shifts and sums of all of them.

    It is best for a run of coups at different stakes. A coup's own weights are rounded down to
    parts of 2**`bits`. A new weight is then at most 2**`bits` times the largest of the old ones,
    and fits in `size` bytes; once its low `bits` are dropped, it is no larger than that one.
    """

    number: int
    places: range
    total: int
    bits: int
    size: int

    @classmethod
    def of(cls, source: PlaceWeights, step: int, bits: int) -> "Packed":
        """`source`, on places that are `step` apart."""
        size = (max(source.weights).bit_length() + bits + 7) // 8
        raw = bytearray()
        for weight in _cells(source, step):
            raw += weight.to_bytes(size, "little")
        places = range(source.places[0], source.places[-1] + 1, step)
        return cls(int.from_bytes(raw, "little"), places, source.total, bits, size)

    def after(self, coup: PlaceWeights, frame: Frame) -> "Packed":
        """The weights in `frame`, one coup later."""
        start, step, cell = self.places.start, self.places.step, 8 * self.size
        number = 0
        for place, weight in coup.pairs():
            number += self.number * ((weight << self.bits) // coup.total) << place // step * cell
        high = min(self.places[-1] + coup.places[-1], frame.high)
        places = range(max(start, frame.low), high + 1, step)
        number >>= (places.start - start) // step * cell + self.bits
        return self._replace(number=number & self._mask(len(places)), places=places)

    def unpacked(self) -> PlaceWeights:
        """The weights, each by itself."""
        size = self.size
        raw = self.number.to_bytes(len(self.places) * size, "little")
        weights = [int.from_bytes(raw[at : at + size], "little") for at in range(0, len(raw), size)]
        return PlaceWeights(self.places, weights, self.total)

    def _mask(self, cells: int) -> int:
        """Clears the top `bits` of each cell, where its neighbour's low bits were shifted in."""
        cell = 8 * self.size
        mask, have = (1 << cell - self.bits) - 1, 1
        for bit in f"{cells:b}"[1:]:
            more = have + int(bit)
            mask = mask << more * cell | (mask | mask << cell if more > have else mask)
            have += more
        return mask


def _cells(source: PlaceWeights, step: int) -> Sequence[int]:
    """The weight at every `step` from the first place to the last, zeros included."""
    low = source.places[0]
    count = (source.places[-1] - low) // step + 1
    if count == len(source.places):
        return source.weights
    cells = [0] * count
    for place, weight in source.pairs():
        cells[(place - low) // step] = weight
    return cells
