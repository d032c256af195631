"""The check of a table of figures."""

from odds.errors import plural
from odds.output.table import Json, Table
from odds.validate.figures.check import FiguresReport
from odds.views import report as any_report

tidy, remarks = any_report.tidy, any_report.remarks


def document(report: FiguresReport) -> Json:
    return any_report.document(report, "checked", "failed", "unreadable")


def tables(report: FiguresReport, digits: int) -> list[Table]:
    summary = (
        f"{plural(report.checked, 'figure')} checked, {report.failed:,} wrong, "
        f"{report.unreadable:,} unreadable."
    )
    return any_report.tables(report, digits, summary)
