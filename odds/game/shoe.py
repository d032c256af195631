"""The shoe: how many cards of each kind are left to deal."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf, perm, prod
from typing import NamedTuple

from odds.errors import OddsError, argument, located, plural, quoted
from odds.game.cards import KINDS, UNLABELLED, Card, Cards, Detail, parse_card, parse_cards
from odds.numbers import Number, parse_whole

MIN_CARDS = 6
MAX_CARDS = 10**12
DEFAULT_DECKS = 8


class Stock(NamedTuple):
    """Bare counts to deal from, one for each of KINDS[detail], with no limit on their size.

    An infinite stock deals with replacement, so its counts are only proportions.
    """

    detail: Detail
    counts: tuple[int, ...]
    infinite: bool = False

    @property
    def size(self) -> int:
        return sum(self.counts)

    def by_kind(self) -> dict[Card, int]:
        return dict(zip(KINDS[self.detail], self.counts, strict=True))

    def of_value(self, value: int) -> dict[Card, int]:
        """The kinds of card of one value that are left, with their counts."""
        return {card: n for card, n in self.by_kind().items() if card.value == value and n}

    def blurred(self, detail: Detail) -> "Stock":
        """The same cards, with anything finer than `detail` forgotten."""
        if detail >= self.detail:
            return self
        merged = dict.fromkeys(KINDS[detail], 0)
        for card, count in self.by_kind().items():
            merged[card.blurred(detail)] += count
        return Stock(detail, tuple(merged.values()), self.infinite)

    def draws(self, count: int, cards: int) -> int:
        """The ordered ways to draw `cards` cards from `count` of this stock's."""
        return int(count**cards) if self.infinite else perm(count, cards)

    def ways_to_deal(self, kinds: Sequence[int], slots: int) -> int:
        """The ways to deal these kinds of card in order, then any cards, to fill `slots`."""
        drawn = prod(self.draws(self.counts[kind], n) for kind, n in Counter(kinds).items())
        left = self.size if self.infinite else max(self.size - len(kinds), 0)
        return drawn * self.draws(left, max(slots - len(kinds), 0))

    def without(
        self, cards: Iterable[Card], taker: str = "this", holder: str = "the shoe"
    ) -> "Stock":
        """What is left after `cards`. It knows no more than the vaguest of them shows."""
        cards = tuple(cards)
        detail = min([self.detail, *(card.detail for card in cards)])
        if self.infinite:
            return self.blurred(detail)
        # Each card must be there at every detail that it shows, not only at the one that is kept.
        for level in reversed(list(Detail)[: self.detail + 1]):
            held = self.blurred(level).by_kind()
            for card, taken in Counter(
                c.blurred(level) for c in cards if c.detail >= level
            ).items():
                if taken > held[card]:
                    verb = "hold" if holder.endswith("decks") else "holds"
                    raise OddsError(
                        f"{taker} takes {plural(taken, card.noun)}, but {holder} {verb} "
                        f"{held[card]}. Take fewer, or use a larger shoe."
                    )
        left = self.blurred(detail).by_kind()
        for card in cards:
            left[card.blurred(detail)] -= 1
        return Stock(detail, tuple(left.values()))


