"""The check of an engine."""

from collections.abc import Sequence, Set
from fractions import Fraction

from odds.bets.outcomes import WINNERS
from odds.describe.fields import exact, fields, plain
from odds.game.tableau import LOWEST_NATURAL, Tableau
from odds.numbers import percent_text
from odds.output.grid import Numeral
from odds.output.table import CHANCE, SHARE, Figure, Json, Kind, Table, TableRow
from odds.validate.engine.report import EngineReport
from odds.validate.faults.dealer import PLAYER, Dealer, TableauCell
from odds.views import report as any_report

tidy, remarks = any_report.tidy, any_report.remarks


def document(report: EngineReport) -> Json:
    true = report.true
    return any_report.document(report, "deal_order", "requests") | {
        "shoe": plain(true.shoe),
        **fields(report, "misdeal_probability", "wrong_winner_probability", "probabilities"),
        "true_probabilities": {key: exact(true.outcomes[key].probability) for key in WINNERS},
        **fields(report, "house_edges"),
        "true_house_edges": {key: exact(true.bets[key].house_edge) for key in report.house_edges},
        "tableau": report.dealer and plain(_own_tableau(report.dealer, report.cells_reached)),
    }


def tables(report: EngineReport, digits: int) -> list[Table]:
    return any_report.tables(report, digits, evidence=_evidence(report, digits))


def _evidence(report: EngineReport, digits: int) -> list[Table]:
    true_edges = {key: report.true.bets[key].house_edge for key in report.house_edges}
    is_rounded = any(own not in (None, true_edges[key]) for key, own in report.house_edges.items())
    if report.passed and not is_rounded:
        return []
    found = [_side_by_side(report.dealer, report.cells_reached)] if report.dealer else []
    rows = [
        _beside(f"{key} probability", own, report.true.outcomes[key].probability, CHANCE)
        for key, own in report.probabilities.items()
    ]
    rows += (
        _beside(f"{key} house edge", own, true_edges[key], SHARE)
        for key, own in report.house_edges.items()
    )
    chances = {
        "misdeal": report.misdeal_probability,
        "wrong winner": report.wrong_winner_probability,
    }
    notes = [
        f"Chance of a {name}: {percent_text(chance, digits)}, exactly {chance}"
        for name, chance in chances.items()
        if chance is not None
    ]
    title = f"The game that it deals, on {report.true.shoe}"
    return [*found, Table(title, ["Figure", "Engine", "Rules"], rows, notes)] if notes else found


def _beside(name: str, own: Fraction | None, true: Fraction, kind: Kind) -> TableRow:
    return [name, Numeral("not exact") if own is None else Figure(own, kind), Figure(true, kind)]


def _own_tableau(dealer: Dealer, reached: Set[TableauCell]) -> Tableau:
    totals = range(LOWEST_NATURAL)
    draws = set(filter(dealer.draws, reached))
    return Tableau(
        frozenset(total for total in totals if (PLAYER, total) in draws),
        frozenset(total for total in totals if (total, None) in draws),
        tuple(frozenset(n for n in range(10) if (total, n) in draws) for total in totals),
    )


def _side_by_side(dealer: Dealer, reached: Set[TableauCell]) -> Table:
    def mark(cell: TableauCell) -> str:
        if cell not in reached:
            return "- "
        return "DS"[not dealer.draws(cell)] + ("*" if cell in dealer.flips else " ")

    def row(name: str, cells: Sequence[TableauCell]) -> TableRow:
        right = " ".join("DS"[not Dealer(dealer.tableau).draws(cell)] for cell in cells)
        return [name, "".join(map(mark, cells)).rstrip(), right]

    totals = range(LOWEST_NATURAL)
    rows = [
        row("Player, on totals 0 to 7", [(PLAYER, total) for total in totals]),
        row("Banker if Player stood, on totals 0 to 7", [(total, None) for total in totals]),
        *(
            row(f"Banker on {total}, against third cards 0 to 9", [(total, n) for n in range(10)])
            for total in totals
        ),
    ]
    return Table(
        "Tableau",
        ["Decision", "Engine", "Rules"],
        rows,
        ["D draws, S stands, * differs, - never came up."],
    )
