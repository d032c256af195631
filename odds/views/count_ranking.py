"""The bets of a counting simulation in one table, the most exposed first."""

from collections.abc import Iterator

from odds.counting.verdict import SAFE_CONFIDENCE, BetVerdict, Simulation
from odds.numbers import significant_places
from odds.output.table import Cell, Figure, Table, decimal


def ranking_table(result: Simulation, digits: int) -> Table:
    """Each bet at the cut depth that is best for the counter."""
    places = _places(result, digits)
    rows = [_row(result, key, places) for key in result.ranking]
    title = "What a counter wins, in units per 100 coups"
    cells = [list(row.values()) for row in rows]
    return Table(title, list(rows[0]), cells, list(_notes(result))).without_empty_columns()


def _safe_cuts(result: Simulation, bet: BetVerdict) -> dict[str, Cell]:
    """Against the count and against perfect play, by heading, if they were asked for."""
    if result.safe_below is None:
        return {}
    cuts = {"Safe cut": bet.safe_cut, "If perfect": bet.perfect_safe_cut}
    return {name: Figure("none") if cut is None else cut for name, cut in cuts.items()}


def _notes(result: Simulation) -> Iterator[str]:
    if result.safe_below is not None:
        yield (
            f"With the safe cut, or more cards behind the cut card, the count wins under "
            f"{result.safe_below:g}, with {SAFE_CONFIDENCE:.0%} confidence. The next column holds "
            "perfect play under that too."
        )
    if any(bet.tags_miss for bet in result.bets.values()):
        yield "Where the tags miss something, another count may win as much as perfect play" + (
            "." if result.safe_below is None else ", so that sets the safe cut."
        )


def _places(result: Simulation, digits: int) -> int:
    """Enough to show the largest error, so that the column lines up."""
    cuts = [bet.best for bet in result.bets.values()]
    error = max(max(c.units_per_100_coups_error, c.perfect_units_per_100_coups_error) for c in cuts)
    return significant_places(error, 1, digits)


def _row(result: Simulation, key: str, places: int) -> dict[str, Cell]:
    bet = result.bets[key]
    best = bet.best
    return {
        "Bet": key,
        "Cut": best.cut,
        "Count": decimal(best.units_per_100_coups, places),
        "Std error": decimal(best.units_per_100_coups_error, places),
        "Perfect play": decimal(best.perfect_units_per_100_coups, places),
        **_safe_cuts(result, bet),
        "Tags miss": bet.tags_miss,
    }
