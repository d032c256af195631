from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import perm, prod

import pytest

import odds
from odds.game.enumerator import View, count_sequences
from odds.game.tableau import STANDARD
from tests import oracle, published


def outcomes(player, banker):
    winner = oracle.winner(player, banker)
    hand = {"player": player, "banker": banker, "tie": ()}[winner]
    side = {("banker", 7): ["dragon7"], ("player", 8): ["panda8"]}.get(
        (winner, oracle.total(hand)), []
    )
    return [winner, *(side if len(hand) == 3 else [])]


def ways(result):
    return +Counter({key: outcome.ways for key, outcome in result.outcomes.items()})


@pytest.mark.parametrize(
    "row", published.COUNTS, ids=lambda row: f"{row['decks']}-{row['outcome']}"
)
def test_published_counts(row):
    result = odds.compute(odds.Shoe.from_decks(row["decks"]))
    assert result.outcomes[row["outcome"]].ways == int(row["ways"])
    assert result.sequences == perm(52 * int(row["decks"]), 6)


@pytest.mark.parametrize("seed", range(8))
def test_against_permuting_the_physical_cards(seed):
    cards = oracle.random_shoe(seed, 6 + seed % 3)
    expected = Counter(key for six in permutations(cards, 6) for key in outcomes(*oracle.deal(six)))
    assert ways(odds.compute(odds.Shoe.from_counts(Counter(cards)))) == expected


@pytest.mark.parametrize(("player", "banker"), list(product(range(3), repeat=2)))
def test_a_coup_in_progress_against_the_oracle(player, banker):
    cards = oracle.random_shoe(10 * player + banker, 8)
    mine, theirs, rest = cards[:player], cards[player : player + banker], cards[player + banker :]
    expected = Counter()
    for drawn in map(list, permutations(rest, 6 - player - banker)):
        p, b = (hand + [drawn.pop(0) for _ in range(2 - len(hand))] for hand in (mine, theirs))
        expected.update(outcomes(*oracle.deal([p[0], b[0], p[1], b[1], *drawn])))
    assert (
        ways(odds.compute(odds.Shoe.from_counts(Counter(cards)), player=mine, banker=theirs))
        == expected
    )


def test_shown_third_cards():
    after_players = odds.compute(player="K 5 7", banker="2 4")  # 2 against 6, and Banker draws
    assert (after_players.sequences, after_players.outcomes["tie"].ways) == (411, 32)
    after_bankers = odds.compute(player="K 6", banker="2 3 2")  # One slot is left as padding.
    assert ways(after_bankers) == {"banker": 411, "dragon7": 411}
    assert ways(odds.compute(player="K 5 7", banker="2 4 6")) == {"tie": 1}


def test_the_infinite_shoe_against_dealing_with_replacement():
    chances = Counter()
    for player, banker, fifth, sixth in product(range(10), repeat=4):
        hands = oracle.deal(["TA23456789"[n] for n in (player, banker, 0, 0, fifth, sixth)])
        weight = prod(
            25 if total == 0 else 16 for total in (player, banker)
        )  # of 169 two-card hands
        weight *= prod(4 if value == 0 else 1 for value in (fifth, sixth))
        chances.update(dict.fromkeys(outcomes(*hands), Fraction(weight, 13**6)))
    result = odds.compute(odds.Shoe.from_decks("inf"))
    assert {key: outcome.probability for key, outcome in result.outcomes.items()} == chances
    assert result.sequences is result.outcomes["tie"].ways is None


def test_a_trillion_cards_sum_to_their_sequences():
    result = odds.compute(odds.Shoe.from_counts({"0": 10**12 - 9, "5": 4, "6": 5}))
    assert sum(result.outcomes[key].ways for key in ("player", "banker", "tie")) == perm(10**12, 6)


def test_there_are_339400_distinct_coups():
    assert (
        sum(sum(by_mark.values()) for by_mark in count_sequences(STANDARD, View()).values())
        == 339_400
    )


def test_the_order_of_play_agrees_with_the_oracle():
    names = "TA23456789"
    for player, banker, fifth in product(range(10), repeat=3):
        hands = oracle.deal([names[player], names[banker], "T", "T", names[fifth], "T"])
        assert STANDARD.thirds(player, banker, fifth) == tuple(len(hand) == 3 for hand in hands)


def test_a_shoe_that_is_all_shown_leaves_one_way():
    shoe = odds.Shoe.from_counts("K=4,2=2")
    result = odds.compute(shoe, player="K K 2", banker="K K 2")
    assert result.outcomes["tie"].ways == result.sequences == 1
