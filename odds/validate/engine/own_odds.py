"""The exact odds of the game that a faulty engine really deals, from its replies.

The cases split all deals by value into disjoint sets. So the engine's odds are the true ones, plus
a correction for each case that it got wrong, weighted by the chance of that case.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from odds.bets.bet import Bet
from odds.bets.expressions import ending_knowledge, winner_knowledge
from odds.files.outcomes import WINNERS
from odds.game.cards import Detail
from odds.game.coup import Coup
from odds.game.shoe import Stock
from odds.validate.engine.cases import (
    CASE_CARDS,
    CardPicker,
    Case,
    DealOrder,
    defining_values,
    varied,
    with_other_cards,
)
from odds.validate.engine.reply_check import Mistake, ReplyCheck
from odds.ways.question import LineFinder

# An engine that loops would need millions of probes for each further card.
MAX_CASES_PAST_SIX_CARDS = 30_000
_RETRIED = 2000

Wrong = list[tuple[Case, Mistake]]


class CaseResults(NamedTuple):
    """Disjoint cases that cover every deal, and the engine's mistakes on them."""

    cases: list[Case]
    mistakes: dict[int, Mistake]
    complete: bool  # whether every card that the engine took was tried at all ten values

    @property
    def wrong(self) -> Wrong:
        return [(self.cases[place], mistake) for place, mistake in self.mistakes.items()]


def _unprobed(case: Case, mistake: Mistake, order: DealOrder) -> int | None:
    """The first position that the engine took, or may have, and that the case leaves open."""
    seen = mistake.misdeal
    if seen is None:
        return None
    taken: Sequence[int] = range(6)
    if seen.own_cards and seen.player_cards and seen.banker_cards:
        player, banker = order.hands(seen.player_cards, seen.banker_cards)
        taken = player + banker
    return min(set(taken).difference(case[1]), default=None)


def probe_further(
    check: ReplyCheck, cases: list[Case], mistakes: dict[int, Mistake]
) -> CaseResults:
    """Split each case in which the engine took a card that the rules do not, until none is left."""
    picker = CardPicker(5)
    while True:
        open_at = {place: _unprobed(cases[place], m, check.order) for place, m in mistakes.items()}
        splits = {place: position for place, position in open_at.items() if position is not None}
        past_six = {place for place, position in splits.items() if position >= 6}
        if len(past_six) > MAX_CASES_PAST_SIX_CARDS or not splits:
            return CaseResults(cases, mistakes, complete=not splits)
        kept = [place for place in range(len(cases)) if place not in splits]
        added = [
            new
            for place, position in splits.items()
            for new in varied(cases[place], position, picker)
        ]
        mistakes = {now: mistakes[place] for now, place in enumerate(kept) if place in mistakes}
        mistakes |= {len(kept) + place: m for place, m in check.examine(added).items()}
        cases = [cases[place] for place in kept] + added


def unsteady(check: ReplyCheck, results: CaseResults, extras: Wrong) -> set[str]:
    """What changes when the same values wear other ranks, suits and spare cards.

    That is `deal`, or the ids of bets. No exact figure can be given for those.
    """
    changed: set[str] = set()
    for turn in (1, 2, 3):
        places = range(len(results.cases)) if turn == 1 else list(results.mistakes)[:_RETRIED]
        cases = with_other_cards([results.cases[place] for place in places], turn)
        again = check.examine(cases, record=False) if cases else {}
        for now, place in enumerate(places):
            first, second = results.mistakes.get(place), again.get(now)
            if first or second:
                changed |= _differences(first, second, results.complete)
    misdealt = {
        defining_values(check.order.case(case[0], check.tableau))
        for case, m in results.wrong
        if m.misdeal
    }
    if any(mistake.misdeal and defining_values(case) not in misdealt for case, mistake in extras):
        changed.add("deal")
    paid_wrongly = {bet for mistake in results.mistakes.values() for bet in mistake.paid}
    return changed | {bet for _, mistake in extras for bet in mistake.paid.keys() - paid_wrongly}


def _differences(first: Mistake | None, second: Mistake | None, complete: bool) -> set[str]:
    deals = [m.misdeal[1:] if m and m.misdeal else None for m in (first, second)]
    if deals[0] != deals[1] and (complete or None in deals):
        return {"deal"}
    paid = [m.paid if m else {} for m in (first, second)]
    return {bet for bet, _ in paid[0].items() ^ paid[1].items()}


class Corrections:
    """The chances of an engine's mistakes on one shoe."""

    def __init__(self, wrong: Wrong, stock: Stock, order: DealOrder) -> None:
        self.order = order
        stock = stock.blurred(Detail.VALUES)
        longest = min(CASE_CARDS, stock.size) if not stock.infinite else CASE_CARDS
        self.sequences = stock.draws(stock.size, longest)
        self.fits_shoe = all(len(case[1]) <= longest for case, _ in wrong)

        ways = cache(partial(stock.ways_to_deal, slots=longest))
        weighted = (
            (ways(tuple(sorted(defining_values(case)))), case, mistake) for case, mistake in wrong
        )
        self.wrong = [each for each in weighted if each[0]]

    def misdeal_probability(self) -> Fraction:
        return Fraction(sum(ways for ways, _, m in self.wrong if m.misdeal), self.sequences)

    def probabilities(self, true: Mapping[str, Fraction]) -> dict[str, Fraction]:
        moved: dict[str, int] = defaultdict(int)
        for ways, case, mistake in self.wrong:
            moved[case[2].winner] -= ways
            moved[mistake.reply.winner] += ways
        return {key: true[key] + Fraction(moved[key], self.sequences) for key in WINNERS}

    def house_edge(self, bet: Bet, true: Fraction) -> Fraction | None:
        """By the engine's payouts, or else by the bet's rules on its hands and winner."""
        finder = LineFinder(bet)
        alike: dict[object, tuple[int, Case, Mistake]] = {}
        for ways, case, mistake in self.wrong:
            seen = mistake.misdeal
            if seen or bet.id in mistake.paid:
                shown = _shown(mistake) if seen else None
                key = (
                    case[2],
                    shown and shown.ending,
                    mistake.reply.winner,
                    mistake.paid.get(bet.id),
                    (finder.start.reads and (defining_values(case), seen and seen[1:])) or None,
                )
                alike[key] = (ways + alike.get(key, (0,))[0], case, mistake)
        extra = Fraction()
        for ways, case, mistake in alike.values():
            paid, line = _paid(finder, mistake), finder.line(self.order.coup(case[0], *case[2][2:]))
            if paid is None or line is None:
                return None
            extra += ways * (paid - bet.net_pays[line])
        return true - extra / self.sequences


def _shown(mistake: Mistake) -> Coup | None:
    player, banker, _ = mistake.reply
    return (
        Coup(player, banker) if player and banker and {len(player), len(banker)} <= {2, 3} else None
    )


def _paid(finder: LineFinder, mistake: Mistake) -> Fraction | None:
    if finder.bet.id in mistake.paid:
        return Fraction(mistake.paid[finder.bet.id]).limit_denominator(10**4)
    winner, coup = mistake.reply.winner, _shown(mistake)
    known = {**(ending_knowledge(coup.ending) if coup else {}), **winner_knowledge(winner)}
    question = finder.question(finder.start.conditions, known)
    for slot, card in coup.by_slot().items() if coup else ():
        question = question.given_card(slot, card)
    return finder.bet.net_pays[question.line] if question.settled else None
