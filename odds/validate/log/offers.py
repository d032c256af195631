"""Tell whether a log may hold some coups only because their cards offered a bet.

Such coups are no fair sample, so a fair game would fail the statistical tests.
"""

from collections.abc import Sequence

from odds.logs.betting import PayingLines
from odds.logs.records import Coups
from odds.ways.question import NO_BET


class OfferTally:
    def __init__(self) -> None:
        self._coups = self._without_a_bet = self._with_offers_alone = self._offers = 0

    def add(self, coups: Coups, lines: Sequence[PayingLines]) -> None:
        for bets, own, again in zip(coups.bets, lines, coups.repeats, strict=True):
            offered = [
                bool(stake.finder and stake.finder.bet.offer)
                for stake, line in zip(bets.stakes, own, strict=True)
                if stake and line != NO_BET
            ]
            self._offers += any(offered)
            if not again:
                self._coups += 1
                self._without_a_bet += not offered
                self._with_offers_alone += any(offered) and all(offered)

    @property
    def may_pick_the_coups(self) -> bool:
        """A log that has a coup with no bet does not go by the bets."""
        is_for_offers = self._with_offers_alone or self._offers >= self._coups > 0
        return bool(is_for_offers) and not self._without_a_bet
