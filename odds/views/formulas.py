"""Closed forms in the deck count."""

from fractions import Fraction

import sympy

from odds.analysis.closed_form import Formulas
from odds.describe.terms import basis_notes
from odds.output.table import EXTRA_DIGITS, Cell, Formula, Json, Table, decimal, exact, percent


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
    limits = ["Infinite shoe", "As a decimal"]
    outcomes: list[list[Cell]] = [
        [key, _cell(form.probability), limit, decimal(limit, digits + EXTRA_DIGITS)]
        for key, form in formulas.outcomes.items()
        for limit in [_fraction(form.limit)]
    ]
    bets: list[list[Cell]] = [
        [key, _cell(form.house_edge), limit, percent(limit, digits)]
        for key, form in formulas.bets.items()
        for limit in [_fraction(form.limit)]
    ]
    notes = [*basis_notes(formulas.game.bets if formulas.game else ()), *formulas.warnings]
    tables = [
        Table("Probability with d decks", ["Outcome", "Formula", *limits], outcomes),
        Table("House edge with d decks", ["Bet", "Formula", *limits], bets, notes),
    ]
    return [table for table in tables if table.rows]


def _formula_json(key: str, expression: sympy.Expr, limit: sympy.Rational) -> Json:
    return {
        key: str(expression),
        "latex": sympy.latex(expression),
        "limit": exact(_fraction(limit)),
    }


def _fraction(number: sympy.Rational) -> Fraction:
    return Fraction(int(number.p), int(number.q))


def _cell(expression: sympy.Expr) -> Formula:
    cell = Formula(expression)
    cell.latex = sympy.latex(expression)
    return cell
