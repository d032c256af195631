"""Further cases for a failing engine, to learn whether its own odds can be exact."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from odds.validate.engine.case_sets import varied, with_other_cards
from odds.validate.engine.cases import EngineCase
from odds.validate.engine.picker import CardPicker
from odds.validate.engine.record import RunRecord, is_dealt_rightly
from odds.validate.engine.run import EngineAnswer, EngineRun
from odds.validate.faults.observations import ObservedCoup, spread

# An engine that loops would need millions of probes for each further card.
MAX_CASES_PAST_SIX_CARDS = 30_000
_RETRIED = 2000
RIGHTNESS, DEAL = "whether it is dealt rightly", "how it is dealt"


class MisdealtCover(NamedTuple):
    """Disjoint cases that cover the misdealt ones."""

    record: RunRecord
    complete: bool  # whether every card that the engine took was tried at all ten values
    new: Sequence[int]  # the places of the cases that were not in the run


def probe_further(run: EngineRun, record: RunRecord, misdealt: Sequence[int]) -> MisdealtCover:
    """Split each case in which the engine took a card that the rules do not, until none is left."""

    @cache
    def open_position(used: tuple[int, ...], seen: ObservedCoup) -> int | None:
        player, banker = run.order.hands(seen.player_cards or 2, seen.banker_cards or 2)
        return min({*player, *banker}.difference(used), default=None)

    picker = CardPicker(5)
    cases, answers = [record.cases[n] for n in misdealt], [record.answers[n] for n in misdealt]
    done: list[tuple[EngineCase, EngineAnswer]] = []
    complete = all(answer.seen.opening in (2, None) for answer in set(answers))
    first_round = None
    while cases:
        positions = [open_position(c[1], a.seen) for c, a in zip(cases, answers, strict=True)]
        past_six = sum(position >= 6 for position in filter(None, positions))
        complete &= past_six <= MAX_CASES_PAST_SIX_CARDS
        splits: list[EngineCase] = []
        for case, answer, position in zip(cases, answers, positions, strict=True):
            if position and complete:
                splits += varied(case, position, picker)
            else:
                done.append((case, answer))
        first_round = len(done) if first_round is None else first_round
        cases, answers = splits, run.ask(splits)
    probed = RunRecord([case for case, _ in done], [answer for _, answer in done], run.order)
    return MisdealtCover(probed, complete, range(first_round or 0, len(done)))


def unsteady(run: EngineRun, record: RunRecord, places: Sequence[int], thorough: bool) -> set[str]:
    """What changes when the same values wear other ranks, suits and spare cards.

    That is RIGHTNESS, DEAL, or the names of payouts. Unless it is `thorough`, only a part of
    `places` is tried.
    """
    changed: set[str] = set()
    for turn in (3, 2, 1) if places else ():
        tried = places if thorough and turn == 1 else spread(places, _RETRIED)
        cases = with_other_cards(map(record.cases.__getitem__, tried), turn, run.order)
        firsts, endings = map(record.answers.__getitem__, tried), (case[2] for case in cases)
        for ending, first, second in set(zip(endings, firsts, run.ask(cases), strict=True)):
            if is_dealt_rightly(ending, first) != is_dealt_rightly(ending, second):
                return {RIGHTNESS, DEAL}
            changed |= {DEAL} if first.seen != second.seen else set()
            changed |= {name for name, _ in first.payouts.items() ^ second.payouts.items()}
    return changed
