"""The simulation's estimates, against every order of a shoe small enough to deal them all."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import floor, perm, sqrt
from statistics import fmean

import pytest

import odds
from tests import oracle

SIZE, EIGHTS, BURN = 17, 5, 3
TAGS = {"K": -1, "8": 2}
TRIGGER, TRIALS = -4, 40_000


@cache
def gain(kings, eights):
    """The expected win of a Tie at 1 to 1."""
    ties = sum(
        perm(kings, cards.count("K")) * perm(eights, cards.count("8"))
        for cards in product("K8", repeat=6)
        if oracle.winner(*oracle.deal(cards)) == "tie"
    )
    return 2 * ties / perm(kings + eights, 6) - 1


@cache
def every_shoe(count_per, exclude_burned):
    """For each order of the cards, the (true count, expected win) before each coup."""
    shoes = []
    for places in combinations(range(SIZE), EIGHTS):
        cards = ["8" if place in places else "K" for place in range(SIZE)]
        burned, left, running, coups = cards[:BURN], cards[BURN:], 0, []
        while len(left) >= 6:
            unseen = burned + left
            true_count = Fraction(running * count_per, len(left if exclude_burned else unseen))
            coups.append((true_count, gain(unseen.count("K"), unseen.count("8"))))
            player, banker = oracle.deal(left)
            running += sum(TAGS[card] for card in player + banker)
            left = left[len(player + banker) :]
        shoes.append(coups)
    return shoes


@cache
def simulated(count_per=52, exclude_burned=False):
    return odds.count(
        odds.Shoe.from_counts({"K": SIZE - EIGHTS, "8": EIGHTS}),
        bets="tie",
        pays={"tie": 1},
        tags={"0": TAGS["K"], "8": TAGS["8"]},
        trigger=TRIGGER,
        cut=0,
        burn=BURN,
        count_per=count_per,
        exclude_burned=exclude_burned,
        trials=TRIALS,
        jobs=1,
    ).bets["tie"]


def totals(coups):
    bets = [win for true_count, win in coups if true_count >= TRIGGER]
    return {
        "shoes": 1,
        "coups": len(coups),
        "hundreds": len(coups) / 100,
        "bets": len(bets),
        "units": sum(bets),
        "perfect": sum(win for _, win in coups if win > 0),
    }


# With 13, some true counts fall exactly on the trigger.
PROCEDURES = [(52, False), (13, False), (13, True)]


@pytest.mark.parametrize("procedure", PROCEDURES, ids=str)
def test_the_true_count_is_over_the_unseen_cards(procedure):
    steps = Counter(floor(count) for coups in every_shoe(*procedure) for count, _ in coups)
    assert {row.true_count: row.frequency for row in simulated(*procedure).true_counts} == (
        pytest.approx({step: n / steps.total() for step, n in steps.items()}, abs=0.005)
    )


@pytest.mark.parametrize("procedure", PROCEDURES, ids=str)
def test_each_estimate_and_its_standard_error(procedure):
    shoes = [totals(coups) for coups in every_shoe(*procedure)]
    (result,) = simulated(*procedure).cuts
    for name, top, bottom in [
        ("bet_frequency", "bets", "coups"),
        ("average_advantage", "units", "bets"),
        ("units_per_shoe", "units", "shoes"),
        ("units_per_100_coups", "units", "hundreds"),
        ("perfect_units_per_shoe", "perfect", "shoes"),
        ("perfect_units_per_100_coups", "perfect", "hundreds"),
    ]:
        # The ratio estimator and its variance, as in any text on sampling.
        divisor = fmean(shoe[bottom] for shoe in shoes)
        ratio = fmean(shoe[top] for shoe in shoes) / divisor
        spread = fmean((shoe[top] - ratio * shoe[bottom]) ** 2 for shoe in shoes)
        error = sqrt(spread / TRIALS) / divisor
        error_name = "standard_error" if name == "units_per_shoe" else f"{name}_error"
        assert getattr(result, name) == pytest.approx(ratio, abs=4 * error), name
        assert getattr(result, error_name) == pytest.approx(error, rel=0.03), error_name


def verdict(*units_by_cut):
    """The verdict on these wins a shoe, with the cut card at 0, 1 and so on, and an error of 1."""
    bet = simulated()
    cuts = (
        replace(bet.cuts[0], cut=cut, units_per_shoe=units, standard_error=1)
        for cut, units in enumerate(units_by_cut)
    )
    return replace(bet, cuts=tuple(cuts)).verdict


@pytest.mark.parametrize(
    ("units", "words"),
    [(3.01, "beats"), (2.99, "no clear win"), (-2.99, "no clear win"), (-3.01, "loses")],
)
def test_a_verdict_takes_three_standard_errors(units, words):
    assert words in verdict(units)


def test_the_verdict_is_on_the_counters_best_cut():
    assert "cut card at 1." in verdict(-9, 5, 4)
