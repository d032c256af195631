"""Closed forms in the deck count."""

from fractions import Fraction

import sympy

from odds.analysis.closed_form import Formulas
from odds.describe.fields import exact
from odds.describe.terms import basis_notes
from odds.output.grid import formula_cell
from odds.output.table import CHANCE, SHARE, Column, Headings, Json, Kind, Table, TableRow


def document(formulas: Formulas) -> Json:
    return {
        "outcomes": {
            key: _formula_json("probability", form.probability, form.limit)
            for key, form in formulas.outcomes.items()
        },
        "bets": {
            key: _formula_json("house_edge", form.house_edge, form.limit)
            for key, form in formulas.bets.items()
        },
        "warnings": list(formulas.warnings),
    }


def tables(formulas: Formulas, digits: int) -> list[Table]:
    outcomes = [_row(key, form.probability, form.limit) for key, form in formulas.outcomes.items()]
    bets = [_row(key, form.house_edge, form.limit) for key, form in formulas.bets.items()]
    found = [
        Table("Probability with d decks", _columns("Outcome", CHANCE), outcomes),
        Table("House edge with d decks", _columns("Bet", SHARE), bets, remarks(formulas)),
    ]
    return [table for table in found if table.rows]


def _columns(what: str, kind: Kind) -> Headings:
    return [what, "Formula", "Infinite shoe", Column("As a decimal", kind)]


def _row(key: str, expression: sympy.Expr, limit: sympy.Rational) -> TableRow:
    return [key, formula_cell(expression), Fraction(limit), Fraction(limit)]


def tidy(formulas: Formulas) -> Table:
    rows = [
        [key, figure, formula_cell(getattr(form, figure)), Fraction(form.limit)]
        for figure, forms in (("probability", formulas.outcomes), ("house_edge", formulas.bets))
        for key, form in forms.items()
    ]
    return Table("", ["id", "figure", "formula", "limit"], rows)


def remarks(formulas: Formulas) -> list[str]:
    return [*basis_notes(formulas.game.bets if formulas.game else ()), *formulas.warnings]


def _formula_json(key: str, expression: sympy.Expr, limit: sympy.Rational) -> Json:
    return {
        key: str(expression),
        "latex": sympy.latex(expression),
        "limit": exact(Fraction(limit)),
    }
