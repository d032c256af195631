"""The cases of a quick run and of a full one, put to an engine."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from odds.bets.bet import Bet
from odds.bets.game import distinct
from odds.game.tableau import Tableau
from odds.validate.engine.case_sets import every_coup, matching_cases, random_cases, rank_cases
from odds.validate.engine.cases import EngineCase
from odds.validate.engine.record import RunRecord
from odds.validate.engine.run import EngineRun
from odds.validate.engine.small_set import small_set
from odds.validate.faults.observations import spread

MATCHING_CASES = 7000
_SENT_TWICE = 100
_MORE_IF_WRONG = 2999


@contextmanager
def _no_collection() -> Iterator[None]:
    """The collector would pass over the million tuples of the cases again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _recorded(run: EngineRun, cases: list[EngineCase]) -> RunRecord:
    """Deal the cases, and then some twice over, which shows what is kept between requests."""
    again = list(spread(cases, _SENT_TWICE))
    run.other_keys.expect_again(cards for cards, _, _ in again)
    cases += (case for case in again for _ in range(2))
    return RunRecord(cases, run.ask(cases), run.order)


def quick_run(run: EngineRun, tableau: Tableau, bets: Sequence[Bet]) -> tuple[RunRecord, int, str]:
    vectors = small_set(tableau, tuple(distinct(bets)))
    cases = [run.order.adapted(cards, tableau) for cards in vectors]
    record, dealt = _recorded(run, cases), f"{len(vectors)} test vectors"
    if not record.misdealt:
        return record, 0, f"{dealt}."
    # The first vector makes Player draw, so nothing is left over from the run before.
    more = [cases[0], *(run.order.case(c, tableau) for c in random_cases(_MORE_IF_WRONG))]
    record = RunRecord(cases + more, record.answers + run.ask(more), run.order)
    return record, 0, f"{dealt}, and {len(more):,} more cases to find the cause."


def full_run(run: EngineRun, tableau: Tableau, shows_hands: bool) -> tuple[RunRecord, int, str]:
    """The record, how many of its cases are those by value, and an account of them."""
    with _no_collection():
        cases = every_coup(run.order, tableau, all_six=not shows_hands)
        by_value = len(cases)
        extras = (*rank_cases(run.order), *matching_cases(MATCHING_CASES))
        cases += (run.order.case(cards, tableau) for cards in extras)
    longest = "five" if tableau.printed else "six"
    what = "distinct coups by value" if shows_hands else f"sequences of {longest} values"
    dealt = (
        f"All {by_value:,} {what}, and {len(cases) - by_value:,} more cases for ranks and suits."
    )
    record = _recorded(run, cases)
    if (
        shows_hands and run.hands_left_out
    ):  # It stopped showing them, so it may have taken any card.
        del record, cases
        return full_run(run, tableau, False)
    return record, by_value, dealt
