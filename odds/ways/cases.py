"""Count a bet by all that its money depends on: the line, and the totals that an offer showed."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from odds.bets.bet import Bet
from odds.bets.conditions import Condition, parse_condition
from odds.bets.expressions import Expression
from odds.bets.offer import Offer
from odds.game.coup import HAND_SLOTS, PLAYER_THIRD, Coup
from odds.game.enumerator import VALUES
from odds.game.shoe import Stock
from odds.game.tableau import Tableau
from odds.ways.lines import NO_CARDS, LineCounter
from odds.ways.offers import check_can_hold, check_settled


class Case(NamedTuple):
    """Coups that a bet treats alike. `line` is a line's number, or that of the losing rest."""

    line: int
    totals: tuple[int, ...] = ()  # Player's and Banker's, when the bet was offered


# A tag has a digit for each hand's opening cards, and one for Player's third card.
_BASE = 19
_DIGITS = {slot: n for n, hand in enumerate(HAND_SLOTS.values()) for slot in hand[:2]}
_DIGITS[PLAYER_THIRD] = 2


class CaseCounter:
    """Counts one bet of any kind, on any number of shoes, as a LineCounter does."""

    def __init__(
        self, bet: Bet, tableau: Tableau, shown: Coup = NO_CARDS, given: Condition | None = None
    ) -> None:
        check_settled(bet, tableau)
        self.bet = bet
        self.lines = LineCounter(_with_totals_as_facts(bet), tableau, shown, given)

    def ways(self, stock: Stock) -> Mapping[Case, int]:
        """The ways of each case that happens. There is none if the bet is never made."""
        if self.bet.offer is None:
            return {Case(line): n for line, n in enumerate(self.lines.ways(stock)) if n}
        cases: Counter[Case] = Counter()
        for totals, line_ways in self._by_totals(self.bet.offer, stock):
            cases.update({Case(line, totals): n for line, n in enumerate(line_ways) if n})
        if not cases:
            check_can_hold(self.bet, self.lines.tableau)
        return cases

    def _by_totals(self, offer: Offer, stock: Stock) -> Iterator[tuple[tuple[int, ...], list[int]]]:
        tags = {slot: [v * _BASE ** _DIGITS[slot] for v in VALUES] for slot in offer.slots}
        for tag, tally in self.lines.tallies(stock, tags).items():
            player, banker, third = (tag // _BASE**digit % _BASE % 10 for digit in range(3))
            facts = ((_fact("player"), player), (_fact("banker"), banker))
            question = self.lines.reading.question.given(facts)
            yield ((player + third) % 10, banker), self.lines.by_line(question, tally, stock)


def _fact(side: str) -> Expression:
    return ("fact", f"{side}.initial_total")


def _with_totals_as_facts(bet: Bet) -> Bet:
    """The bet, reading from the tag each opening total that the offer shows.

    Then the walk need not tell apart the cards that make a total, and offers share one walk.
    """
    if bet.offer is None:
        return bet
    facts = {
        parse_condition(f"{side}.initial_total == 0").expression[1]: _fact(side)
        for side, slots in HAND_SLOTS.items()
        if slots[1] in bet.offer.slots
    }

    def replaced(node: Expression) -> Expression:
        return facts.get(node) or tuple(map(replaced, node)) if type(node) is tuple else node

    def rewritten(when: Condition) -> Condition:
        return when._replace(expression=replaced(when.expression))

    lines = tuple(line._replace(when=rewritten(line.when)) for line in bet.lines)
    return replace(bet, lines=lines, offer=replace(bet.offer, when=rewritten(bet.offer.when)))
