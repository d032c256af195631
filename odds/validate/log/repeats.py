"""A run of cards that comes back, as when a seed is reused or half of a shoe is not shuffled.

Runs are compared as whole coups, so that the order of the deal does not matter. The same cards,
dealt from different places, fall into the same coups within a few hands.

Whatever else was dealt among two runs of L cards each, a card with c copies in a shoe of N comes
next with a chance of at most c / (N - 2L). The product bounds the chance of one match, and that
times the number of comparisons bounds the chance of any.
"""

from array import array
from collections.abc import Iterator, Sequence
from itertools import compress, count, repeat
from math import ceil, inf, prod
from operator import le
from typing import NamedTuple

from odds.errors import plural
from odds.game.cards import Detail, spell
from odds.game.shoe import Stock
from odds.logs.cards import CARDS, decode
from odds.validate.findings import ERROR, ROWS_KEPT, Finding, spell_rows
from odds.validate.log.frequencies import spell_p

# The fewest cards in a run: enough for a match to be beyond chance in a log of millions.
_RUN_CARDS = {Detail.SUITS: 8, Detail.RANKS: 12, Detail.VALUES: 16}
_MOST_RUNS_KEPT = 40_000


class _RepeatedStretch(NamedTuple):
    row: int
    earlier_row: int
    cards: bytes
    chance: float


class RepeatCheck:
    """Every run is looked up. To keep memory flat, only one in every `stride` is remembered."""

    def __init__(self, stock: Stock, level: float, fewest_cards: int) -> None:
        self.stock, self.level, self.fewest_cards = stock, level, fewest_cards
        self._copies = [
            stock.blurred(card.detail).by_kind()[card.blurred(min(card.detail, stock.detail))]
            for card in CARDS
        ]
        self.run = self.runs = self.comparisons = 0
        self.stride = 1
        self._first: dict[int, int] = {}  # a run's hash, and its number
        self._first_rows = array("q")  # by number // stride
        self._rows: list[int] = []
        self._coups: list[bytes] = []
        self._matches: list[_RepeatedStretch] = []

    def add(self, rows: Sequence[int], coups: Sequence[bytes]) -> None:
        """More coups, each as the cards of its two hands."""
        self._rows += rows
        self._coups += coups
        if len(self._coups) >= 500:
            self._compare()

    def _compare(self) -> None:
        coups, rows, start = self._coups, self._rows, self.runs
        self.run = run = self.run or self._run_length()
        hashes = list(map(hash, zip(*(coups[n:] for n in range(run)), strict=False)))
        kept = slice(-start % self.stride, len(hashes), self.stride)
        for key, number in zip(hashes[kept], count(start + kept.start, self.stride)):
            self._first.setdefault(key, number)
        self._first_rows.extend(rows[kept])
        self.runs += len(hashes)
        self.comparisons += len(hashes) * len(self._first_rows)
        earlier = list(map(self._first.get, hashes, repeat(inf)))
        # Runs that overlap would share their cards.
        for place in compress(count(), map(le, earlier, count(start - run))):
            if len(self._matches) < ROWS_KEPT:
                cards = b"".join(coups[place : place + run])
                first_row = self._first_rows[int(earlier[place]) // self.stride]
                self._note(_RepeatedStretch(rows[place], first_row, cards, self._chance(cards)))
        del coups[: len(hashes)], rows[: len(hashes)]
        if len(self._first_rows) > _MOST_RUNS_KEPT:
            self.stride *= 2
            self._first = {key: n for key, n in self._first.items() if not n % self.stride}
            self._first_rows = self._first_rows[::2]

    def _run_length(self) -> int:
        detail = min(self.stock.detail, *(CARDS[code].detail for code in b"".join(self._coups)))
        return ceil(_RUN_CARDS[detail] / self.fewest_cards)

    def _chance(self, cards: bytes) -> float:
        size = self.stock.size
        if not self.stock.infinite:
            cards = cards[: size // 4]
            size -= 2 * len(cards)
        return prod(min(self._copies[code] / size, 1) for code in cards)

    def _note(self, match: _RepeatedStretch) -> None:
        if match.chance * self.comparisons < self.level:
            self._matches.append(match)

    def findings(self, share: float, alpha: float) -> Iterator[Finding]:
        if self._coups:
            self._compare()
        matches = [m for m in self._matches if m.chance * self.comparisons / share < alpha]
        if matches:
            rows, first = [match.row for match in matches], matches[0]
            more = " or more" if len(self._matches) >= ROWS_KEPT else ""
            message = (
                f"Cards come back in the same order, in {plural(len(rows), 'run')}{more} of "
                f"{self.run} coups: {spell_rows(rows, len(rows))}. From row {first.row}, the hands "
                f"{spell(decode(first.cards))} repeat those from row {first.earlier_row}: "
                f"{spell_p(first.chance * self.comparisons / share)}. A reused seed, a part of a "
                "shoe left unshuffled, or rows that were copied would each do that."
            )
            yield Finding("repeated_cards", ERROR, message, len(rows), tuple(rows))
