"""A claimed number: its value, and how precisely it was printed."""

import re
from fractions import Fraction
from typing import NamedTuple

from odds.errors import OddsError, quoted
from odds.numbers import decimal_text, root_text
from odds.sheets.sheet import tidy
from odds.sheets.written import MAX_CHARACTERS, parse_written
from odds.validate.figures.measures import WAYS, Measure

SPREADSHEET_DIGITS = 15


class Claim(NamedTuple):
    """`last_digit` is 0 for a fraction, which must be exact. A percent is held as a share."""

    text: str
    measure: Measure
    value: Fraction
    last_digit: Fraction
    is_percent: bool

    def covers(self, true: Fraction | None, low: Fraction, high: Fraction) -> bool:
        """Whether the true value lies from `low` to `high`. A root is compared by its square."""
        if true is None:
            return False
        if self.measure.is_root:
            return high >= 0 and max(low, Fraction()) ** 2 <= true <= high**2
        return low <= true <= high

    def matches(self, true: Fraction | None) -> bool:
        """Whether the claim is the true value, rounded to its printed digits."""
        return self.covers(true, self.value - self.last_digit / 2, self.value + self.last_digit / 2)

    def is_cut_from(self, true: Fraction | None) -> bool:
        """Whether the claim is the true value with its later digits dropped, not rounded."""
        ends = sorted([self.value, self.value + self.last_digit * (-1 if self.value < 0 else 1)])
        return self.covers(true, *ends)

    @property
    def digits(self) -> str:
        """The significant digits, as printed."""
        return str(abs(self.value) // self.last_digit) if self.last_digit else ""

    def shortened(self, digits: int) -> "Claim":
        """The claim without its last `digits` digits, which are zeros."""
        return self._replace(last_digit=self.last_digit * 10**digits)

    def is_spreadsheet_cut(self, true: Fraction | None) -> bool:
        lost = self.digits[SPREADSHEET_DIGITS:]
        if not lost or lost.strip("0"):
            return False
        kept = self.shortened(len(lost))
        return kept.matches(true) or kept.is_cut_from(true)

    def spell(self, true: Fraction) -> str:
        """The true value, printed as the claim is."""
        if self.measure is WAYS or not (self.last_digit or self.measure.is_root):
            return str(true)
        scale = 100 if self.is_percent else 1
        places = len(str((self.last_digit * scale).denominator)) - 1 if self.last_digit else 12
        if self.measure.is_root:
            return root_text(true * scale**2, places) + "%" * self.is_percent
        return decimal_text(true * scale, places) + "%" * self.is_percent


def parse_claim(cell: str, measure: Measure, percents: bool) -> Claim:
    """`percents` is whether the heading says so. A number too large for a share is one too."""
    text = tidy(cell)
    number = text.removesuffix("%").strip()
    if "/" in number and len(number) <= MAX_CHARACTERS:
        top, bottom = (
            parse_written(part, groups_first=True).value for part in number.split("/", 1)
        )
        if not bottom:
            raise OddsError(f"{quoted(cell)} divides by zero. Correct it.")
        value, last_digit = top / bottom, Fraction()
    else:
        value, last_digit = parse_written(number, groups_first=measure is WAYS)
    can_be_percent = measure.percent_from is not None and not re.search("/", number)
    too_large = can_be_percent and abs(value) > (measure.percent_from or 0)
    is_percent = number != text or (percents and measure is not WAYS) or too_large
    scale = 100 if is_percent else 1
    return Claim(text, measure, value / scale, last_digit / scale, is_percent)
