"""Results as the tables that `render` prints, cell by cell, so that the page rounds nothing."""

from typing import Any

import odds
from bridge.wording import on_page

Json = dict[str, Any]


def tables(result: odds.Result, *, rules: bool = True) -> list[Json]:
    return [
        {
            "title": table.title,
            "columns": list(table.columns),
            "numeric": [side == "right" for side in table.alignments],
            "rows": [list(map(_cell, table.columns, row)) for row in table.texts],
            "notes": list(table.notes),
        }
        for table in result.to_tables(voice=on_page, rules=rules)
    ]


def _cell(column: str, text: str) -> str:
    """The page shows by its styles what the terminal marks with stars and underscores."""
    if column == "Kind":
        return text.replace("_", " ")
    return text.replace("** ", "").replace(" **", "") if column == "Favours" else text


def priced(result: odds.Odds, *, with_lines: bool) -> Json:
    # Without its lines a result is priced at every tap, and its rules are slow to describe.
    heading, outcomes, edges = tables(result, rules=with_lines)[:3]
    figures = (dict(zip(edges["columns"], row, strict=True)) for row in edges["rows"])
    return {
        "heading": heading,
        "outcomes": outcomes,
        "chances": [
            {"name": outcome.name, "chance": outcome.probability_text}
            for outcome in result.outcomes.values()
        ],
        "bets": [
            _bet(bet, row, with_lines)
            for bet, row in zip(result.bets.values(), figures, strict=True)
        ],
        "notes": edges["notes"],
    }


def _bet(bet: odds.PricedBet, figures: dict[str, str], with_lines: bool) -> Json:
    return {
        "id": bet.id,
        "name": bet.name,
        "rule": bet.bet.rule,
        "favoursBettor": bet.house_edge < 0,
        "figures": figures,
        "tables": [*tables(bet), _fractions(bet)] if with_lines else [],
    }


def _fractions(bet: odds.PricedBet) -> Json:
    return {
        "title": "Exact chances",
        "columns": ["Line", "Fraction"],
        "numeric": [False, True],
        "rows": [[line.name, str(line.probability)] for line in bet.lines],
        "notes": [],
    }
