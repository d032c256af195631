"""Conditions are checked against Python's own reading of them, on the oracle's physical cards."""

import ast
import re
from collections import Counter
from functools import cache
from math import perm, prod
from types import SimpleNamespace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import odds
from odds import OddsError
from odds.bets.bet_file import parse_bets
from odds.bets.catalogue import all_bets
from odds.bets.conditions import parse_condition
from odds.bets.expressions import simplify, winner_knowledge
from odds.game.cards import RANKS, Detail
from odds.game.tableau import STANDARD
from odds.ways import lines as ways
from odds.ways.polynomial import exponents, polynomial
from tests import oracle
from tests.refusals import or_a_short_error


class NotDealt:
    def __getattr__(self, name):
        return self

    def _false(self, other):
        return False

    def _same(self, other):
        return self

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _false
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __mod__ = _same

    def __abs__(self):
        return self


def of_dealt_cards(function):
    return lambda *items: NotDealt() if NotDealt in map(type, items) else function(items)


def card(name):
    color = "red" if name[1] in "dh" else "black"
    order = " A23456789TJQK".index(name[0])
    return SimpleNamespace(
        value=oracle.value(name), rank=name[0], suit=name[1], color=color, order=order
    )


def counter(cards):
    return lambda test: sum(test(**vars(card(name))) for name in cards)


@cache
def names(player, banker):
    winner = oracle.winner(player, banker)
    found = {
        "tie": winner == "tie",
        "min": of_dealt_cards(min),
        "max": of_dealt_cards(max),
        "margin": abs(oracle.total(player) - oracle.total(banker)),
        "card_count": len(player + banker),
        "count": counter(player + banker),
        "opening": SimpleNamespace(count=counter(player[:2] + banker[:2])),
    }
    for side, hand in (("player", player), ("banker", banker)):
        found[side] = SimpleNamespace(
            total=oracle.total(hand),
            initial_total=oracle.total(hand[:2]),
            card_count=len(hand),
            natural=oracle.total(hand[:2]) >= 8,
            wins=winner == side,
            pair=hand[0][0] == hand[1][0],
            suited=hand[0][1] == hand[1][1],
            first=card(hand[0]),
            second=card(hand[1]),
            third=card(hand[2]) if hand[2:] else NotDealt(),
            count=counter(hand),
        )
    if winner != "tie":
        hands = sorted((found["player"], found["banker"]), key=lambda hand: hand.total)
        found["loser"], found["winner"] = hands
    return found


class FalseOnTies(ast.NodeTransformer):
    """Guards each outermost comparison or flag that speaks of the winner or the loser."""

    def guarded(self, node):
        text = ast.unparse(node)
        if not re.search("winner|loser", text):
            return node
        return ast.parse(f"not tie and {text}", mode="eval").body

    visit_Compare = visit_Attribute = guarded


def compiled(condition):
    text = re.sub(r"\bcount\(", "count(lambda value, rank, suit, color, order: ", condition)
    return compile(FalseOnTies().visit(ast.parse(text, mode="eval")), "test", "eval")


def naive_ways(conditions, coups):
    tests = [compiled(text) for text in (*conditions, "True")]
    found = [0] * len(tests)
    for hands, count in coups.items():
        found[next(n for n, test in enumerate(tests) if eval(test, names(*hands)))] += count
    return found


@cache
def small_shoe(seed):
    ranks = ("JQK", "9K4", "A23456789TJQK", "AT67", "TJQK2389")[seed % 5]
    cards = oracle.random_shoe(seed, 7, ranks, "cdhs" if seed % 2 else "dhs")
    return odds.Shoe.from_counts(Counter(cards)), oracle.coups(cards)


def line_ways(bet):
    return [line.ways for line in bet.lines]


@pytest.mark.parametrize("seed", range(5))
def test_the_whole_catalogue_on_small_shoes(seed):
    shoe, coups = small_shoe(seed)
    result = odds.compute(shoe, bets="all")
    for key, bet in all_bets().items():
        assert line_ways(result.bets[key]) == naive_ways(
            [line.when.text for line in bet.lines], coups
        ), key


