"""What every check reports: its findings, what it covered, and what it could not."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten

from odds.errors import plural
from odds.result import Result

ERROR, WARNING = "error", "warning"
ROWS_IN_A_MESSAGE = 20
ROWS_KEPT = 1000
# pytest cuts the middle out of a longer repr in `assert report.passed, report`.
_REPR_CHARACTERS = 240


@dataclass(frozen=True)
class Finding:
    """One cause, however many coups, hands or figures it touches.

    `rows` holds the first ROWS_KEPT rows of a file that it is about, and `cards` the simplest
    cards that show it in an engine.
    """

    kind: str
    severity: str
    message: str
    count: int = 1
    rows: tuple[int, ...] = ()
    cards: tuple[str, ...] = ()


def spell_rows(rows: Sequence[int], count: int) -> str:
    """`row 4`, `rows 4, 9, 12 and 80 more`."""
    shown = rows[:ROWS_IN_A_MESSAGE]
    more = f" and {count - len(shown):,} more" if count > len(shown) else ""
    return f"row{'s' if count > 1 else ''} {', '.join(map(str, shown))}{more}"


class RowTally:
    """Rows that share a complaint: how many, the first of them, and one to show."""

    def __init__(self) -> None:
        self.count = 0
        self.rows: list[int] = []
        self.example = ""

    def add(self, row: int, example: str = "") -> None:
        self.count += 1
        if len(self.rows) < ROWS_KEPT:
            self.rows.append(row)
            self.example = self.example or f"Row {row}: {example}"

    def findings(self, kind: str, complaint: str) -> list[Finding]:
        if not self.count:
            return []
        message = f"{complaint}: {spell_rows(self.rows, self.count)}. {self.example}"
        return [Finding(kind, ERROR, message, self.count, tuple(self.rows))]


@dataclass(frozen=True, repr=False)
class Report(Result):
    """The result of a check. It is true only if the check passed."""

    subject: str
    findings: tuple[Finding, ...]
    covered: tuple[str, ...]
    not_checked: tuple[str, ...]

    @property
    def passed(self) -> bool:
        return all(finding.severity != ERROR for finding in self.findings)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        """The whole report if it passed, and otherwise the first reason why not."""
        if self.passed:
            return str(self)
        first = next(finding for finding in self.findings if finding.severity == ERROR)
        rest = f" [1 of {plural(len(self.findings), 'finding')}; print the report]"
        words = f"FAILED, {first.kind}: {first.message}"
        return shorten(words, _REPR_CHARACTERS - len(rest), placeholder=" ...") + rest
