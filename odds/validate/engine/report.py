"""What `validate_engine` returns, and the wording of an engine's faults."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from odds.analysis.compute import Odds
from odds.errors import plural
from odds.game.cards import spell
from odds.validate.engine.cases import Case, DealOrder, defining_values
from odds.validate.engine.reply_check import Mistake
from odds.validate.faults.dealer import Dealer
from odds.validate.faults.diagnosis import Cause
from odds.validate.faults.payouts import PayCause
from odds.validate.findings import ERROR, Finding, Report

MAX_SYMPTOMS = 5


@dataclass(frozen=True, repr=False)
class EngineReport(Report):
    """The engine's own figures are exact, on the given shoe, or None where they cannot be."""

    deal_order: str
    requests: int
    misdeal_probability: Fraction | None
    probabilities: Mapping[str, Fraction | None]
    house_edges: Mapping[str, Fraction | None]
    true: Odds
    dealer: Dealer | None  # set if a changed tableau accounts for every reply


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