SIDES = st.sampled_from(["player", "banker", "winner", "loser"])
CARDS = st.builds("{}.{}".format, SIDES, st.sampled_from(["first", "second", "third"]))
TESTS = st.sampled_from(
    [
        "value < 4",
        "rank in ['K', '9']",
        "color == 'red'",
        "suit == 'h' and value == 0",
        "rank == player.first.rank",
        "order > 11",
        "order < loser.second.order",
    ]
)
PLAIN_NUMBERS = st.one_of(
    st.integers(0, 9).map(str),
    st.sampled_from(["margin", "card_count"]),
    st.builds("{}.{}".format, SIDES, st.sampled_from(["total", "initial_total", "card_count"])),
    st.builds("{}.{}".format, CARDS, st.sampled_from(["value", "order"])),
    st.builds("{}count({})".format, st.sampled_from(["", "opening."]), TESTS),
    st.builds("{}.count({})".format, SIDES, TESTS),
)
FUNCTIONS = st.sampled_from(["abs({} - {})", "min({}, {})", "max({}, 3, {})"])
NUMBERS = PLAIN_NUMBERS | st.builds(str.format, FUNCTIONS, PLAIN_NUMBERS, PLAIN_NUMBERS)
ATOMS = st.one_of(
    st.just("tie"),
    st.builds("{}.{}".format, SIDES, st.sampled_from(["pair", "suited", "wins", "natural"])),
    st.builds(
        "{0}.{2} {3} {1}.{2}".format,
        CARDS,
        CARDS,
        st.sampled_from(["rank", "suit", "color"]),
        st.sampled_from(["==", "!="]),
    ),
    st.builds("{}.rank in ['K', 'Q', '4']".format, CARDS),
    st.builds("{} {} {}".format, NUMBERS, st.sampled_from(["==", "!=", "<", ">="]), NUMBERS),
    st.builds("0 < ({} {} {}) % 4 <= {}".format, NUMBERS, st.sampled_from("+-*"), NUMBERS, NUMBERS),
)
CONDITIONS = st.recursive(
    ATOMS,
    lambda inner: st.builds(
        "({} {} {})".format, inner, st.sampled_from(["and", "or", "and not"]), inner
    ),
    max_leaves=4,
)


def bet_of(conditions):
    text = "".join(f'[[line]]\nwhen = "{when}"\npays = "1 to 1"\n' for when in conditions)
    return parse_bets(text, "mine", "mine.toml")[0]


@settings(max_examples=120)
@given(st.lists(CONDITIONS, min_size=1, max_size=3), st.integers(0, 9))
def test_random_conditions_on_small_shoes(conditions, seed):
    shoe, coups = small_shoe(seed)
    assert ways.LineCounter(bet_of(conditions)).ways(shoe.stock) == naive_ways(conditions, coups)


@pytest.mark.parametrize(
    "when",
    [
        "winner.count(order > 11) > loser.count(order > 11)",
        "winner.third.order > loser.third.order",
        "winner.suited and not loser.pair or winner.first.color == loser.third.color",
        "min(player.third.order, 12) < banker.first.order",
        "abs(player.first.order - player.second.order) == 1",
        "count(order in [4, 11, 13]) == max(winner.card_count, loser.initial_total)",
    ],
)
def test_hands_by_role_orders_and_functions(when):
    for shoe, coups in map(small_shoe, (1, 2, 4)):
        assert ways.LineCounter(bet_of([when])).ways(shoe.stock) == naive_ways([when], coups)


@pytest.mark.parametrize(
    ("when", "holds"),
    [
        ("winner.natural", False),
        ("loser.pair", False),
        ("not winner.natural", True),
        ("winner.natural == False", False),
        ("winner.total != 3", False),
        ("loser.total not in [3]", False),
        ("winner.count(value == 5) == 0", False),
        ("count(rank == winner.first.rank) == 0", False),
        ("winner.total == 8 or tie", True),
    ],
)
def test_a_tie_has_no_winner_and_no_loser(bet_file, when, holds):
    assert odds.play("4 4 4 4", bets=bet_file(when)).payouts == {"mine": 1 if holds else -1}


def test_the_winner_alone_settles_what_it_can():
    expression = parse_condition("winner.total == 7").expression
    assert simplify(expression, winner_knowledge("tie")) is False
    assert simplify(expression, winner_knowledge("banker")) == (
        parse_condition("banker.total == 7").expression
    )


def test_order_needs_ranks_and_works_in_the_polynomial(bet_file):
    when = "player.first.order > banker.second.order"
    path = bet_file(when)
    assert odds.Bet.load(path).needs == Detail.RANKS
    cards = ["Kh", "Kd", "Qs", "Jc", "Th", "9h", "4h"]
    counts = [sum(card[0] == rank for card in cards) for rank in RANKS]
    found = [
        sum(n * prod(map(perm, counts, exponents(term, 13))) for term, n in terms.items())
        for terms in polynomial(odds.Bet.load(path), STANDARD).lines
    ]
    # The polynomial fills the four opening slots, which leaves 3 * 2 ways to fill the others.
    assert [6 * n for n in found] == naive_ways([when], oracle.coups(cards))


@pytest.mark.parametrize(
    "bet", ["either-pair", "rabbit-player", "lucky-nines", "all-red", "tiger-pair"]
)
def test_a_shown_card_conditions_the_count(bet):
    cards = ["9h", "9h", "9d", "Kh", "Kd", "Qs", "4h"]
    coups = {hands: n for hands, n in oracle.coups(cards).items() if hands[0][0] == "9d"}
    result = odds.compute(odds.Shoe.from_counts(Counter(cards)), bets=bet, player="9d")
    assert line_ways(result.bets[bet]) == naive_ways(
        [line.when.text for line in all_bets()[bet].lines], coups
    )


