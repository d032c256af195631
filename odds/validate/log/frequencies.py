"""Outcome counts against the exact odds: exact binomial tests, with Bonferroni's correction.

Each two-sided p-value is twice the smaller tail, which never understates. Multiplying by the number
of tests then bounds the chance that a fair log fails any of them, however they are correlated.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import exp, lgamma, log, log1p, sqrt

from odds.bets.outcomes import PART_OF, WINNERS
from odds.errors import plural
from odds.logs.evidence import CARDS_SHOWN
from odds.numbers import percent_text
from odds.validate.findings import ERROR, Finding


@dataclass(frozen=True)
class Frequency:
    """One outcome. `p_value` is already corrected for the number of outcomes tested.

    A game whose rate is off by `detectable_9_in_10` fails nine times in ten, with this many hands.
    It is None if no count could fail.
    """

    observed: int
    hands: int
    probability: Fraction
    p_value: float
    detectable_9_in_10: float | None


def upper_tail(count: int, hands: int, chance: float) -> float:
    """P(X >= count), for `hands` trials that each succeed with `chance`."""
    if count <= 0 or chance >= 1 or count > hands or chance <= 0:
        return float(count <= 0 or (chance >= 1 and count <= hands))
    if count < hands * chance:
        return 1 - upper_tail(hands - count + 1, hands, 1 - chance)
    log_term = lgamma(hands + 1) - lgamma(count + 1) - lgamma(hands - count + 1)
    term = exp(log_term + count * log(chance) + (hands - count) * log1p(-chance))
    tail, odds = 0.0, chance / (1 - chance)
    while term > tail * 1e-12:
        tail += term
        term *= (hands - count) / (count + 1) * odds
        count += 1
    return tail


def two_sided(count: int, hands: int, probability: Fraction) -> float:
    """The p-value of `count` successes in `hands` trials."""
    if probability in (0, 1):
        return float(count == hands * probability)
    if count < hands * probability:
        count, probability = hands - count, 1 - probability
    return min(2 * upper_tail(count, hands, float(probability)), 1.0)


def frequency(
    count: int, hands: int, probability: Fraction, correction: float, alpha: float
) -> Frequency:
    """The test of one outcome. Its p-value is multiplied by `correction`."""
    gaps = []
    # Too few successes are too many failures.
    for chance in (probability, 1 - probability):
        counts = range(int(hands * chance) + 1, hands + 1)
        fails = partial(_fails, hands, chance, alpha / correction)
        for first in counts[bisect_left(counts, True, key=fails) :][:1]:
            gaps.append(_rate_that_reaches(first, hands) - float(chance))
    p_value = min(correction * two_sided(count, hands, probability), 1.0)
    return Frequency(count, hands, probability, p_value, max(gaps, default=None))


def _fails(hands: int, chance: Fraction, level: float, count: int) -> bool:
    return two_sided(count, hands, chance) < level


def _rate_that_reaches(count: int, hands: int) -> float:
    """The least rate, rounded up, that gives `count` or more successes nine times in ten."""
    low = count / hands
    high = min(low + 2 * sqrt(count + 1) / hands + 1 / hands, 1.0)
    low -= 1 / hands
    for _ in range(12):
        middle = (low + high) / 2
        low, high = (low, middle) if upper_tail(count, hands, middle) >= 0.9 else (middle, high)
    return high


def outcome_frequencies(
    tags: Counter[frozenset[str]], true: Mapping[str, Fraction], share: float, alpha: float
) -> dict[str, Frequency]:
    """A test of each outcome that the log tells apart. Together they get `share` of `alpha`."""

    def having(*wanted: str) -> int:
        return sum(count for each, count in tags.items() if each.issuperset(wanted))

    counts = {key: (having(key), having()) for key in WINNERS}
    for key in PART_OF:
        if having(CARDS_SHOWN):
            counts[key] = having(key, CARDS_SHOWN), having(CARDS_SHOWN)
        elif having(key):
            counts[key] = having(key), having()
    return {
        key: frequency(*seen, true[key], len(counts) / share, alpha) for key, seen in counts.items()
    }


def frequency_findings(tests: Mapping[str, Frequency], alpha: float) -> Iterator[Finding]:
    for key, test in tests.items():
        if test.p_value < alpha:
            hint = " Does the log leave them out?" if not test.observed else ""
            yield Finding(
                "frequency",
                ERROR,
                f"{key} comes up {plural(test.observed, 'time')} in {test.hands:,} hands "
                f"({percent_text(test.observed / test.hands, 2)}), against a true rate of "
                f"{percent_text(test.probability, 2)}: {spell_p(test.p_value)}.{hint}",
            )


def spell_p(p_value: float) -> str:
    return f"p = {p_value:.2g}" if p_value > 1e-300 else "p < 1e-300"
