"""How large a system's chain is, judged from a few sessions of seeded chance.

No figure comes from here. It only decides, alike on every run, what is refused before the work.
"""

from collections import Counter
from collections.abc import Collection
from math import exp, inf, log
from random import Random
from statistics import median, quantiles

from odds.risk.rules import SessionRules
from odds.risk.stepping import ROW_WORK
from odds.risk.systems import Memory

_SESSIONS = 48
_MOST_DECISIONS = 3000
# With less than so many times the work of the usual states, most of the chance is dropped.
_MARGIN = 4
_HUGE = 200  # as a logarithm


def least_moves(rules: SessionRules) -> float:
    """About the fewest moves that bound a system usefully: its usual states, at each decision."""
    stretch, pick = rules.stretches[0], Random(0)
    if not stretch.decisions:
        return 0
    cap = (
        stretch.coups * (sum(stretch.decisions.values()) / stretch.coup.total)
        if stretch.coups
        else inf
    )
    dealt = int(min(cap + 1, _MOST_DECISIONS))
    shares = [weight / stretch.coup.total for weight in stretch.decisions.values()]
    paths = [
        _path(rules, pick.choices(list(stretch.decisions), shares, k=dealt))
        for _ in range(_SESSIONS)
    ]
    memories = Counter(memory for path in paths for memory, _ in path)
    # The net that a series would end at varies far less than the net, and apart from the memory.
    loss, owed = -min(stretch.decisions), rules.system.owed
    levels = [_capped(net + loss * owed(memory)) for path in paths for memory, net in path[::8]]
    low, _, high = quantiles(levels)
    room = _capped(rules.goal - rules.lowest(1, stretch))
    spread = min(2 * (high - low) + 1, room)
    # Stepping to a cap goes on as long as any session does. Sweeps skip what has ended.
    decisions = max(map(len, paths)) if stretch.coups else memories.total() / _SESSIONS
    playing = [_capped(path[-1][1]) for path in paths if len(path) == dealt]
    if cap > dealt and 2 * len(playing) > _SESSIONS:
        longer = min(cap / dealt, _outlasting(rules, median(playing), spread))
        decisions, spread = decisions * longer, min(spread * longer**0.5, room)
    # On a fine lattice most nets cannot be reached, and short play has few likely sequences.
    nets = min(spread, exp(min(len(shares) * log(spread / _capped(abs(loss)) + 2), _HUGE)))
    sequences = exp(min(decisions * _entropy(shares), _HUGE))
    rows = exp(_entropy(memories.values()))
    return _MARGIN * decisions * (min(rows * nets, sequences) * len(shares) + rows * ROW_WORK)


def _entropy(weights: Collection[float]) -> float:
    """The logarithm of how many things there are, in effect, if they have these weights."""
    total = sum(weights)
    return sum(weight * log(total / weight) for weight in weights if weight) / total


def _path(rules: SessionRules, moves: list[int]) -> list[tuple[Memory, int]]:
    """The state before each decision, until play ends or the moves run out."""
    stretch, memory, net = rules.stretches[0], rules.system.start, 0
    lowest: dict[int, int | float] = {0: inf}
    path = []
    for move in moves:
        memory, units = rules.within_limit(memory)
        path.append((memory, net))
        if units not in lowest:
            lowest[units] = rules.lowest(units, stretch)
        stake = units if lowest[units] <= net < rules.goal else rules.stake(net, units, stretch)
        if isinstance(stake, str):
            break
        net, memory = net + move * stake, rules.system.after(memory, stake, move > 0)
    return path


def _outlasting(rules: SessionRules, drift: float, spread: float) -> float:
    """How many times as long again it takes to drift or to wander as far as a barrier."""
    up, down = _capped(rules.goal), _capped(-rules.lowest(1, rules.stretches[0]))
    wandering = 8 * up * down / spread**2
    return max(min(wandering, (up if drift > 0 else down) / max(abs(drift), 1)), 1)


def _capped(steps: int | float) -> float:
    """As a float, though a stake that doubles may have outgrown one."""
    return float(max(min(steps, 1e60), -1e60))
