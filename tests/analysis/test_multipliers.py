from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import comb, perm

import pytest

import odds
from odds.analysis.pricing import price
from odds.bets.multipliers import Multipliers, factors, mean_factor
from odds.game.cards import parse_card, parse_cards
from odds.game.coup import Coup
from odds.game.tableau import STANDARD
from odds.ways.cases import CaseCounter
from odds.ways.lines import MAX_STEPS
from tests import games_oracle
from tests.oracle import total, winner

SHOE = ["2h", "2h", "2h", "2s", "Kh", "Kh", "Qs", "Ac"]
ZEROS = [rank + suit for rank in "TJQK" for suit in "cdhs"]
CARDS, TIMES = {0: 1, 3: 2}, {2: 3, Fraction(5, 2): 1}
MULTIPLIERS = Multipliers(odds.Distribution(CARDS), odds.Distribution(TIMES))
TEXT = """fee = "20%"
commission = "5% of stake"
line = [
    { when = "tie", pays = { "5 to 1" = 3, "push" = 1 } },
    { when = "player.pair and banker.wins", pays = "2 to 1" },
    { when = "count(suit == 'h') == 4", pays = "1 to 1" },
    { when = "player.wins", pays = "push" },
]"""
NAIVE = games_oracle.Bet(
    [
        (lambda p, b: winner(p, b) == "tie", {5: 3, 0: 1}),
        (lambda p, b: p[0][0] == p[1][0] and winner(p, b) == "banker", 2),
        (lambda p, b: sum(card[1] == "h" for card in p + b) == 4, 1),
        (lambda p, b: winner(p, b) == "player", 0),
    ],
    fee=Fraction(1, 5),
    commission=Fraction(1, 20),
    commission_on_stake=True,
)


def multiplied(scope, head=""):
    bet = odds.Bet.from_toml(f'multiplied_by = "{scope}"\n{head}\n{TEXT}')
    return replace(bet, multipliers=MULTIPLIERS)


def stock(cards):
    return odds.Shoe.from_counts(Counter(cards)).stock


@pytest.mark.parametrize("printed", [None, "2h"])
@pytest.mark.parametrize("scope", [scope for scope in games_oracle.SCOPES if scope])
def test_the_whole_distribution_matches_the_naive_oracle(scope, printed):
    tableau = STANDARD._replace(player_starts_with=printed and parse_card(printed))
    bet = price(multiplied(scope), stock(SHOE), tableau)
    naive = games_oracle.price(NAIVE._replace(multiplied_by=scope), SHOE, printed, CARDS, TIMES)
    assert dict(bet.distribution) == naive.distribution
    assert [line.probability for line in bet.lines] == naive.lines
    assert bet.house_edge == -sum(line.pays * line.probability for line in bet.lines)


def test_an_offer_can_be_multiplied():
    bet = price(multiplied("all", 'after = 4\noffered = "player.initial_total < 4"'), stock(SHOE))
    offer = NAIVE._replace(multiplied_by="all", after=4, offered=lambda p, b: total(p) < 4)
    naive = games_oracle.price(offer, SHOE, None, CARDS, TIMES)
    assert dict(bet.distribution) == naive.distribution
    assert [(row.probability, row.house_edge) for row in bet.offers] == list(naive.offers.values())


def test_coups_in_progress_mix_to_the_whole():
    bet, shoe = multiplied("banker"), stock(SHOE)
    parts = [
        (price(bet, shoe.without(card), shown=Coup(banker=card)).distribution, 1)
        for card in map(parse_cards, SHOE)
    ]
    assert odds.Distribution.mix(parts) == price(bet, shoe).distribution


def test_an_infinite_shoe_repeats_a_card_once_in_52():
    text = 'multiplied_by = "player.opening"\nline = [{ when = "True", pays = "1 to 1" }]'
    bet = replace(odds.Bet.from_toml(text), multipliers=MULTIPLIERS)
    parts = [(factors(MULTIPLIERS, (2,)), 1), (factors(MULTIPLIERS, (1, 1)), 51)]
    assert price(bet, odds.Shoe.from_decks("inf").stock).distribution == odds.Distribution.mix(
        parts
    )


@pytest.mark.parametrize("shape", [(), (1, 1, 1), (3, 2, 1), (6,)])
def test_the_mean_factor_is_that_of_the_products(shape):
    assert mean_factor(MULTIPLIERS, shape) == factors(MULTIPLIERS, shape).mean


def test_sixteen_multipliers_give_every_product():
    primes = [n for n in range(2, 54) if all(n % divisor for divisor in range(2, n))]
    many = Multipliers(odds.Distribution({8: 1}), odds.Distribution(dict.fromkeys(primes, 1)))
    products = factors(many, (1, 1, 1, 1))
    assert len(products) == comb(16 + 4, 4)
    assert products[53**4] == Fraction(perm(8, 4), perm(52, 4) * 16**4)


def test_colors_outside_the_scope_are_not_dealt_card_by_card():
    text = """line = [{ when = "count(color == 'red') == card_count", pays = "20 to 1" }]"""
    plain, shoe = odds.Bet.from_toml(text), odds.Shoe.from_counts(dict.fromkeys(ZEROS, 8)).stock
    counter = CaseCounter(replace(plain, multiplied_by="player"), STANDARD)
    won = sum(ways for case, ways in counter.ways(shoe).items() if case.line == 0)
    assert won == perm(64, 6)
    assert counter.lines.steps < MAX_STEPS / 4
