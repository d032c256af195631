import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from odds import OddsError
from odds.game.cards import parse_cards, spell, total
from tests import oracle
from tests.refusals import or_a_short_error


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("K 10 t 1 0", "K T T A 0"),
        ("7s,10H-♠A", "7s Th As"),
        ("A♠ 8 of Hearts, king of clubs", "As 8h Kc"),
        ("A♠10♥K♦️", "As Th Kd"),
        ("♠A♥10", "As Th"),
        ("AsKd 10h2C", "As Kd Th 2c"),
        ("s7 DA h10", "7s Ad Th"),
        (["K", 7, "2c 3d"], "K 7 2c 3d"),
        ("", ""),
    ],
)
def test_spellings(text, cards):
    assert spell(parse_cards(text)) == cards


@pytest.mark.parametrize(
    "text", ["X", "11", "KQ", "AsK", "aces", "7x", "♠", "A ♠", "♠A♥", "of", [7.5], None, b"K"]
)
def test_unknown_cards_are_refused(text):
    with pytest.raises(OddsError):
        parse_cards(text)


@pytest.mark.parametrize(("hand", "points"), [("4 7 3", 4), ("2 9 K", 1), ("3 7 7", 7)])
def test_worked_totals(hand, points):
    assert total(parse_cards(hand)) == points


@given(st.lists(st.sampled_from(oracle.DECK)), st.sampled_from([" ", ",", "-", ", "]))
def test_any_cards_read_back(cards, separator):
    parsed = parse_cards(separator.join(cards).swapcase())
    assert list(map(str, parsed)) == cards
    assert total(parsed) == oracle.total(cards)


@given(st.text("0123456789AKTqsh♠♥ ,-of") | st.text())
@example("10♠ qh")
def test_any_text_parses_or_is_refused(text):
    with or_a_short_error():
        cards = parse_cards(text)
        assert parse_cards(spell(cards)) == cards