@dataclass(frozen=True, repr=False)
class Shoe:
    """An immutable shoe. Make one with `from_decks`, `from_counts` or `load`."""

    stock: Stock
    _decks: int | None = field(default=None, compare=False)
    removed: int = field(default=0, compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.stock, Stock):
            raise OddsError("make a shoe with Shoe.from_decks(8) or Shoe.from_counts({...}).")
        size = self.stock.size
        if size < MIN_CARDS:
            raise OddsError(
                f"the shoe holds {plural(size, 'card')}, but a coup can take {MIN_CARDS}. "
                f"Leave at least {MIN_CARDS} in it."
            )
        if size > MAX_CARDS:
            raise OddsError(
                f"a shoe holds at most {MAX_CARDS:,} cards. For the limit, use "
                f"{argument('decks', 'inf')}."
            )

    @classmethod
    def from_decks(cls, decks: int | float | str = DEFAULT_DECKS) -> "Shoe":
        """A fresh shoe of whole decks. `"inf"` or `math.inf` gives the infinite shoe."""
        if decks == inf or (isinstance(decks, str) and decks.strip().lower() in _INFINITE):
            return cls(Stock(Detail.SUITS, (1,) * 52, infinite=True))
        try:
            number = parse_whole(decks)
        except OddsError:
            number = 0
        if number < 1:
            raise OddsError(
                f"cannot make a shoe of {quoted(decks)} decks. Give a whole number from 1, or inf."
            )
        return cls(Stock(Detail.SUITS, (number,) * 52), number)

    @classmethod
    def from_counts(cls, counts: Mapping[str, int] | Mapping[int, int] | str) -> "Shoe":
        """Any composition: `{"0": 128, "A": 32, ...}` or `"0=128,A=32,..."`.

        Labels are values, ranks or whole cards. One that is left out counts 0.
        """
        if isinstance(counts, str):
            return labelled_shoe(split_labels(counts))
        if not hasattr(counts, "items"):
            raise OddsError(UNLABELLED)
        return labelled_shoe(counts.items())

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, encoding: str | None = None) -> "Shoe":
        """The composition in a two-column CSV, a JSON or a TOML file, in any `encoding`."""
        from odds.files.shoe_file import read_counts

        counts = read_counts(path, encoding)
        with located(str(path)):
            return labelled_shoe(counts)

    def remove(self, cards: Cards) -> "Shoe":
        """The shoe without these cards. An infinite shoe stays as it is."""
        taken = parse_cards(cards)
        if self.infinite:
            return self
        holder = plural(self.decks, "deck") if self.decks else "the shoe"
        left = self.stock.without(taken, argument("remove"), holder)
        return Shoe(left, self._decks, self.removed + len(taken))

    @property
    def infinite(self) -> bool:
        return self.stock.infinite

    @property
    def size(self) -> int | None:
        """The number of cards, or None for the infinite shoe."""
        return None if self.infinite else self.stock.size

    @property
    def decks(self) -> int | None:
        """The number of decks, if the shoe is fresh from `from_decks` and finite."""
        return None if self.removed else self._decks

    @property
    def counts(self) -> dict[str, int]:
        """The composition, as finely as it is known, in the form that `from_counts` takes."""
        return {str(card): count for card, count in self.stock.by_kind().items()}

    def __str__(self) -> str:
        if self.infinite:
            return "infinite shoe"
        size = plural(self.stock.size, "card")
        if self._decks is None:
            return size
        less = f" less {plural(self.removed, 'card')}" if self.removed else ""
        return f"{plural(self._decks, 'deck')}{less} ({size})"

    def __repr__(self) -> str:
        return f"<Shoe: {self}, known by {self.stock.detail}>"


_INFINITE = ("inf", "infinite", "infinity", "∞")


def finite_stock(shoe: Shoe, job: str) -> Stock:
    """The cards of a shoe, for a job that is about cards leaving it."""
    if shoe.infinite:
        raise OddsError(f"an infinite shoe never changes, so it has no {job}. Give a finite one.")
    return shoe.stock


def as_shoe(shoe: Shoe | None) -> Shoe:
    """The shoe that a library call was given, or the default."""
    if shoe is None:
        return Shoe.from_decks()
    if not isinstance(shoe, Shoe):
        raise OddsError(f"{quoted(shoe)} is not a shoe. Pass odds.Shoe.from_decks(8) or the like.")
    return shoe


def split_labels(text: str) -> list[tuple[str, str]]:
    """The pairs in `A=32, 2=32`."""
    if "=" not in text:
        raise OddsError(UNLABELLED)
    pairs = []
    position = 0
    text = " ".join(text.split()).strip(",; ")
    pair = re.compile(r"([^=,;]+)= ?([^=,; ]+)(?:[,; ]+|$)")
    while position < len(text):
        match = pair.match(text, position)
        if not match:
            raise OddsError(
                f"cannot read {quoted(text[position:])}. Write LABEL=NUMBER with commas between "
                "pairs and none inside a number, like 0=128,A=32."
            )
        pairs.append((match[1].strip(), match[2]))
        position = match.end()
    return pairs


def labelled_shoe(pairs: Iterable[tuple[str | int, Number]]) -> Shoe:
    """The shoe of (label, count) pairs. It knows as much as its vaguest label."""
    counts: dict[Card, int] = {}
    for label, number in pairs:
        card = parse_card(label)
        for other in counts:
            shared = min(card.detail, other.detail)
            if card.blurred(shared) == other.blurred(shared):
                clash = "is repeated" if card == other else f"overlaps {str(other)!r}"
                raise OddsError(f"the label {quoted(label)} {clash}. Count each card once.")
        with located(f"the count of {card}"):
            counts[card] = parse_whole(number)
            if counts[card] < 0:
                raise OddsError(f"{counts[card]} is negative. Give 0 or more.")
    detail = _detail_of(counts)
    merged = dict.fromkeys(KINDS[detail], 0)
    for card, count in counts.items():
        merged[card.blurred(detail)] += count
    return Shoe(Stock(detail, tuple(merged.values())))


def _detail_of(labels: Collection[Card]) -> Detail:
    if Card.of("T") in labels and not any(card.rank in ("J", "Q", "K") for card in labels):
        return Detail.VALUES  # A lone T stands for every zero-valued card.
    return min((card.detail for card in labels), default=Detail.VALUES)
