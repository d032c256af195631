"""One claim, as a table or a result gives it."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from odds.errors import OddsError
from odds.game.shoe import Shoe
from odds.numbers import exact_text
from odds.sheets.cells import damage
from odds.sheets.sheet import is_blank
from odds.validate.figures.roles import FigureFacts

_TERMS = {"pays": "", "commission": "", "fee": " fee"}


class TrueValue(NamedTuple):
    """What a figure is about, and its true value, or None if it has none on the shoe."""

    subject: str
    value: Fraction | None
    unsure: bool = False  # whether that subject is a guess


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
        stated = ((self._term(role), words) for role, words in _TERMS.items())
        return " ".join(
            term + words for term, words in stated if damage(term) or not is_blank(term)
        )

    def _term(self, role: str) -> str:
        """A commission or a fee of `0.05` is 5%, and so is one of `5`."""
        text = self.facts.keys.get(role, "")
        if role == "pays" or not re.fullmatch(r"[0-9]{1,3}([.,][0-9]{1,20})?", text):
            return text
        number = Fraction(text.replace(",", "."))
        if Fraction(1, 4) < number < 1:
            raise OddsError(f"the {role} {text} could be a share or a percentage. Add a % sign.")
        return f"{exact_text(number if number >= 1 else 100 * number)}%"
