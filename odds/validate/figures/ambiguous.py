"""Headings with two meanings. One is taken only if the figures leave no room for the other."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction

from odds.errors import OddsError
from odds.sheets.columns import SampleColumn
from odds.validate.figures.claims import parse_claim
from odds.validate.figures.measures import (
    EXPECTED_VALUE,
    ODDS,
    ODDS_AGAINST,
    PROBABILITY,
    RETURN,
    RTP,
    Measure,
)
from odds.validate.figures.subjects import BetsByName

AMBIGUOUS = (RETURN, ODDS)
_CHANCE = re.compile(r"(?i)\W*(1|one) in .*|.*%|0[.,]\d+")


def settle(
    word: Measure, column: SampleColumn, keys: Mapping[str, SampleColumn], subjects: BetsByName
) -> Measure | str | None:
    """The measure of a column, `pays` if it only repeats those, or None if it is in doubt."""
    if word is RETURN:
        return _settle_return(column.filled)
    if column.mostly(_CHANCE.fullmatch):
        return PROBABILITY if column.share(_CHANCE.fullmatch) > 0.5 else None
    if "pays" in keys:
        return ODDS_AGAINST if column.mostly(re.compile(r".*(:|to) ?1").fullmatch) else None
    if "bet" not in keys:
        return None
    rows = zip(keys["bet"].cells, column.cells, strict=True)
    return "pays" if all(subjects.pays_so(*row) for row in rows if row[1]) else None


def settle_cell(word: Measure, cell: str) -> Measure | None:
    """The measure of one figure, where each row names its own."""
    if word is RETURN:
        return _settle_return([cell])
    return PROBABILITY if _CHANCE.fullmatch(cell) else None


def _settle_return(cells: Iterable[str]) -> Measure | None:
    """No RTP is negative, and no bet is expected to win a fifth of its stake.

    Neither fits a column of gross pays, or of what each line adds to one bet's expected value.
    """
    values = []
    for cell in cells:
        with suppress(OddsError):
            values.append(parse_claim(cell, RTP).value)
    if any(value < 0 for value in values):
        return EXPECTED_VALUE if max(values) < Fraction(1, 5) else None
    return RTP if any(Fraction(1, 2) <= value <= Fraction(6, 5) for value in values) else None
