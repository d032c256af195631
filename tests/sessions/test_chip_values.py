from dataclasses import astuple
from fractions import Fraction

import odds
from odds import Distribution
from odds.numbers import decimal_text, percent_text
from odds.sessions.chips import ChipValues, chip_values
from tests.published import rows

FIGURES = {tuple(row.values())[:2]: row["value"] for row in rows("published-sessions.csv")}


def test_published_values():
    bets = odds.compute(bets=["banker", "player", "banker-ez"]).bets
    banker, player, ez = (chip_values(bet.distribution, Fraction(1, 80)) for bet in bets.values())
    coups = (banker.coups_per_dead_chip + player.coups_per_dead_chip) / 2
    found = {
        ("coups per dead chip", "the mean of Banker and Player"): decimal_text(coups, 3),
        ("match play value", "Player; kept on a push"): decimal_text(player.match_play, 4),
        ("match play value", "EZ Banker; kept on a push"): decimal_text(ez.match_play, 4),
        ("break-even rolling commission", "Banker"): percent_text(
            banker.break_even_rolling_commission, 4
        ),
    }
    assert found.items() <= FIGURES.items()
    assert percent_text(banker.house_edge_after_rolling, 4) == "0.5001%"


def test_each_value_is_what_one_more_coup_is_worth():
    win, push, loss = Fraction(1, 10), Fraction(2, 10), Fraction(7, 10)
    bet = Distribution({6: win, 0: push, -1: loss})
    chips = chip_values(bet)
    assert chips.free_bet_lost_on_push == win * 6
    assert chips.free_bet == win * 6 + push * chips.free_bet
    assert chips.match_play == win * 12 - loss + push * chips.match_play
    assert chips.dead_chip == win * (6 + chips.dead_chip) + push * chips.dead_chip
    assert chips.coups_per_dead_chip == 1 + (win + push) * chips.coups_per_dead_chip
    assert chips.house_edge_after_rolling is None and chips.note is None
    assert chip_values(bet, chips.break_even_rolling_commission).house_edge_after_rolling == 0


def test_a_value_that_does_not_exist_is_none_with_the_reason():
    sure = chip_values(Distribution({0: 1, 2: 1}))
    assert astuple(sure)[:6] == (2, 1, 4, None, None, None) and "never loses" in sure.note
    idle = chip_values(Distribution({0: 1}))
    assert astuple(idle)[:6] == (None, 0, None, None, None, None) and "pushes" in idle.note
    half = chip_values(Distribution({"-1/2": 1, 1: 1}), Fraction(1, 100))
    assert half == ChipValues(note=half.note) and "0.5 of a unit" in half.note
