"""Add up the money of each bettor, and say whose is more than chance can explain."""

from collections.abc import Iterator
from fractions import Fraction

from odds.errors import OddsError, quoted
from odds.numbers import decimal_text
from odds.validate.findings import ERROR, Finding
from odds.validate.log.frequencies import spell_p
from odds.validate.log.luck import LuckCheck
from odds.validate.log.report import BettorMoney
from odds.validate.log.settlement import Settlement

MAX_BETTORS = 1_000_000
_MOST_NAMED = 50


class Winnings:
    def __init__(self) -> None:
        self.luck = LuckCheck()
        self._money: dict[str, BettorMoney] = {}

    def add(self, bettor: str, each: Settlement, rows: int) -> None:
        if each.staked:
            so_far = self._money.get(bettor) or BettorMoney(Fraction(), Fraction(), Fraction())
            self._money[bettor] = BettorMoney(
                so_far.staked + rows * each.staked,
                so_far.net + rows * each.net,
                so_far.expected_net + rows * each.expected_net,
            )
        if len(self._money) > MAX_BETTORS:
            raise OddsError(
                f"there are over {MAX_BETTORS:,} bettors. Split the log, or set their column aside."
            )

    def by_bettor(self) -> dict[str, BettorMoney]:
        return dict(sorted(self._money.items()))

    def findings(self, share: float, alpha: float) -> Iterator[Finding]:
        money = self.by_bettor()
        lucky = sorted((p / share, name) for name, p in self.luck.p_values() if p / share < alpha)
        for p_value, name in lucky[:_MOST_NAMED]:
            staked, net, expected = (decimal_text(n, 2) for n in vars(money[name]).values())
            yield Finding(
                "bettor_luck",
                ERROR,
                f"{f'The bettor {quoted(name)} wins' if name else 'The bets win'} more than chance "
                f"can explain, over all of the log or its first part: {spell_p(p_value)}. In all, "
                f"{staked} is staked and nets {net}, where {expected} is expected.",
            )
