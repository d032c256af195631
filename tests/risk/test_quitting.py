import random
from fractions import Fraction
from itertools import product

import pytest

from odds import OddsError
from odds.risk.playing import play_out
from odds.risk.quitting import best_quit
from odds.risk.systems import parse_system
from tests.published import rows
from tests.risk.cases import plan_of, stakes_of, unit_stakes


def after_rebate(plan, rebate, exact=False):
    played = play_out(plan, exact=exact)
    return played.mean + rebate * played.mean_loss


def test_the_published_quit_points():
    sessions = rows("published-sessions.csv")
    [value] = [row["value"] for row in sessions if row["question"].startswith("best quit")]
    goal, stop_loss, mean = map(Fraction, value.split("; "))
    best = best_quit(unit_stakes("banker"), Fraction(1, 5))
    assert (best.goal, best.stop_loss, best.proved) == (goal, stop_loss, True)
    assert round(after_rebate(best.plan, Fraction(1, 5)).low, 8) == mean


@pytest.mark.parametrize("seed", range(10))
def test_no_other_quit_points_do_better(seed):
    pick = random.Random(seed)
    nets = pick.choice([{-1: 6, 0: 1, 1: 5}, {-1: 7, 2: 3}, {-2: 5, -1: 1, 1: 4, 3: 2}])
    stakes, rebate = stakes_of(nets, 2), Fraction(pick.randint(1, 6), 10)
    bankroll = pick.choice([None, Fraction(3)])
    best = best_quit(stakes, rebate, bankroll=bankroll)
    value = after_rebate(best.plan, rebate, exact=True).low
    others = [
        after_rebate(plan_of(stakes, goal=g, stop_loss=s, bankroll=bankroll), rebate, exact=True)
        for g, s in product(range(1, 7), repeat=2)
    ]
    assert best.proved and best.worth_playing == (value > 0)
    assert value >= max(other.low for other in others)


def test_an_exact_tie_between_policies_is_still_proved():
    # At a net of -1, playing on is worth just as much as quitting.
    best = best_quit(stakes_of({-1: 2, 1: 1}), Fraction(4, 5))
    assert (best.goal, best.stop_loss, best.proved) == (1, 1, True)


def test_decimals_alone_cannot_prove_an_exact_tie(monkeypatch):
    # The gain at a net of -1 is exactly 0, so no margin for rounding can show its sign.
    monkeypatch.setattr("odds.risk.quitting._MAX_EXACT_NETS", 0)
    assert not best_quit(stakes_of({-1: 2, 1: 1}), Fraction(4, 5)).proved
    assert best_quit(stakes_of({-1: 2, 1: 1}), Fraction(3, 4)).proved


def test_a_small_rebate_is_not_worth_playing_for():
    best = best_quit(unit_stakes("banker"), Fraction(1, 50))
    assert not best.worth_playing and after_rebate(best.plan, Fraction(1, 50)).high < 0


@pytest.mark.parametrize(
    ("nets", "rebate", "options", "message"),
    [
        ({-1: 1, 1: 1}, "1/5", {}, "no house edge"),
        ({-1: 2, 1: 1}, "1", {}, "less than 100%"),
        ({-1: 2, 1: 1}, "1/5", {"coups": 80}, "Leave out coups"),
        ({-1: 2, 1: 1}, "1/5", {"system": parse_system("oscar")}, "Leave out system"),
        ({-1: 1, "0.99999": 1}, "1/5", {}, "rounder stakes"),
    ],
)
def test_refusals(nets, rebate, options, message):
    with pytest.raises(OddsError, match=message):
        best_quit(stakes_of(nets), Fraction(rebate), **options)


def test_each_round_shows_its_progress():
    seen = []
    best_quit(unit_stakes("player"), Fraction(1, 5), progress=lambda done, _: seen.append(done))
    assert seen[0] == 0 and 500 < max(seen) < 1000
