"""Burns must follow one procedure: the first-card rule, or one fixed number."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from odds.errors import Argument, OddsError, plural, quoted
from odds.game.cards import spell
from odds.logs.cards import CARDS, decode
from odds.numbers import parse_whole
from odds.validate.findings import ERROR, ROWS_KEPT, Finding, RowTally, spell_rows

BY_CARD = "card"
MAX_BURN = 1000


def parse_burn(burn: int | str | None) -> int | str | None:
    """A number of cards, `card` for the first-card rule, or None for whichever fits."""
    if burn is None or burn == BY_CARD:
        return burn
    try:
        if 0 <= (cards := parse_whole(burn)) <= MAX_BURN:
            return cards
    except OddsError:
        pass
    raise OddsError(
        "{} takes 0 to {:,} cards, or card, not {}.", Argument("burn"), MAX_BURN, quoted(burn)
    )


class BurnCheck:
    def __init__(self, rule: int | str | None) -> None:
        self.rule = rule
        # By the cards that the first-card rule calls for, and by those that were burned.
        self._burns: dict[tuple[int, int], RowTally] = defaultdict(RowTally)

    @property
    def count(self) -> int:
        return sum(tally.count for tally in self._burns.values())

    def add(self, row: int, cards: bytes) -> None:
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
        return fitting.most_common(1)[0][0] if self.rule is None else self.rule

    def procedure_words(self) -> str:
        rule = self._procedure()
        return "the first-card rule" if isinstance(rule, str) else f"a fixed {plural(rule, 'card')}"

    def findings(self) -> Iterator[Finding]:
        rule = self._procedure()
        wrong = {
            (called_for if rule == BY_CARD else rule, burned, called_for): tally
            for (called_for, burned), tally in self._burns.items()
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
