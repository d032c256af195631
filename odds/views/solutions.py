"""Pay tables that meet a target."""

from fractions import Fraction

from odds.analysis.solve import Solutions
from odds.describe.fields import fields
from odds.describe.terms import basis_notes
from odds.numbers import decimal_text, exact_text
from odds.output.table import Cell, Figure, Json, Table, percent, root


def document(result: Solutions) -> Json:
    bet = result.bet
    subject = {"bet": bet.id, "lines": [bet.lines[line].name for line in bet.winning_lines]}
    return fields(result, "shoe") | subject | fields(result, "solutions", "notes")


def tables(result: Solutions, digits: int) -> list[Table]:
    rows: list[list[Cell]] = [
        [
            solution.solved_for,
            Figure(" / ".join(_pay_text(pay, digits) for pay in solution.pays)),
            None if solution.commission is None else percent(solution.commission, digits),
            None if solution.fee is None else percent(solution.fee, digits),
            percent(solution.house_edge, digits),
            percent(solution.hit_rate, digits),
            root(solution.variance, digits),
        ]
        for solution in result.solutions
    ]
    columns = [
        "Solved for",
        "Pays (to 1)",
        "Commission",
        "Fee",
        "House edge",
        "Hit rate",
        "Std dev",
    ]
    title = f"{result.bet.id}, {result.shoe}"
    notes = [*result.notes, *basis_notes([result.bet])]
    return [Table(title, columns, rows, notes).without_empty_columns()]


def _pay_text(pay: Fraction, digits: int) -> str:
    text = exact_text(pay)
    return decimal_text(pay, digits + 2) if "/" in text else text
