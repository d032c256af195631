"""Results as the tables that `render` prints, cell by cell, so that the page rounds nothing."""

from functools import partial
from typing import Any

import odds
from bridge.wording import on_page
from odds import views
from odds.numbers import DEFAULT_DIGITS, percent_text
from odds.output.grid import Cell, Table, alignments, cell_text
from odds.result import Result
from odds.views import compute as odds_view

Json = dict[str, Any]


def tables(result: Result) -> list[Json]:
    return [_table(table) for table in views.tables(result, DEFAULT_DIGITS, voice=on_page)]


def _table(table: Table) -> Json:
    return {
        "title": cell_text(table.title),
        "columns": list(table.columns),
        "numeric": [side == "right" for side in alignments(table)],
        "rows": [
            [_cell(column, cell) for column, cell in zip(table.columns, row, strict=True)]
            for row in table.rows
        ],
        "notes": list(map(cell_text, table.spelled(on_page).notes)),
    }


def _cell(column: str, cell: Cell) -> str:
    text = cell_text(cell)
    if column == "Kind":
        return text.replace("_", " ")
    return text.replace("** ", "").replace(" **", "") if column == "Favours" else text


def priced(result: odds.Odds, *, with_lines: bool) -> Json:
    # Without its lines a result is priced at every tap, and its rules are slow to describe.
    layout = partial(views.tables, voice=on_page) if with_lines else odds_view.tables
    heading, outcomes, edges = map(_table, layout(result, DEFAULT_DIGITS)[:3])
    figures = (dict(zip(edges["columns"], row, strict=True)) for row in edges["rows"])
    return {
        "heading": heading,
        "outcomes": outcomes,
        "chances": [
            {"name": outcome.name, "chance": percent_text(outcome.probability, DEFAULT_DIGITS)}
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
    rows: list[list[Cell]] = [[line.name, line.probability] for line in bet.lines]
    return _table(Table("Exact chances", ["Line", "Fraction"], rows))
