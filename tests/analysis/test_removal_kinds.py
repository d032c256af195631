"""Effects of removal are differences between two runs of `compute`."""

from fractions import Fraction

import pytest

import odds
from tests.analysis.kinds import CARDS, KINDS, PRINTED, SHOE, arguments, game_of, priced


@pytest.mark.parametrize("kind", KINDS)
def test_an_effect_is_the_change_in_the_computed_edge(kind):
    given = arguments(kind)
    found = odds.removal(SHOE, **given).bets["mine"]
    assert found.house_edge == priced(SHOE, **given).house_edge
    for label, cards in {"2": ["2h"], "7": ["7d", "7h"], "0": ["Kh", "Qs"]}.items():
        after = sum(priced(SHOE.remove(card), **given).house_edge for card in cards) / len(cards)
        assert found.effects[label] == found.house_edge - after
    assert found.effects["3"] is None


def test_a_values_effect_weighs_its_cards_by_how_often_they_leave_the_offer():
    game = game_of(
        """after = 1\noffered = "player.first.suit == 'h'"
        line = [{ when = "player.wins", pays = "1 to 1" }]"""
    )
    found = odds.removal(SHOE, game=game).bets["mine"]
    after = [priced(SHOE.remove(card), game=game) for card in ("7d", "7h")]
    edge = sum(bet.offered * bet.house_edge for bet in after) / sum(bet.offered for bet in after)
    assert found.effects["7"] == found.house_edge - edge


def test_an_offer_that_a_shoe_never_makes_has_no_effect():
    game = game_of(
        'after = 1\noffered = "player.first.value == 9"\nline = [{ when = "tie", pays = "8 to 1" }]'
    )
    assert CARDS.count("9h") == 1
    assert odds.removal(SHOE, game=game).bets["mine"].effects["9"] is None
    result = odds.removal(SHOE.remove("9h"), game=game)
    assert not result.bets and "not offered" in result.warnings[0]


@pytest.mark.parametrize(
    ("bet", "game"),
    [
        ('line = [{ when = "player.suited", pays = "3 to 1" }]', PRINTED),
        (
            """after = 1\noffered = "player.first.suit == 'h'"
            line = [{ when = "player.suited", pays = "3 to 1" }]""",
            "",
        ),
    ],
)
def test_a_printed_card_or_an_offer_can_favour_a_suit(bet, game):
    shoe = odds.Shoe.from_counts({rank + suit: 1 for rank in "9K" for suit in "cdhs"})
    effects = odds.removal(shoe, game=game_of(bet, game)).bets["mine"].card_effects
    hearts = 2 if game else 1  # that can follow Player's first card, among `left`
    left = 8 if game else 7
    assert effects["Kh"] == 4 * (Fraction(hearts - 1, left - 1) - Fraction(hearts, left))
    assert effects["Kc"] == 4 * (Fraction(hearts, left - 1) - Fraction(hearts, left))


@pytest.mark.parametrize(
    "when",
    [
        "player.first.suit == 'h' and banker.suited",
        "player.first.suit == 'h' and banker.first.color == banker.second.color",
        "player.first.color == 'red' and player.suited",
        "player.first.suit == 'h' and player.pair",
    ],
)
@pytest.mark.parametrize("more", ["", ",Ts=2,Qc=1"])
def test_cards_that_share_a_count_have_the_effect_of_their_own(when, more):
    bet = odds.Bet.from_toml(f'line = [{{ when = "{when}", pays = "3 to 1" }}]', id="mine")
    shoe = odds.Shoe.from_counts(",".join(f"{r}{s}=1" for r in "JK8" for s in "cdhs") + more)
    found = odds.removal(shoe, bets=bet).bets["mine"]
    for card, effect in found.card_effects.items():
        if effect is not None:
            left = odds.compute(shoe.remove(card), bets=bet).bets["mine"]
            assert effect == found.house_edge - left.house_edge
