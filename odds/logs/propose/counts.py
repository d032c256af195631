"""Columns that count coups: for a whole run of them, or running from row to row."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from odds.logs.evidence import Evidence
from odds.logs.headings import HeadingWords
from odds.logs.propose.draft import Draft
from odds.logs.propose.matching import LEAST_AGREEMENT
from odds.logs.records import RunningCount
from odds.logs.remarks import count_subject
from odds.logs.roles import WINNERS
from odds.logs.table import count_value
from odds.sheets.columns import SampleColumn

_WHOLE = re.compile("[0-9]{1,18}")


def find_counts(draft: Draft, each_row: bool = False) -> None:
    """Find columns such as `stats.player_wins`, whose number stands for many coups."""
    for column, heading in draft.free():
        is_whole = column.filled and all(map(_WHOLE.fullmatch, column.filled))
        may_count = is_whole and (each_row or _is_steady_count(column, heading))
        if may_count and (subject := count_subject(column.heading)):
            draft.take("count", [column], of=subject)


def _is_steady_count(column: SampleColumn, heading: HeadingWords) -> bool:
    """A count that moves with each coup runs from a start that the log need not show."""
    runs = sum(1 for _ in groupby(filter(None, column.cells)))
    is_steady = runs <= len(column.cells) / 10 + (len(column.cells) > 1)
    is_named = heading.says("stats", "total", "count", "win") or heading.text.endswith("s")
    return is_steady and is_named


def find_running_counts(draft: Draft) -> None:
    """Find columns such as `player_wins`, before their first 0s and 1s pass for flags.

    If one column counts up, accept all such headings.
    """
    named = {
        column: winner
        for column, heading in draft.free()
        if (winner := _counted(heading)) and column.filled
        if None not in map(count_value, column.filled)
    }
    if any(map(_runs, named)) or _rise_together(list(named)):
        for column in filter(_is_no_flag, named):
            draft.take("running_count", [column], of=named[column])


def _is_no_flag(column: SampleColumn) -> bool:
    numbers = _numbers(column)
    return max(numbers) > 1 or numbers == sorted(numbers)


def _counted(heading: HeadingWords) -> str:
    winners = heading.words.intersection(WINNERS)
    is_count = heading.says("win", "count") or heading.text.lower().endswith("ties")
    is_plain = heading.says_only(*winners, "win", "count", "total", "balance")
    return min(winners) if len(winners) == 1 and is_count and is_plain else ""


def _numbers(column: SampleColumn) -> list[int]:
    return [value for value in map(count_value, column.cells) if value is not None]


def _runs(column: SampleColumn) -> bool:
    """Whether it mostly moves by one in one direction, and more often than shoes change."""
    numbers = _numbers(column)
    steps = Counter(b - a for a, b in pairwise(numbers) if a != b)
    by_one = max(steps[1], steps[-1])
    return max(numbers) > 1 and by_one >= max(0.7 * steps.total(), len(numbers) / 30)


def _rise_together(columns: Sequence[SampleColumn]) -> bool:
    """In a few rows, no count need reach 2."""
    sums = list(map(sum, zip(*map(_numbers, columns), strict=False)))
    are_plural = all(column.heading.lower().endswith("s") for column in columns)
    return are_plural and len(columns) > 1 and len(sums) > 1 and sums == [*range(1, len(sums) + 1)]


def settle_running_counts(draft: Draft, evidence: Sequence[Evidence]) -> None:
    """Keep those that the sample bears out. Another may count something else, and is unknown."""
    for column in draft.of("running_count"):
        counts = (RunningCount(column, draft.setting(column, "of"), lag) for lag in (False, True))
        best = max(counts, key=lambda count: _fit(count, evidence))
        if column in draft.written or _fit(best, evidence) >= LEAST_AGREEMENT:
            draft.fill(column, before=best.lag)
        else:
            draft.leave_unknown([column])


def _fit(count: RunningCount, evidence: Sequence[Evidence]) -> float:
    """The share of its steps that are right, or 0 if it is a streak or mainly stands still."""
    steps = _steps(count, evidence)
    going_on = [step for step in steps if step]
    misses = sum(step != due for step, due in going_on)
    is_streak = len(steps) - len(going_on) > len(steps) / 20
    is_idle = misses > max(sum(due for _, due in going_on) / 2, 2)
    return 0 if is_streak or is_idle else 1 - misses / max(len(going_on), 1)


def _steps(count: RunningCount, evidence: Sequence[Evidence]) -> list[tuple[int, bool] | None]:
    """How far it moves in each row, and how far it should. None where it starts again."""
    cells = zip(map(count_value, count.column.cells), evidence, strict=True)
    rows = [(value, count.winner in e.tags) for value, e in cells if value is not None and e.tags]
    return [
        (value - last, before if count.lag else won) if value >= min(last, 2) else None
        for (last, before), (value, won) in pairwise(rows)
    ]
