"""An automaton that reads independent coups, and counts a pattern or a run as it goes.

Walking it gives the chance of each count. Solving it gives the chance that it never counts, at a
cost that grows only with the logarithm of the coups.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from decimal import MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Decimal, localcontext
from fractions import Fraction
from itertools import accumulate
from math import lcm
from typing import NamedTuple, TypeVar

from odds.progress import Progress, unwatched
from odds.risk.bounds import Bounds
from odds.risk.series import Coefficients, added, product, quotient

# From a state and a coup's result: the next state, and what is added to the count.
Reader = Callable[[str, str], tuple[str, int]]
Weight = TypeVar("Weight", int, Decimal)
# By count: its chance, and the chance of it or more.
_WithTails = dict[int, tuple[Fraction, Fraction]]

_DIGITS = 38
_ONE = -1  # In an equation, it stands beside the states for the term that has none.


def spelling(pattern: str) -> Reader:
    """Counts each place where the results spell a pattern. A state is as much of it as was read."""

    def read(state: str, result: str) -> tuple[str, int]:
        text = state + result
        ends = (text[start:] for start in range(len(text) + 1))
        return next(end for end in ends if pattern[:-1].startswith(end)), int(text == pattern)

    return read


def running(sides: Collection[str], length: int, exactly: bool = False) -> Reader:
    """Counts a run as it reaches `length`. With `exactly`, one that goes on is taken back."""

    def read(state: str, result: str) -> tuple[str, int]:
        if result not in sides:
            return "", 0
        run = state + result if state.startswith(result) else result
        return run[: length + exactly], (len(run) == length) - (exactly and len(run) == length + 1)

    return read


class CountChance(NamedTuple):
    """The chance of just this count, and of this count or more."""

    count: int  # type: ignore[assignment]
    probability: Bounds
    at_least: Bounds


class Automaton:
    """`moves` has, for each state, the whole weight of each next state with its step in the count.

    The states are numbered from the start outward. A `skipped` result leaves the state alone.
    """

    def __init__(self, read: Reader, chances: Mapping[str, Fraction], skipped: str = "") -> None:
        scale = lcm(*[chance.denominator for chance in chances.values()])
        weights = {result: int(chance * scale) for result, chance in chances.items() if chance}
        self.total = sum(weights.values())
        self.moves: list[dict[tuple[int, int], int]] = []
        states, numbers = [""], {"": 0}
        for state in states:  # The list grows as new states are met.
            self.moves.append(defaultdict(int))
            for result, weight in weights.items():
                after, step = (state, 0) if result == skipped else read(state, result)
                if numbers.setdefault(after, len(states)) == len(states):
                    states.append(after)
                self.moves[-1][numbers[after], step] += weight

    def count_chances(
        self, coups: int, exact: bool, progress: Progress = unwatched
    ) -> list[CountChance]:
        """Each count that can occur, from the lowest up."""
        if exact:
            low = high = _with_tails(self._walk(coups, int, progress), self.total**coups)
        else:
            low, high = (self._bound(coups, way, progress) for way in (ROUND_FLOOR, ROUND_CEILING))
        return [
            CountChance(
                count,
                Bounds(chance, min(high[count][0], Fraction(1))),
                Bounds(tail if place else Fraction(1), min(high[count][1], Fraction(1))),
            )
            for place, (count, (chance, tail)) in enumerate(low.items())
        ]

    def _bound(self, coups: int, rounding: str, progress: Progress) -> _WithTails:
        """Nothing is ever subtracted, so rounding every step one way gives a proved bound."""
        with localcontext(Context(_DIGITS, rounding, MIN_EMIN, traps=[])):
            shares = self._walk(coups, lambda weight: Decimal(weight) / self.total, progress)
            return _with_tails(shares, 1)

    def _walk(
        self, coups: int, number: Callable[[int], Weight], progress: Progress
    ) -> dict[int, Weight]:
        moves = [{move: number(weight) for move, weight in own.items()} for own in self.moves]
        zero = number(0)
        held: dict[int, dict[int, Weight]] = {0: {0: zero + 1}}  # by state, and then by count
        for coup in range(coups):
            before, held = held, defaultdict(dict)
            for state, counts in before.items():
                for (after, step), weight in moves[state].items():
                    into = held[after]
                    for count, so_far in counts.items():
                        into[count + step] = into.get(count + step, zero) + so_far * weight
            progress(coup + 1, coups)
        seen = sorted({count for counts in held.values() for count in counts})
        return {n: sum((counts.get(n, zero) for counts in held.values()), zero) for n in seen}

    def never_counting(self) -> tuple[Coefficients, Coefficients]:
        """The weight of n coups that count nothing is the coefficient of z^n in top / bottom.

        Let G(s) be that series from state s. Then 0 = 1 - G(s) + z times the sum of weight G(t),
        over the moves that count nothing. The states are eliminated, the farthest first. Two rows
        that were last scaled alike leave that scale as a factor, which is taken out (Bareiss).
        """
        rows = []
        for state, moves in enumerate(self.moves):
            row = {after: [0, weight] for (after, step), weight in moves.items() if not step}
            rows.append(row | {_ONE: [1], state: added([-1], row.get(state, []))})
        scales: list[Coefficients] = [[1] for _ in rows]
        while len(rows) > 1:
            last, its_scale = rows.pop(), scales.pop()
            scale = _negated(last.pop(len(rows)))
            for place, row in enumerate(rows):
                if share := row.pop(len(rows), None):
                    factor = its_scale if scales[place] is its_scale else [1]
                    for state in row.keys() | last.keys():
                        own, more = row.get(state, []), last.get(state, [])
                        terms = added(product(scale, own), product(share, more))
                        row[state] = quotient(terms, factor)
                    scales[place] = scale
        return rows[0][_ONE], _negated(rows[0][0])


def _negated(terms: Iterable[int]) -> Coefficients:
    return [-term for term in terms]


def _with_tails(counts: Mapping[int, Weight], total: int) -> _WithTails:
    tails = reversed(list(accumulate(reversed(list(counts.values())))))
    return {
        count: (Fraction(weight) / total, Fraction(tail) / total)
        for (count, weight), tail in zip(counts.items(), tails, strict=True)
    }
