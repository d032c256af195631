"""The report's first tables: the outcomes, and every bet's edge."""

from dataclasses import replace

from odds.analysis.compute import Odds
from odds.files.outcomes import PART_OF, WINNERS
from odds.output.table import EXTRA_DIGITS, Cell, Table, decimal
from odds.publish.measures import TOTAL
from odds.views import tables


def summary_tables(odds: Odds, digits: int) -> list[Table]:
    """Those of `compute`, without a side outcome that the game has no bet on."""
    kept = {key: o for key, o in odds.outcomes.items() if key in WINNERS or key in odds.bets}
    # The tables after these are each about one bet, and stand in its section.
    heading, outcomes, edges, *_ = tables(replace(odds, outcomes=kept), digits)
    ways: list[Cell] = [] if odds.sequences is None else [odds.sequences]
    total = [TOTAL, *ways, 1, decimal(1, digits + EXTRA_DIGITS)]
    notes = ["The total is of Player, Banker and Tie."] * any(key in PART_OF for key in kept)
    return [heading, outcomes._replace(rows=[*outcomes.rows, total], notes=notes), edges]
