"""Spreadsheet formulas that know their exact values.

Arithmetic on a `FormulaTerm` builds the formula and works it out in fractions at once, so the
value that is stored with a formula is the one that it stands for.
"""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from xlsxwriter.utility import xl_rowcol_to_cell

# How tightly a formula holds together.
_SUM, _PRODUCT, _ATOM = range(3)


class FormulaTerm:
    """A `template` with a `{}` for each of its `parts`. No template holds a user's text."""

    def __init__(self, value: Any, template: str, *parts: "FormulaTerm", rank: int = _ATOM) -> None:
        self.value, self.template, self.parts, self.rank = value, template, parts, rank

    def text(self, sheet: str) -> str:
        """The formula, as it is written on this sheet."""
        return self.template.format(*(part.text(sheet) for part in self.parts))

    def __add__(self, other: "FormulaTerm") -> "FormulaTerm":
        if self is ZERO or other is ZERO:
            return other if self is ZERO else self
        return self._with("+", operator.add, other, _SUM, _SUM)

    def __sub__(self, other: "FormulaTerm") -> "FormulaTerm":
        return self if other is ZERO else self._with("-", operator.sub, other, _SUM, _PRODUCT)

    def __mul__(self, other: "FormulaTerm") -> "FormulaTerm":
        if self is ZERO or other is ZERO:
            return ZERO
        if self is ONE or other is ONE:
            return other if self is ONE else self
        return self._with("*", operator.mul, other, _PRODUCT, _PRODUCT)

    def __truediv__(self, other: "FormulaTerm") -> "FormulaTerm":
        return self if other is ONE else self._with("/", Fraction, other, _PRODUCT, _ATOM)

    def __neg__(self) -> "FormulaTerm":
        return FormulaTerm(-self.value, "-{}", self.held(_ATOM), rank=_SUM)

    def squared(self) -> "FormulaTerm":
        if self is ONE:
            return ONE
        return FormulaTerm(self.value**2, "{}^2", self.held(_ATOM), rank=_PRODUCT)

    def _with(
        self,
        sign: str,
        work: Callable[[Any, Any], Any],
        other: "FormulaTerm",
        rank: int,
        right: int,
    ) -> "FormulaTerm":
        value = work(self.value, other.value)
        return FormulaTerm(value, f"{{}}{sign}{{}}", self.held(rank), other.held(right), rank=rank)

    def held(self, rank: int) -> "FormulaTerm":
        return self if self.rank >= rank else FormulaTerm(self.value, "({})", self)


# These drop out of sums and products, so a bet with no fee has none in its formulas.
ZERO, ONE = FormulaTerm(Fraction(), "0"), FormulaTerm(Fraction(1), "1")


class SheetCell(FormulaTerm):
    """A constant or a formula. As a term it is its address, which it gets when a page is laid out.

    An input has the `limits` of what may be typed in it. Exact text is struck out while `stale`.
    """

    def __init__(
        self,
        content: FormulaTerm | Fraction | int | str,
        style: str = "number",
        *,
        name: str = "",
        limits: tuple[int, int] | None = None,
        stale: FormulaTerm | None = None,
        link: str = "",
    ) -> None:
        super().__init__(content.value if isinstance(content, FormulaTerm) else content, "")
        self.formula = content if isinstance(content, FormulaTerm) else None
        self.style, self.name, self.limits, self.stale, self.link = style, name, limits, stale, link
        self.place: tuple[str, int, int]

    def text(self, sheet: str) -> str:
        own, row, column = self.place
        address: str = xl_rowcol_to_cell(row, column, row_abs=True, col_abs=True)
        return address if own == sheet else f"'{own}'!{address}"


def constant(value: int | str) -> FormulaTerm:
    """A whole number, or words of our own."""
    return FormulaTerm(value, f'"{value}"' if isinstance(value, str) else str(value))


def span(cells: Sequence[SheetCell]) -> FormulaTerm:
    """Cells that stand one under another."""
    return _CellRange([cell.value for cell in cells], "", cells[0], cells[-1])


class _CellRange(FormulaTerm):
    def text(self, sheet: str) -> str:
        first, last = (cell.text(sheet) for cell in self.parts)
        return f"{first}:{last.rpartition('!')[2]}"


def total(cells: Sequence[SheetCell]) -> FormulaTerm:
    if len(cells) < 2:
        return cells[0] if cells else ZERO
    return FormulaTerm(sum(cell.value for cell in cells), "SUM({})", span(cells))


def weighted(weights: Sequence[SheetCell], cells: Sequence[SheetCell]) -> FormulaTerm:
    """The sum of the products."""
    if len(cells) < 2:
        return weights[0] * cells[0] if cells else ZERO
    value = sum(weight.value * cell.value for weight, cell in zip(weights, cells, strict=True))
    return FormulaTerm(value, "SUMPRODUCT({},{})", span(weights), span(cells))


def when(test: FormulaTerm, then: FormulaTerm, otherwise: FormulaTerm) -> FormulaTerm:
    return FormulaTerm(
        (then if test.value else otherwise).value, "IF({},{},{})", test, then, otherwise
    )


def ratio(top: FormulaTerm, bottom: FormulaTerm, otherwise: FormulaTerm) -> FormulaTerm:
    """A quotient whose divisor may be 0, on this shoe or with other inputs."""
    quotient = top / (bottom if bottom.value else FormulaTerm(1, "({})", bottom))
    return when(FormulaTerm(bottom.value == 0, "{}=0", bottom), otherwise, quotient)


def is_positive(term: FormulaTerm) -> FormulaTerm:
    """Rounded, since a pay less a commission and a fee that cancel it is not quite 0 in binary."""
    return FormulaTerm(term.value > 0, "ROUND({},12)>0", term)


def differs(one: FormulaTerm, other: FormulaTerm) -> FormulaTerm:
    """Whether two numbers differ by more than saving them does, or whether two spans do."""
    template = "SUMPRODUCT(--(ABS({0}-({1}))>ABS({1})/10^13))>0"
    return FormulaTerm(one.value != other.value, template, one, other)
