"""Variants side by side."""

from odds.analysis.compare import Comparison, Variant
from odds.describe.fields import fields
from odds.describe.rules import rule_notes, rules_document, shoe_notes
from odds.describe.terms import basis_notes
from odds.output.table import Cell, Figure, Json, Table, percent, root
from odds.views.priced_bet import favours


def document(comparison: Comparison) -> Json:
    rows = [
        {
            **fields(row, "bet", "decks", "pays", "house_edge", "difference"),
            **fields(row.priced, "hit_rate", "variance"),
            "rules": rules_document(row.game),
        }
        for row in comparison.rows
    ]
    return {"rows": rows, **fields(comparison, "warnings")}


def tables(comparison: Comparison, digits: int) -> list[Table]:
    several_games = comparison.game is None
    rows: list[list[Cell]] = [
        [
            row.game.name if several_games else None,
            row.bet,
            Figure(row.decks),
            row.priced.bet.pays_text,
            percent(row.priced.hit_rate, digits),
            root(row.priced.variance, digits),
            percent(row.house_edge, digits),
            _difference(row, digits) if number else None,
            favours(row.house_edge),
        ]
        for number, row in enumerate(comparison.rows)
    ]
    columns = ["Game", "Bet", "Decks", "Pays", "Hit rate", "Std dev", "House edge"]
    notes = [
        *["A difference is the house edge, less that of the first row."] * (len(rows) > 1),
        *basis_notes({row.bet: row.priced.bet for row in comparison.rows}.values()),
        *comparison.warnings,
    ]
    table = Table("Comparison", [*columns, "Difference", "Favours"], rows, notes)
    heading = [
        *dict.fromkeys(note for row in comparison.rows for note in shoe_notes(row.shoe)),
        *(note for game in comparison.games if several_games for note in rule_notes(game)),
    ]
    return [*[Table("", notes=heading)] * bool(heading), table.without_empty_columns()]


def _difference(row: Variant, digits: int) -> Figure:
    return Figure("+" * (row.difference > 0) + percent(row.difference, digits))
