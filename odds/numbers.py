"""Exact numbers from text, and back to text. Rounding happens here and nowhere else."""

import re
from decimal import Decimal
from fractions import Fraction
from math import floor, isqrt, log10

from odds.errors import Argument, OddsError, quoted

MAX_TYPED_CHARACTERS = 200
MAX_DISPLAY_DIGITS = 60
DEFAULT_DIGITS = 4
MAX_MONEY = Fraction(10**15)

Number = str | int | float | Fraction | Decimal

_EXACT = r"[+-]?(\d+/\d+|(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,2})?)"
CURRENCY_SIGN = r"(?:[A-Z]{0,3}[$¢-¥฿៛\u20a0-\u20c0]|[元円원])"  # such as $, HK$, € and ₱
_MONEY = rf"([+-]?) ?{CURRENCY_SIGN}? ?([+-]?)([\d.][\d.,/eE+-]*) ?{CURRENCY_SIGN}?"
_THOUSANDS = r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?"


def parse_number(number: Number) -> Fraction:
    """An integer, decimal or fraction, exactly as typed: 0.95 is 19/20, even as a float."""
    text = _as_text(number)
    if len(text) > MAX_TYPED_CHARACTERS or not re.fullmatch(_EXACT, text, re.ASCII):
        raise OddsError(
            f"{quoted(number)} is not a usable number. Write it like 8, 0.95 or 3/2, "
            f"in at most {MAX_TYPED_CHARACTERS} characters."
        )
    try:
        return Fraction(text)
    except ZeroDivisionError:
        raise OddsError(f"{quoted(number)} divides by zero. Write it like 3/2.") from None


def parse_whole(number: Number) -> int:
    """A whole number, which a spreadsheet may have saved as 32.0."""
    exact = parse_number(number)
    if exact.denominator != 1:
        raise OddsError(f"{quoted(number)} is not a whole number. Write it like 8.")
    return exact.numerator


def parse_money(amount: Number, *, allow_zero: bool = False) -> Fraction:
    """A positive amount as people type it: `25`, `0.5`, `$1,000`."""
    exact = parse_signed_money(amount)
    if exact < 0 or not (exact or allow_zero):
        least = "0 or more" if allow_zero else "above 0"
        raise OddsError(f"the amount {quoted(amount)} must be {least}. Write it like 25 or 0.5.")
    return exact


def parse_signed_money(amount: Number) -> Fraction:
    """An amount that may be a loss: `-$1,000`."""
    found = re.fullmatch(_MONEY, _as_text(amount)[: MAX_TYPED_CHARACTERS + 1])
    digits = found[3] if found else ""
    if re.fullmatch(_THOUSANDS, digits):
        digits = digits.replace(",", "")
    if not found or (found[1] and found[2]) or not re.fullmatch(_EXACT, digits, re.ASCII):
        raise OddsError(
            f"{quoted(amount)} is not an amount. Write it like 25, 0.5 or $1,000, with a point "
            "for decimals."
        )
    exact = parse_number((found[1] or found[2]) + digits)
    if exact and not 1 / MAX_MONEY <= abs(exact) <= MAX_MONEY:
        raise OddsError(f"the amount {quoted(amount)} is not within 1e-15 to 1e15. Check it.")
    return exact


def parse_share(share: Number) -> Fraction:
    """A share of 1, from text such as `5%` or `1/20`, or from a number such as 0.05."""
    if not isinstance(share, str):
        return parse_number(share)
    text = share.strip()
    number = text.removesuffix("%").strip()
    if not re.fullmatch(_EXACT, number, re.ASCII):
        raise OddsError(f"{quoted(share)} is not a usable number. Write it like 5% or 2.5%.")
    exact = parse_number(number)
    if "/" in text and not text.endswith("%"):
        return exact
    if exact and not text.endswith("%"):
        raise OddsError(
            f"{quoted(share)} could be a percentage or a share of 1. Write it with %, like 5%."
        )
    return exact / 100


def _as_text(number: Number) -> str:
    try:
        return str(number).strip()
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return ""


def check_digits(digits: int) -> None:
    """Refuse a number of decimals that cannot be displayed."""
    if not 0 <= digits <= MAX_DISPLAY_DIGITS:
        raise OddsError(
            "{} must be from 0 to {}, not {}.",
            Argument("digits"),
            MAX_DISPLAY_DIGITS,
            quoted(digits),
        )


def decimal_text(number: Fraction | int | float, digits: int) -> str:
    """The number to `digits` decimals, with halves rounded away from zero."""
    return ratio_text(*number.as_integer_ratio(), digits)


def percent_text(share: Fraction | int | float, digits: int) -> str:
    """A share of 1 as a percentage."""
    return decimal_text(Fraction(share) * 100, digits) + "%"


def significant_places(number: float, figures: int, least: int) -> int:
    """The decimals that show so many significant figures of a small number."""
    return max(least, min(figures - 1 - floor(log10(number)), 12)) if number > 0 else least


def ratio_text(numerator: int, denominator: int, digits: int) -> str:
    """`decimal_text`, without the cost of reducing a fraction."""
    scaled = (2 * abs(numerator) * 10**digits + denominator) // (2 * denominator)
    return ("-" if numerator < 0 and scaled else "") + _with_point(scaled, digits)


def root_text(square: Fraction, digits: int) -> str:
    """The square root to `digits` decimals, correctly rounded, with no float on the way."""
    twice_the_root = isqrt(int(4 * square * 100**digits))
    return _with_point((twice_the_root + 1) // 2, digits)


def exact_text(number: Fraction | int) -> str:
    """A decimal where a short one is exact (`0.95`), and otherwise the fraction (`1/3`)."""
    for digits in range(9):
        if (number * 10**digits).denominator == 1:
            return decimal_text(number, digits)
    return str(number)


def _with_point(scaled: int, digits: int) -> str:
    whole, decimals = divmod(scaled, 10**digits)
    return f"{whole}.{decimals:0{digits}}" if digits else str(whole)
