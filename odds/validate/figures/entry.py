"""One claim, as a table or a result gives it."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from odds.game.shoe import Shoe
from odds.sheets.cells import damage
from odds.sheets.sheet import is_blank
from odds.validate.figures.roles import FigureFacts

_TERMS = {"pays": "", "commission": "", "fee": " fee"}


class TrueValue(NamedTuple):
    """What a figure is about, and its true value, or None if it has none on the shoe."""

    subject: str
    value: Fraction | None


class FigureEntry(NamedTuple):
    """One claim, still as text. `labels` are its row's bet and measure, as they were written.

    A row that cannot be cut into figures is one entry, with a `complaint`. A figure that is not a
    measure of a whole bet has its own way to the `exact` value, which `reading` puts into words.
    It may bring its own `shoe`.
    """

    row: int
    column: str
    value: str
    facts: FigureFacts
    labels: Mapping[str, str] = {}
    complaint: str = ""
    exact: Callable[[Shoe], TrueValue] | None = None
    reading: str = ""
    shoe: Shoe | None = None

    @property
    def bet_label(self) -> str:
        return self.labels.get("bet") or self.facts.bet

    @property
    def terms(self) -> str:
        """The pays, the commission and the fee that it states, as one text."""
        stated = ((self.facts.keys.get(role, ""), words) for role, words in _TERMS.items())
        return " ".join(
            term + words for term, words in stated if damage(term) or not is_blank(term)
        )
