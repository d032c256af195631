"""The check of a hand log."""

from fractions import Fraction

from odds.errors import plural
from odds.output.table import Cell, Figure, Json, Table, decimal, percent
from odds.validate.log.report import LogReport
from odds.views import report as any_report


def document(report: LogReport) -> Json:
    counts = ("hands", "failed_hands", "unreadable_rows")
    return any_report.document(
        report, *counts, "columns", "frequencies", "money_owed", "money_overpaid"
    )


def tables(report: LogReport, digits: int) -> list[Table]:
    summary = (
        f"{plural(report.hands, 'hand')}, {report.failed_hands:,} failed, "
        f"{plural(report.unreadable_rows, 'unreadable row')}."
    )
    return any_report.tables(report, digits, summary, _frequencies(report, digits))


def _frequencies(report: LogReport, digits: int) -> list[Table]:
    rows: list[list[Cell]] = [
        [
            key,
            test.observed,
            decimal(test.hands * test.probability, 1),
            percent(Fraction(test.observed, test.hands), digits),
            percent(test.probability, digits),
            Figure(f"{test.p_value:.3g}"),
            Figure("none") if test.detectable is None else percent(test.detectable, digits),
        ]
        for key, test in report.frequencies.items()
    ]
    columns = ["Outcome", "Seen", "Expected", "Rate", "True rate", "p-value", "Detectable gap"]
    note = (
        f"p-values are corrected for {len(rows)} tests. A rate that is off by less than the "
        "detectable gap would pass."
    )
    return [Table("Frequencies", columns, rows, [note])]
