"""Play with a cap on coups: the choice between plain steps and packed ones."""

from contextlib import suppress
from decimal import Decimal
from math import log10

from odds.errors import Argument
from odds.progress import Progress, unwatched
from odds.risk.cost import MAX_EXACT_DIGITS, Pace, TooMuchWorkError, WorkMeter, too_many_digits
from odds.risk.end_chances import EndChances
from odds.risk.packed import SMALL_BLOCK, PackedSteps, best_block
from odds.risk.rules import SessionRules
from odds.risk.stepping import Stepper
from odds.risk.systems import FLAT, Labouchere, Oscar

# Plain steps are tried first for so many moves. That answers a short session, with narrow bounds.
_TRIAL_MOVES = 2_000_000
# If a system's aim is out of reach, these widths are tried next.
_WIDER = (Decimal("9e-10"), Decimal("1e-5"))
# The last to be tried. Oscar and Labouchere remember far more, and so have far more states.
_WIDEST, _WIDEST_FOR_LONG_MEMORY = Decimal("0.001"), Decimal("0.01")


def play_to_cap(
    rules: SessionRules, aim: Decimal, within: Decimal | None, meter: WorkMeter, progress: Progress
) -> EndChances:
    """Ends that drop a chance of at most `aim`, if that is quick, and else of at most `within`.

    With no `within`, the aim is kept to for as long as the meter allows, unless nothing limits a
    system's stake. Such a system has ever more nets, so each further digit multiplies its work.
    """
    plan = rules.plan
    if plan.system == FLAT:
        return _stepped(Stepper(rules, aim, meter), rules, aim, meter, progress)
    with suppress(TooMuchWorkError), meter.part(_TRIAL_MOVES) as part:
        trial = Stepper(rules, aim, part)
        return _stepped(trial, rules, aim, part, unwatched)
    block = best_block(trial.rows)
    del trial
    is_limited = plan.limit or plan.bankroll or plan.stop_loss or plan.system.largest(None)
    for width in (aim, *_WIDER) if is_limited and not within else ():
        with suppress(TooMuchWorkError), meter.part(meter.left * 0.8) as part:
            # Nets that lie far apart gain nothing by packing, unless many are to be dropped.
            if width == aim and block == SMALL_BLOCK:
                return _stepped(Stepper(rules, aim, part), rules, aim, part, progress)
            return _stepped(PackedSteps(rules, width, part, block), rules, width, part, progress)
    widest = _WIDEST_FOR_LONG_MEMORY if isinstance(plan.system, Oscar | Labouchere) else _WIDEST
    steps = PackedSteps(rules, within or widest, meter, block)
    try:
        return _stepped(steps, rules, within or widest, meter, progress)
    except TooMuchWorkError as error:
        reached = Argument("coups", max(steps.made - 1, 1))
        raise TooMuchWorkError("{} It got as far as {}.", error, reached) from None


def play_to_cap_exactly(rules: SessionRules, meter: WorkMeter, progress: Progress) -> EndChances:
    """The exact ends, or a refusal."""
    digits = sum(stretch.coups * log10(stretch.coup.total) for stretch in rules.stretches)
    if digits > MAX_EXACT_DIGITS:
        raise too_many_digits(digits)
    return _stepped(Stepper(rules, Decimal(0), meter, digits), rules, Decimal(0), meter, progress)


def _stepped(
    steps: Stepper | PackedSteps,
    rules: SessionRules,
    aim: Decimal,
    meter: WorkMeter,
    progress: Progress,
) -> EndChances:
    cap = rules.plan.cap or 0
    pace = Pace(meter, cap, aim)
    for step in steps:
        pace.check(steps.live, steps.size)
        progress(step, cap)
    return steps.end_chances()
