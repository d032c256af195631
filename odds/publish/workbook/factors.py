"""The sheet of what multiplier cards multiply a pay by, on each shape of cards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from odds.bets.multipliers import Multipliers, Shape, factors
from odds.describe.terms import multiplier_terms
from odds.publish.workbook.formulas import FormulaTerm, SheetCell, span, weighted
from odds.publish.workbook.layout import Page, PageBlock, PageEntry
from odds.publish.workbook.names import MULTIPLIERS

_NOTES = (
    "A shape says how often each distinct card occurs among those that multiply a bet: 2+1 is "
    "three cards, two of them of one rank and suit. The factor is the multipliers' product.",
    "The chances of the factors are values. They follow from the game's multiplier cards, and not "
    "from the shoe. To change those cards, edit the game file and write the workbook again.",
)


class ShapeRow(NamedTuple):
    number: int
    label: str
    mean: SheetCell
    mean_square: SheetCell


class Factors:
    """For each shape, the chance of each factor, and their mean and mean square."""

    def __init__(self, used: Iterable[tuple[Multipliers, Shape]]) -> None:
        self.shapes: dict[tuple[Multipliers, Shape], ShapeRow] = {}
        self.numbers: list[SheetCell] = []
        self.factors: list[SheetCell] = []
        self.chances: list[SheetCell] = []
        self.labels: list[str] = []
        for key in sorted(dict.fromkeys(used), key=lambda key: (sum(key[1]), key[1])):
            self._add(*key)

    def _add(self, multipliers: Multipliers, shape: Shape) -> None:
        number, label = len(self.shapes) + 1, "+".join(map(str, shape)) or "none"
        found = factors(multipliers, shape)
        values = [SheetCell(factor) for factor in found]
        chances = [SheetCell(chance, "small") for chance in found.values()]
        square = sum(factor**2 * chance for factor, chance in found.items())
        mean_square = FormulaTerm(square, "SUMPRODUCT({},{}^2)", span(chances), span(values))
        means = SheetCell(weighted(chances, values), "chance"), SheetCell(mean_square, "chance")
        self.shapes[multipliers, shape] = ShapeRow(number, label, *means)
        self.numbers += (SheetCell(number) for _ in found)
        self.labels += [label] * len(found)
        self.factors += values
        self.chances += chances

    def winning_ways(
        self,
        times: FormulaTerm,
        plus: FormulaTerm,
        shapes: Sequence[SheetCell],
        ways: Sequence[SheetCell],
    ) -> FormulaTerm:
        """Of these `ways` on these `shapes`, those on which `times` x factor + `plus` is a win."""
        by_shape: Counter[int] = Counter()
        for shape, count in zip(shapes, ways, strict=True):
            by_shape[shape.value] += count.value
        value = sum(
            chance.value * by_shape[number.value]
            for number, factor, chance in zip(self.numbers, self.factors, self.chances, strict=True)
            if by_shape[number.value] and times.value * factor.value + plus.value > 0
        )
        columns = map(span, (self.factors, self.chances, shapes, self.numbers, ways))
        template = "SUMPRODUCT((ROUND({}*{}+{},12)>0)*{}*SUMIF({},{},{}))"
        return FormulaTerm(value, template, times, next(columns), plus, *columns)

    def page(self) -> Page:
        shapes: list[dict[str, PageEntry]] = [
            {
                "Shape": row.label,
                "Shape no.": SheetCell(row.number),
                "Mean factor": row.mean,
                "Mean square factor": row.mean_square,
            }
            for row in self.shapes.values()
        ]
        headings = ("Shape", "Shape no.", "Factor", "Chance of factor")
        rows = zip(self.labels, self.numbers, self.factors, self.chances, strict=True)
        terms = dict.fromkeys(multiplier_terms(multipliers) for multipliers, _ in self.shapes)
        blocks = [
            PageBlock("", notes=[*terms, *_NOTES]),
            PageBlock("Shapes", shapes),
            PageBlock("Factors", [dict(zip(headings, row, strict=True)) for row in rows]),
        ]
        return Page(MULTIPLIERS, "Multiplier cards", [], blocks)
