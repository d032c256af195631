"""Burns must follow one procedure: the first-card rule, or one fixed number of cards."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from odds.errors import Argument, OddsError, plural, quoted
from odds.game.cards import spell
from odds.logs.cards import CARDS, decode
from odds.numbers import parse_whole
from odds.validate.findings import ERROR, ROWS_KEPT, Finding, RowTally, spell_rows

BY_CARD = "card"
THEN_ONE = "card+1"  # the first-card rule, and then one card between coups
MAX_BURN = 1000


def parse_burn(burn: int | str | None) -> int | str | None:
    """A number of cards, `card` or `card+1` for the first-card rule, or None for whichever fits."""
    if burn in (None, BY_CARD, THEN_ONE):
        return burn
    try:
        if 0 <= (cards := parse_whole(burn)) <= MAX_BURN:
            return cards
    except OddsError:
        pass
    raise OddsError(
        "{} takes 0 to {:,} cards, card or card+1, not {}.",
        Argument("burn"),
        MAX_BURN,
        quoted(burn),
    )


class BurnCheck:
    def __init__(self, rule: int | str | None) -> None:
        self.rule = rule
        # By the cards that the first-card rule calls for, and by those that were burned.
        self._burns: dict[tuple[int, int], RowTally] = defaultdict(RowTally)
        self._lone_openings = RowTally()

    @property
    def count(self) -> int:
        return sum(tally.count for tally in self._burns.values())

    @property
    def perhaps_skipped(self) -> RowTally:
        """Shoes that open with one card under `card+1`. The log may have joined them late."""
        return self._lone_openings if self._procedure() == THEN_ONE else RowTally()

    def add(self, row: int, cards: bytes, opens_a_shoe: bool) -> None:
        if opens_a_shoe and len(cards) == 1:
            self._lone_openings.add(row)
        # The card that is shown is burned too, and a ten or court calls for ten more.
        called_for = 1 + (CARDS[cards[0]].value or 10)
        self._burns[called_for, len(cards)].add(row, spell(decode(cards)))

    def _procedure(self) -> int | str:
        """The one that the user gave, or else the one that fits the most burns."""
        fitting: Counter[int | str] = Counter({BY_CARD: 0})
        for (called_for, burned), tally in self._burns.items():
            if called_for == burned:
                fitting[BY_CARD] += tally.count
            fitting[burned] += tally.count
        # The first-card rule burns two cards or more, and a shoe has many coups to one such burn.
        if fitting[1] - self._lone_openings.count > fitting[BY_CARD] > 0:
            fitting[THEN_ONE] = fitting[1] + fitting[BY_CARD]
        return fitting.most_common(1)[0][0] if self.rule is None else self.rule

    def procedure_words(self) -> str:
        rule = self._procedure()
        if isinstance(rule, int):
            return f"a fixed {plural(rule, 'card')}"
        return "the first-card rule" + (", then a card between coups" if rule == THEN_ONE else "")

    def findings(self) -> Iterator[Finding]:
        rule = self._procedure()
        wrong = {
            (called_for if isinstance(rule, str) else rule, burned, called_for): tally
            for (called_for, burned), tally in self._burns.items()
            if (rule, burned) != (THEN_ONE, 1)
        }
        wrong = {key: tally for key, tally in wrong.items() if key[0] != key[1]}
        if wrong:
            (due, burned, _), first = min(wrong.items(), key=lambda each: each[1].rows[0])
            rows = sorted(row for tally in wrong.values() for row in tally.rows)[:ROWS_KEPT]
            count = sum(tally.count for tally in wrong.values())
            best = ", which fits best" if self.rule is None else ""
            message = (
                f"Burns that do not follow {self.procedure_words()}{best}: "
                f"{spell_rows(rows, count)}. {first.example} is {plural(burned, 'card')}, "
                f"not {due}."
            )
            yield Finding("wrong_burn", ERROR, message, count, tuple(rows))
