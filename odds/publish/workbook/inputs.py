"""The cells of a bet that a reader may change, each beside its value as written."""

from fractions import Fraction

from odds.bets.bet import Bet
from odds.bets.meter import MAX_PLAYERS, Meter
from odds.bets.pays import MAX_FEE, MAX_PAY
from odds.publish.workbook.formulas import ONE, ZERO, FormulaTerm, SheetCell, differs, span, when
from odds.publish.workbook.layout import PageBlock, PageEntry

PAY_LIMITS = (-1, MAX_PAY)
AMOUNT_LIMITS = (0, 10**15)
SHARE_LIMITS = (0, 1)


class Inputs:
    """A bet's commission and fee are `ZERO` if it has none. Its lines add their own inputs."""

    def __init__(self, bet: Bet, prefix: str) -> None:
        self.bet, self.prefix = bet, prefix
        self.rows: list[tuple[str, SheetCell, SheetCell]] = []
        self.commission: FormulaTerm = ZERO
        self.fee: FormulaTerm = ZERO
        if bet.commission is not None:
            label = f"Commission, of the {'stake' if bet.commission_is_on_stake else 'winnings'}"
            self.commission = self.add(label, bet.commission, "commission", SHARE_LIMITS, "rate")
        if bet.fee:
            self.fee = self.add("Fee, on top of the stake", bet.fee, "fee", (0, MAX_FEE), "rate")
        self.put_up = ONE + self.fee
        self.meter = self._meter(bet.meter) if bet.meter else {}

    def _meter(self, meter: Meter) -> dict[str, SheetCell]:
        amounts = {"meter": meter.amount, "stake": meter.stake, "seed": meter.seed}
        found = {
            key: self.add(key.capitalize(), amount, key, AMOUNT_LIMITS, "money")
            for key, amount in amounts.items()
        }
        share, seats = meter.contribution, Fraction(meter.players)
        return found | {
            "contribution": self.add("Contribution", share, "contribution", SHARE_LIMITS, "rate"),
            "players": self.add(
                "Players at the table", seats, "players", (1, MAX_PLAYERS), "count"
            ),
        }

    def add(
        self,
        label: str,
        content: FormulaTerm | Fraction,
        name: str,
        limits: tuple[int, int] = PAY_LIMITS,
        style: str = "number",
    ) -> SheetCell:
        cell = SheetCell(content, style, name=self.prefix + name, limits=limits)
        self.rows.append((label, cell, SheetCell(cell.value, style)))
        return cell

    def kept(self, pay: FormulaTerm) -> FormulaTerm:
        """A pay after the commission, which is taken only from a win."""
        if (rate := self.commission) is ZERO:
            return pay
        left = pay - rate if self.bet.commission_is_on_stake else pay * (ONE - rate)
        return when(FormulaTerm(pay.value > 0, "{}>0", pay), left, pay)

    @property
    def changed(self) -> FormulaTerm:
        if not self.rows:
            return FormulaTerm(False, "FALSE")
        _, now, written = zip(*self.rows, strict=True)
        return differs(span(now), span(written))

    def block(self) -> PageBlock:
        rows: list[dict[str, PageEntry]] = [
            {"Input": label, "Now": now, "As written": written, "Its cell": now.name}
            for label, now, written in self.rows
        ]
        note = (
            "A net pay that holds a formula follows the inputs above it. Type another number over "
            "it for a fixed pay with no commission, as --pay gives."
        )
        has_formula = any(now.formula for _, now, _ in self.rows)
        return PageBlock("Inputs", rows, [note] if has_formula else [], runs_on=True)
