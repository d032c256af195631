"""From coups that went wrong to their causes. Engines and logs share this.

The method is to find the Dealer with the fewest faults that does what was seen, in the coups that
went right as well as in those that went wrong.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple

from odds.game.cards import KINDS, Card, Detail
from odds.game.tableau import Tableau
from odds.validate.faults.cells import as_findings
from odds.validate.faults.dealer import Dealer
from odds.validate.faults.exact_fit import DealerFit, ExactSearch
from odds.validate.faults.observations import Observations, spread
from odds.validate.faults.rough_fit import FitStandard, RoughSearch
from odds.validate.faults.rule_faults import AGAIN, Fault, dealer_with

_FAILURES_SAMPLED = 300
_MOST_RIVALS = 2
_RIVALS_TRIED = 8
_ROUGH_TRIES = 3
_SHADOW = 0.25


class Cause(NamedTuple):
    """`failures` are places in the observations, and `plain` those where no other fault acts.

    `remarks` are whole sentences: a guess at the code, or other causes that fit as well.
    """

    words: str
    failures: list[int]
    plain: list[int]
    remarks: str = ""


class Diagnosis(NamedTuple):
    """The causes, largest first; the dealer that they add up to; and the failures left over."""

    causes: list[Cause]
    dealer: Dealer
    rest: list[int]


class FaultSearch(NamedTuple):
    """`sample` has coups of every kind, right or wrong. `faults` are those that may be named."""

    coups: Observations
    sample: Sequence[int]
    failures: Sequence[int]
    tableau: Tableau
    faults: Sequence[Fault]

    def diagnose(self, standard: FitStandard) -> Diagnosis:
        sample = list(dict.fromkeys([*spread(self.failures, _FAILURES_SAMPLED), *self.sample]))
        search = ExactSearch(self.coups, spread(sample, len(sample)), self.tableau)
        fits = search.fits(self.faults)
        # Where slips are expected, a few of them would pass for changed cells.
        if (fit := next(fits, None)) and not (standard.slack and fit.cells):
            causes = self._causes(fit, self.failures, _rivals(fit, fits, search))
            if all(len(cause.failures) >= standard.least for cause in causes):
                return Diagnosis(causes, fit.dealer, [])
        fit, rest = self._rough_fit(list(self.sample) if standard.slack else sample, standard)
        explained = sorted(set(self.failures).difference(rest))
        causes = [cause for cause in self._causes(fit, explained, "") if cause.failures]
        # There are endless ways to write that loop, and a fourth card shows it whichever it is.
        looping = [place for place in rest if self.coups.seen[place].has_a_fourth]
        if len(looping) >= standard.least and fit.dealer.repeats == "never":
            causes.append(Cause(AGAIN.format("Banker"), looping, looping))
            rest = sorted(set(rest).difference(looping))
        if not standard.slack and self._may_be_a_shadow(fit, causes, rest):
            return Diagnosis([], Dealer(self.tableau), list(self.failures))
        return Diagnosis(causes, fit.dealer, rest)

    def _may_be_a_shadow(self, fit: DealerFit, causes: list[Cause], rest: list[int]) -> bool:
        """Whether a named fault is small beside the rest, or a variant of it explains some rest."""
        if any(len(cause.failures) < _SHADOW * len(rest) for cause in causes):
            return True
        fields = [fault.changes.keys() for fault in fit.named if not fault.draws]
        variants = (fault for fault in self.faults if fault.changes.keys() in fields)
        tried = spread(rest, _FAILURES_SAMPLED)
        left = (len(self.coups.misfits(fault.given_to(fit.dealer), tried)) for fault in variants)
        return any(count < (1 - _SHADOW) * len(tried) for count in left)

    def _rough_fit(self, sample: list[int], standard: FitStandard) -> tuple[DealerFit, list[int]]:
        """A fit, and the failures that it leaves. Without slack, no right coup may deny it."""
        failed = set(self.failures)
        for _ in range(_ROUGH_TRIES):
            search = RoughSearch(self.coups, spread(sample, len(sample)), standard)
            fit = search.fit(self.faults, self.tableau)
            if not fit.faults:
                break
            misfits = self.coups.misfits(fit.dealer)
            denials = [place for place in misfits if place not in failed]
            if standard.slack or not denials:
                return fit, [place for place in misfits if place in failed]
            sample += spread(denials, _FAILURES_SAMPLED)
        return DealerFit(Dealer(self.tableau), (), ()), list(self.failures)

    def _causes(self, fit: DealerFit, explained: Sequence[int], rivals: str) -> list[Cause]:
        cells = as_findings(fit.cells)
        faults = [fault for fault in (*fit.named, *cells) if fault.words]
        silent = [fault for fault in fit.named if not fault.words]
        causes = []
        for fault in faults:
            own = plain = list(explained)
            if others := [other for other in faults if other is not fault]:
                needed = self.coups.misfits(dealer_with(silent + others, self.tableau), own)
                mixed = self.coups.misfits(dealer_with([*silent, fault], self.tableau), own)
                plain = sorted(set(own).difference(mixed))
                own = sorted({*needed, *plain})
            guess = fault.guess and f" A guess at the code: {fault.guess}."
            causes.append(Cause(fault.words, own, plain or own, guess + rivals))
        return sorted(causes, key=lambda cause: -len(cause.failures))


@cache
def _some_deals() -> list[list[Card]]:
    chooser = Random(0)
    return [chooser.choices(KINDS[Detail.RANKS], k=10) for _ in range(4000)]


@lru_cache(maxsize=16)
def _behaviour(dealer: Dealer) -> tuple[object, ...]:
    return tuple(dealt and dealt[:3] for dealt in map(dealer.deal, _some_deals()))


def _rivals(best: DealerFit, others: Iterator[DealerFit], search: ExactSearch) -> str:
    """A sentence for each other dealer that fits as well, and would deal some coup differently."""
    rivals = [best]
    for fit in islice(others, _RIVALS_TRIED):
        if len(rivals) <= _MOST_RIVALS and _is_new(fit, rivals):
            proved = search.proved(fit)
            if proved and proved.rank[0] == best.rank[0] and _is_new(proved, rivals):
                rivals.append(proved)
    return "".join(f" Another cause fits as well: {_words(fit)}." for fit in rivals[1:])


def _is_new(fit: DealerFit, known: list[DealerFit]) -> bool:
    return all(
        _words(fit) != _words(each) and _behaviour(fit.dealer) != _behaviour(each.dealer)
        for each in known
    )


def _words(fit: DealerFit) -> str:
    return " and ".join(fault.words.partition(";")[0] for fault in fit.faults)
