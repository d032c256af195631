"""Play with a cap on coups, carried forward one decision at a time.

A push changes nothing, so only the decisions are stepped, and their number M is binomial. A state
that is reached by m decisions is final with the chance that M = m, or that M >= m if play ends
there. Banker's nets then lie 39 steps apart, which saves as many times the work. A schedule of
several stretches has no such M: there every coup is stepped, as if none were a push.

A path's weight is a product of whole weights, and is divided by their total only at the end. It
goes through each rounding at most once, which is what `end_chances.ROUNDING` asks.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import chain, repeat
from math import inf

from odds.risk.cost import LIMIT, MOVES_PER_SECOND, WorkMeter
from odds.risk.end_chances import EndChances, Scalar
from odds.risk.rules import SessionRules, StakedStretch
from odds.risk.systems import Memory

WeightsByNet = dict[int, Scalar]

# Setting up the row of one memory takes as long as so many moves.
_ROW_MOVES = 40
# A move takes one more for so many live states, which outgrow the processor's caches.
_STATES_PER_MOVE = 200_000
_STATE_BYTES = 400
# An exact move takes one more for so many digits.
_DIGITS_PER_MOVE = 150


class Stepper:
    """Play that drops a chance of at most `aim` in all. Iterate over it to make the steps.

    An aim of 0 gives exact weights, which have up to so many `digits`.
    """

    def __init__(
        self, rules: SessionRules, aim: Decimal, meter: WorkMeter, digits: float = 0
    ) -> None:
        self._rules, self._meter, self._exact, self._digits = rules, meter, not aim, digits
        # States below this chance are dropped. Each one took a move to make, so they are too few
        # to add up to the aim.
        self._floor = aim / int(LIMIT.seconds * MOVES_PER_SECOND)
        one: Scalar = 1 if self._exact else Decimal(1)
        self._rows: dict[Memory, WeightsByNet] = {rules.system.start: {0: one}}
        self._finals: dict[tuple[str, int], Scalar] = defaultdict(int)
        self._live = self._dropped = self._coups = 0 * one
        self._staked: dict[Fraction, Scalar] = defaultdict(int)
        self._just, self._at_least = decision_weights(rules.stretches, one)
        self._step = 0
        self.size = 0.0  # about the bytes that the states take

    def __iter__(self) -> Iterator[int]:
        stretches = self._rules.stretches
        # After a schedule's last coup, the funds are tested against its last stakes.
        for step, stretch in enumerate(
            chain(*[repeat(stretch, stretch.coups) for stretch in stretches], stretches[-1:])
        ):
            self._step = step
            playing = self._settle(stretch)
            self._stop_at_cap(playing)
            if not playing or step == len(self._just) - 1:
                return
            self._deal(playing, stretch)
            yield step + 1

    @property
    def live(self) -> Decimal:
        """The chance that play went on to the last step. Exact play never ends for being rare."""
        if self._exact:
            return Decimal(1)
        return Decimal(self._live * self._at_least[self._step + 1] / self._at_least[0])

    @property
    def rows(self) -> Mapping[Memory, WeightsByNet]:
        """The states that the last step made."""
        return self._rows

    def end_chances(self) -> EndChances:
        """What was found, once the steps are over."""
        total = self._at_least[0]

        def share(weight: Scalar) -> Scalar:
            return weight if self._exact else weight / total

        staked = sum(put_up * Fraction(share(units)) for put_up, units in self._staked.items())
        return EndChances(
            {final: share(weight) for final, weight in self._finals.items()},
            Fraction(share(self._coups)),
            Fraction(staked),
            self._exact,
            Fraction(share(self._dropped)),
            total if self._exact else 1,
        )

    def _settle(self, stretch: StakedStretch) -> list[tuple[Memory, int, WeightsByNet]]:
        """The rows that play on, with their stakes. Other states are ended or dropped."""
        rules, reached = self._rules, self._at_least[self._step]
        least = self._floor * self._at_least[0] / reached if self._floor and reached else 0
        playing = []
        for remembered, row in self._rows.items():
            memory, units = rules.within_limit(remembered)
            low, goal = rules.lowest(units, stretch) if units else inf, rules.goal
            for net in [n for n, weight in row.items() if weight < least or not low <= n < goal]:
                weight, stake = row.pop(net), rules.stake(net, units, stretch)
                if isinstance(stake, str):
                    self._finals[stake, net] += weight * reached
                elif weight < least:
                    self._dropped += weight * reached
                else:
                    playing.append((memory, stake, {net: weight}))
            if row:
                playing.append((memory, units, row))
        return playing

    def _stop_at_cap(self, playing: list[tuple[Memory, int, WeightsByNet]]) -> None:
        just, finals = self._just[self._step], self._finals
        if not just:
            return
        unlikely = self._floor and just < self._floor * self._at_least[self._step]
        for _, _, row in playing:
            if unlikely:
                self._dropped += just * sum(row.values())
                continue
            for net, weight in row.items():
                finals["coups", net] += weight * just

    def _deal(
        self, playing: list[tuple[Memory, int, WeightsByNet]], stretch: StakedStretch
    ) -> None:
        kind = int if self._exact else Decimal
        moves = stretch.decisions if len(self._rules.stretches) == 1 else stretch.moves
        odds = [(move, kind(weight)) for move, weight in moves.items()]
        self._rows = {}
        rows = self._rows
        live = staked = kind(0)
        for memory, units, row in playing:
            weight = sum(row.values())
            live, staked = live + weight, staked + units * weight
            for move, times in odds:
                after = self._rules.system.after(memory, units, move > 0)
                rows[after] = _moved(row, move * units, times, rows.get(after))
        # By Wald's identity, a decision that is dealt stands for total / (total - pushes) coups.
        coups = self._at_least[self._step + 1] * stretch.coup.total
        self._coups += live * coups
        self._staked[stretch.mean_put_up] += staked * coups
        self._live = live * sum(moves.values())
        self._count(sum(len(row) for _, _, row in playing) * len(odds) + _ROW_MOVES * len(playing))

    def _count(self, moves: int) -> None:
        states = sum(map(len, self._rows.values())) + 4 * len(self._rows)
        self._meter.spend(moves * (1 + states / _STATES_PER_MOVE + self._digits / _DIGITS_PER_MOVE))
        self.size = (states + len(self._finals)) * (_STATE_BYTES + self._digits)


def _moved(row: WeightsByNet, by: int, times: Scalar, onto: WeightsByNet | None) -> WeightsByNet:
    if onto is None:
        return {net + by: weight * times for net, weight in row.items()}
    for net, weight in row.items():
        net += by
        onto[net] = onto[net] + weight * times if net in onto else weight * times
    return onto


def decision_weights(
    stretches: list[StakedStretch], one: Scalar
) -> tuple[list[Scalar], list[Scalar]]:
    """For each m, the weight of all the ways to fill out m given decisions to the cap: with
    pushes alone, and with anything."""
    pushes = stretches[0].moves.get(0, 0) if len(stretches) == 1 else 0
    just, at_least = [one], [one]
    for stretch in reversed(stretches):
        deciding = stretch.coup.total - pushes
        for left in range(stretch.coups, 0, -1):
            ways = just[-1] * (left * pushes)
            just.append(ways // len(just) if isinstance(one, int) else ways / len(just))
            at_least.append(just[-1] + deciding * at_least[-1])
    return just[::-1], at_least[::-1]
