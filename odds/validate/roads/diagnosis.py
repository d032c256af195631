"""Find the habits that account for a road, and the shortest results that show each fault."""

from collections.abc import Callable, Iterator, Sequence
from itertools import filterfalse
from typing import NamedTuple

from odds.scoreboard.drawing import OTHER_CONVENTIONS
from odds.validate.roads.boards import Boards
from odds.validate.roads.cases import EVERY_SEQUENCE
from odds.validate.roads.habits import FAIR, FAULTS, Habits

_MOST_CUTS = 25


class RoadCause(NamedTuple):
    """`fault` is empty if none is known. It is a guess unless `is_sure`."""

    fault: str
    is_sure: bool
    road: str
    habits: Habits  # the scoreboard's, but for this cause
    failing: Sequence[str]


def habits_of(boards: Boards, road: str, sequences: Sequence[str]) -> tuple[Habits, list[str]]:
    """The habits, and the results that they still leave wrong. Fair habits are tried first.

    A habit is taken only if it accounts for many more wrong roads than it would make.
    """
    habits: Habits = frozenset()
    wrong = boards.misfits(habits, road, sequences)
    known = [*OTHER_CONVENTIONS, *(name for name, fault in FAULTS.items() if road in fault.roads)]
    while wrong:
        for tried in (habits | {name} for name in known if name not in habits):
            if not any(boards.fits(tried, road, results) for results in wrong):
                continue
            left = boards.misfits(tried, road, sequences)
            if len({*wrong} - {*left}) > 4 * len({*left} - {*wrong}):
                habits, wrong = tried, left
                break
        else:
            break
    return habits, wrong


def causes(
    boards: Boards, road: str, sequences: Sequence[str], habits: Habits, wrong: Sequence[str]
) -> Iterator[RoadCause]:
    """Each fault among the habits, and then whatever they leave wrong."""
    faults = [name for name in FAULTS if name in habits]
    explained = list(filterfalse({*wrong}.__contains__, sequences))
    for name in faults:
        if failing := boards.misfits(habits - {name}, road, explained):
            yield RoadCause(name, True, road, habits - {name}, failing)
    if not wrong:
        return
    alike = [
        name
        for name, (_, roads, can_show) in FAULTS.items()
        if road in roads and can_show and all(can_show(road, results) for results in wrong)
    ]
    # What goes wrong only where a fault that was found can show is taken for more of the same.
    if habits.isdisjoint(alike):
        yield RoadCause(next(iter(alike), ""), False, road, habits, wrong)


def shortest(boards: Boards, cause: RoadCause) -> str:
    """The shortest results that show a cause. Long ones are cut down for as long as they do."""

    def shows(results: str) -> bool:
        is_wrong = not any(
            boards.fits(h, cause.road, results) for h in (cause.habits, cause.habits & FAIR)
        )
        return is_wrong and (
            not cause.is_sure or boards.fits(cause.habits | {cause.fault}, cause.road, results)
        )

    return _cut_down(boards, next(filter(shows, cause.failing), cause.failing[0]), shows)


def _cut_down(boards: Boards, results: str, shows: Callable[[str], bool]) -> str:
    for _ in range(_MOST_CUTS if len(results) > EVERY_SEQUENCE else 0):
        size = len(results)
        spans = [(start, start + n) for n in (1, 2, 4, 8, 16) for start in range(size)]
        spans += [*((0, n) for n in range(1, size)), *((n, size) for n in range(1, size))]
        cut = sorted(
            {results[:a] + results[b:] for a, b in spans} - {""}, key=lambda x: (len(x), x)
        )
        if new := [each for each in cut if each not in boards.replies]:
            boards.ask(new)
        if (shorter := next(filter(shows, cut), None)) is None:
            break
        results = shorter
    return results
