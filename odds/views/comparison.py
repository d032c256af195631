"""Variants side by side."""

from collections.abc import Sequence

from odds.analysis.compare import Comparison
from odds.describe.fields import fields
from odds.describe.pay_table import FAVOURS, HIT_RATE, HOUSE_EDGE, STD_DEV, favours
from odds.describe.rules import rule_notes, rules_document, shoe_notes
from odds.describe.terms import basis_notes
from odds.numbers import percent_text
from odds.output.grid import Numeral
from odds.output.table import Column, Headings, Json, Kind, Table
from odds.output.tidy import from_records, number_or_text
from odds.views.records import record

_DIFFERENCE = Column(
    "Difference", Kind(lambda gap, digits: ("+" if gap > 0 else "") + percent_text(gap, digits))
)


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
    columns: Headings = [
        "Game",
        "Bet",
        "Decks",
        "Pays",
        HIT_RATE,
        STD_DEV,
        HOUSE_EDGE,
        _DIFFERENCE,
        FAVOURS,
    ]
    rows = [
        [
            *(row.game.name if several_games else None, row.bet, Numeral(row.decks)),
            *(row.priced.bet.pays_text, row.priced.hit_rate, row.priced.variance, row.house_edge),
            *(row.difference if number else None, favours(row.house_edge)),
        ]
        for number, row in enumerate(comparison.rows)
    ]
    notes = ["A difference is the house edge, less that of the first row."] if rows[1:] else []
    notes += basis_notes({row.bet: row.priced.bet for row in comparison.rows}.values())
    table = Table("Comparison", columns, rows, [*notes, *comparison.warnings])
    heading = [
        *dict.fromkeys(note for row in comparison.rows for note in shoe_notes(row.shoe)),
        *(note for game in comparison.games if several_games for note in rule_notes(game)),
    ]
    return [*([Table("", notes=heading)] if heading else []), table.without_empty_columns()]


def tidy(comparison: Comparison) -> Table:
    return from_records(
        ({} if comparison.game else {"game": row.game.name})
        | {"bet": row.bet, "decks": number_or_text(row.decks)}
        | record(row, "house_edge", "difference")
        | record(row.priced, "hit_rate", "variance")
        | record(row, "pays")
        for row in comparison.rows
    )


def remarks(comparison: Comparison) -> Sequence[str]:
    return comparison.warnings
