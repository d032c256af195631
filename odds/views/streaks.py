"""The chance of a run of each length."""

from odds.describe.fields import fields
from odds.output.table import Json, Table
from odds.sessions.streak import Streaks
from odds.views.bounded import chance_cells, ends, exact_table, how_to_read


def document(streaks: Streaks) -> Json:
    return {
        **fields(streaks, "shoe", "summary", "exact", "coups", "side", "ties"),
        "runs": [{"length": length, "probability": ends(p)} for length, p in streaks.runs],
        **fields(streaks, "assumptions"),
    }


def tables(streaks: Streaks, digits: int) -> list[Table]:
    rows = [[length, *chance_cells(chance, digits)] for length, chance in streaks.runs]
    found = [
        Table(f"Shoe: {streaks.shoe}"),
        Table("", notes=streaks.summary),
        Table("A run of this length or more", ["Length", "Chance", "1 in"], rows),
        Table("Assumed", notes=[*streaks.assumptions, how_to_read(streaks.exact)]),
    ]
    if streaks.exact:
        found.append(exact_table((f"{length} or more", p) for length, p in streaks.runs))
    return found
