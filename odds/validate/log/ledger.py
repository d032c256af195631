"""All that is kept from a log's rows, in memory that does not grow with their number."""

from collections import Counter

from odds.bets.game import Game
from odds.game.coup import Ending
from odds.game.shoe import Shoe
from odds.validate.diagnosis import ObservedCoup, Sample
from odds.validate.findings import RowTally
from odds.validate.log.copies import Copies
from odds.validate.log.notation import Notation
from odds.validate.log.wagers import WagerCheck
from odds.validate.payouts import PayoutCheck

MISDEALS_KEPT = 5000


class Ledger:
    """Counts, and a bounded number of examples."""

    def __init__(self, shoe: Shoe, game: Game, notation: Notation) -> None:
        self.shoe, self.tableau, self.notation = shoe, game.tableau, notation
        self.hands = self.without_winner = self.failed_hands = self.misdealt = 0
        self.outcomes: Counter[str] = Counter()  # as recorded, or else as the cards give
        self.endings: Counter[Ending] = Counter()
        self.marked_outcomes: Counter[str] = Counter()  # side outcomes in outcome strings
        self.sample: Sample[ObservedCoup] = Sample()
        self.misdeals: list[tuple[int, ObservedCoup]] = []
        self.unreadable, self.wrong_totals, self.not_hands = RowTally(), RowTally(), RowTally()
        self.copies = Copies(shoe.stock)
        self.books = WagerCheck(PayoutCheck(game), notation)
        self.columns: dict[str, list[str]] = {}
        self.covered: list[str] = []
        self.gaps: list[str] = []
