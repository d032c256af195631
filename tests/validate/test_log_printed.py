"""Logs of a game with a printed card."""

import io
import json
from random import Random

import pytest

import odds
from tests import oracle
from tests.validate.test_engine_printed import nets, seven_up


def coups(shoes=4, decks=1, deal=seven_up()):  # noqa: B008
    """(shoe number, Player's cards with the printed 7, Banker's cards), to each shoe's end."""
    random = Random(1)
    for shoe in range(shoes):
        cards = random.sample(oracle.DECK * decks, 52 * decks)
        while len(cards) > 4:
            reply = deal(cards[:9])
            del cards[: len(reply["player"] + reply["banker"]) - 1]
            yield shoe, reply["player"], reply["banker"]


def check(text, decks=1, **options):
    shoe = odds.Shoe.from_decks(decks)
    return odds.validate_log(io.StringIO(text), shoe, game="seven-up", **options)


def cells(hand, width):
    return ",".join([*hand, "", ""][:width])


def ranks(hand):
    return " ".join(card[0] for card in hand)


LAYOUTS = {
    "shown": ("player", " ".join),
    "shown with a suit": ("player", lambda hand: " ".join(["7h", *hand[1:]])),
    "shown with no suit": ("player", lambda hand: " ".join(["7x", *hand[1:]])),
    "shown in columns": ("p1,p2,p3", lambda hand: cells(hand, 3)),
    "omitted": ("player", lambda hand: " ".join(hand[1:])),
    "omitted, by rank": ("player_cards", lambda hand: ranks(hand[1:])),
    "omitted in columns": ("p1,p2", lambda hand: cells(hand[1:], 2)),
    "omitted from its column": ("p1,p2,p3", lambda hand: "," + cells(hand[1:], 2)),
    "omitted, with a third": ("player_card,player_third", lambda hand: cells(hand[1:], 2)),
    "omitted, and twice": ("player,p1,p2", lambda h: f"{' '.join(h[1:])},{cells(h[1:], 2)}"),
}


def log(layout="shown", dealt=None):
    heading, written = LAYOUTS[layout]
    rows = [
        f"{shoe},{written(p)},{' '.join(b)},{oracle.winner(p, b)},player,10,"
        f"{10 * nets(p, b)['player']}"
        for shoe, p, b in dealt or coups()
    ]
    return "\n".join([f"shoe,{heading},banker,winner,bet,stake,payout", *rows])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_fair_log_passes_and_says_how_it_was_read(layout):
    report = check(log(layout))
    assert (report.verdict, report.hands) == ("passed", len([*coups()]))
    how = "start with" if "shown" in layout else "leave out"
    assert f"Player's hands {how} the printed 7." in report.covered
    assert "Copies of each card, in 4 shoes." in report.covered


@pytest.mark.parametrize("start", [0, 1])
def test_json(start):
    records = [{"player": p[start:], "banker": b} for _, p, b in coups()]
    assert check(json.dumps({"hands": records})).verdict == "passed"


@pytest.mark.parametrize("layout", ["shown", "omitted"])
def test_a_rule_fault_is_named(layout):
    (finding,) = check(log(layout, coups(4, 8, seven_up("never if stood"))), 8).findings
    assert "Banker never draws when Player stands" in finding.message


def test_sevens_from_the_shoe_still_count():
    report = check(log("omitted", [(0, ["7", "7h", "Kc"], ["Kd", "7d"]), *coups()]))
    assert "too_many_copies" in [finding.kind for finding in report.findings]


def test_a_log_of_the_standard_game_fails():
    report = check(log("shown", oracle.fair_hands(60)), 8)
    assert "does not start with the printed 7" in report.findings[0].message


def test_a_doubt_is_named_and_can_be_settled():
    short = "player,banker,winner\n7 2,K 5,player"
    mixed = "player,banker\n" + "K,K 7\n7 3 K,K 7\n" * 2
    for text in (short, mixed):
        with pytest.raises(odds.OddsError, match="printed=omitted"):
            check(text)
    for reading in ("shown", "omitted"):
        assert check(short, notation={"printed": reading}).verdict == "passed"


def test_a_short_table_is_read_as_the_one_before_it():
    report = check("player,banker\nK,K 7\nbanker,player,winner\nK 6,7 4,player")
    assert (report.verdict, report.hands) == ("passed", 2)


def test_the_printed_card_counts_for_a_side_bet():
    rows = (f"{' '.join(p[1:])},{' '.join(b)},1,{nets(p, b)['super-7s']}" for _, p, b in coups())
    report = check("\n".join(["player,banker,super_7s_bet,super_7s_payout", *rows]))
    assert report.verdict == "passed"
    assert f"{report.hands} payouts." in report.covered


def test_a_count_of_cards_is_not_taken_for_a_total():
    rows = (f"{' '.join(p[1:])},{' '.join(b)},{len(p)},{len(b)}" for _, p, b in coups())
    assert check("\n".join(["player,banker,player_cards,banker_cards", *rows])).verdict == "passed"
