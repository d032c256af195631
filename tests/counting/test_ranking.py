"""Which bets can be beaten, and the cut that stops it."""

import odds

SHOE = odds.Shoe.from_decks(2)
BETS = ["tie", "player-pair", "dragon7", "panda8"]


def test_one_table_leads_with_the_bet_that_a_counter_wins_most_on():
    result = odds.count(SHOE, bets=BETS, trials=1000, trigger=6, cut=[40, 14])
    wins = {
        key: max(cut.units_per_100_coups for cut in bet.cuts) for key, bet in result.bets.items()
    }
    expected = sorted(wins, key=wins.get, reverse=True)
    assert result.to_dict()["ranking"] == expected != BETS
    rows = str(result).split("\n\n")[1].splitlines()[3:7]
    assert [row.split()[0] for row in rows] == expected
    assert [row.endswith("ranks") for row in rows] == [key == "player-pair" for key in expected]
