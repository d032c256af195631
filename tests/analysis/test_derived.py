"""Figures that are worked out from the counts: true counts, correlations and solved pays."""

from collections import Counter
from fractions import Fraction
from statistics import correlation

import pytest

import odds
from odds import Shoe
from tests import oracle

CARDS = ["Kh", "Kh", "6d", "6s", "3h", "4h", "Qd"]
SHOE = Shoe.from_counts(Counter(CARDS))
WAYS = Counter(oracle.winner(*hands) for hands in oracle.coups(CARDS).elements())
PLAYER, BANKER, TIE = (Fraction(WAYS[key], WAYS.total()) for key in ("player", "banker", "tie"))
HAIR = Fraction(1, 10**9)


@pytest.mark.parametrize(("depth", "decks_unseen"), [(26, Fraction(3, 2)), (78, Fraction(1, 2))])
def test_the_true_count_is_per_deck_of_unseen_cards(depth, decks_unseen):
    table = odds.count(Shoe.from_decks(2), bets="tie", tags="8=1,9=-1", depth=depth).bets["tie"]
    assert {row.running_count: row.true_count for row in table.counts} == {
        running: running / decks_unseen for running in range(-8, 9)
    }


def test_the_betting_correlation_is_pearsons_over_the_cards_of_the_shoe():
    found = odds.removal(Shoe.from_decks(1).remove("9s 9h 4c"), bets="dragon7").bets["dragon7"]
    labels = [
        "0A23456789"[oracle.value(card)] for card in oracle.DECK if card not in ("9s", "9h", "4c")
    ]
    expected = correlation(
        [found.tags[label] for label in labels], [float(found.effects[label]) for label in labels]
    )
    assert found.betting_correlation == pytest.approx(expected, rel=1e-9)


def test_a_push_is_neither_a_hit_nor_a_resolved_bet():
    banker = odds.compute(SHOE).bets["banker"]
    assert banker.hit_rate == BANKER
    assert banker.house_edge_per_resolved_bet == (PLAYER - BANKER * 19 / 20) / (1 - TIE)


def test_no_solution_pays_less_than_nothing():
    # A winning Tie that only returns the stake leaves the house every other coup.
    (push,) = odds.solve(SHOE, bet="tie", edge=1 - TIE).solutions
    assert push.pays == (0,)
    assert odds.solve(SHOE, bet="tie", edge=1 - TIE + HAIR).solutions == ()


@pytest.mark.parametrize(
    ("edge", "commissions"),
    [(PLAYER - BANKER - HAIR, []), (PLAYER - BANKER, [0]), (PLAYER, [1]), (PLAYER + HAIR, [])],
)
def test_a_solved_commission_is_from_none_to_all(edge, commissions):
    solutions = odds.solve(SHOE, bet="banker", edge=edge).solutions
    assert [s.commission for s in solutions if s.solved_for == "commission"] == commissions


def tie_edge(pays):
    return 1 - (pays + 1) * TIE


def test_a_band_without_ranges_is_solved_at_both_ends():
    solutions = odds.solve(SHOE, bet="tie", edge=(tie_edge(4), tie_edge(2))).solutions
    assert [s.pays for s in solutions] == [(4,), (2,)]


@pytest.mark.parametrize(
    ("raised", "lowered", "pays"), [(0, 0, [2, 3, 4]), (HAIR, 0, [2, 3]), (0, HAIR, [3, 4])]
)
def test_a_band_holds_its_ends_and_nothing_past_them(raised, lowered, pays):
    band = (tie_edge(4) + raised, tie_edge(2) - lowered)
    solutions = odds.solve(SHOE, bet="tie", edge=band, vary="1..9").solutions
    assert [s.pays[0] for s in solutions] == pays
