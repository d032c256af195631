"""What each line of a bet nets on a stake of 1, as formulas of the inputs."""

from fractions import Fraction
from typing import NamedTuple

from odds.bets.line import Line
from odds.bets.pays import LOSE
from odds.publish.workbook.factors import Factors
from odds.publish.workbook.formulas import (
    ONE,
    ZERO,
    FormulaTerm,
    SheetCell,
    constant,
    differs,
    is_positive,
    ratio,
    total,
    weighted,
    when,
)
from odds.publish.workbook.inputs import AMOUNT_LIMITS, SHARE_LIMITS, Inputs
from odds.publish.workbook.layout import PageBlock, PageEntry

_NOTE = (
    "Each pay nets its multiplied part times the factor, plus its fixed part, on a stake of 1. "
    "The factor is 1 on a bet with no multiplier cards."
)


class ShapeCells(NamedTuple):
    """A multiplied line's cases, and the mean and the mean square of its factor over them."""

    factors: Factors
    numbers: list[SheetCell]
    ways: list[SheetCell]
    line_ways: SheetCell
    mean: SheetCell
    mean_square: SheetCell


class LineNet(NamedTuple):
    """A line's mean. One that varies has a `mean_square`, and a `hit`: its chance of a net win."""

    mean: FormulaTerm
    mean_square: FormulaTerm | None = None
    hit: FormulaTerm | None = None
    slope: FormulaTerm = ZERO  # what the mean gains as the factor gains 1


