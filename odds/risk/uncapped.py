"""Play that only a barrier ends: the choice among the solvers, and the limits on their work.

Sweeps suit play that ends soon, however many states it has. Elimination suits play that wanders
for long in small moves. A short trial of the first shows what it would cost, and the second is
used if it is cheaper. Packed sweeps take the chains that are too large for both.
"""

from decimal import Decimal
from fractions import Fraction
from math import log10

from odds.progress import Progress
from odds.risk.chain import Chain
from odds.risk.elimination import Elimination, in_order_work
from odds.risk.end_chances import EndChances
from odds.risk.limits import (
    MAX_DROPPED,
    MAX_EXACT_DIGITS,
    MAX_LIVE_STATES,
    MAX_STATES,
    MAX_SYSTEM_MOVES,
    too_large,
    too_large_for_exact,
)
from odds.risk.packed import MAX_NETS, PackedSweeps
from odds.risk.rules import SessionRules
from odds.risk.scouting import least_moves
from odds.risk.sweeping import Sweeps
from odds.risk.systems import FLAT
from odds.risk.worst_case import WorstCase

_SMALL_CHAIN = 3000
_SMALL_WORK = 300_000
_TRIAL_WORK = 3_000_000
_MOST_TO_ELIMINATE = 200_000
# So many of a sweep's moves take the time of one of elimination's.
_SWEPT_PER_MOVE = 2
# Most states of a system have one source, and cost far less than the width of the chain suggests.
_SYSTEM_SAVING = 10
_HARDLY_BEGUN = Decimal("0.9")
# An exact move costs about as much as a plain one, times the square of its digits over this.
_DIGITS_PER_MOVE = 300


def play_to_end(
    rules: SessionRules, aim: Decimal, most_work: int, progress: Progress
) -> EndChances:
    """Bounds that drop a chance of at most `aim`, unless a system has too many states for that."""
    nets = int(rules.goal - rules.lowest(1, rules.stretches[0]))
    flat = rules.system == FLAT
    if flat and nets > MAX_LIVE_STATES:
        raise too_large(rules.plan, None, nets)
    chain = Chain(rules)
    if chain.open_all(_SMALL_CHAIN) and (found := _eliminate(chain, _SMALL_WORK, _quiet)):
        return found
    most_swept = _SWEPT_PER_MOVE * most_work
    if not flat and (work := least_moves(rules)) > most_swept:
        return _eliminate_or_refuse(rules, most_work, work / most_swept, progress)
    sweeps = Sweeps(chain)
    while sweeps.waiting > aim and sweeps.work < _TRIAL_WORK:
        sweeps.sweep()
    work = sweeps.work_to(aim)
    if flat and work > most_swept:
        return _eliminate_or_refuse(rules, most_work, work / most_swept, progress)
    if not flat and work > most_swept / 4 and chain.memories * nets > MAX_STATES:
        worst = WorstCase.of(rules)
        if worst.most - worst.least < MAX_NETS:
            return _sweep(PackedSweeps(rules, worst), rules, aim, most_swept, progress)
    if work > _TRIAL_WORK and (found := _try_elimination(rules, min(work, most_work), progress)):
        return found
    return _sweep(sweeps, rules, aim, most_swept, progress)


def play_to_end_exactly(rules: SessionRules, progress: Progress) -> EndChances:
    """The exact answer, or a refusal that gives its cost."""
    chain = Chain(rules)
    finite = chain.open_all(2 * _SMALL_CHAIN)
    # The denominator is a determinant, with a row of weights for each state.
    digits = sum(map(bool, chain.successors)) * log10(sum(chain.weights))
    most_work = MAX_SYSTEM_MOVES / (10 + (digits / _DIGITS_PER_MOVE) ** 2)
    if not finite or digits > MAX_EXACT_DIGITS:
        raise too_large_for_exact(digits, len(chain) * len(chain.weights))
    if not _eliminate(chain, min(most_work, _TRIAL_WORK), _quiet):
        raise too_large_for_exact(digits, min(most_work, _TRIAL_WORK))
    found = Elimination(chain, Fraction).solve(_TRIAL_WORK, progress)
    assert found
    return found


def _eliminate_or_refuse(
    rules: SessionRules, most_work: int, swept: float, progress: Progress
) -> EndChances:
    """For a chain whose sweeps would take `swept` times the limit."""
    chain, flat = Chain(rules), rules.system == FLAT
    if chain.open_all(_MOST_TO_ELIMINATE):
        work = in_order_work(chain) / (1 if flat else _SYSTEM_SAVING)
        allowed = work <= most_work
        # The width overstates the work if only a jackpot spans it, so a small chain has a trial.
        most = most_work if allowed else _TRIAL_WORK * (len(chain) < 10 * _SMALL_CHAIN)
        if most and (found := _eliminate(chain, most, progress)):
            return found
        if allowed and flat:
            return Elimination(chain, Decimal).solve_in_order(progress)
        swept = swept if allowed else min(swept, work / most_work)
    raise too_large(rules.plan, swept if swept < 1e9 else None, None)


def _try_elimination(
    rules: SessionRules, most_work: float, progress: Progress
) -> EndChances | None:
    # A chain of its own, so that states which the sweeps would never open take none of their room.
    chain = Chain(rules)
    most_states = min(_MOST_TO_ELIMINATE, int(most_work / 100))
    return _eliminate(chain, most_work, progress) if chain.open_all(most_states) else None


def _eliminate(chain: Chain, most_work: float, progress: Progress) -> EndChances | None:
    return Elimination(chain, Decimal).solve(most_work, progress)


def _sweep(
    sweeps: Sweeps | PackedSweeps,
    rules: SessionRules,
    aim: Decimal,
    most_work: int,
    progress: Progress,
) -> EndChances:
    """Until what waits hardly matters, or the work runs out."""
    done = 0.0
    while sweeps.waiting > (enough := max(aim, sweeps.stuck / 10)) and sweeps.work < most_work:
        hopeless = sweeps.work > most_work / 4 and sweeps.waiting > _HARDLY_BEGUN
        if hopeless or sweeps.stuck > MAX_DROPPED:
            break
        done = max(done, sweeps.work / most_work, float(sweeps.waiting.ln() / enough.ln()))
        progress(int(1000 * done), 1000)
        sweeps.sweep()
    if sweeps.waiting + sweeps.stuck > MAX_DROPPED:
        raise too_large(rules.plan, None, None)
    progress(1, 1)
    return sweeps.end_chances()


def _quiet(done: int, total: int) -> None:
    """A trial is too short to show."""
