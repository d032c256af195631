"""What every check reports."""

from collections.abc import Sequence

from odds.describe.fields import fields
from odds.describe.rules import game_title, is_default
from odds.output.table import Json, Table
from odds.output.tidy import from_records
from odds.validate.findings import Report
from odds.views.records import record


def document(report: Report, *more: str) -> Json:
    """The keys of every report, then the attributes named in `more`."""
    account = ("findings", "unchecked", "covered", "not_checked")
    return fields(report, "passed", "verdict", "subject", *account, *more)


def tables(
    report: Report, digits: int, summary: str | Sequence[str] = (), evidence: Sequence[Table] = ()
) -> list[Table]:
    """`summary` goes under the verdict, and `evidence` after the findings."""
    rows = [[finding.severity, finding.kind, finding.message] for finding in report.findings]
    lines = [summary] if isinstance(summary, str) else summary
    verdict = report.verdict.upper()
    game = report.game
    under = f", under {game_title(game)}" if game and not is_default(game) else ""
    found = [
        Table("", notes=[f"{verdict}: {report.subject}{under}", *lines]),
        Table("Findings", ["Severity", "Kind", "Message"], rows),
        Table("Left unchecked", notes=[each.message for each in report.unchecked]),
        *evidence,
        Table("Checked", notes=report.covered),
        Table("Not checked", notes=report.not_checked),
    ]
    return [table for table in found if table.rows or table.notes]


def tidy(report: Report) -> Table:
    keys = ("kind", "severity", "message", "count")
    records = (
        record(finding, *keys)
        | {"first_row": min(finding.rows, default=None), "cards": " ".join(finding.cards)}
        for finding in report.findings
    )
    return from_records(records, *keys, "first_row", "cards")


def remarks(report: Report) -> list[str]:
    """The verdict, since a table with no findings is not yet a pass."""
    verdict = f"{report.verdict.upper()}: {report.subject}"
    return [verdict, *(each.message for each in report.unchecked)]
