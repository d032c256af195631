from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import odds
from odds import OddsError, Shoe
from odds.analysis.joint import joint
from odds.analysis.pay_search import parse_range
from odds.analysis.tags import parse_tags, spell_tags
from odds.bets.catalogue import all_bets
from odds.game.tableau import STANDARD
from odds.numbers import percent_text, root_text
from tests import oracle


def edge(shoe, bet, **options):
    return odds.compute(shoe, bets=bet, **options).bets[bet].house_edge


def test_the_bankers_published_figures():
    banker = odds.compute().bets["banker"]
    assert percent_text(banker.house_edge_per_resolved_bet, 2) == "1.17%"
    assert root_text(banker.variance, 2) == "0.93"
    assert sum(line.probability for line in banker.lines) == 1


@pytest.mark.parametrize(
    ("cards", "winner", "paid"),
    [
        ("K J 5 6 8 8", "banker", {"tiger": 12, "banker-half-six": Fraction(1, 2)}),
        ("K 3 2 7 K 7", "banker", {"dragon7": 40, "banker-ez": 0}),
        ("9 K 2 7 7", "player", {"panda8": 25}),
        ("K K 7 K 7", "tie", {"dragon7": -1, "player": 0, "tie": 8}),
        ("K K 8 9", "banker", {"banker": Fraction(19, 20)}),
    ],
)
def test_worked_coups(cards, winner, paid):
    coup = odds.play(cards)
    assert coup.winner == winner
    assert paid.items() <= coup.payouts.items()


def test_the_guides_illegal_coup_is_called_out():
    assert odds.play("K J 5 6 8 8").unused == ("8",)
    with pytest.raises(OddsError, match=r"illegal.*Banker stands on 6 against a third-card 8"):
        odds.compute(player="K 5 8", banker="J 6 8")


@given(st.lists(st.sampled_from(oracle.DECK), min_size=6, max_size=6))
def test_play_agrees_with_the_oracle(cards):
    coup = odds.play(cards, bets="tie")
    assert (list(coup.player), list(coup.banker)) == oracle.deal(cards)


@pytest.mark.parametrize("bet", ["banker", "dragon7", "player-pair", "majestic-match-player"])
def test_effects_of_removal_average_to_zero(bet):
    shoe = Shoe.from_decks(1).remove("Ks Qs 8h 8d 3c")
    effects = odds.removal(shoe, bets=bet).bets[bet].effects
    held = shoe.remove("0").counts | {"0": 14}
    assert sum(effects[label] * held[label] for label in effects) == 0
    assert (
        effects["8"]
        == edge(shoe, bet) - (edge(shoe.remove("8s"), bet) + edge(shoe.remove("8c"), bet)) / 2
    )


def test_the_suggested_count_is_balanced_and_close():
    dragon = odds.removal(bets="dragon7").bets["dragon7"]
    assert sum(dragon.tags.values()) + 3 * dragon.tags["0"] == 0
    assert dragon.tags["8"] > 0 > dragon.tags["7"] and dragon.betting_correlation > 0.95


@pytest.mark.parametrize("bet", ["banker", "either-pair"])
def test_a_depth_table_against_trying_every_deal(bet):
    cards, tags = ["K", "K", "Q", "4", "4", "6", "7", "8", "9"], {"4": -1, "6": -2, "8": 2, "0": 1}
    shoe = Shoe.from_counts(Counter(cards))
    edges = {}
    for seen in combinations(cards, 2):
        running = sum(tags.get(card if card.isdigit() else "0", 0) for card in seen)
        edges.setdefault(running, []).append(edge(shoe.remove(seen), bet))
    rows = odds.count(shoe, bets=bet, tags=tags, depth=2).bets[bet].counts
    assert {row.running_count: (row.probability, row.house_edge) for row in rows} == {
        running: (Fraction(len(found), 36), sum(found) / len(found))
        for running, found in edges.items()
    }


@pytest.mark.parametrize("depth", [0, 200, 410])
def test_the_mean_edge_at_any_depth_is_the_fresh_edge(depth):
    table = odds.count(bets="dragon7", depth=depth).bets["dragon7"]
    assert sum(row.probability for row in table.counts) == 1
    assert table.mean_house_edge == edge(None, "dragon7")


@given(st.text("0123AKT=,-") | st.text())
def test_any_text_is_tags_or_is_refused(text):
    try:
        tags = parse_tags(text)
    except OddsError:
        return
    assert parse_tags(spell_tags(tags)) == tags


def test_closed_forms_take_bets_from_an_iterator():
    assert odds.formula(bets=iter(["tie"]), outcomes="player") == odds.formula(
        bets=["tie"], outcomes="player"
    )


