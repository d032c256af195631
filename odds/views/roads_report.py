"""The check of a scoreboard."""

from collections.abc import Iterator

from odds.output.table import Json, Table
from odds.scoreboard.drawing import ROWS, shares_a_cell
from odds.validate.roads.check import RoadFinding, RoadsReport
from odds.views import report as any_report
from odds.views.roads import LEGEND, NAMES, grid_parts, mark_document

remarks = any_report.remarks

_COLUMNS = 14  # of each grid, around the first difference


def _findings(report: RoadsReport) -> list[RoadFinding]:
    return [finding for finding in report.findings if isinstance(finding, RoadFinding)]


def document(report: RoadsReport) -> Json:
    found = any_report.document(report, "conventions", "requests")
    for shown, finding in zip(found["findings"], _findings(report), strict=True):
        for side in ("drawn", "right"):
            shown[side] = [mark_document(finding.roads[0], m) for m in getattr(finding, side)]
    return found


def tables(report: RoadsReport, digits: int) -> list[Table]:
    evidence = list(map(_side_by_side, _findings(report)))
    evidence[-1:] = (table.with_notes(LEGEND) for table in evidence[-1:])
    rows = [[name, choice or "not shown"] for name, choice in report.conventions.items()]
    conventions = Table("Its conventions, all of which are fair", ["Convention", "Choice"], rows)
    return any_report.tables(report, digits, evidence=[*evidence, conventions])


def _side_by_side(finding: RoadFinding) -> Table:
    differing = {*finding.drawn} ^ {*finding.right}
    start = max(min((mark.column for mark in differing), default=0) - _COLUMNS + 4, 0)
    windows = (
        [m._replace(column=m.column - start) for m in marks if 0 <= m.column - start < _COLUMNS]
        for marks in (finding.drawn, finding.right)
    )
    grids = (next(grid_parts(marks, widest=10**6)) for marks in windows)
    window = f", from column {start}" if start else ""
    title = f"{NAMES[finding.roads[0]]} of {finding.results}{window}"
    return Table(title, ["Drawn", "Right"], list(zip(*grids, strict=True)), list(_unseen(finding)))


def _unseen(finding: RoadFinding) -> Iterator[str]:
    if any(mark.column < 0 or not 0 <= mark.row < ROWS for mark in finding.drawn):
        yield f"It also draws outside the grid, whose rows are 0 to {ROWS - 1}."
    if shares_a_cell(finding.drawn):
        yield "It puts two marks in one cell."


def tidy(report: RoadsReport) -> Table:
    return any_report.tidy(report).with_column("results", (f.results for f in _findings(report)))
