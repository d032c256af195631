"""Pay tables that meet a target."""

from collections.abc import Sequence
from fractions import Fraction

from odds.analysis.solve import Solutions
from odds.describe.fields import fields
from odds.describe.pay_table import HIT_RATE, HOUSE_EDGE, STD_DEV
from odds.describe.terms import basis_notes
from odds.numbers import decimal_text, exact_text
from odds.output.table import SHARE, Column, Headings, Json, Kind, Table
from odds.output.tidy import from_records
from odds.views.records import record


def document(result: Solutions) -> Json:
    bet = result.bet
    subject = {"bet": bet.id, "lines": [bet.lines[line].name for line in bet.winning_lines]}
    return fields(result, "shoe") | subject | fields(result, "solutions", "notes")


def tables(result: Solutions, digits: int) -> list[Table]:
    columns: Headings = [
        *("Solved for", Column("Pays (to 1)", Kind(_pays_text)), Column("Commission", SHARE)),
        *(Column("Fee", SHARE), HOUSE_EDGE, HIT_RATE, STD_DEV),
    ]
    keys = ("solved_for", "pays", "commission", "fee", "house_edge", "hit_rate", "variance")
    rows = [[getattr(solution, key) for key in keys] for solution in result.solutions]
    notes = [*result.notes, *basis_notes([result.bet])]
    title = f"{result.bet.id}, {result.shoe}"
    return [Table(title, columns, rows, notes).without_empty_columns()]


def _pays_text(pays: Sequence[Fraction], digits: int) -> str:
    return " / ".join(_pay_text(pay, digits) for pay in pays)


def _pay_text(pay: Fraction, digits: int) -> str:
    text = exact_text(pay)
    return decimal_text(pay, digits + 2) if "/" in text else text


def tidy(result: Solutions) -> Table:
    keys = ("solved_for", "house_edge", "hit_rate", "variance", "commission", "fee")
    pays = (f"pays_{n}" for n, _ in enumerate(result.bet.winning_lines, 1))
    records = ({"bet": result.bet.id, **record(found)} for found in result.solutions)
    return from_records(records, "bet", *pays, *keys)


def remarks(result: Solutions) -> Sequence[str]:
    return result.notes
