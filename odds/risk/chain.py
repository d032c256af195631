"""The states of play that has no cap on coups, numbered as they are found."""

from fractions import Fraction
from math import inf

from odds.risk.end_chances import EndChances, Scalar
from odds.risk.rules import SessionRules
from odds.risk.systems import Memory


class Chain:
    """State 0 is the start. A state's `stakes` entry is its units, or the name of its end.

    Its `successors` go with `weights`, and are None until it is opened. An end has none. Pushes
    change nothing, so they are left out, and are counted only in the means.
    """

    def __init__(self, rules: SessionRules) -> None:
        self._rules, self._stretch = rules, rules.stretches[0]
        self._moves = list(self._stretch.decisions)
        self.weights = list(self._stretch.decisions.values())
        self.nets: list[int] = []
        self.stakes: list[int | str] = []
        self.successors: list[tuple[int, ...] | None] = []
        self._memories: list[Memory] = []
        self._numbers: dict[Memory, dict[int, int]] = {}
        self._ends: dict[tuple[str, int], int] = {}
        self._lowest: dict[int, int | float] = {0: inf}
        self._find(0, rules.system.start)

    def __len__(self) -> int:
        return len(self.nets)

    @property
    def memories(self) -> int:
        """How many different memories the states have."""
        return len(self._numbers)

    @property
    def size(self) -> int:
        """The memory that it takes, counted in states."""
        return len(self.nets) + self.memories

    def open(self, state: int) -> tuple[int, ...]:
        """The successors of a state that is not an end. New ones join the chain."""
        net, memory, units = self.nets[state], self._memories[state], int(self.stakes[state])
        after = self._rules.system.after
        found = [
            self._find(net + move * units, after(memory, units, move > 0)) for move in self._moves
        ]
        self.successors[state] = successors = tuple(found)
        return successors

    def open_all(self, most: int) -> bool:
        """Whether every state could be opened before there were more than `most`."""
        for state, successors in enumerate(self.successors):
            if self.size > most:
                return False
            if successors is None:
                self.open(state)
        return True

    def rank(self, state: int) -> int:
        """An order in which play mostly goes forward: by the net that the series will end at,
        then deeper into the series."""
        system, memory = self._rules.system, self._memories[state]
        level = self.nets[state] - min(self._moves) * system.owed(memory)
        return (level << 24) + system.order(memory)

    def end_chances(
        self, ends: dict[int, Scalar], decisions: Scalar, units: Scalar, dropped: Scalar
    ) -> EndChances:
        """A solver's result, from each end's chance and the mean decisions and units staked."""
        coups_each = Fraction(self._stretch.coup.total, sum(self.weights))
        return EndChances(
            {(str(self.stakes[end]), self.nets[end]): chance for end, chance in ends.items()},
            Fraction(decisions) * coups_each,
            Fraction(units) * coups_each * self._stretch.mean_put_up,
            exact=isinstance(decisions, Fraction),
            dropped=Fraction(dropped),
        )

    def _find(self, net: int, memory: Memory) -> int:
        rules = self._rules
        memory, units = rules.within_limit(memory)
        row = self._numbers.get(memory)
        if row and net in row:
            return row[net]
        if units not in self._lowest:
            self._lowest[units] = rules.lowest(units, self._stretch)
        in_full = self._lowest[units] <= net < rules.goal
        stake = units if in_full else rules.stake(net, units, self._stretch)
        state = len(self.nets)
        if not isinstance(stake, str):
            self._numbers.setdefault(memory, {})[net] = state
        elif self._ends.setdefault((stake, net), state) != state:
            return self._ends[stake, net]
        self.nets.append(net)
        self.stakes.append(stake)
        self.successors.append(() if isinstance(stake, str) else None)
        self._memories.append(memory)
        return state
