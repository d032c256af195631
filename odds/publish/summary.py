"""The report's first tables: the outcomes, and every bet's edge."""

from dataclasses import replace

from odds.analysis.compute import Odds
from odds.bets.outcomes import PART_OF, WINNERS
from odds.describe.pay_table import TOTAL
from odds.output.table import Table
from odds.views import tables


def summary_tables(odds: Odds, digits: int) -> list[Table]:
    """Those of `compute`, without a side outcome that the game has no bet on."""
    kept = {key: o for key, o in odds.outcomes.items() if key in WINNERS or key in odds.bets}
    # The tables after these are each about one bet, and stand in its section.
    heading, outcomes, edges, *_ = tables(replace(odds, outcomes=kept), digits)
    total = {"Outcome": TOTAL, "Ways": odds.sequences, "Fraction": 1, "Probability": 1}
    notes = ["The total is of Player, Banker and Tie."] if kept.keys() & PART_OF.keys() else []
    return [heading, outcomes.with_row(total).with_notes(*notes), edges]
