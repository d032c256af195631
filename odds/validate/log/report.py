"""What `validate_log` returns, and the wording of a log's faults."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from odds.errors import plural
from odds.game.coup import Coup
from odds.validate.diagnosis import Cause, ObservedCoup, Standard, diagnose
from odds.validate.findings import ERROR, ROWS_KEPT, Finding, Report, spell_rows
from odds.validate.log.frequencies import Frequency
from odds.validate.log.ledger import Ledger

# Logs have slips, so a fault needs several hands to show it, and a few may deny it.
_STANDARD = Standard(least=3, slack=0.25, allows_slips=True)
# Typing has been seen to spoil about 1% of a log's hands.
_MOST_TYPING_ERRORS = 0.05
_SYMPTOMS = {
    "illegal_draw": "Illegal draws",
    "wrong_winner": "The recorded winner is not the one that the cards give",
}


@dataclass(frozen=True, repr=False)
class LogReport(Report):
    """`money_owed` is what bettors were underpaid, and `money_overpaid` the reverse."""

    hands: int
    failed_hands: int
    unreadable_rows: int
    columns: Mapping[str, list[str]]
    frequencies: Mapping[str, Frequency]
    money_owed: Fraction
    money_overpaid: Fraction


def misdeal_findings(ledger: Ledger) -> Iterator[Finding]:
    """Systematic faults by name, then the scattered rest by kind."""
    if not ledger.misdeals:
        return
    failures = [observed for _, observed in ledger.misdeals]
    causes, _ = diagnose(ledger.sample.items(), failures, ledger.tableau, _STANDARD)
    among = (
        ""
        if ledger.misdealt == len(failures)
        else f" (among the first {len(failures):,} of {ledger.misdealt:,} misdealt)"
    )
    scattered: dict[str, list[Cause]] = defaultdict(list)
    for cause in causes:
        if cause.named:
            yield _finding(
                ledger, cause.kind, f"Systematic rule fault: {cause.words}", cause.failures, among
            )
        else:
            scattered[cause.kind].append(cause)
    unexplained = sum(len(cause.failures) for kind in scattered.values() for cause in kind)
    share = unexplained / len(failures) * ledger.misdealt / ledger.hands
    for kind, alike in scattered.items():
        places = sorted(place for cause in alike for place in cause.failures)
        commonest = alike[0]
        if kind == "illegal_draw" and len(commonest.failures) >= max(10, unexplained / 2):
            verdict = f"most of them one way, though not every time ({commonest.words})"
        elif share > _MOST_TYPING_ERRORS and unexplained >= 10:
            verdict = "with no known cause, and too many for slips"
        else:
            verdict = "scattered like typing errors"
        first = next(cause for cause in alike if places[0] in cause.failures)
        detail = f" {first.words}." if kind == "illegal_draw" else ""
        yield _finding(ledger, kind, f"{_SYMPTOMS[kind]}, {verdict}", places, among, detail)


def _finding(
    ledger: Ledger, kind: str, words: str, places: list[int], among: str, detail: str = ""
) -> Finding:
    rows = [ledger.misdeals[place][0] for place in places]
    message = (
        f"{words}. {plural(len(rows), 'hand').capitalize()}{among}: {spell_rows(rows, len(rows))}. "
        f"Row {rows[0]}: {_shown(ledger.misdeals[places[0]][1])}.{detail}"
    )
    return Finding(kind, ERROR, message, len(rows), tuple(rows[:ROWS_KEPT]))


def _shown(seen: ObservedCoup) -> str:
    split = 2 + (seen.player_cards or 2)
    coup = Coup(seen.cards[:2] + seen.cards[4:split], seen.cards[2:4] + seen.cards[split:])
    recorded = "" if seen.winner in (None, coup.winner) else f", recorded as {seen.winner}"
    return f"{coup} ({coup.ending.result}{recorded})"