def test_closed_forms_equal_the_count_at_every_deck_count():
    d = sympy.Symbol("d")
    bets = ["banker", "player-pair", "perfect-pair", "rabbit-banker"]
    forms = odds.formula(bets=bets, outcomes=["tie", "dragon7"])
    assert (
        sympy.simplify(forms.bets["player-pair"].house_edge - (1 - 12 * (4 * d - 1) / (52 * d - 1)))
        == 0
    )
    for decks in (1, 2, 8, 1000, "inf"):
        result = odds.compute(Shoe.from_decks(decks), bets=bets)
        pairs = [(f.house_edge, f.limit, result.bets[k].house_edge) for k, f in forms.bets.items()]
        pairs += [
            (f.probability, f.limit, result.outcomes[k].probability)
            for k, f in forms.outcomes.items()
        ]
        for expression, limit, counted in pairs:
            assert (
                limit if decks == "inf" else sympy.sympify(str(expression)).subs(d, decks)
            ) == counted


def test_solved_pays_and_commissions_give_the_target():
    (tie,) = odds.solve(bet="tie").solutions
    assert tie.pays[0] == 1 / odds.compute().outcomes["tie"].probability - 1
    by_pay, by_commission = odds.solve(bet="banker", edge="1%").solutions
    outcomes = odds.compute().outcomes
    assert outcomes["player"].probability - (1 - by_commission.commission) * outcomes[
        "banker"
    ].probability == Fraction(1, 100)
    assert by_pay.pays == by_commission.pays


def test_a_solution_can_be_priced_again():
    by_pay, by_commission = odds.solve(bet="banker", edge="1%").solutions
    assert edge(None, "banker", pays={"banker": by_pay.pays}) == Fraction(1, 100)
    assert edge(None, "banker", commission=str(by_commission.commission)) == Fraction(1, 100)


def test_one_suit_stands_for_all_in_removal_only_where_none_is_favoured():
    shoe = Shoe.from_decks(1)
    effects = (
        odds.removal(shoe, bets="majestic-match-player").bets["majestic-match-player"].card_effects
    )
    assert effects["Kh"] == edge(shoe, "majestic-match-player") - edge(
        shoe.remove("Kh"), "majestic-match-player"
    )
    shoe = Shoe.from_counts({rank + suit: 1 for rank in "9K" for suit in "cdhs"})
    effects = odds.removal(shoe, bets="lucky-nines").bets["lucky-nines"].card_effects
    assert (
        effects["9d"]
        == edge(shoe, "lucky-nines") - edge(shoe.remove("9d"), "lucky-nines")
        != effects["9c"]
    )


def test_the_search_finds_what_pricing_every_table_finds():
    found = odds.solve(bet="tiger", edge="7.5%..8.5%", vary=["10..15", "18..30:0.5"]).solutions
    expected = []
    for pays in product(range(10, 16), (Fraction(n, 2) for n in range(36, 61))):
        bet = odds.compute(bets="tiger", pays={"tiger": pays}).bets["tiger"]
        if Fraction(75, 1000) <= bet.house_edge <= Fraction(85, 1000):
            expected.append((pays, bet.house_edge, bet.hit_rate, bet.variance))
    assert [(s.pays, s.house_edge, s.hit_rate, s.variance) for s in found] == expected
    assert [percent_text(s.house_edge, 4) for s in found if s.pays == (13, 23)] == ["7.9738%"]


@given(st.text("0123456789.:-e") | st.text())
def test_any_text_is_a_range_or_is_refused(text):
    try:
        span = parse_range(text)
    except OddsError:
        return
    assert span.size >= 1 and span.step > 0


def test_bets_together_against_playing_every_coup():
    cards = ["Kh", "Kh", "6d", "6s", "3h", "4h", "Qd"]
    ids = ["all-red", "banker", "tiger-pair", "tiger"]
    expected = Counter()
    for (player, banker), count in oracle.coups(cards).items():
        dealt = [player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]]
        expected[tuple(odds.play(dealt, bets=ids).payouts.values())] += Fraction(count, 5040)
    both = joint([all_bets()[key] for key in ids], Shoe.from_counts(Counter(cards)).stock, STANDARD)
    assert both.chances == expected
    assert (
        both.covariance(1, 1)
        == odds.compute(Shoe.from_counts(Counter(cards))).bets["banker"].variance
    )


def test_a_bets_distribution_against_playing_every_coup():
    cards = ["Kh", "Kh", "6d", "6s", "3h", "4h", "Qd"]
    pays = {"banker": Fraction(19, 20), "player": -1, "tie": 0}
    expected = Counter()
    for hands, count in oracle.coups(cards).items():
        expected[pays[oracle.winner(*hands)]] += Fraction(count, 5040)
    assert odds.compute(Shoe.from_counts(Counter(cards))).bets["banker"].distribution == expected


@pytest.mark.parametrize("job", [odds.compare, odds.removal])
def test_a_job_of_many_bets_tells_its_progress(job):
    calls = []
    job(bets=["player", "tie"], progress=lambda *step: calls.append(step))
    assert calls == [(1, 2), (2, 2)]
