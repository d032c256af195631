"""The quick count of a faulty dealer's endings, against dealing every sequence."""

from collections import Counter
from itertools import permutations

import pytest

from odds.game.coup import Ending
from odds.game.shoe import Shoe
from odds.game.tableau import STANDARD
from odds.validate.faults.dealer import Dealer
from odds.validate.faults.rule_faults import common_faults
from odds.validate.figures.endings import faulty_endings


@pytest.mark.parametrize("fault", common_faults(STANDARD), ids=lambda fault: fault.words[:40])
@pytest.mark.parametrize("counts", ["T=1,K=1,A=1,3=2,6=1,8=1", "J=1,2=1,4=1,5=1,7=1,9=2"])
def test_every_sequence_of_a_small_shoe(fault, counts):
    stock, dealer = Shoe.from_counts(counts).stock, fault.given_to(Dealer(STANDARD))
    cards = Counter(stock.by_kind()).elements()
    dealt = map(dealer.deal, permutations(cards, 6))
    naive = Counter(
        Ending(d.player_sum % 10, d.banker_sum % 10, d.player_cards, d.banker_cards) for d in dealt
    )
    assert +faulty_endings(dealer, stock) == naive
