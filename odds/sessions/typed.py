"""The counts and shares that these commands take, as people type them."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from odds.errors import Argument, OddsError, located, quoted
from odds.numbers import Number, parse_share, parse_whole

_Parsed = TypeVar("_Parsed")

_GROUPED = re.compile(r"[1-9]\d{0,2}([,_]\d{3})+")


def typed(name: str, parse: Callable[[Number], _Parsed], given: Number | None) -> _Parsed | None:
    """An optional argument, read by `parse`. An error names the argument."""
    with located(Argument(name)):
        return None if given is None else parse(given)


def parse_coups(count: Number) -> int:
    """A number of coups, such as `80` or `10,000`."""
    is_grouped = isinstance(count, str) and _GROUPED.fullmatch(count.strip())
    whole = parse_whole(re.sub("[,_]", "", str(count)) if is_grouped else count)
    if whole < 1:
        raise OddsError(f"{quoted(count)} is less than one coup. Give 1 or more.")
    return whole


def parse_portion(share: Number) -> Fraction:
    """A share of a loss that is given back, from none of it to all."""
    portion = parse_share(share)
    if not 0 <= portion <= 1:
        raise OddsError(f"{quoted(share)} is not from 0% to 100%. Write it like 20%.")
    return portion


def parse_width(share: Number) -> Fraction:
    """How far apart the bounds on a chance may be, such as `0.01%`."""
    width = parse_share(share)
    if not Fraction(1, 10**9) <= width <= Fraction(1, 2):
        raise OddsError(f"{quoted(share)} is not from 0.0000001% to 50%. Write it like 0.01%.")
    return width
