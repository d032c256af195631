"""The measures that a figure can claim, and their true values."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from odds.analysis.pricing import PricedBet
from odds.bets.bet import plain_name


class Measure(NamedTuple):
    """`of` gives the true value or, for a measure that `is_root`, its square."""

    name: str
    of: Callable[[PricedBet], Fraction | None]
    other_names: tuple[str, ...]
    # The size past which a number with no % sign can only be a percentage, if it can be one at all.
    percent_from: int | None = None
    is_root: bool = False


def _winning_ways(bet: PricedBet) -> Fraction | None:
    ways = [line.ways for line in bet.lines if line.pays > 0]
    return None if None in ways else Fraction(sum(filter(None, ways)))


WAYS = Measure(
    "ways", _winning_ways, ("combinations", "count", "counts", "permutations", "number of ways")
)
PROBABILITY = Measure(
    "probability",
    lambda bet: bet.hit_rate,
    ("prob", "p", "chance", "fraction", "win probability", "probability of winning"),
    1,
)
HOUSE_EDGE = Measure(
    "house edge", lambda bet: bet.house_edge, ("edge", "house advantage", "he", "ha"), 1
)
RTP = Measure("RTP", lambda bet: bet.rtp, ("return to player", "payback"), 2)
MEASURES = (
    WAYS,
    PROBABILITY,
    HOUSE_EDGE,
    RTP,
    Measure(
        "standard deviation",
        lambda bet: bet.variance,
        ("sd", "std", "std dev", "stdev", "std deviation", "sigma", "σ"),
        is_root=True,
    ),
    Measure("variance", lambda bet: bet.variance, ()),
    Measure("hit rate", lambda bet: bet.hit_rate, ("hit frequency",), 1),
    Measure("expected value", lambda bet: -bet.house_edge, ("ev",), 1),
    Measure("house edge per resolved bet", lambda bet: bet.house_edge_per_resolved_bet, (), 1),
)
_BY_NAME = {plain_name(name): m for m in MEASURES for name in (m.name, *m.other_names)}


def find_measure(text: str) -> tuple[Measure, bool] | None:
    """The measure that a heading or a cell names, and whether it says that values are percents."""
    words = re.sub(r"^(\w+\.)+(?=\w)", "", text).replace("_", " ")  # less any JSON path
    name = plain_name(re.sub(r"(?i)\b(exact|theoretical)\b", "", words))
    bare = name.removesuffix("inpercent").removesuffix("percent").removesuffix("pct")
    return (_BY_NAME[bare], "%" in text or bare != name) if bare in _BY_NAME else None


def mentions_a_measure(heading: str) -> bool:
    """Whether a column is one of figures, even if its heading has words that are not understood."""
    pattern = r"(?i)\b(house.?edge|rtp|probability|standard.deviation|ways)\b"
    return bool(find_measure(heading) or re.search(pattern, heading))
