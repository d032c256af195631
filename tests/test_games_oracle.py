"""The oracle for games, on shoes so small that each answer can be worked out on paper."""

from fractions import Fraction

from tests import oracle
from tests.games_oracle import Bet, price


def won_by(side):
    return lambda player, banker: oracle.winner(player, banker) == side


def test_a_card_that_appears_twice_multiplies_twice():
    # Every coup is a tie of four 4h, and the one card drawn is the 4h once in 52.
    bet = Bet([(won_by("tie"), 5)], fee=Fraction(1, 5), multiplied_by="player")
    priced = price(bet, ["4h"] * 6, cards={1: 1}, times={2: 3, 3: 1})
    assert priced.distribution == {
        4: Fraction(51, 52),
        Fraction(33, 2): Fraction(3, 208),
        Fraction(112, 3): Fraction(1, 208),
    }


def test_multiplier_cards_are_drawn_without_replacement():
    # The lone 4s is among the four cards dealt in two coups of three: 2 * 2 * 2 * 2 needs either
    # both cards drawn, or no 4s and the 4h drawn.
    bet = Bet([(won_by("tie"), 1)], multiplied_by="all")
    priced = price(bet, ["4h"] * 5 + ["4s"], cards={2: 1}, times={2: 1})
    assert priced.distribution[16] == Fraction(2, 3) * Fraction(1, 1326) + Fraction(
        1, 3
    ) * Fraction(2, 52)
    assert priced.distribution[2] == Fraction(2, 3) * Fraction(50, 1326)


def test_commission_on_a_random_pay():
    bet = Bet([(won_by("tie"), {8: 3, 88: 1})], commission=Fraction(1, 20))
    assert price(bet, ["4h"] * 6).distribution == {
        Fraction(38, 5): Fraction(3, 4),
        Fraction(418, 5): Fraction(1, 4),
    }
    on_stake = bet._replace(commission_on_stake=True)
    assert price(on_stake, ["4h"] * 6).house_edge == Fraction(1, 20) - 28


def test_offers_beside_a_printed_card():
    # Player has 7 and stands, unless the 2 makes it 9.
    lines = [(lambda player, banker: oracle.total(player) == 9, 3)]
    bet = Bet(lines, after=2, offered=lambda player, banker: banker[0] == "Kh")
    priced = price(bet, ["Kh"] * 5 + ["2s"], printed="7")
    assert priced.lines == [Fraction(1, 5), Fraction(4, 5)]
    assert priced.offers == {(7, 0): (Fraction(5, 6), Fraction(1, 5))}
    assert price(Bet(lines, after=5), ["Kh"] * 5 + ["2s"], printed="7").offered == 0
