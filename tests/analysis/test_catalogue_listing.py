import json

import pytest

import odds


@pytest.mark.parametrize("names", [(), ("Lucky 6",)])
def test_the_library_lists_what_the_command_does(run, names):
    listing = odds.catalogue(*names)
    assert listing.render() == run("bets", *names).stdout
    assert list(listing) == list(json.loads(run("bets", *names, "--format", "json").stdout)["bets"])


def test_a_listed_bet_can_be_priced():
    listing = odds.catalogue()
    assert "nothing" not in listing and len(listing) == len(listing.bets)
    assert odds.compute(bets=listing["player-pair"]).bets["player-pair"].hit_rate * 415 == 31
