"""The meter that counts a job's work as it is done, and refuses the job at a limit.

Work is counted in moves. A move carries one chance over one result of a coup, which takes one
product and one sum. No clock is read, so every machine refuses the same jobs.
"""

from typing import NamedTuple

from odds.errors import OddsError

# What one ordinary core does. It only turns moves into a unit that people know.
MOVES_PER_SECOND = 1_700_000


class Cost(NamedTuple):
    """An amount of work and of memory. A second stands for `MOVES_PER_SECOND` moves."""

    seconds: float
    megabytes: float


LIMIT = Cost(seconds=120, megabytes=1000)


class TooMuchWorkError(OddsError):
    """A job is past the limit on its work or on its memory."""


class WorkMeter:
    """Counts the moves of one job. `remedy` tells the user how to make that job smaller."""

    def __init__(self, remedy: str = "", limit: Cost = LIMIT) -> None:
        self.remedy, self.limit = remedy, limit
        self.spent = 0.0

    @property
    def most(self) -> float:
        """The moves that the whole job may take."""
        return self.limit.seconds * MOVES_PER_SECOND

    @property
    def left(self) -> float:
        """The moves that it may still take."""
        return self.most - self.spent

    def with_limit(self, moves: float) -> "WorkMeter":
        """A new meter that allows so many moves, for an attempt that may be given up."""
        return WorkMeter(self.remedy, self.limit._replace(seconds=moves / MOVES_PER_SECOND))

    def spend(self, moves: float) -> None:
        """Count moves. It refuses nothing, so that a solver may stop with what it has found."""
        self.spent += moves

    def expect(self, moves: float = 0, size: float = 0) -> None:
        """Refuse the job now, if it cannot afford so many more moves, or `size` bytes at once."""
        if moves > self.left:
            seconds = (self.spent + moves) / MOVES_PER_SECOND
            raise self._refusal(seconds, self.limit.seconds, "seconds of work")
        if size > self.limit.megabytes * 1e6:
            raise self._refusal(size / 1e6, self.limit.megabytes, "MB of memory")

    def _refusal(self, needed: float, allowed: float, unit: str) -> TooMuchWorkError:
        rounded = max(float(f"{min(needed, 1e9):.2g}"), allowed)
        return TooMuchWorkError(
            "this session would take {:,.0f} {} or more, and the limit is {:,.0f}. {}",
            rounded,
            unit,
            allowed,
            self.remedy,
        )
