"""What the figures of a table are shares of, wherever that is not a stake on every coup."""

from odds.bets.bet import Bet
from odds.bets.game import Game
from odds.describe.terms import basis_notes
from odds.errors import plural
from odds.game.tableau import Tableau
from odds.numbers import exact_text
from odds.output.table import Table


def is_plain(bet: Bet) -> bool:
    """Whether a stake on any coup nets just what a line of the bet pays."""
    return not (bet.fee or bet.unfixed)


def unit(game: Game) -> str:
    """What a house edge is a share of."""
    return "unit put up" if any(bet.fee for bet in game.bets) else "unit staked"


def ways_note(tableau: Tableau) -> str:
    size = "five" if tableau.printed else "six"
    source = " from the shoe" * bool(tableau.printed)
    return (
        f"Ways count the ordered sequences of {size} cards{source}, whether or not a coup uses all "
        f"{size}."
    )


def with_basis(table: Table, game: Game) -> Table:
    """A table of these bets, with any other basis in its notes and, for a CSV, in each row."""
    if all(map(is_plain, game.bets)):
        return table
    by_id, at = {bet.id: _basis(bet) for bet in game.bets}, table.columns.index("bet")
    rows = [[*row, game.name or None, by_id[str(row[at])]] for row in table.rows]
    notes = [*table.notes, *basis_notes(game.bets)]
    return Table(table.title, [*table.columns, "game", "basis"], rows, notes)


def with_game(table: Table, game: Game) -> Table:
    """With a printed card, each row names its game, or a CSV would look like the standard one's."""
    if not game.tableau.printed or "game" in table.columns:
        return table
    rows = [[*row, game.name or None] for row in table.rows]
    return table._replace(columns=[*table.columns, "game"], rows=rows)


def _basis(bet: Bet) -> str:
    parts = ["per unit put up" if bet.fee else "per unit staked"]
    if bet.offer:
        parts.append("offered and taken")
    if meter := bet.meter:
        parts.append(f"meter at {exact_text(meter.amount)} with {plural(meter.players, 'player')}")
    return "; ".join(parts)
