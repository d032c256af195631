from collections import Counter
from itertools import permutations

import pytest

import odds
from odds.game.cards import parse_card, parse_cards
from odds.game.coup import deal
from odds.game.tableau import STANDARD
from odds.ways.lines import LineCounter
from tests import oracle

BET = odds.Bet.from_toml("""line = [
    { when = "player.pair and player.wins", pays = "3 to 1" },
    { when = "count(suit == 'h') >= 3 and card_count == 5", pays = "2 to 1" },
]""")


def printed(card):
    return STANDARD._replace(player_starts_with=parse_card(card))


def line(player, banker):
    if player[0][0] == player[1][0] and oracle.winner(player, banker) == "player":
        return 0
    cards = player + banker
    return 1 if len(cards) == 5 and sum(card[1] == "h" for card in cards) >= 3 else 2


@pytest.mark.parametrize("card", ["7h", "Ks"])
def test_a_printed_card_is_read_but_never_leaves_the_shoe(card):
    shoe = ["7h", "7s", "Kh", "Qh", "Ks", "2h", "5c", "Ah"]
    dealt = {cards: oracle.deal([card, *cards]) for cards in permutations(shoe, 5)}
    stock = odds.Shoe.from_counts(Counter(shoe)).stock
    expected = Counter(line(*hands) for hands in dealt.values())
    assert LineCounter(BET, printed(card)).ways(stock) == [expected[n] for n in range(3)]
    for cards, hands in list(dealt.items())[::97]:
        assert deal(parse_cards(cards), printed(card)) == tuple(map(parse_cards, hands))


def test_a_suit_that_is_not_printed_cannot_be_read():
    with pytest.raises(odds.OddsError, match="suit of Player's printed 7, which has none"):
        LineCounter(BET, printed("7"))
