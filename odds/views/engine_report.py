"""The check of an engine."""

from collections.abc import Sequence

from odds.files.outcomes import WINNERS
from odds.game.tableau import LOWEST_NATURAL, Tableau
from odds.output.table import (
    EXTRA_DIGITS,
    Cell,
    Figure,
    Json,
    Table,
    decimal,
    exact,
    percent,
)
from odds.validate.engine.report import EngineReport
from odds.validate.faults.dealer import PLAYER, Dealer
from odds.views import report as any_report
from odds.views.fields import fields, plain


def document(report: EngineReport) -> Json:
    true = report.true
    return any_report.document(report, "deal_order", "requests") | {
        "shoe": plain(true.shoe),
        **fields(report, "misdeal_probability", "probabilities"),
        "true_probabilities": {key: exact(true.outcomes[key].probability) for key in WINNERS},
        **fields(report, "house_edges"),
        "true_house_edges": {key: exact(true.bets[key].house_edge) for key in report.house_edges},
        "tableau": report.dealer and plain(_own_tableau(report.dealer)),
    }


def tables(report: EngineReport, digits: int) -> list[Table]:
    return any_report.tables(report, digits, evidence=_evidence(report, digits))


def _evidence(report: EngineReport, digits: int) -> list[Table]:
    if report.passed:
        return []
    found = [_side_by_side(report.dealer)] if report.dealer else []
    places, unknown = digits + EXTRA_DIGITS, Figure("not exact")
    rows: list[list[Cell]] = [
        [
            f"{key} probability",
            unknown if own is None else decimal(own, places),
            decimal(report.true.outcomes[key].probability, places),
        ]
        for key, own in report.probabilities.items()
    ]
    rows += (
        [
            f"{key} house edge",
            unknown if own is None else percent(own, digits),
            percent(report.true.bets[key].house_edge, digits),
        ]
        for key, own in report.house_edges.items()
    )
    chance = report.misdeal_probability
    notes = (
        []
        if chance is None
        else [f"Chance of a misdeal: {percent(chance, digits)}, exactly {chance}"]
    )
    title = f"The game that it deals, on {report.true.shoe}"
    return [*found, Table(title, ["Figure", "Engine", "Rules"], rows, notes)] if notes else found


def _own_tableau(dealer: Dealer) -> Tableau:
    totals = range(LOWEST_NATURAL)
    return Tableau(
        frozenset(total for total in totals if dealer.draws((PLAYER, total))),
        frozenset(total for total in totals if dealer.draws((total, None))),
        tuple(frozenset(n for n in range(10) if dealer.draws((total, n))) for total in totals),
    )


def _side_by_side(dealer: Dealer) -> Table:
    def row(name: str, cells: Sequence[tuple[int, int | None]]) -> list[Cell]:
        own = "".join(
            "DS"[not dealer.draws(c)] + ("*" if c in dealer.flips else " ") for c in cells
        )
        right = " ".join("DS"[not Dealer(dealer.tableau).draws(cell)] for cell in cells)
        return [name, own.rstrip(), right]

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
        "Tableau", ["Decision", "Engine", "Rules"], rows, ["D draws, S stands, * differs."]
    )
