from fractions import Fraction

import pytest

from odds import Distribution, OddsError
from odds.risk.plan import CoupStakes, SessionPlan
from tests.risk.cases import plan_of, stakes_of

TEN = stakes_of({-10: 1, 10: 1}, 10)
WITH_FEE = stakes_of({-12: 1, 8: 1}, 10, 12)
LAYOUT = CoupStakes(Distribution({-2: 1, 1: 1}), Fraction(2), Fraction(2), bets=2)


@pytest.mark.parametrize(
    ("stakes", "options", "message"),
    [
        (TEN, {}, "may never end"),
        (TEN, {"goal": 50}, "may never end"),
        (TEN, {"bankroll": 50, "stop_loss": 20}, "may never end"),
        (stakes_of({0: 1}), {"goal": 5, "bankroll": 5}, "never win or lose"),
        (LAYOUT, {"coups": 5, "system": "oscar"}, "several bets"),
        (None, {"schedule": ((TEN, 5),), "system": "oscar"}, "a schedule"),
        (TEN, {"schedule": ((TEN, 5),)}, "one of stakes and schedule"),
        (None, {"schedule": ((LAYOUT, 1), (TEN, 1)), "limit": 5}, "10 is above the limit of 5"),
        (TEN, {"coups": 5, "limit": 9}, "10 is above the limit of 9"),
        (TEN, {"coups": 5, "limit": 15, "system": "ladder:2,1", "at_limit": "reset"}, "20 is"),
        (WITH_FEE, {"coups": 5, "bankroll": 11}, "takes 12, but the bankroll is 11"),
        (TEN, {"coups": 0}, "0 coups"),
        (TEN, {"coups": 5, "stop_loss": -5}, "stop_loss is -5"),
        (TEN, {"coups": 5, "at_limit": "halt"}, "Choose from cap, reset, stop"),
        (TEN, {"coups": 5, "if_short": "all"}, "Choose from stop, rest"),
        (stakes_of({0: 1}, 0), {"coups": 5}, "nothing is staked"),
    ],
)
def test_refusals(stakes, options, message):
    with pytest.raises(OddsError, match=message):
        plan_of(stakes, **options)


def test_the_limit_reads_the_stake_without_its_fee():
    assert plan_of(WITH_FEE, coups=5, limit=10).is_plain_sum


def test_no_loss_is_more_than_was_put_up():
    with pytest.raises(OddsError, match="worst loss"):
        stakes_of({-12: 1, 8: 1}, 10)


def test_coups_cut_a_schedule_short_but_never_lengthen_it():
    schedule = ((TEN, 3), (LAYOUT, 4))
    assert [SessionPlan(schedule=schedule, coups=coups).cap for coups in (None, 5, 9)] == [7, 5, 7]
