"""A bet's lines, where its ways meet its pays, and the cases that their ways are summed from."""

from typing import Any, NamedTuple

from odds.publish.workbook.counts import Counts
from odds.publish.workbook.factors import Factors, ShapeRow
from odds.publish.workbook.formulas import (
    ONE,
    ZERO,
    FormulaTerm,
    SheetCell,
    constant,
    is_positive,
    ratio,
    span,
    total,
    weighted,
    when,
)
from odds.publish.workbook.layout import PageBlock, PageEntry
from odds.publish.workbook.money import NetFormulas, ShapeCells
from odds.ways.cases import BetCase

_CLOSED_FORM = "With d decks, the ways are the sum of each coefficient times its power of d."


class LineCells(NamedTuple):
    """Amounts are per unit put up. From `probability` on, each is the line's part of a total."""

    net: SheetCell
    slope: FormulaTerm
    shapes: ShapeCells | None
    probability: SheetCell
    returns: SheetCell
    square: SheetCell
    hit: SheetCell
    envy: SheetCell


class LineTable:
    """The cells of each line, then of the losing rest, and their `totals` by field."""

    def __init__(self, money: NetFormulas, counts: Counts, factors: Factors) -> None:
        self.money, self.counts, self.factors, self.bet = money, counts, factors, money.bet
        self.ways = SheetCell(total(counts.lines), "ways")
        self.cases = {case: self._case(case) for case in counts.cases}
        self.rows = [self._line(number) for number in range(len(counts.lines))]
        self.totals = {
            field: SheetCell(total([getattr(row, field) for row in self.rows]), "chance")
            for field in LineCells._fields[3:]
        }

    def _shape(self, case: BetCase) -> ShapeRow:
        return self.factors.shapes[self.bet.require_multipliers(), case.shape]

    def _case(self, case: BetCase) -> dict[str, SheetCell]:
        cells = dict(
            zip(("Player shows", "Banker shows"), map(SheetCell, case.totals), strict=False)
        )
        if not self.bet.scope:
            return cells
        shape = self._shape(case)
        return cells | {
            "Shape": SheetCell(shape.label, "text"),
            "Shape no.": SheetCell(shape.number),
            "Mean factor": SheetCell(shape.mean, "net"),
            "Mean square factor": SheetCell(shape.mean_square, "net"),
        }

    def _shapes(self, number: int) -> ShapeCells | None:
        cases = self.counts.of_line(number)
        if not (self.bet.scope and cases and number in self.bet.winning_lines):
            return None
        ways, line_ways = list(cases.values()), self.counts.lines[number]
        numbers, *moments = (
            [self.cases[case][key] for case in cases]
            for key in ("Shape no.", "Mean factor", "Mean square factor")
        )
        mean, square = (
            SheetCell(ratio(weighted(ways, cells), line_ways, ONE), "net") for cells in moments
        )
        return ShapeCells(self.factors, numbers, ways, line_ways, mean, square)

    def _line(self, number: int) -> LineCells:
        put_up, shapes = self.money.inputs.put_up, self._shapes(number)
        found = self.money.net(number, shapes)
        net = SheetCell(found.mean / put_up, "net")
        chance = SheetCell(self.counts.lines[number] / self.ways, "chance")
        square = found.mean_square / put_up.squared() if found.mean_square else net.squared()
        hit = chance * found.hit if found.hit else when(is_positive(net), chance, ZERO)
        parts = (chance * net, chance * square, hit, chance * self.money.envy(number) / put_up)
        return LineCells(net, found.slope, shapes, chance, *(SheetCell(p, "chance") for p in parts))

    def block(self, other_decks: FormulaTerm | None, notes: list[str]) -> PageBlock:
        rows = [
            self._row(name, ways, other_decks, line._asdict())
            for name, ways, line in zip(
                self.bet.line_names, self.counts.lines, self.rows, strict=True
            )
        ]
        rows.append(self._row("Total", self.ways, other_decks, dict(self.totals)))
        return PageBlock("Lines", rows, notes, has_total=True)

    def _row(
        self, name: str, ways: SheetCell, stale: FormulaTerm | None, cells: dict[str, Any]
    ) -> dict[str, PageEntry]:
        noun, shapes = "weight" if self.counts.shoe.infinite else "ways", cells.get("shapes")
        return {
            "Line": name,
            "Net win": cells.get("net"),
            f"Line {noun}": ways,
            f"Exact {noun}, as text": SheetCell(str(ways.value), "exact", stale=stale),
            "Line probability": cells["probability"],
            "Line return": cells["returns"],
            "Part of mean square": cells["square"],
            "Part of hit rate": cells["hit"],
            "Envy return": cells["envy"] if self.money.envies else None,
            "Mean factor": shapes and shapes.mean,
            "Mean square factor": shapes and shapes.mean_square,
        }

    def offers_block(self) -> PageBlock:
        """Each pair of totals that an offer shows. This gives the cases their mean nets."""
        if not self.bet.offer:
            return PageBlock("")
        for case, cells in self.cases.items():
            cells["Mean net"] = SheetCell(self._mean_net(case), "net")
        shown = sorted({case.totals for case in self.cases})
        note = "An offer with a negative edge favours the bettor."
        return PageBlock("Offers", [self._offer(totals) for totals in shown], [note])

    def _mean_net(self, case: BetCase) -> FormulaTerm:
        line, more = self.rows[case.line], self.money.envy(case.line)
        if line.shapes:
            more += line.slope * (self.cases[case]["Mean factor"] - line.shapes.mean)
        return line.net if more is ZERO else line.net + more / self.money.inputs.put_up

    def _offer(self, totals: tuple[int, ...]) -> dict[str, PageEntry]:
        player, banker = map(SheetCell, totals)
        players, bankers, nets = (
            span([cells[key] for cells in self.cases.values()])
            for key in ("Player shows", "Banker shows", "Mean net")
        )
        every = span([count.ways for count in self.counts.cases.values()])
        own = [
            (n, net)
            for case, n, net in zip(self.cases, every.value, nets.value, strict=True)
            if case.totals == totals
        ]
        parts, template = (players, player, bankers, banker, every), "SUMPRODUCT(({}={})*({}={})*{}"
        ways = SheetCell(FormulaTerm(sum(n for n, _ in own), template + ")", *parts), "ways")
        won = FormulaTerm(sum(n * net for n, net in own), template + "*{})", *parts, nets)
        return {
            "Player shows": player,
            "Banker shows": banker,
            "Offer ways": ways,
            "Of all coups": SheetCell(ways / self.counts.coups.ways, "share"),
            "Offer edge": SheetCell(ratio(-won, ways, constant("n/a")), "share"),
        }

    def case_blocks(self) -> list[PageBlock]:
        """The cases of a bet that has more than its lines, and the closed forms."""
        counts, names = self.counts, self.bet.line_names
        cases: list[dict[str, PageEntry]] = [
            {"Line": names[case.line], **self.cases[case], "Case ways": count.ways}
            for case, count in counts.cases.items()
        ]
        forms: list[dict[str, PageEntry]] = [
            {"Line": self._label(case), **count.coefficients}
            for case, count in counts.cases.items()
        ]
        if self.bet.offer:
            cases.append({"Line": "All coups, offered or not", "Case ways": counts.coups.ways})
            forms.append({"Line": "All coups, offered or not", **counts.coups.coefficients})
        blocks = []
        if counts.is_split:
            blocks.append(PageBlock("Cases", cases, has_total=bool(self.bet.offer)))
        if counts.shoe.decks:
            blocks.append(PageBlock("Closed forms", forms, [_CLOSED_FORM]))
        return blocks

    def _label(self, case: BetCase) -> str:
        words = [self.bet.line_names[case.line]]
        words += ["{} against {}".format(*case.totals)] if case.totals else []
        return ", ".join(words + ([f"shape {self._shape(case).label}"] if case.shape else []))
