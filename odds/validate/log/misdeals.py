"""A log's misdealt coups, and their causes: systematic faults by name, then the scattered rest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from odds.errors import plural
from odds.game.coup import Coup
from odds.game.tableau import Tableau
from odds.logs.codes import decode
from odds.logs.evidence import Evidence
from odds.logs.records import Coups
from odds.validate.faults.diagnosis import Cause, ObservedCoup, Sample, Standard, diagnose
from odds.validate.findings import ERROR, ROWS_KEPT, Finding, spell_rows

MISDEALS_KEPT = 5000
# The diagnosis draws its sample from all of the first hands, and from one in so many after them.
_FULLY_SAMPLED, _THEN_ONE_IN = 20_000, 40
# Logs have slips, so a fault needs several hands to show it, and a few may deny it.
_STANDARD = Standard(least=3, slack=0.25, allows_slips=True)
# Typing has been seen to spoil about 1% of a log's hands.
_MOST_TYPING_ERRORS = 0.05
_SYMPTOMS = {
    "illegal_draw": "Illegal draws",
    "wrong_winner": "The recorded winner is not the one that the cards give",
}


class Misdeals:
    """The first misdeals, and a sample of all coups to judge their causes on."""

    def __init__(self, tableau: Tableau) -> None:
        self.tableau = tableau
        self.count = self.hands = 0
        self._kept: list[tuple[int, ObservedCoup]] = []
        self._sample: Sample[tuple[bytes, bytes, Evidence]] = Sample()

    def sample(self, coups: Coups) -> None:
        step = 1 if self.hands < _FULLY_SAMPLED else _THEN_ONE_IN
        start = -self.hands % step
        self.hands += len(coups.rows)
        for coup in zip(*(each[start::step] for each in coups[2:5]), strict=True):
            if hands := coup[2].views[0].hands:
                self._sample.offer((hands[0].opening, hands[0].third, hands[1].opening), coup)

    def add(self, row: int, player: bytes, banker: bytes, evidence: Evidence) -> None:
        self.count += 1
        if len(self._kept) < MISDEALS_KEPT:
            self._kept.append((row, _observed(player, banker, evidence)))

    def findings(self) -> Iterator[Finding]:
        if not self._kept:
            return
        sample = [_observed(*coup) for coup in self._sample.items()]
        causes, _ = diagnose(sample, [seen for _, seen in self._kept], self.tableau, _STANDARD)
        scattered: dict[str, list[Cause]] = defaultdict(list)
        for cause in causes:
            if cause.named:
                yield self._finding(
                    cause.kind, f"Systematic rule fault: {cause.words}", cause.failures
                )
            else:
                scattered[cause.kind].append(cause)
        unexplained = sum(len(cause.failures) for cause in causes if not cause.named)
        yield from (self._scattered(alike, unexplained) for alike in scattered.values())

    def _scattered(self, alike: Sequence[Cause], unexplained: int) -> Finding:
        kind, commonest = alike[0].kind, alike[0]
        share = unexplained / len(self._kept) * self.count / self.hands
        if kind == "illegal_draw" and len(commonest.failures) >= max(10, unexplained / 2):
            verdict = f"most of them one way, though not every time ({commonest.words})"
        elif share > _MOST_TYPING_ERRORS and unexplained >= 10:
            verdict = "with no known cause, and too many for slips"
        else:
            verdict = "scattered like typing errors"
        places = sorted(place for cause in alike for place in cause.failures)
        first = min(alike, key=lambda cause: min(cause.failures))
        detail = f" {first.words}." if kind == "illegal_draw" else ""
        return self._finding(kind, f"{_SYMPTOMS[kind]}, {verdict}", places, detail)

    def _finding(self, kind: str, words: str, places: list[int], detail: str = "") -> Finding:
        rows = [self._kept[place][0] for place in places]
        among = f" (among the first {len(self._kept):,} of {self.count:,} misdealt)"
        message = (
            f"{words}. {plural(len(rows), 'hand')}{among * (self.count > len(self._kept))}: "
            f"{spell_rows(rows, len(rows))}. Row {rows[0]}: {_shown(self._kept[places[0]][1])}."
            f"{detail}"
        )
        return Finding(kind, ERROR, message, len(rows), tuple(rows[:ROWS_KEPT]))


def _observed(player: bytes, banker: bytes, evidence: Evidence) -> ObservedCoup:
    cards = decode(player[:2] + banker[:2] + player[2:] + banker[2:])
    return ObservedCoup(cards, len(player), len(banker), evidence.recorded)


def _shown(seen: ObservedCoup) -> str:
    split = 2 + (seen.player_cards or 2)
    coup = Coup(seen.cards[:2] + seen.cards[4:split], seen.cards[2:4] + seen.cards[split:])
    recorded = "" if seen.winner in (None, coup.winner) else f", recorded as {seen.winner}"
    return f"{coup} ({coup.ending.result}{recorded})"
