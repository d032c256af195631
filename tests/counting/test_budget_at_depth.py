"""One budget of steps covers all that `count --depth` does for a bet."""

import pytest

import odds
from odds.analysis.removal import bet_removal
from odds.game.tableau import STANDARD
from odds.ways import lines
from tests.analysis.kinds import SHOE

BET = odds.catalogue()["all-red"]


def steps_of_suggesting_tags():
    steps = []
    bet_removal(BET, SHOE.stock, STANDARD, steps.append)
    return steps


def test_suggesting_tags_spends_the_budget(monkeypatch):
    steps = steps_of_suggesting_tags()
    monkeypatch.setattr(lines, "MAX_STEPS", sum(steps) - 1)
    with pytest.raises(odds.OddsError, match=r"too costly.*Give tags"):
        odds.count(SHOE, bets=BET, depth=1)
    assert odds.count(SHOE, bets=BET, depth=1, tags="9=1").bets


def test_the_table_gets_only_what_is_left(monkeypatch):
    steps = steps_of_suggesting_tags()
    monkeypatch.setattr(lines, "MAX_STEPS", sum(steps) + max(steps))
    tags = odds.removal(SHOE, bets=BET).bets["all-red"].tags
    assert odds.count(SHOE, bets=BET, depth=1, tags=tags).bets
    with pytest.raises(odds.OddsError, match="too costly to count exactly"):
        odds.count(SHOE, bets=BET, depth=1)
