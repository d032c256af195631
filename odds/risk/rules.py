"""The rules of a session, with every amount as a whole number of lattice steps."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor, gcd, inf, lcm

from odds.risk.plan import CoupStakes, SessionPlan
from odds.risk.systems import Memory

ENDS = ("goal", "stop_loss", "limit", "ruin", "coups")


@dataclass(frozen=True)
class Leg:
    """A run of coups at the same base stakes. `moves` gives each net its whole weight."""

    moves: dict[int, int]
    put_up: Fraction
    mean_put_up: Fraction
    coups: int

    @property
    def total(self) -> int:
        """The sum of the weights."""
        return sum(self.moves.values())

    @property
    def decisions(self) -> dict[int, int]:
        """The moves that are not pushes."""
        return {move: weight for move, weight in self.moves.items() if move}

    def moment(self, order: int) -> Fraction:
        """The mean of a coup's move to this power."""
        return Fraction(sum(move**order * w for move, w in self.moves.items()), self.total)


class SessionRules:
    """A plan on its lattice, whose step is `unit` in money. With no cap, its leg has 0 coups."""

    def __init__(self, plan: SessionPlan) -> None:
        self.plan, self.system = plan, plan.system
        rows = _rows(plan)
        nets = {net for stakes, _ in rows for net in stakes.net}
        step = gcd(*[net.numerator for net in nets]) or 1
        self.unit = Fraction(step, lcm(*[net.denominator for net in nets]))
        self.legs = [self._leg(stakes, coups) for stakes, coups in rows]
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

    def lowest(self, units: int, leg: Leg) -> int | float:
        """The least net at which this stake is played in full."""
        if self._funds is None:
            return self.stop + 1
        return max(self.stop + 1, ceil(units * leg.put_up - self._funds))

    def stake(self, net: int, units: int, leg: Leg) -> int | str:
        """What is really staked of the `units` that the limit allows, or why play ends here."""
        if net >= self.goal:
            return "goal"
        if net <= self.stop:
            return "stop_loss"
        if not units:
            return "limit"
        if self._funds is None or not leg.put_up:
            return units
        affordable = (self._funds + net) // leg.put_up
        if affordable >= units:
            return units
        return affordable if affordable and self.plan.if_short == "rest" else "ruin"

    def _leg(self, stakes: CoupStakes, coups: int) -> Leg:
        total = lcm(*[chance.denominator for chance in stakes.net.values()])
        moves = {int(net / self.unit): int(chance * total) for net, chance in stakes.net.items()}
        mean_put_up = stakes.put_up if stakes.mean_put_up is None else stakes.mean_put_up
        return Leg(moves, stakes.put_up / self.unit, mean_put_up / self.unit, coups)


def _rows(plan: SessionPlan) -> list[tuple[CoupStakes, int]]:
    """The schedule up to the cap, with equal neighbours joined."""
    left = plan.cap or 0
    rows: list[tuple[CoupStakes, int]] = []
    for stakes, count in plan.schedule:
        played = min(count, left)
        left -= played
        if rows and rows[-1][0] == stakes:
            played += rows.pop()[1]
        if played:
            rows.append((stakes, played))
    return rows or [(plan.first, left)]
