"""The kinds of table that `odds` writes about more than a bet and a shoe, and their true values."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from odds.analysis.decisions import decisions
from odds.analysis.totals import ANY, final_ways, margin_ways, opening_ways
from odds.bets.outcomes import outcome_bet
from odds.errors import OddsError, quoted
from odds.game.enumerator import VALUES
from odds.game.shoe import Shoe
from odds.game.tableau import LOWEST_NATURAL
from odds.sheets.sheet import label_text
from odds.validate.figures.measures import ONE_IN, PROBABILITY, WAYS, Measure
from odds.validate.figures.subjects import Subjects
from odds.validate.figures.table import Exact

# A row's tidy cells, by heading.
Cells = Mapping[str, str]


class Asked(NamedTuple):
    """One figure: the heading of its column, its row, and all the rows of its table."""

    figure: str
    cells: Cells
    table: Sequence[Cells]
    subjects: Subjects
    shoe: Shoe


class Kind(NamedTuple):
    """A table is of this kind if it has every heading of `keys`, and none that is not named here.

    For a figure such as `1 in N`, `exact` gives the probability.
    """

    reading: str
    keys: tuple[str, ...]
    figures: Mapping[str, Measure]
    exact: Callable[[Asked], Exact]
    others: tuple[str, ...] = ()


def measure(name: str, percent_from: int | None = 1, is_root: bool = False) -> Measure:
    """A measure that no priced bet has."""
    return Measure(name, lambda _: None, "", percent_from, is_root)


def _final(asked: Asked) -> Exact:
    ways = final_ways(asked.shoe.stock, asked.subjects.game.tableau)
    pairs, words = _totals(asked.cells["player total"], asked.cells["banker total"])
    return _share(asked, f"final totals of {words}", sum(ways[p] for p in pairs), ways.total())


def _opening(asked: Asked) -> Exact:
    ways = opening_ways(asked.shoe.stock, asked.subjects.game.tableau)
    pairs, words = _totals(asked.cells["player opening"], asked.cells["banker opening"])
    dealt = sum(ways[ANY][pair] for pair in pairs)
    if asked.figure == "opening ways" or "outcome" not in asked.cells:
        return _share(asked, f"opening totals of {words}", dealt, ways[ANY].total())
    outcome = outcome_bet(asked.cells["outcome"]).id
    won = sum(ways[outcome][pair] for pair in pairs)
    return _share(asked, f"{outcome} after opening totals of {words}", won, dealt)


def _margin(asked: Asked) -> Exact:
    leads = {"tie": 0} | {
        f"{side} by {points}": sign * points
        for (side, sign), points in product([("player", -1), ("banker", 1)], VALUES[1:])
    }
    margin = asked.cells["margin"]
    if margin.lower() not in leads:
        raise OddsError(f"cannot read the margin {quoted(margin)}. Write Tie, or Banker by 3.")
    ways = margin_ways(asked.shoe.stock, asked.subjects.game.tableau)
    return _share(asked, margin, ways[leads[margin.lower()]], ways.total())


def _decision(asked: Asked) -> Exact:
    total = _point(asked.cells["banker total"], LOWEST_NATURAL)
    card = asked.cells["player third card"]
    third = None if card.lower() == "stood" else _point(card)
    decision = decisions(asked.shoe.stock, asked.subjects.game.tableau)[total, third]
    against = "after Player stood" if third is None else f"against a third card of {third}"
    field = {"if it draws": "draw", "if it stands": "stand"}.get(asked.figure, asked.figure)
    return Exact(f"Banker's {total} {against}", getattr(decision, field))


def _totals(player: str, banker: str) -> tuple[list[tuple[int, int]], str]:
    spans = (VALUES if cell.lower() == ANY else [_point(cell)] for cell in (player, banker))
    return [(p, b) for p, b in product(*spans)], f"Player {player}, Banker {banker}"


def _point(cell: str, limit: int = 10) -> int:
    if label_text(cell) not in map(str, range(limit)):
        raise OddsError(f"{quoted(cell)} is not a number from 0 to {limit - 1}. Correct it.")
    return int(label_text(cell))


def _share(asked: Asked, subject: str, ways: int, out_of: int) -> Exact:
    if asked.figure.endswith("ways"):
        return Exact(subject, None if asked.shoe.infinite else Fraction(ways))
    return Exact(subject, Fraction(ways, out_of) if out_of else None)


CHANCES = {"ways": WAYS, "probability": PROBABILITY, "1 in n": ONE_IN}
_DRAW, _STAND = measure("value of drawing"), measure("value of standing")

FINAL = Kind("the chances of final totals", ("player total", "banker total"), CHANCES, _final)
OPENING = Kind(
    "the chances of opening totals, or of an outcome once they are dealt",
    ("player opening", "banker opening"),
    CHANCES | {"opening ways": WAYS},
    _opening,
    ("outcome",),
)
MARGINS = Kind("the chances of winning margins", ("margin",), CHANCES, _margin)
DECISIONS = Kind(
    "Banker's decisions",
    ("banker total", "player third card"),
    {"probability": PROBABILITY}
    | dict.fromkeys(["draw", "if it draws"], _DRAW)
    | dict.fromkeys(["stand", "if it stands"], _STAND),
    _decision,
    ("rule", "better choice"),
)
