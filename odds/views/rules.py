"""The shoe and the rules, as the heading of a result gives them."""

from odds.bets.game import Game
from odds.game.shoe import Shoe
from odds.game.tableau import LOWEST_NATURAL, STANDARD, Tableau, spell_numbers
from odds.output.table import Table


def describe(shoe: Shoe, game: Game) -> list[str]:
    """What a reader must know about the shoe and the rules, beyond the shoe's size."""
    notes = []
    if shoe.decks is None and not shoe.infinite:
        counts = " ".join(f"{label}={count}" for label, count in shoe.counts.items() if count)
        notes.append(f"Cards: {counts}")
    if game.name:
        changed = "" if game.tableau == STANDARD else ", with a changed tableau"
        notes.append(f"Game: {game.name}{changed}")
    return notes


def tableau_grid(tableau: Tableau, title: str = "Tableau") -> Table:
    """The rules as a rule card prints them."""
    thirds = [None, *range(10)]
    rows = [
        [total, *("D" if tableau.banker_draws(total, third) else "S" for third in thirds)]
        for total in range(LOWEST_NATURAL)
    ]
    notes = [
        "If either hand's first two cards total 8 or 9, nobody draws. Otherwise Player draws "
        f"on {spell_numbers(tableau.player_draws_on)}.",
        "Banker then draws (D) or stands (S) by the row of its total, and by the column of "
        "the value of Player's third card.",
    ]
    return Table(title, ["Banker's total", "Player stood", *map(str, range(10))], rows, notes)
