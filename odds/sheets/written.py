"""Numbers as people and spreadsheets write them: `1,234.50`, `1.234,50`, `2.2E+15`, `(5)`."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from odds.errors import OddsError, quoted
from odds.numbers import CURRENCY_SIGN
from odds.sheets.sheet import is_blank, tidy

MAX_CHARACTERS = 400

_SHAPE = re.compile(r"([+-]?) ?([\d.,' _]*\d[.,]?)(?:[eE]([+-]?\d{1,3}))?", re.ASCII)
_GROUPED = re.compile(r"\d*|[1-9]\d{0,2}([.,' _])(\d{2,3}\1)*\d{3}")
# A currency or another unit of money: a sign, a code such as USD, or a word such as chips.
CURRENCY = re.compile(
    rf"{CURRENCY_SIGN}|(?<![A-Za-z])(?:[A-Z]{{3}}|RM|R[sp]\.?|[Kk]r\.?|zł|Kč|Ft|USD[TC]|BUSD|DOGE|"
    r"[mu]BTC|(?i:chips?|units?|credits?|coins?|dollars?|euros?)|u)(?![A-Za-z])"
)
_UNIT_IN_A_HEADING = re.compile(
    rf"{CURRENCY_SIGN}|(?i:(?<![a-z])(?:usd[tc]?|eur|gbp|cny|hkd|eth|[mu]?btc|sats|cents|chips)"
    r"(?![a-z]))"
)
# A sign may stand for any of these.
_SIGNS = {
    "$": "dollar usd hkd sgd aud cad nzd twd mop mxn usdt usdc",
    "€": "euro eur",
    "£": "gbp",
    "¥": "元 円 cny rmb jpy",
    "₱": "php",
    "₩": "원 krw",
    "฿": "thb btc",
    "₹": "r inr",
}


class WrittenNumber(NamedTuple):
    """A number, and the value of a 1 in its last printed digit."""

    value: Fraction
    last_digit: Fraction


def parse_written(cell: str, groups_first: bool) -> WrittenNumber:
    """The number in a cell. `1,234` and `1.234` fit two readings: `groups_first` picks 1234."""
    text = tidy(cell)
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1].strip()
    shape = _SHAPE.fullmatch(text) if len(text) <= MAX_CHARACTERS else None
    if shape:
        sign, body, exponent = shape.groups()
        for whole, decimals in _readings(body, groups_first and exponent is None):
            if _GROUPED.fullmatch(whole) and (decimals.isdigit() or not decimals):
                unit = Fraction(10) ** (int(exponent or 0) - len(decimals))
                return WrittenNumber(int(sign + re.sub(r"\D", "", whole) + decimals) * unit, unit)
    raise OddsError(f"{quoted(cell)} is not a number. Write it in digits.")


def _readings(body: str, groups_first: bool) -> list[tuple[str, str]]:
    """Each way to split digits and marks into a whole part and decimals, the preferred first."""
    point = max(body.rfind("."), body.rfind(","))
    readings = [(body, "")]
    if point >= 0 and body[point] not in body[:point]:
        readings.insert(groups_first, (body[:point], body[point + 1 :].replace(" ", "")))
    return readings


def parse_count(cell: str) -> int:
    """A whole number of things."""
    if cell.isascii() and cell.isdigit() and len(cell) < 19:
        return int(cell)
    if is_blank(tidy(cell)):
        raise OddsError("the count is missing. Write it, even if it is 0.")
    number = parse_written(cell, groups_first=True).value
    if re.fullmatch(r"\d+\.000", tidy(cell)):
        raise OddsError(f"{quoted(cell)} could be thousands or decimals. Write it in digits alone.")
    if number.denominator != 1:
        raise OddsError(f"{quoted(cell)} is not a whole number. Write it like 32.")
    return number.numerator


def decimal_marks(cells: Iterable[str]) -> str:
    """The marks, of point and comma, that some cell can only be using before decimals."""
    found = (re.search(r"([.,])(\d{1,2}|\d{4,})\D*$|\b0([.,])\d{3}\D*$", cell) for cell in cells)
    return "".join(sorted({match[1] or match[3] for match in found if match}))


def parse_money(cell: str, marks: str = "") -> Fraction:
    """An amount, less any currency. `1.000` is a thousand, unless `marks` has the point.

    A dash beside a currency is how accountants write 0.
    """
    if plain := re.fullmatch(r"(-?[0-9]{1,15})(?:\.([0-9]{1,2}))?", cell):  # the usual case, fast
        return Fraction(int(plain[1] + (plain[2] or "")), 10 ** len(plain[2] or ""))
    text, currencies = CURRENCY.subn("", tidy(cell))
    text = text.strip()
    if currencies and text and not text.strip("-"):
        return Fraction()
    if not re.search(r"\d", text):
        text = cell  # so that the error shows all of it
    signed = "-" + text[:-1] if text.endswith("-") else text
    return parse_written(signed, groups_first=not any(mark in text for mark in marks)).value


def money_unit(cell: str, heading: str) -> str:
    """The currency or other unit that an amount names, or else its heading; or nothing."""
    found = CURRENCY.search(tidy(cell))
    return found[0] if found else _unit_in_heading(heading)


@lru_cache(maxsize=4096)
def _unit_in_heading(heading: str) -> str:
    found = _UNIT_IN_A_HEADING.search(re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", heading))
    return found[0] if found else ""


def are_other_units(first: str, second: str) -> bool:
    """Whether two units are both named, and cannot be the same one."""
    one, other = (unit.lower().rstrip("s.") for unit in (first, second))
    if not (one and other) or one == other:
        return False
    if one[-1] in _SIGNS and other[-1] in _SIGNS and min(len(one), len(other)) == 1:
        return one[-1] != other[-1]
    pairs = ((one, other), (other, one))
    return not any(name in _SIGNS.get(sign[-1], "").split() for sign, name in pairs)


@lru_cache(maxsize=4096)
def is_money(cell: str) -> bool:
    """Whether a cell is a number, with any currency."""
    try:
        parse_money(cell)
    except OddsError:
        return False
    return True
