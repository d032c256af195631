"""Columns such as `player_wins` that keep a running count of the winners."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from odds.logs.evidence import Evidence
from odds.logs.headings import SIDES, HeadingWords, read_heading
from odds.logs.leftovers import Leftover
from odds.logs.propose.draft import Layout
from odds.logs.propose.matching import LEAST_AGREEMENT
from odds.sheets.columns import Column
from odds.sheets.sheet import label_text

_WINNERS = frozenset([*SIDES, "tie"])


class RunningCount(NamedTuple):
    """It counts `winner` up to this row's coup or, with `lag`, up to the one before."""

    column: Column
    winner: str
    lag: bool = False


def tally_value(cell: str) -> int | None:
    text = label_text(cell)
    return int(text) if text.isdecimal() and len(text) < 19 else None


def find_tallies(layout: Layout) -> None:
    """Take them before their first 0s and 1s pass for flags. One that runs vouches for the rest."""
    named = [
        column
        for column, heading in layout.free()
        if _counted(heading) and column.filled and None not in map(tally_value, column.filled)
    ]
    if any(map(_runs, named)) or _rise_together(named):
        layout.take("tally", filter(_is_no_flag, named))


def _is_no_flag(column: Column) -> bool:
    numbers = _numbers(column)
    return max(numbers) > 1 or numbers == sorted(numbers)


def _counted(heading: HeadingWords) -> str:
    winners = heading.words & _WINNERS
    is_count = heading.says("win", "count") or heading.text.lower().endswith("ties")
    is_plain = heading.says_only(*winners, "win", "count", "total", "balance")
    return min(winners) if len(winners) == 1 and is_count and is_plain else ""


def _numbers(column: Column) -> list[int]:
    return [value for value in map(tally_value, column.cells) if value is not None]


def _runs(column: Column) -> bool:
    """Whether it mostly moves by one in one direction, and more often than shoes change."""
    numbers = _numbers(column)
    steps = Counter(b - a for a, b in pairwise(numbers) if a != b)
    by_one = max(steps[1], steps[-1])
    return max(numbers) > 1 and by_one >= max(0.7 * steps.total(), len(numbers) / 30)


def _rise_together(columns: Sequence[Column]) -> bool:
    """In a few rows, no count need reach 2."""
    sums = list(map(sum, zip(*map(_numbers, columns), strict=False)))
    are_plural = all(column.heading.lower().endswith("s") for column in columns)
    return are_plural and len(columns) > 1 and len(sums) > 1 and sums == [*range(1, len(sums) + 1)]


def settle_tallies(layout: Layout, evidence: Sequence[Evidence]) -> list[RunningCount]:
    """Those that the sample bears out. Another may count something else, and accuses nobody."""
    running_counts = []
    for column in layout.roles.pop("tally", []):
        winner = _counted(read_heading(column.heading))
        best = max(
            (RunningCount(column, winner, lag) for lag in (False, True)),
            key=lambda t: _fit(t, evidence),
        )
        if _fit(best, evidence) >= LEAST_AGREEMENT:
            running_counts.append(best)
            layout.take("tally", [column])
            layout.notes.append(f"{column.name} is read as a running count.")
        else:
            remedy = "If it counts the coups, give them in order, a row for each"
            layout.set_apart([column], Leftover(column.name, "a running count", remedy))
    return running_counts


def _fit(tally: RunningCount, evidence: Sequence[Evidence]) -> float:
    """The share of its steps that are right, or 0 if it is a streak or mainly stands still."""
    steps = _steps(tally, evidence)
    going_on = [step for step in steps if step]
    misses = sum(step != due for step, due in going_on)
    is_streak = len(steps) - len(going_on) > len(steps) / 20
    is_idle = misses > max(sum(due for _, due in going_on) / 2, 2)
    return 0 if is_streak or is_idle else 1 - misses / max(len(going_on), 1)


def _steps(tally: RunningCount, evidence: Sequence[Evidence]) -> list[tuple[int, bool] | None]:
    """How far it moves in each row, and how far it should. None where it starts again."""
    cells = zip(map(tally_value, tally.column.cells), evidence, strict=True)
    rows = [(value, tally.winner in e.tags) for value, e in cells if value is not None and e.tags]
    return [
        (value - last, before if tally.lag else won) if value >= min(last, 2) else None
        for (last, before), (value, won) in pairwise(rows)
    ]
