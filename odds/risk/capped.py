"""The cost of play with a cap on coups: estimated first, and kept within limits."""

from collections.abc import Iterator
from decimal import Decimal
from math import comb, exp, gcd, inf, log, log10, pi, sqrt

from odds.errors import Argument, OddsError
from odds.progress import Progress
from odds.risk.end_chances import EndChances
from odds.risk.limits import (
    MAX_COUPS,
    MAX_DROPPED,
    MAX_EXACT_DIGITS,
    MAX_LIVE_STATES,
    MAX_SYSTEM_MOVES,
    too_large,
    too_large_for_exact,
)
from odds.risk.rules import SessionRules
from odds.risk.scouting import least_moves
from odds.risk.stepping import Stepper
from odds.risk.systems import FLAT

# An exact move costs one plain move more for so many digits, and a live state one more state.
_DIGITS_PER_MOVE = 150
_DIGITS_PER_STATE = 300
# A move costs one plain move more for so many live states, which outgrow the processor's caches.
_STATES_PER_MOVE = 200_000
# After so many moves, the growth of a system's states is taken as a guide to the rest.
_TRIAL_WORK = 500_000
# If bounds cannot be as narrow as the first, they are let widen towards the second, which is far
# less work.
_NARROW, _WIDE = 1e-9, 1e-5


def play_to_cap(
    rules: SessionRules, aim: Decimal, most_work: int, progress: Progress
) -> EndChances:
    """Bounds that drop a chance of at most `aim`, unless a system has too many states for that."""
    cap, flat = _cap(rules), rules.system == FLAT
    floor = aim / MAX_SYSTEM_MOVES
    work, widest = _flat_cost(rules, -float(floor.ln())) if flat else (least_moves(rules), 0)
    if work > most_work or widest > MAX_LIVE_STATES:
        raise too_large(rules.plan, work / most_work, widest)
    stepper = Stepper(rules, floor, exact=False)
    budget = _Budget(rules, most_work)
    for step in stepper:
        if not flat:
            budget.keep(stepper, step)
        elif stepper.cells > 2 * MAX_LIVE_STATES or stepper.work > 2 * most_work:
            raise too_large(rules.plan, stepper.work * cap / step / most_work, stepper.cells)
        progress(step, cap)
    return stepper.end_chances()


def play_to_cap_exactly(rules: SessionRules, progress: Progress) -> EndChances:
    """The exact answer, or a refusal that gives its cost."""
    cap = _cap(rules)
    digits = sum(stretch.coups * log10(stretch.coup.total) for stretch in rules.stretches)
    flat = rules.system == FLAT

    def check(work: float, states: float) -> None:
        if (
            digits > MAX_EXACT_DIGITS
            or work * (1 + digits / _DIGITS_PER_MOVE) > MAX_SYSTEM_MOVES
            or states * (1 + digits / _DIGITS_PER_STATE) > MAX_LIVE_STATES
        ):
            raise too_large_for_exact(digits, max(work, cap))

    check(*_flat_cost(rules, inf) if flat else (cap, 1))
    stepper = Stepper(rules, Decimal(0), exact=True)
    works = [0]
    for step in stepper:
        works.append(stepper.work)
        growth = 1.0 if flat or stepper.work < _TRIAL_WORK else _growth(works, cap)
        each = 0 if flat else works[-1] - works[-2]
        check(stepper.work + each * (1 + growth) / 2 * (cap - step), stepper.cells * growth)
        progress(step, cap)
    return stepper.end_chances()


def _growth(works: list[int], cap: int) -> float:
    """How many times the last step's states there will be at the cap, if they keep to a power."""
    step = len(works) - 1
    earlier = step * 3 // 4
    if not earlier:
        return 1
    ratio = (works[step] - works[step - 1]) / (works[earlier] - works[earlier - 1])
    return exp(min(max(log(ratio), 0) / log(step / earlier) * log(cap / step), 100))


