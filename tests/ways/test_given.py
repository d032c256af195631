import odds
from odds.bets.catalogue import catalogue_bet
from odds.bets.conditions import parse_condition
from odds.ways.lines import LineCounter


def test_ways_given_a_condition_and_given_its_opposite_add_up():
    stock = odds.Shoe.from_decks(1).remove("Ks Kd 7h").stock
    bet = catalogue_bet("banker-pair")
    met, unmet = (
        LineCounter(bet, given=parse_condition(text)).ways(stock)
        for text in ("banker.first.value == 7", "banker.first.value != 7")
    )
    assert met[0] == 3 * 2 * 47 * 46 * 45 * 44
    assert [a + b for a, b in zip(met, unmet, strict=True)] == LineCounter(bet).ways(stock)