class NetFormulas:
    """Takes a bet's lines in order, and gathers their inputs and the table of pays that vary."""

    def __init__(self, inputs: Inputs) -> None:
        self.inputs, self.bet = inputs, inputs.bet
        self.pays: list[SheetCell] = []  # of the winning lines
        self.shares: dict[int, SheetCell] = {}
        self.envies: dict[int, SheetCell] = {}
        self.rows: list[dict[str, PageEntry]] = []

    def net(self, number: int, shapes: ShapeCells | None) -> LineNet:
        inputs = self.inputs
        if number == len(self.bet.lines):
            return LineNet(_fixed(LOSE) - inputs.fee)
        line = self.bet.lines[number]
        if line.envy:
            label, name = f"Envy: {line.name}", f"envy_{len(self.envies) + 1}"
            self.envies[number] = inputs.add(label, line.envy, name, AMOUNT_LIMITS, "money")
        if line.share:
            label, name = f"Share of the meter: {line.name}", f"share_{len(self.shares) + 1}"
            share = self.shares[number] = inputs.add(label, line.share, name, SHARE_LIMITS, "rate")
            return LineNet(share * inputs.meter["meter"] / inputs.meter["stake"] - ONE - inputs.fee)
        if line.choices or shapes:
            return self._varying(number, line, shapes)
        if not line.winning:
            return LineNet(_fixed(line.pays) - inputs.fee)
        return LineNet(self._single(line)[1] - inputs.fee)

    def envy(self, number: int) -> FormulaTerm:
        """What a stake of 1 gets from the other seats, per unit of this line's chance."""
        if number not in self.envies:
            return ZERO
        meter = self.inputs.meter
        return (meter["players"] - ONE) * self.envies[number] / meter["stake"]

    def block(self) -> PageBlock:
        return PageBlock("Pays that vary", self.rows, [_NOTE] if self.rows else [])

    def _single(self, line: Line) -> tuple[SheetCell, SheetCell]:
        """The pay before any commission, and the net pay."""
        if self.inputs.commission is ZERO:
            pay = self._net_pay(line, None)
            return pay, pay
        label = f"Before commission, to 1: {line.name}"
        gross = self.inputs.add(label, line.pays, f"gross_{len(self.pays) + 1}")
        return gross, self._net_pay(line, self.inputs.kept(gross))

    def _net_pay(self, line: Line, formula: FormulaTerm | None) -> SheetCell:
        label = f"{'Mean net' if line.choices else 'Net'} pay, to 1: {line.name}"
        self.pays.append(self.inputs.add(label, formula or line.pays, f"pays_{len(self.pays) + 1}"))
        return self.pays[-1]

    def _drawn(self, number: int, line: Line) -> tuple[list[SheetCell], list[SheetCell]]:
        """The pays that may be drawn, and their chances."""
        add, choices = self.inputs.add, list(enumerate(line.choices, 1))
        pays = [
            add(f"Pay {n}, to 1: {line.name}", choice.pays, f"drawn_{number + 1}_{n}")
            for n, choice in choices
        ]
        weights = [
            add(f"Weight {n}: {line.name}", c.weight, f"weight_{number + 1}_{n}", AMOUNT_LIMITS)
            for n, c in choices
        ]
        return pays, [SheetCell(weight / total(weights), "chance") for weight in weights]

    def _varying(self, number: int, line: Line, shapes: ShapeCells | None) -> LineNet:
        if line.choices:
            pays, chances = self._drawn(number, line)
            kept = [SheetCell(self.inputs.kept(pay)) for pay in pays]
            net_pay = self._net_pay(line, weighted(chances, kept)) if line.winning else None
        else:
            gross, net_pay = self._single(line)
            pays, chances, kept = (
                [gross],
                [SheetCell(1, "chance")],
                [SheetCell(self.inputs.kept(gross))],
            )
        typed = None
        if net_pay and net_pay.formula:
            typed = net_pay, differs(net_pay, weighted(chances, kept))
        parts = [self._parts(pay, typed, shapes) for pay in pays]
        self.rows += (
            {"Line": line.name, "Chance of pay": chance, "After commission": after, **part}
            for chance, after, part in zip(chances, kept, parts, strict=True)
        )
        means = {key: weighted(chances, [part[key] for part in parts]) for key in parts[0]}
        keys = ("Mean net", "Mean square net", "Chance of net win", "Multiplied part")
        return LineNet(*(means[key] for key in keys))

    def _parts(
        self,
        written: SheetCell,
        typed: tuple[SheetCell, FormulaTerm] | None,
        shapes: ShapeCells | None,
    ) -> dict[str, SheetCell]:
        """One pay of a line. `typed` is the line's net pay, and whether it was typed over."""
        rate, on_stake = self.inputs.commission, self.bet.commission_is_on_stake
        cells = {"Pay in use": SheetCell(when(typed[1], typed[0], written) if typed else written)}
        if typed and rate is not ZERO:
            rate = cells["Commission in use"] = SheetCell(when(typed[1], ZERO, rate), "rate")
        pay = cells["Pay in use"]
        wins = FormulaTerm(pay.value > 0, "{}>0", pay)
        times = SheetCell(when(wins, pay if on_stake else pay * (ONE - rate), ZERO))
        plus = SheetCell(when(wins, -rate if on_stake else ZERO, pay) - self.inputs.fee)
        mean, square = (shapes.mean, shapes.mean_square) if shapes else (ONE, ONE)
        hit = when(is_positive(times + plus), ONE, ZERO)
        if shapes:
            won = shapes.factors.winning_ways(times, plus, shapes.numbers, shapes.ways)
            hit = ratio(won, shapes.line_ways, hit)
        mean_square = times.squared() * square + constant(2) * times * plus * mean + plus.squared()
        return cells | {
            "Multiplied part": times,
            "Fixed part": plus,
            "Mean net": SheetCell(times * mean + plus, "net"),
            "Mean square net": SheetCell(mean_square, "net"),
            "Chance of net win": SheetCell(hit, "chance"),
        }


def _fixed(pay: Fraction) -> FormulaTerm:
    """A pay that is no input: a push, a loss, or a part of the stake returned."""
    return FormulaTerm(pay, str(pay) if pay.denominator == 1 else f"({pay})")