def test_values_that_refine_alike_are_renamed_soundly():
    cards = ["2h", "2s", "3h", "3s", "4h", "4s", "Ah", "Kh"]
    conditions = [
        "player.suited and banker.first.suit == player.third.suit",
        "count(color == 'red') > 3",
    ]
    shoe = odds.Shoe.from_counts(Counter(cards))
    assert ways.LineCounter(bet_of(conditions)).ways(shoe.stock) == naive_ways(
        conditions, oracle.coups(cards)
    )


def test_a_bet_on_the_first_cards_value(bet_file):
    result = odds.compute(bets=bet_file("player.first.value == 0"))
    assert result.bets["mine"].hit_rate * 13 == 4


def test_not_in_is_false_for_a_card_that_was_not_dealt(bet_file):
    path = bet_file("player.third.value not in [3]", "not player.third.value == 3")
    assert odds.play("K K 9 9", bets=path).payouts == {"mine": 2}


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ("banker.totl == 6", "Did you mean 'banker.total'"),
        ("player.first.rank == 9", "is a number, but a rank is needed"),
        ("player.first.rank == 'h'", "is a suit"),
        ("player.first.rank == '10'", "not a rank"),
        ("player.first.rank > '9'", "no order"),
        ("rank == '9'", "inside count"),
        ("order == 9", "inside count"),
        ("loser.totl == 6", "Did you mean 'loser.total'"),
        ("winner == 'player'", "like banker.wins"),
        ("winner.total", "yes-or-no"),
        ("margin in [winner.total]", "list of constants"),
        ("abs(margin, 1) == 1", "takes one number"),
        ("max(margin) == 1", "two or more numbers"),
        ("min(player.first.rank, 1) == 1", "is a rank, but a number"),
        ("max(1, 2, key=margin) == 1", "not allowed"),
        ("max(1, 10 % margin) == 1", "divides by zero"),
        ("banker.total", "yes-or-no"),
        ("margin % (2 - 2) == 1", "divides by zero"),
        ("10 % margin == 1", "divides by zero"),
        ("margin / 2 == 1", "not allowed"),
        ("2 ** 999 == margin", "not allowed"),
        ("__import__('os').system('true')", "not allowed"),
        ("tie.__class__", "unknown name"),
        ("margin in [card_count]", "list of constants"),
        ("count(count(value == 1) == 1) == 1", "cannot hold another"),
        ("margin = 1", "cannot read"),
        ("tie # or not", "comment"),
        ("not " * 100 + "tie", "nests"),
        ("(" * 500 + "tie" + ")" * 500, "nests"),
        ("tie or " * 1000 + "tie", "limit"),
    ],
    ids=lambda text: text[:30],
)
def test_errors_give_the_file_and_line(bet_file, when, cause):
    with pytest.raises(OddsError, match=rf"mine.toml, line 6: .*{cause}"):
        odds.compute(bets=bet_file("player.natural", when))


def test_a_guarded_division_is_fine(bet_file):
    guarded, plain = (
        odds.compute(bets=bet_file(when)).bets["mine"]
        for when in ("margin != 0 and 10 % margin == 0", "margin in [1, 2, 5]")
    )
    assert guarded.hit_rate == plain.hit_rate


def test_only_a_line_that_can_never_pay_gets_a_warning(bet_file):
    shoe = odds.Shoe.from_counts("K=10")
    (warning,) = odds.compute(
        shoe, bets=bet_file("player.wins", "tie", "tie and margin == 0")
    ).warnings
    assert "line 10" in warning and "never pay" in warning


def test_a_costly_bet_is_refused(monkeypatch):
    monkeypatch.setattr(ways, "MAX_STEPS", 1000)
    with pytest.raises(OddsError, match="too costly"):
        odds.compute(bets="all-red")


WORDS = (
    "tie margin player . first rank count ( ) [ ] , 'K' 0 7 - % * == < in not and or value "
    "lambda : 1.5 winner loser total order abs min max"
)


CALLS = st.recursive(
    st.sampled_from(["1", "'K'", "tie", "order", "winner", "loser.pair", "winner.third.order"]),
    lambda inner: st.builds(
        "{}({})".format,
        st.sampled_from(["abs", "min", "max", "count", "loser.count", "not ", "0 < "]),
        st.lists(inner, max_size=3).map(", ".join),
    ),
    max_leaves=5,
)


@given(st.lists(st.sampled_from(WORDS.split())).map(" ".join) | st.text() | CALLS)
@example("player.total > 3")
def test_any_text_parses_or_is_refused(text):
    with or_a_short_error():
        condition = parse_condition(text)
        assert parse_condition(condition.text) == condition
