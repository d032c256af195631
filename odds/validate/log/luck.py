"""Winnings or losses that chance cannot explain, under any betting system and any stopping rule.

On each coup, let R be what a bettor's bets return, over what they are expected to return. Whatever
the stakes, and however they follow from earlier results, R has a mean of 1, and so has
1 - t + t R for any t from 0 to 1 that is fixed before the deal. The product over the coups is then
a martingale, and by Ville's inequality it ever reaches 1 / a with a chance of at most a.

Losses are tested alike. If R is at most M, then 1 + t (1 - R) / (M - 1) has a mean of 1 too, and
is never negative.

Several values of t are tried: alike on every coup, and in proportion to the stake, which catches a
bettor who bets high only when the result is known.
"""

from collections import OrderedDict
from collections.abc import Iterator
from fractions import Fraction
from math import exp, log1p
from operator import add

from odds.errors import OddsError, quoted
from odds.logs.memo import Memo
from odds.numbers import decimal_text
from odds.validate.findings import ERROR, Finding
from odds.validate.log.frequencies import spell_p
from odds.validate.log.report import BettorMoney
from odds.validate.log.settlement import Settlement

_TILTS = (0.004, 0.015, 0.05, 0.15, 0.4, 0.8)
# Bets on one coup are not independent, so they wait here to be taken together.
_OPEN_COUPS = 20_000


_EACH_WAY = 2 * len(_TILTS)


def _steps(key: tuple[float, float, float]) -> list[float]:
    """The log of each martingale's factor: first those that test wins, then losses."""
    ratio, most, weight = key
    gains = ratio - 1, (1 - ratio) / (most - 1) if most > 1 else 0.0
    return [log1p(t * scale * gain) for gain in gains for scale in (1, weight) for t in _TILTS]


class _Bettor:
    __slots__ = ("is_loser", "largest_stake", "peak", "wealth")

    def __init__(self) -> None:
        self.wealth = [0.0] * (2 * _EACH_WAY)
        self.peak = self.largest_stake = 0.0
        self.is_loser = False  # at the peak


class LuckCheck:
    def __init__(self) -> None:
        self._open: OrderedDict[tuple[str, int], tuple[float, ...]] = OrderedDict()
        self._bettors: dict[str, _Bettor] = {}
        self._steps = Memo(_steps)

    def add(self, bettor: str, coup: int, money: tuple[float, ...]) -> None:
        """`money` is what was staked, what the rules return, their mean return and their most."""
        key = bettor, coup
        self._open[key] = tuple(map(add, self._open[key], money)) if key in self._open else money
        if len(self._open) > _OPEN_COUPS:
            self._close()

    def _close(self) -> None:
        (name, _), (staked, returned, expected, most) = self._open.popitem(last=False)
        bettor = self._bettors.get(name) or self._bettors.setdefault(name, _Bettor())
        if expected > 0:
            bettor.largest_stake = max(bettor.largest_stake, staked)
            steps = self._steps[returned / expected, most / expected, staked / bettor.largest_stake]
            bettor.wealth = list(map(add, bettor.wealth, steps))
            if (peak := max(bettor.wealth)) > bettor.peak:
                bettor.peak, bettor.is_loser = peak, bettor.wealth.index(peak) >= _EACH_WAY

    def is_loser(self, bettor: str) -> bool:
        """Whether it is a bettor's losses, and not his wins, that are least likely."""
        return self._bettors[bettor].is_loser

    def p_values(self) -> Iterator[tuple[str, float]]:
        """Each bettor's, corrected for the bettors, for both ways and for the values of t."""
        while self._open:
            self._close()
        tests = len(self._bettors) * 2 * _EACH_WAY
        return ((name, tests * exp(-each.peak)) for name, each in self._bettors.items())


MAX_BETTORS = 1_000_000
_MOST_NAMED = 50


class Winnings:
    """Adds up the money of each bettor, and says whose is more than chance can explain."""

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
            verb = "lose" if self.luck.is_loser(name) else "win"
            who = f"The bettor {quoted(name)} {verb}s" if name else f"The bets {verb}"
            yield Finding(
                "bettor_luck",
                ERROR,
                f"{who} more than chance can explain, over all of the log or its first part: "
                f"{spell_p(p_value)}. In all, {staked} is staked and nets {net}, where {expected} "
                "is expected.",
            )
