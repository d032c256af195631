"""The rules of a session, with every amount as a whole number of lattice steps."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor, inf

from odds.risk.lattice import Lattice, Stretch
from odds.risk.plan import SessionPlan
from odds.risk.systems import Memory

ENDS = ("goal", "stop_loss", "limit", "ruin", "coups")


@dataclass(frozen=True)
class StakedStretch(Stretch):
    """A stretch with what one coup puts up at the base stake, at most and on average."""

    put_up: Fraction
    mean_put_up: Fraction


class SessionRules:
    """A plan on its lattice, whose step is `unit` in money.

    `stretches` are played in order. Play with no cap on coups has one stretch, of 0 coups.
    """

    def __init__(self, plan: SessionPlan) -> None:
        self.plan, self.system = plan, plan.system
        rows = plan.rows
        lattice = Lattice.of((stakes.net, coups) for stakes, coups in rows)
        self.unit = unit = lattice.unit
        self.stretches = [
            StakedStretch(each.coup, coups, stakes.put_up / unit, stakes.mean_staked / unit)
            for each, (stakes, coups) in zip(lattice.stretches, rows, strict=True)
        ]
        self.goal = ceil(plan.goal / self.unit) if plan.goal else inf
        self.stop = floor(-plan.stop_loss / self.unit) if plan.stop_loss else -inf
        # A schedule is flat, and the plan has checked its stakes against the limit.
        self.limit = plan.limit // plan.stakes.stake if plan.limit and plan.stakes else None
        self._funds = plan.bankroll / self.unit if plan.bankroll else None

    def within_limit(self, memory: Memory) -> tuple[Memory, int]:
        """The system's memory and stake once the limit has had its say. A stake of 0 stops."""
        units = self.system.wanted(memory)
        if self.limit is None or units <= self.limit:
            return memory, units
        if self.plan.at_limit == "reset":
            return self.system.start, self.system.wanted(self.system.start)
        return memory, self.limit if self.plan.at_limit == "cap" else 0

    def lowest(self, units: int, stretch: StakedStretch) -> int | float:
        """The least net at which this stake is played in full."""
        if self._funds is None:
            return self.stop + 1
        return max(self.stop + 1, ceil(units * stretch.put_up - self._funds))

    def stake(self, net: int, units: int, stretch: StakedStretch) -> int | str:
        """What is really staked of the `units` that the limit allows, or why play ends here."""
        if net >= self.goal:
            return "goal"
        if net <= self.stop:
            return "stop_loss"
        if not units:
            return "limit"
        if self._funds is None or not stretch.put_up:
            return units
        affordable = (self._funds + net) // stretch.put_up
        if affordable >= units:
            return units
        return affordable if affordable and self.plan.if_short == "rest" else "ruin"
