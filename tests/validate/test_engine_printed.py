"""Engines and vectors, for a game with a printed card."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

import odds
from tests import oracle
from tests.engines import engine

SHOE = ["7c", "7d", "Kc", "Kd", "3c", "5c", "6c", "8c"]
WITH_A_FEE = odds.Game.from_toml(
    'bets = ["mine"]\n[tableau]\nplayer_starts_with = "7"',
    odds.Bet.from_toml('fee = "25%"\nline = [{ when = "banker.wins", pays = "2 to 1" }]'),
)


def nets(player, banker):
    winner = oracle.winner(player, banker)
    on_seven = max(map(oracle.total, (player, banker))) == 7
    sevens = sum(card[0] == "7" for card in player + banker)
    return {
        "player": {"player": 0.5 if on_seven else 1, "tie": 0}.get(winner, -1),
        "banker": {"banker": 1.8 if on_seven else 1, "tie": 0}.get(winner, -1),
        "tie": {"tie": 9 if on_seven else 7}.get(winner, -1),
        "super-7s": [-1, 2, 5, 17, 70, 700][sevens - 1],
    }


def seven_up(*faults, printed="7", order="PBPB", **options):
    standard, place = engine(*faults, order=order, **options), order.index("P")
    return lambda cards: standard([*cards[:place], printed, *cards[place:]])


def check(deal, quick=True, **options):
    return odds.validate_engine(deal, game="seven-up", ignore="payouts", quick=quick, **options)


def test_a_right_engine_passes_with_its_payouts():
    def deal(cards):
        reply = seven_up()(cards)
        return reply | {"payouts": nets(reply["player"], reply["banker"])}

    assert odds.validate_engine(deal, game="seven-up", quick=True).verdict == "passed"


@pytest.mark.parametrize("hands", [True, False])
@pytest.mark.parametrize("order", ["PBPB", "PPBB", "BPBP", "PPPBBB"])
def test_the_deal_order_is_found(order, hands):
    report = check(seven_up(order=order, hands=hands))
    assert (report.verdict, report.deal_order) == ("passed", order)


@pytest.mark.parametrize("printed", [7, "7x", "7?", "seven", "7s", "7null"])
def test_spellings_of_a_card_with_no_suit(printed):
    def deal(cards):
        reply = seven_up()(cards)
        return reply | {"player": [printed, *reply["player"][1:]]}

    assert check(deal).verdict == "passed"


def test_a_faulty_engine_has_the_odds_of_its_five_card_sequences():
    def deal(cards):
        reply = seven_up(flip=(4, None))(cards)
        return reply | {"payouts": {"mine": 1.75 if reply["winner"] == "banker" else -1.25}}

    report = odds.validate_engine(deal, odds.Shoe.from_counts(SHOE), game=WITH_A_FEE)
    (finding,) = report.findings
    assert "Banker stands on 4 when Player stands" in finding.message
    assert deal(list(finding.cards))["banker"] != oracle.deal(["7", *finding.cards])[1]

    pairs = [(deal(list(five)), oracle.deal(("7", *five))) for five in permutations(SHOE, 5)]
    misdealt = sum((reply["player"], reply["banker"]) != right for reply, right in pairs)
    wins = Counter(reply["winner"] for reply, _ in pairs)
    won = sum(Fraction(reply["payouts"]["mine"]) for reply, _ in pairs)
    assert 0 < report.misdeal_probability == Fraction(misdealt, len(pairs))
    assert report.probabilities == {key: Fraction(n, len(pairs)) for key, n in wins.items()}
    assert report.house_edges["mine"] == -won / len(pairs) / Fraction("1.25")


def taking_a_seven(hands):
    def deal(cards):
        place = [card[0] for card in cards].index("7")
        return engine(hands=hands)([cards[place], *cards[:place], *cards[place + 1 :]])

    return deal


def leaving_it_out(cards):
    reply = seven_up()(cards)
    return reply | {"player": reply["player"][1:]}


def listing_it_last(cards):
    reply = leaving_it_out(cards)
    return reply | {"player": [*reply["player"], "7"]}


@pytest.mark.parametrize(
    ("deal", "cause"),
    [
        (engine(), "as in the standard game"),
        (engine("on total", order="BPBP"), "as in the standard game"),
        (engine(hands=False), "as in the standard game"),
        (taking_a_seven(hands=True), "7 is taken from the shoe"),
        (taking_a_seven(hands=False), "7 is taken from the shoe"),
        (leaving_it_out, "does not start with the printed 7"),
        (listing_it_last, "does not start with the printed 7"),
        (lambda cards: engine()(["7", *cards[1:]]), "printed 7 takes no card from the shoe"),
        (seven_up("again"), "Banker draws again and again"),
    ],
)
def test_a_wrong_engine_gets_one_plain_finding(deal, cause):
    report = check(deal)
    (finding,) = report.findings
    assert report.verdict == "failed"
    assert cause in finding.message


def test_vectors_hold_the_shoes_cards_alone_and_reach_every_line():
    vectors = list(odds.vectors(game="seven-up"))
    for case in vectors:
        hands = oracle.deal(["7", *case.cards])
        assert (case.player, case.banker, case.winner) == (*hands, oracle.winner(*hands))
        assert list(case.decimal_payouts.values()) == list(nets(*hands).values())
    assert {case.payouts["super-7s"] for case in vectors} == {-1, 2, 5, 17, 70, 700}
