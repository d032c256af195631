"""What `validate_engine` returns, and the wording of an engine's faults."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from odds.analysis.compute import Odds, shoe_json
from odds.analysis.pricing import EXTRA_DIGITS
from odds.errors import plural
from odds.files.outcomes import WINNERS
from odds.game.cards import spell
from odds.game.tableau import LOWEST_NATURAL, Tableau
from odds.output.table import Cell, Figure, Json, Table, decimal, exact, percent
from odds.validate.dealer import PLAYER, Dealer
from odds.validate.diagnosis import Cause
from odds.validate.engine.cases import Case, DealOrder, defining_values
from odds.validate.engine.reply_check import Mistake
from odds.validate.findings import ERROR, Finding, Report
from odds.validate.payouts import PayCause

MAX_SYMPTOMS = 5


@dataclass(frozen=True, repr=False)
class EngineReport(Report):
    """The engine's own figures are exact, on the given shoe, or None where they cannot be."""

    deal_order: str
    requests: int
    misdeal_probability: Fraction | None
    probabilities: Mapping[str, Fraction | None]
    house_edges: Mapping[str, Fraction | None]
    _true: Odds
    _dealer: Dealer | None  # set if a changed tableau accounts for every reply

    def _json(self) -> Json:
        true = self._true
        return super()._json() | {
            "deal_order": self.deal_order,
            "requests": self.requests,
            "shoe": shoe_json(true.shoe),
            "misdeal_probability": exact(self.misdeal_probability),
            "probabilities": {key: exact(chance) for key, chance in self.probabilities.items()},
            "true_probabilities": {key: exact(true.outcomes[key].probability) for key in WINNERS},
            "house_edges": {key: exact(edge) for key, edge in self.house_edges.items()},
            "true_house_edges": {key: exact(true.bets[key].house_edge) for key in self.house_edges},
            "tableau": self._dealer and _own_tableau(self._dealer).to_json(),
        }

    def _evidence(self, digits: int) -> list[Table]:
        if self.passed:
            return []
        tables = [_side_by_side(self._dealer)] if self._dealer else []
        places, unknown = digits + EXTRA_DIGITS, Figure("not exact")
        rows: list[list[Cell]] = [
            [
                f"{key} probability",
                unknown if own is None else decimal(own, places),
                decimal(self._true.outcomes[key].probability, places),
            ]
            for key, own in self.probabilities.items()
        ]
        rows += (
            [
                f"{key} house edge",
                unknown if own is None else percent(own, digits),
                percent(self._true.bets[key].house_edge, digits),
            ]
            for key, own in self.house_edges.items()
        )
        chance = self.misdeal_probability
        notes = (
            []
            if chance is None
            else [f"Chance of a misdeal: {percent(chance, digits)}, exactly {chance}"]
        )
        title = f"The game that it deals, on {self._true.shoe}"
        return (
            [*tables, Table(title, ["Figure", "Engine", "Rules"], rows, notes)] if notes else tables
        )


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


def _simplicity(case: Case) -> tuple[int, int]:
    return len(case[1]), sum(defining_values(case))


def _request(case: Case, order: DealOrder, cards: int = 0) -> tuple[str, ...]:
    """The cards of a case that matter, as the engine was given them."""
    needed = 6 if order.fixed_slots else len(case[1])
    return tuple(order.arrange(case[0])[: max(needed, cards)])


def misdeal_findings(
    causes: Sequence[Cause], wrong: Sequence[tuple[Case, Mistake]], order: DealOrder
) -> list[Finding]:
    """A finding for each named fault and for the commonest symptoms, with its simplest case."""
    symptoms = [cause for cause in causes if not cause.named]
    causes = [cause for cause in causes if cause.named] + symptoms[:MAX_SYMPTOMS]
    if rest := [place for cause in symptoms[MAX_SYMPTOMS:] for place in cause.failures]:
        causes.append(Cause("misdeal", "Other coups are misdealt in other ways", rest, False))
    findings = []
    for cause in causes:
        case, mistake = min(
            (wrong[place] for place in cause.failures), key=lambda w: _simplicity(w[0])
        )
        player, banker, winner = mistake.reply
        cards = _request(case, order, len(player or ()) + len(banker or ()))
        right = order.coup(case[0], *case[2][2:])
        given = [
            f"{side} {spell(hand)}"
            for side, hand in (("Player", player), ("Banker", banker))
            if hand is not None
        ]
        scope = "" if cause.named else "; no known fault gives just these replies"
        message = (
            f"{cause.words} ({plural(len(cause.failures), 'case')}{scope}). Simplest cards: "
            f"{' '.join(cards)}. The rules give {right}: {right.ending.result}. The engine gave "
            f"{', '.join([*given, f'winner {winner}'])}."
        )
        findings.append(Finding(cause.kind, ERROR, message, len(cause.failures), cards=cards))
    return findings


def payout_finding(cause: PayCause[Case], order: DealOrder) -> Finding:
    cards = _request(cause.places[0], order)
    message = (
        f"{cause.words} ({plural(cause.count, 'case')}). Simplest cards: {' '.join(cards)}. "
        f"{cause.example}."
    )
    return Finding("wrong_payout", ERROR, message, cause.count, cards=cards)