class _Budget:
    """Shares out the work that is left among the steps that are left."""

    def __init__(self, rules: SessionRules, work: int) -> None:
        self._plan, self._cap, self._allowed = rules.plan, _cap(rules), work
        self._moves, self._spent, self._dropped = 0, 0.0, 0.0
        self._lives = [0.0]

    def keep(self, stepper: Stepper, step: int) -> None:
        """Drop a system's least likely states if they are too many, or refuse if that is vain."""
        cost = (stepper.work - self._moves) * (1 + stepper.cells / _STATES_PER_MOVE)
        self._moves, self._spent = stepper.work, self._spent + cost
        self._lives.append(_log(stepper.live))
        steps = self._steps_left(step, _log(stepper.floor))
        share = MAX_LIVE_STATES / max(stepper.cells, 1)
        # At first there is no telling how soon play will end.
        if self._spent > self._allowed / 20:
            left = max(self._allowed - self._spent, self._allowed / 20)
            share = min(share, left / steps / cost)
        if share < 1:
            stepper.keep_only(max(share, 0.5))
        dropped, before = float(stepper.dropped), self._dropped
        self._dropped = dropped
        if _NARROW < dropped + (dropped - before) * steps < _WIDE / 10:
            stepper.floor *= 10
        hopeless = stepper.dropped > MAX_DROPPED or (step > 50 and (dropped - before) * steps > 20)
        if hopeless or self._spent > 2 * self._allowed:
            raise too_large(self._plan, None, None)

    def _steps_left(self, step: int, log_floor: float) -> float:
        earlier = step * 3 // 4
        fall = (self._lives[earlier] - self._lives[step]) / (step - earlier)
        to_floor = (self._lives[step] - log_floor) / fall if fall > 0 else inf
        return max(min(self._cap - step, to_floor), 1)


def _log(chance: Decimal) -> float:
    power = chance.adjusted()
    return power * log(10) + log(chance.scaleb(-power)) if chance else -inf


def _cap(rules: SessionRules) -> int:
    cap = rules.plan.cap or 0
    if cap > MAX_COUPS:
        raise OddsError(
            "with a goal, stop loss, bankroll or system, the most coups is {:,}. Give fewer, or "
            "leave out {} and give a goal and a stop loss.",
            MAX_COUPS,
            Argument("coups"),
        )
    return cap


def _flat_cost(rules: SessionRules, depth: float) -> tuple[float, float]:
    """About how many moves flat play takes, and its most states at once, if it drops the chances
    below e^-depth. This only decides what is refused, so a normal curve will do."""
    bottom = min(rules.lowest(1, stretch) for stretch in rules.stretches)
    work = widest = mean = variance = low = high = 0.0
    spacing, mixes, earlier = 0, 1, 1
    for moves, coups, done in _stretches(rules):
        total = sum(moves.values())
        drift = sum(move * weight for move, weight in moves.items()) / total
        mean += coups * drift
        variance += coups * sum((move - drift) ** 2 * (w / total) for move, w in moves.items())
        low, high = low + coups * min(moves), high + coups * max(moves)
        spacing = gcd(spacing, *[move - min(moves) for move in moves])
        earlier = mixes if done == coups else earlier
        mixes = min(earlier * comb(done + len(moves) - 1, len(moves) - 1), 10**15)
        spread = sqrt(2 * depth * variance) if variance else 0
        width = min(high, mean + spread, rules.goal) - max(low, mean - spread, bottom)
        states = min(max(width, 0) / (spacing or 1) + 1, mixes)
        work, widest = work + coups * (states * len(moves) + 40), max(widest, states)
        if pi**2 * variance / 2 > depth * (rules.goal - bottom) ** 2:
            break  # Hardly any play stays between the barriers for so long.
    return work, widest


def _stretches(rules: SessionRules) -> Iterator[tuple[dict[int, int], int, int]]:
    """The moves that are stepped, some coups of them, and the coups so far in their stretch."""
    for stretch in rules.stretches:
        moves = (stretch.decisions or stretch.moves) if len(rules.stretches) == 1 else stretch.moves
        done = 0
        while done < stretch.coups:
            coups = min(done // 16 + 1, stretch.coups - done)
            done += coups
            yield moves, coups, done
