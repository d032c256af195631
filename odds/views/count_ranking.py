"""The bets of a counting simulation in one table, the most exposed first."""

from odds.counting.verdict import BetVerdict, Simulation
from odds.numbers import significant_places
from odds.output.table import Cell, Table, decimal, percent


def ranking_table(result: Simulation, digits: int) -> Table:
    """Each bet at the cut depth that is best for the counter."""
    columns = ["Bet", "Cut", "Count wins", "Standard error", "Bets on", "Perfect play", "Tags miss"]
    places = _places(result, digits)
    rows = [_row(key, result.bets[key], places) for key in result.ranking]
    notes = []
    if any(bet.tags_miss for bet in result.bets.values()):
        notes.append("Where the tags miss something, another count may win up to perfect play.")
    title = "What a counter wins, in units per 100 coups"
    return Table(title, columns, rows, notes).without_empty_columns()


def _places(result: Simulation, digits: int) -> int:
    """Enough to show the largest error, so that the column lines up."""
    cuts = [bet.best for bet in result.bets.values()]
    error = max(max(c.units_per_100_coups_error, c.perfect_units_per_100_coups_error) for c in cuts)
    return significant_places(error, 1, digits)


def _row(key: str, bet: BetVerdict, places: int) -> list[Cell]:
    best = bet.best
    return [
        key,
        best.cut,
        decimal(best.units_per_100_coups, places),
        decimal(best.units_per_100_coups_error, places),
        percent(best.bet_frequency, 1),
        decimal(best.perfect_units_per_100_coups, places),
        bet.tags_miss,
    ]
