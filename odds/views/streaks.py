"""The chance of a run of each length."""

from odds.describe.fields import fields
from odds.output.table import Json, Table
from odds.output.tidy import from_records
from odds.sessions.streak import Streaks
from odds.views.bounded import CHANCE_COLUMNS, ends, exact_table, how_to_read
from odds.views.records import record


def document(streaks: Streaks) -> Json:
    return {
        **fields(streaks, "shoe", "summary", "exact", "coups", "side", "ties"),
        "runs": [{"length": length, "probability": ends(p)} for length, p in streaks.runs],
        **fields(streaks, "assumptions"),
    }


def tables(streaks: Streaks, digits: int) -> list[Table]:
    rows = [[length, chance, chance] for length, chance in streaks.runs]
    found = [
        Table(f"Shoe: {streaks.shoe}"),
        Table("", notes=streaks.summary),
        Table("A run of this length or more", ["Length", *CHANCE_COLUMNS], rows),
        Table("Assumed", notes=[*streaks.assumptions, how_to_read(streaks.exact)]),
    ]
    if streaks.exact:
        found.append(exact_table((f"{length} or more", p) for length, p in streaks.runs))
    return found


def tidy(streaks: Streaks) -> Table:
    return from_records(record(run, "length", "probability") for run in streaks.runs)


def remarks(streaks: Streaks) -> list[str]:
    return []
