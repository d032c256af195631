from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import prod

import pytest

import odds
from odds.analysis.joint import joint, whole_joint
from odds.bets.multipliers import Multipliers
from odds.game.cards import parse_card
from odds.game.tableau import STANDARD
from tests import games_oracle as naive
from tests.oracle import total, winner

SHOE = ["2h", "2h", "3s", "3s", "Kh", "Kh"]
CARDS, TIMES = {0: 1, 2: 2}, {2: 3, Fraction(5, 2): 1}
STOCK = odds.Shoe.from_counts(Counter(SHOE)).stock


def wins(side):
    return lambda player, banker: winner(player, banker) == side


# Each bet as its file has it, and again for the oracle.
BETS = {
    "banker": (
        'fee = "20%"\ncommission = "5% of stake"\nmultiplied_by = "banker"\n'
        'line = [{ when = "banker.wins", pays = "1 to 1" }, { when = "tie", pays = "push" }]',
        naive.Bet(
            [(wins("banker"), 1), (wins("tie"), 0)], Fraction(1, 5), Fraction(1, 20), True, "banker"
        ),
    ),
    "banker-pair": (
        'multiplied_by = "banker"\n'
        'line = [{ when = "banker.pair and banker.wins", pays = { "3 to 1" = 2, "push" = 1 } }]',
        naive.Bet(
            [(lambda p, b: b[0][0] == b[1][0] and wins("banker")(p, b), {3: 2, 0: 1})],
            multiplied_by="banker",
        ),
    ),
    "tie": (
        'multiplied_by = "all"\nline = [{ when = "tie", pays = "5 to 1" }]',
        naive.Bet([(wins("tie"), 5)], multiplied_by="all"),
    ),
    "hearts": (
        'line = [{ when = "player.count(suit == \'h\') == 2", pays = { "1:1" = 3, "4:1" = 1 } }]',
        naive.Bet([(lambda p, b: sum(card[1] == "h" for card in p) == 2, {1: 3, 4: 1})]),
    ),
    "insure": (
        'fee = "10%"\nafter = 4\noffered = "banker.initial_total > player.initial_total"\n'
        'line = [{ when = "player.wins", pays = { "2 to 1" = 1, "3 to 1" = 1 } }]',
        naive.Bet(
            [(wins("player"), {2: 1, 3: 1})],
            Fraction(1, 10),
            after=4,
            offered=lambda p, b: total(b) > total(p),
        ),
    ),
    "late": (
        'after = 5\noffered = "player.third.value == 2"\n'
        'line = [{ when = "banker.wins", pays = "2 to 1" }]',
        naive.Bet([(wins("banker"), 2)], after=5, offered=lambda p, b: p[2][0] == "2"),
    ),
}


def made(*ids):
    cards = Multipliers(odds.Distribution(CARDS), odds.Distribution(TIMES))
    return [odds.Bet.from_toml(BETS[key][0], key).with_multipliers(cards) for key in ids]


def naive_nets(bet, hands, drawn):
    seen = naive.shown(*hands, bet.after)
    if not (seen and bet.offered(*seen)):
        return [(0, 1)]
    pays = next((pays for when, pays in bet.lines if when(*hands)), -1)
    factor = prod(drawn.get(card, 1) for card in naive.SCOPES[bet.multiplied_by](*hands))
    weights = naive.chances(pays if isinstance(pays, dict) else {pays: 1})
    return [(naive.net(bet, pay, factor) * (1 + bet.fee), p) for pay, p in weights.items()]


@pytest.mark.parametrize(
    ("ids", "printed"),
    [
        (["insure", "banker", "hearts"], None),
        (["tie", "late", "banker-pair", "banker"], None),
        (["hearts", "tie", "insure", "banker"], "2h"),
    ],
)
def test_every_kind_of_bet_together_matches_dealing_and_drawing_every_card(ids, printed):
    dealt, expected = naive.coups(tuple(SHOE), printed), Counter()
    for (hands, ways), (drawn, chance) in product(dealt.items(), naive.draws(SHOE, CARDS, TIMES)):
        chance *= Fraction(ways, dealt.total())
        for nets in product(*(naive_nets(BETS[key][1], hands, drawn) for key in ids)):
            expected[tuple(net for net, _ in nets)] += chance * prod(p for _, p in nets)
    tableau = STANDARD._replace(player_starts_with=printed and parse_card(printed))
    assert whole_joint(made(*ids), STOCK, tableau).chances == expected
    assert all(max(nets) > 0 for nets in zip(*expected, strict=True))


def test_winners_that_are_multiplied_on_different_cards_are_refused_or_left_out():
    banker, pair = made("banker", "banker-pair")
    bets = [banker, replace(pair, multiplied_by="banker.opening")]
    with pytest.raises(odds.OddsError, match="banker and banker-pair can win on the same coup"):
        whole_joint(bets, STOCK, STANDARD)
    apart = joint(bets, STOCK, STANDARD)
    assert apart.left_out == (bets[1],)
    assert apart.chances == whole_joint([banker], STOCK, STANDARD).chances
