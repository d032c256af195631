"""Ranges of pays and of edges, and the search for pay tables that lie in both."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import ceil, floor, lcm, prod
from typing import NamedTuple

from odds.bets.pays import parse_net_pay
from odds.errors import OddsError, argument, located, quoted
from odds.numbers import Number, parse_number, parse_share

# The longest range is solved rather than tried, so this limits the product of the others.
MAX_TRIED = 5_000_000
MAX_SOLUTIONS = 250_000

# "10..15", "10..15:0.5", 12, (10, 15), (10, 15, 0.5) or range(10, 16).
Span = Number | Sequence[Number]


class PayRange(NamedTuple):
    """`first`, and each `step` after it, `size` pays in all."""

    first: Fraction
    step: Fraction
    size: int


def _ends(span: Span) -> list[Number]:
    if isinstance(span, str):
        if "..." in span:
            raise OddsError(f"{quoted(span)} has three dots. Write a range with two, like 10..15.")
        return list(span.split(".."))
    return list(span) if isinstance(span, Sequence) else [span]


def parse_band(edge: Span) -> tuple[Fraction, Fraction]:
    """The ends of `7.5%..8.5%`. A single edge is both."""
    with located(argument("edge")):
        ends = [parse_share(end) for end in _ends(edge)]
        if len(ends) not in (1, 2) or ends[0] > ends[-1]:
            raise OddsError(
                f"{quoted(edge)} is not a band. Write it like 7.5%..8.5%, low end first."
            )
    return ends[0], ends[-1]


def parse_range(span: Span) -> PayRange:
    """The pays of `10..15`, or of `10..15:0.5` in halves. Both ends are included."""
    if isinstance(span, range):
        parts: list[Number] = [span[0], span[-1], span.step] if span else []
    else:
        parts = _ends(span)
    if len(parts) == 2 and isinstance(parts[1], str):
        parts[1:] = parts[1].split(":")
    with located(argument("vary")):
        ends = [parse_net_pay(part) for part in parts[:2]]
        step = parse_number(parts[2]) if len(parts) == 3 else Fraction(1)
        if not 1 <= len(parts) <= 3 or ends[0] > ends[-1] or step <= 0:
            raise OddsError(
                f"{quoted(span)} is not a range. Write it like 10..15 or 10..15:0.5, low end first."
            )
    return PayRange(ends[0], step, (ends[-1] - ends[0]) // step + 1)


def search(
    ranges: Sequence[PayRange], slopes: Sequence[Fraction], least: Fraction, most: Fraction
) -> list[tuple[Fraction, ...]]:
    """Each choice of pays whose sum, weighted by `slopes`, is from `least` to `most`."""
    found: list[tuple[int, ...]] = []
    for steps in _steps(ranges, slopes, least, most):
        found.append(steps)
        if len(found) > MAX_SOLUTIONS:
            raise OddsError(
                f"over {MAX_SOLUTIONS:,} pay tables fit. Narrow {argument('edge')} or the "
                f"{argument('vary')} ranges."
            )
    pays = [
        {count: span.first + count * span.step for count in {steps[n] for steps in found}}
        for n, span in enumerate(ranges)
    ]
    return [tuple(map(dict.__getitem__, pays, steps)) for steps in sorted(found)]


def _steps(
    ranges: Sequence[PayRange], slopes: Sequence[Fraction], least: Fraction, most: Fraction
) -> Iterator[tuple[int, ...]]:
    """The search in integers: how many steps up each range a solution takes."""
    longest = max(range(len(ranges)), key=lambda n: ranges[n].size)
    tried = [span.size for n, span in enumerate(ranges) if n != longest]
    if prod(tried) > MAX_TRIED:
        raise OddsError(
            f"the ranges, but for the longest, make over {MAX_TRIED:,} pay tables. Narrow them."
        )
    start = sum(span.first * slope for span, slope in zip(ranges, slopes, strict=True))
    rises = [span.step * slope for span, slope in zip(ranges, slopes, strict=True)]
    unit = lcm(*(rise.denominator for rise in rises))
    low, high = ceil((least - start) * unit), floor((most - start) * unit)
    gains = [int(rise * unit) for rise in rises]
    gain, size = gains.pop(longest), ranges[longest].size
    for steps in product(*map(range, tried)):
        reached = sum(map(int.__mul__, steps, gains))
        if gain:
            fits = range(
                max(-((reached - low) // gain), 0), min((high - reached) // gain + 1, size)
            )
        else:
            fits = range(size if low <= reached <= high else 0)
        for last in fits:
            yield (*steps[:longest], last, *steps[longest:])
