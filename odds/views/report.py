"""What every check reports."""

from collections.abc import Sequence

from odds.output.table import Json, Table
from odds.validate.findings import Report
from odds.views.fields import fields


def document(report: Report, *more: str) -> Json:
    """The keys of every report, then the attributes named in `more`."""
    return fields(report, "passed", "subject", "findings", "covered", "not_checked", *more)


def tables(
    report: Report, digits: int, summary: str = "", evidence: Sequence[Table] = ()
) -> list[Table]:
    """`summary` goes under the verdict, and `evidence` after the findings."""
    rows = [[finding.severity, finding.kind, finding.message] for finding in report.findings]
    verdict = "PASSED" if report.passed else "FAILED"
    found = [
        Table("", notes=[f"{verdict}: {report.subject}", *filter(None, [summary])]),
        Table("Findings", ["Severity", "Kind", "Message"], rows),
        *evidence,
        Table("Checked", notes=report.covered),
        Table("Not checked", notes=report.not_checked),
    ]
    return [table for table in found if table.rows or table.notes]
