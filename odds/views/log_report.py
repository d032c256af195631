"""The check of a hand log."""

from fractions import Fraction

from odds.errors import plural
from odds.output.table import Cell, Figure, Json, Table, decimal, percent
from odds.validate.log.report import LogReport
from odds.views import report as any_report

_MOST_BETTORS_SHOWN = 20


def document(report: LogReport) -> Json:
    counts = ("hands", "failed_hands", "unreadable_rows", "records")
    money = ("money_owed", "money_overpaid", "money", "bettors")
    return any_report.document(report, *counts, "columns", "frequencies", *money)


def tables(report: LogReport, digits: int) -> list[Table]:
    records = report.records
    summary = (
        f"{plural(report.hands, 'hand')}, {report.failed_hands:,} failed, "
        f"{plural(report.unreadable_rows, 'unreadable row')}.",
        f"{plural(records.total, 'record')}: {plural(records.coups, 'coup')}, "
        f"{plural(records.further_bets, 'further bet')}, {plural(records.remarks, 'remark')}, "
        f"{records.unreadable:,} unreadable.",
    )
    return any_report.tables(
        report, digits, summary, [*_frequencies(report, digits), _money(report)]
    )


def _money(report: LogReport) -> Table:
    """The bettors who are furthest ahead of what is expected, then all of them together."""
    ranked = sorted(report.bettors.items(), key=lambda each: each[1].expected_net - each[1].net)
    shown = [*ranked[:_MOST_BETTORS_SHOWN], *([("all", report.money)] if report.money else [])]
    rows: list[list[Cell]] = [
        [name, *(decimal(amount, 2) for amount in (money.staked, money.net, money.expected_net))]
        for name, money in shown
    ]
    note = f"These are the luckiest of {len(ranked):,} bettors; JSON has them all."
    notes = [note] * (len(ranked) > _MOST_BETTORS_SHOWN)
    return Table("Money", ["Bettor", "Staked", "Net", "Expected net"], rows, notes)


def _frequencies(report: LogReport, digits: int) -> list[Table]:
    rows: list[list[Cell]] = [
        [
            key,
            test.observed,
            decimal(test.hands * test.probability, 1),
            percent(Fraction(test.observed, test.hands), digits),
            percent(test.probability, digits),
            Figure(f"{test.p_value:.3g}"),
            Figure("none")
            if test.detectable_9_in_10 is None
            else percent(test.detectable_9_in_10, digits),
        ]
        for key, test in report.frequencies.items()
    ]
    columns = ["Outcome", "Seen", "Expected", "Rate", "True rate", "p-value", "Detectable gap"]
    note = (
        "p-values are corrected for all of the statistical tests. A rate that is off by the "
        "detectable gap is caught nine times in ten."
    )
    return [Table("Frequencies", columns, rows, [note])]
