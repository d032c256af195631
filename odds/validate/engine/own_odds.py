"""The exact odds of the game that a faulty engine really deals.

They are the true odds, corrected by the chance of each case that it gets wrong.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, cached_property, lru_cache, partial
from operator import itemgetter

from odds.bets.bet import Bet
from odds.bets.expressions import ending_knowledge, winner_knowledge
from odds.bets.outcomes import WINNERS
from odds.game.cards import Detail
from odds.game.coup import Ending
from odds.game.shoe import Stock
from odds.validate.engine.cases import CASE_CARDS, VALUE, DealOrder, EngineCase, defining_values
from odds.validate.engine.payments import PayoutCheck
from odds.validate.engine.record import RunRecord
from odds.validate.engine.stakes import exact_pay
from odds.ways.question import LineFinder, Question


class CaseWeights:
    """The ways to deal a case from one shoe, out of `sequences`. A printed card takes none."""

    def __init__(self, stock: Stock, order: DealOrder) -> None:
        stock, self._printed = stock.blurred(Detail.VALUES), len(order.printed)
        slots = CASE_CARDS if stock.infinite else min(CASE_CARDS, stock.size)
        self.longest = self._printed + slots
        self.sequences = stock.draws(stock.size, slots)
        self._ways = cache(partial(stock.ways_to_deal, slots=slots))

    def ways(self, case: EngineCase) -> int:
        return self._ways(tuple(sorted(defining_values(case)[self._printed :])))


class Corrections:
    """`wrong` holds disjoint cases that cover all that the engine misdeals."""

    def __init__(self, wrong: RunRecord, weights: CaseWeights) -> None:
        self.wrong, self.weights = wrong, weights
        self._ways = list(map(weights.ways, wrong.cases))
        self._groups = {key: self._sum(places) for key, places in wrong.groups.items()}

    def _sum(self, places: Iterable[int]) -> int:
        return sum(map(self._ways.__getitem__, places))

    def _chance(self, ways: int) -> Fraction:
        return Fraction(ways, self.weights.sequences)

    def misdeal_probability(self) -> Fraction:
        return self._chance(self._sum(self.wrong.misdealt))

    def wrong_winner_probability(self) -> Fraction:
        groups = self._groups.items()
        return self._chance(sum(n for (due, got), n in groups if due.winner != got.seen.winner))

    def probabilities(self, true: Mapping[str, Fraction]) -> dict[str, Fraction | None]:
        moved: Counter[str | None] = Counter()
        for (ending, answer), ways in self._groups.items():
            moved[ending.winner] -= ways
            moved[answer.seen.winner] += ways
        return {key: true[key] + self._chance(moved[key]) for key in WINNERS}

    def gain_by_misdeals(self, bet: Bet, payments: PayoutCheck) -> Fraction | None:
        """The bettor's, by the engine's payouts or else by the bet's rules on what it shows.

        `payments` are those of `wrong`.
        """
        finder = LineFinder(bet)
        places = dict(enumerate(self._ways)) if finder.start.reads else self._alike
        places = {place: ways for place, ways in places.items() if ways}
        gains: Counter[tuple[Fraction, int]] = Counter()
        for place, line in zip(places, payments.lines(bet, [*places]), strict=True):
            paid = payments.paid(self.wrong.answers[place]).get(bet.id)
            pay = self._by_the_rules(finder, place) if paid is None else exact_pay(paid)
            if pay is None:
                return None
            gains[pay, line] += places[place]
        total = sum(ways * (pay - bet.net_pays[line]) for (pay, line), ways in gains.items())
        return Fraction(total, self.weights.sequences)

    @cached_property
    def _alike(self) -> dict[int, int]:
        """One case for all that share two endings, the rules' and the engine's, and their ways."""
        found: dict[int, int] = {}
        for (_, answer), places in self.wrong.groups.items():
            sides = self.wrong.order.hands(answer.seen[0] or 2, answer.seen[1] or 2)
            deals = [self.wrong.cases[place][0] for place in places]
            by_totals = defaultdict(list)
            for place, *totals in zip(places, *(_totals(deals, own) for own in sides), strict=True):
                by_totals[*totals].append(place)
            found |= {own[0]: self._sum(own) for own in by_totals.values()}
        return found

    def _by_the_rules(self, finder: LineFinder, place: int) -> Fraction | None:
        player, banker, winner, _ = self.wrong.answers[place].seen
        coup = None
        if player in (2, 3) and banker in (2, 3):
            coup = self.wrong.order.coup(self.wrong.cases[place][0], player, banker)
        question = _asked(finder, coup and coup.ending, str(winner))
        for slot, card in coup.by_slot().items() if coup else ():
            question = question.given_card(slot, card)
        return finder.bet.net_pays[question.line] if question.settled else None


def _totals(deals: list[tuple[str, ...]], positions: list[int]) -> list[int]:
    columns = (map(VALUE.__getitem__, map(itemgetter(n), deals)) for n in positions)
    return [points % 10 for points in map(sum, zip(*columns, strict=True))]


@lru_cache(maxsize=2048)
def _asked(finder: LineFinder, ending: Ending | None, winner: str) -> Question:
    """What is left of a bet, given the engine's own word on the winner."""
    known = {**(ending_knowledge(ending) if ending else {}), **winner_knowledge(winner)}
    return finder.question(finder.start.conditions, known)


def gain_by_pays(
    bet: Bet, payments: PayoutCheck, weights: CaseWeights, cases_by_value: int
) -> Fraction:
    """The bettor's, from wrong or rounded payouts of rightly dealt cases."""
    changed = payments.changed.get(bet.id, {})
    places = [place for place in changed if place < cases_by_value]
    ways: Counter[tuple[tuple[int, int], int]] = Counter()
    for place, line in zip(places, payments.lines(bet, places), strict=True):
        ways[changed[place].as_integer_ratio(), line] += weights.ways(payments.record.cases[place])
    total = sum(n * (Fraction(*pay) - bet.net_pays[line]) for (pay, line), n in ways.items())
    return Fraction(total, weights.sequences)
