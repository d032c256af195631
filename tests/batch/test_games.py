"""Printed cards, fees, drawn pays and meters in bulk, against `compute`."""

import json
from fractions import Fraction

import pytest

import odds
from odds import OddsError, batch
from tests.batch.test_batch import FRESH, OUTCOMES, by_enumerator, by_kernel, shoe_of

LOPSIDED = [3, 0, 1, 2, 5, 1, 6, 2, 1, 4, 0, 2, 3]
TEXT = "A,2,3,4,5,6,7,8,9,T,J,Q,K\n" + ",".join(map(str, LOPSIDED))
MONEY = {
    "fee": """fee = "20%"\ncommission = "5% of stake"
        line = [{ when = "banker.wins", pays = "2 to 1" }, { when = "tie", pays = "push" }]""",
    "drawn": 'line = [{ when = "tie", pays = { "8 to 1" = 945, "88 to 1" = 5 } }]',
    "meter": """meter = { stake = 5, seed = 100, contribution = "20%" }
        line = [{ when = "tie and player.total == 7", pays = "10% of meter", envy = 25 }]""",
}


def test_a_printed_card_gives_five_card_ways_at_every_width():
    shoes = [[2, 0, 1, 0, 0, 0, 1, 2, 0, 0], FRESH, [100] * 10, [10**6, *FRESH[1:]]]
    assert by_kernel(shoes, OUTCOMES, game="seven-up") == by_enumerator(
        shoes, OUTCOMES, game="seven-up"
    )


def test_the_published_edge_of_seven_up():
    assert round(batch.house_edge([[24] * 13], game="seven-up")[0, 0], 6) == 0.026049


@pytest.mark.parametrize("printed", ["7", "K"])
def test_the_command_gives_exact_edges(run, write, printed):
    files = [write(f"{name}.toml", text) for name, text in MONEY.items()]
    bets = json.dumps(["player-pair", "tiger-pair", *(f"{name}.toml" for name in MONEY)])
    game = write("game.toml", f'bets = {bets}\n[tableau]\nplayer_starts_with = "{printed}"')
    result = run(
        "batch", "--game", game, "--meter", "900", "--players", "3", "--format", "json", input=TEXT
    )
    (found,) = json.loads(result.stdout)["shoes"]
    exact = odds.compute(shoe_of(LOPSIDED), game=game, meter=900, players=3)
    assert len(found["bets"]) == len(files) + 2
    assert {key: Fraction(bet["house_edge"]) for key, bet in found["bets"].items()} == {
        key: bet.house_edge for key, bet in exact.bets.items()
    }
    assert Fraction(found["outcomes"]["tie"]["probability"]) == exact.outcomes["tie"].probability
    assert "stake plus fee: fee." in result.stderr


@pytest.mark.parametrize("table", [{}, {"meter": 900, "players": 3}])
def test_the_library_gives_edges_per_unit_put_up(table):
    bets = [odds.Bet.from_toml(text, name) for name, text in MONEY.items()]
    exact = odds.compute(shoe_of(LOPSIDED), bets=bets, **table).bets.values()
    assert list(batch.house_edge([LOPSIDED], bets, **table)[0]) == pytest.approx(
        [float(bet.house_edge) for bet in exact], abs=1e-13
    )


@pytest.mark.parametrize(
    ("game", "bet", "why"),
    [
        ("insurance", "insure-banker-6", "offered during the coup"),
        ("prosperity-tree-fitted", "tree-tie", "multiplier cards"),
    ],
)
def test_offers_and_multipliers_are_refused_or_left_out(run, game, bet, why):
    with pytest.raises(OddsError, match=f"{why}.*odds.compute"):
        batch.house_edge([LOPSIDED], game=game)
    named = run("batch", "--game", game, "--bet", bet, input=TEXT)
    assert named.exit_code == 2 and why in named.stderr
    whole = run("batch", "--game", game, "--format", "csv", input=TEXT)
    assert whole.exit_code == 0 and bet in whole.stderr and bet not in whole.stdout
