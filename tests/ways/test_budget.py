import pytest

import odds
from odds.bets.catalogue import catalogue_bet
from odds.ways import lines


def test_one_budget_covers_every_group_of_tags(monkeypatch):
    stock = odds.Shoe.from_decks(1).stock
    counter = lines.LineCounter(catalogue_bet("banker"))
    assert counter.ways(stock) == counter.ways(stock)
    monkeypatch.setattr(lines, "MAX_STEPS", counter.steps)  # No one group takes more.
    with pytest.raises(lines.TooCostlyError):
        counter.ways_by_tag(stock, [0, 1, 0, 0, 0, 0, 0, 0, 0, 0])
