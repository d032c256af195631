"""Play that only a barrier ends: the choice among the solvers, and the limits on their work.

Sweeps suit play that ends soon, however many states it has. Elimination suits play that wanders
for long in small moves. A short trial of the first shows what it would cost, and the second is
used if it is cheaper. Packed sweeps take the chains that are too large for both.
"""

from decimal import Decimal
from fractions import Fraction
from math import log10

from odds.errors import OddsError
from odds.progress import Progress, unwatched
from odds.risk.chain import Chain
from odds.risk.cost import MAX_EXACT_DIGITS, TooMuchWorkError, WorkMeter, too_many_digits
from odds.risk.elimination import Elimination, in_order_moves
from odds.risk.end_chances import EndChances
from odds.risk.packed import PackedSweeps
from odds.risk.rules import SessionRules
from odds.risk.sweeping import MAX_STATES, Sweeps
from odds.risk.systems import FLAT

_SMALL_CHAIN, _SMALL_MOVES = 3000, 300_000
_TRIAL_MOVES = 1_500_000
_MOST_TO_ELIMINATE = 200_000
_NET_BYTES = 2000
# Unless more is asked for, packed sweeps take the shortest fields, which lose far less than this.
_PACKED_WIDTH = Decimal("1e-4")
# Bounds that are wider than this answer nothing.
_MOST_DROPPED = Decimal("0.5")
# An exact move costs about as much as a plain one, times the square of its digits over this.
_DIGITS_PER_MOVE = 300


def play_to_end(
    rules: SessionRules, aim: Decimal, within: Decimal | None, meter: WorkMeter, progress: Progress
) -> EndChances:
    """Ends that drop a chance of at most `aim`, if that is quick, and else of at most `within`.

    With no `within`, a system that has too many states is followed as far as the meter allows.
    """
    nets = int(rules.goal - rules.lowest(1, rules.stretches[0]))
    flat = rules.system == FLAT
    meter.expect(size=min(nets, 10**30) * _NET_BYTES if flat else 0)
    chain = Chain(rules)
    if chain.open_all(_SMALL_CHAIN) and (found := _eliminate(chain, _SMALL_MOVES, meter)):
        return found
    sweeps, trial_end = Sweeps(chain, meter), meter.spent + _TRIAL_MOVES
    while sweeps.waiting > aim and meter.spent < trial_end:
        sweeps.sweep()
    aim = within or aim
    moves = sweeps.moves_to(aim)
    if not flat and moves > meter.left / 4 and chain.memories * nets > MAX_STATES:
        packed = PackedSweeps(rules, within or _PACKED_WIDTH, meter)
        return _swept(packed, aim, within, meter, progress)
    if moves > _TRIAL_MOVES and (found := _eliminate_all(rules, 2 * moves, meter, progress)):
        return found
    meter.expect(moves if flat else 0)
    return _swept(sweeps, aim, within, meter, progress)


def play_to_end_exactly(rules: SessionRules, meter: WorkMeter, progress: Progress) -> EndChances:
    """The exact ends, or a refusal."""
    chain = Chain(rules)
    finite = chain.open_all(2 * _SMALL_CHAIN)
    # The denominator is a determinant, with a row of weights for each state.
    digits = sum(map(bool, chain.successors)) * log10(sum(chain.weights))
    moves = min(meter.left / (10 + (digits / _DIGITS_PER_MOVE) ** 2), 2 * _TRIAL_MOVES)
    # The same moves on decimals are quick, and show whether those on fractions are too many.
    if not finite or digits > MAX_EXACT_DIGITS or not _eliminate(chain, moves, meter):
        raise too_many_digits(digits)
    found = Elimination(chain, Fraction, meter).solve(progress)
    assert found
    return found


def _eliminate(
    chain: Chain, moves: float, meter: WorkMeter, progress: Progress = unwatched
) -> EndChances | None:
    """The ends, or None if elimination would take more than so many moves."""
    with meter.part(moves) as part:
        return Elimination(chain, Decimal, part).solve(progress)


def _eliminate_all(
    rules: SessionRules, moves: float, meter: WorkMeter, progress: Progress
) -> EndChances | None:
    """The same for a chain that is not open yet. It may have too many states to open."""
    # A chain of its own, so that states which the sweeps would never open take none of their room.
    chain = Chain(rules)
    if not chain.open_all(int(min(_MOST_TO_ELIMINATE, moves / 100))):
        return None
    if rules.system != FLAT or moves < 2 * meter.left:
        return _eliminate(chain, moves, meter, progress)
    # Flat play is too long to sweep, so this is the last way.
    if in_order_moves(chain) > meter.left:
        # That overstates the work if only a jackpot spans the chain, so there is still a trial.
        return _eliminate(chain, 2 * _TRIAL_MOVES, meter, progress)
    found = _eliminate(chain, meter.left, meter, progress)
    return found or Elimination(chain, Decimal, meter).solve_in_order(progress)


def _swept(
    sweeps: Sweeps | PackedSweeps,
    aim: Decimal,
    within: Decimal | None,
    meter: WorkMeter,
    progress: Progress,
) -> EndChances:
    """The ends, once what waits hardly matters or the work has run out."""
    done, most_dropped = 0.0, within or _MOST_DROPPED
    while meter.left > 0 and sweeps.stuck <= most_dropped:
        enough = max(aim - sweeps.stuck, Decimal(0) if within else sweeps.stuck / 10)
        if sweeps.waiting <= enough:
            break
        used = meter.spent / meter.most
        # Play that has hardly begun to end, after a good part of the work, never will.
        if used > 0.03 and 1 - sweeps.waiting < used**2:
            break
        done = max(done, used, float(sweeps.waiting.ln() / enough.ln()))
        progress(int(1000 * done), 1000)
        sweeps.sweep()
    if sweeps.waiting + sweeps.stuck > most_dropped:
        raise _too_many_states(meter)
    progress(1, 1)
    return sweeps.end_chances()


def _too_many_states(meter: WorkMeter) -> OddsError:
    return TooMuchWorkError(
        "this session has too many states for its chances to be bounded closely enough. {}",
        meter.remedy,
    )
