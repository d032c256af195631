import decimal
import random
import sys
from fractions import Fraction
from functools import cache
from math import comb

import icepool
import pytest

import odds
from odds import Distribution, OddsError
from odds.risk.bounds import Bounds
from odds.risk.flat import FlatPlay
from tests.published import rows
from tests.risk.enclosing import EVENTS, assert_encloses, random_coup, walked

FIGURES = {tuple(row.values())[:2]: row["value"] for row in rows("published-sessions.csv")}
COIN = Distribution({-1: 1, 1: 1})


@cache
def bet(name):
    return odds.compute(bets=name).bets[name].distribution


def banker_and_dragon(banker, dragon):
    """Dragon 7 wins only with Banker, and loses on a tie."""
    win, seven = Fraction(19, 20), bet("dragon7")[40]
    results = [
        (net * banker - dragon, p - seven * (net == win)) for net, p in bet("banker").items()
    ]
    return Distribution([*results, (win * banker + 40 * dragon, seven)])


def assert_rounds_to(chance, text):
    half = Fraction(10) ** decimal.Decimal(text).as_tuple().exponent / 2
    assert chance.low - half <= Fraction(text) <= chance.high + half
    assert chance.width <= min(chance.low / 10**6, Fraction(1, 10**9))


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("seed", range(25))
def test_bounds_enclose_a_walk_of_every_sequence(seed, exact):
    draw = random.Random(seed)
    schedule = [(random_coup(draw), n) for n in draw.choice([[5], [1, 3], [2, 0, 1, 2]])]
    play, true = FlatPlay(schedule, exact=exact), walked(schedule)
    amounts = [0, min(true), max(true), draw.choice(list(true)), max(true) - Fraction(1, 7)]
    assert_encloses(play.final_net, true, amounts)
    assert (play.mean, play.variance) == (true.mean, true.variance)
    assert play.final_net.lost <= (0 if exact else Fraction(1, 10**10))
    for amount in amounts:
        for name, chance in play.around(amount)._asdict().items():
            assert sum(p for net, p in true.items() if EVENTS[name](net, amount)) in chance
            assert name == "at" or chance.width <= chance.low / 10**6


def test_icepool_agrees_on_a_schedule():
    schedule = [(bet("banker").scale(20), 20), (banker_and_dragon(100, 5), 3), (bet("tie"), 2)]
    ways = odds.compute().sequences
    dice = [n @ icepool.Die({int(x): int(p * ways) for x, p in d.items()}) for d, n in schedule]
    true = Distribution(dict(sum(dice).items()))
    exact = FlatPlay(schedule, exact=True).final_net
    assert {net: chance.low for net, chance in exact.rows()} == dict(true)
    assert_encloses(FlatPlay(schedule).final_net, true, [0])


@pytest.mark.parametrize("coups", [100, 1000])
def test_ahead_on_banker(coups):
    ahead = FlatPlay([(bet("banker"), coups)]).around(0).above
    assert_rounds_to(ahead, FIGURES["ahead", f"Banker; {coups} coups"])


def test_ahead_on_two_bets():
    ahead = FlatPlay([(banker_and_dragon(100, 5), 10000)]).around(0).above
    assert_rounds_to(ahead, FIGURES["ahead", "banker=100 and dragon7=5; 10000 coups"])


def test_break_even_rebate():
    play = FlatPlay([(bet("banker"), 100)])
    share = -100 * play.mean / play.final_net.mean_loss
    assert f"{float(share):.2f}%" == FIGURES["break-even rebate", "Banker; 100 coups"]


def test_a_tail_beyond_the_floats():
    chances = FlatPlay([(bet("banker"), 10000)]).around(5000)
    assert_rounds_to(chances.at_least, FIGURES["net at least 5000", "Banker; 10000 coups"])


@pytest.mark.parametrize("amount", [-2090, -1500, Fraction(3001, 2), 2050])
def test_both_tails_of_a_schedule(amount):
    chances = FlatPlay([(COIN, 2000), (COIN.scale(50), 2)]).around(amount)
    for name, chance in chances._asdict().items():
        ways = sum(
            heads * comb(2, big)
            for small, heads in enumerate(binomials(2000))
            for big in range(3)
            if EVENTS[name](2 * small + 100 * big - 2100, amount)
        )
        assert Fraction(ways, 2**2002) in chance
        assert chance.width <= chance.low / 10**6


@cache
def binomials(n):
    return [comb(n, k) for k in range(n + 1)]


def test_a_tail_just_past_a_gap_in_the_pays():
    coup, rare = Distribution({-1: 10**30, 1: 10**30, 50000: 1}), Fraction(1, 2 * 10**30 + 1)
    above = FlatPlay([(coup, 50)]).around(50).above
    assert 1 - (1 - rare) ** 50 in above
    assert above.width <= above.low / 10**6


def test_quantiles_of_many_coups_are_the_binomial_s():
    final, so_far = FlatPlay([(COIN, 2000)]).final_net, 0
    heads = next(
        k for k, ways in enumerate(binomials(2000)) if (so_far := so_far + ways) * 200 >= 2**2000
    )
    assert final.quantile(Fraction(1, 200)) == Bounds.exactly(2 * heads - 2000)


@pytest.mark.parametrize("exact", [False, True])
def test_progress_rises_to_its_total(exact):
    calls = []
    schedule = [(bet("banker"), 60), (COIN, 2)]
    FlatPlay(schedule, exact=exact, progress=lambda *call: calls.append(call)).around(0)
    assert len(calls) > 2 and calls == sorted(calls) and calls[-1][0] == calls[-1][1]


def test_the_caller_s_settings_are_neither_used_nor_changed():
    limit = sys.get_int_max_str_digits()
    hostile = decimal.Context(prec=1, Emax=1, Emin=-1, traps=list(decimal.getcontext().traps))
    with decimal.localcontext(hostile) as context:
        chance = FlatPlay([(COIN, 3000)]).around(3000).at_least
        assert "E-904" in repr(chance) and not any(context.flags.values())
    assert Fraction(1, 2**3000) in chance and sys.get_int_max_str_digits() == limit


@pytest.mark.parametrize(
    ("schedule", "exact", "remedy"),
    [
        ([(Distribution({-1: 446, 0: 95, "0.95": 459}), 10**5)], True, "leave out exact"),
        ([(COIN.scale(10**8 + k**5), 1) for k in range(50)], False, "Round the stakes"),
    ],
)
def test_too_much_work_is_refused_before_it_starts(schedule, exact, remedy):
    play = FlatPlay(schedule, exact=exact, progress=pytest.fail)
    with pytest.raises(OddsError, match=f"would pass the limit .*{remedy}"):
        play.around(0)


@pytest.mark.parametrize(
    "schedule", [[(COIN, -1)], [(COIN, 1.5)], [(COIN, 10**9)], [(COIN, 1), (COIN.scale("1e40"), 1)]]
)
def test_absurd_schedules_are_refused(schedule):
    with pytest.raises(OddsError, match="coups"):
        FlatPlay(schedule)
