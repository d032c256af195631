import json
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import odds
from odds import OddsError, Shoe
from odds.game.shoe_file import shoe_from_options
from tests import oracle
from tests.refusals import or_a_short_error

BY_VALUE = {"0": 128} | dict.fromkeys("A23456789", 32)
SEVEN = {"A": 2, "5": 1, "9": 1, "K": 3}


def held(shoe):
    return {label: count for label, count in shoe.counts.items() if count}


def taken(*remove):
    fresh, left = Shoe.from_decks(8).stock, shoe_from_options(None, None, remove).stock
    before = fresh.blurred(left.detail).by_kind()
    return {str(c): before[c] - n for c, n in left.by_kind().items() if n != before[c]}


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("0:128, A: 32; 2-9:32", BY_VALUE),
        ("A-9=32,10=128", BY_VALUE),
        ("A-9=32,10s=128", BY_VALUE),
        ("0..9=2", dict.fromkeys(BY_VALUE, 2)),
        ("10-K=2", dict.fromkeys("TJQK", 2)),
        ("J♠-K♠=2", {"Js": 2, "Qs": 2, "Ks": 2}),
        (json.dumps(BY_VALUE), BY_VALUE),
        (json.dumps({"counts": {"0": 128, "A-9": 32}}), BY_VALUE),
        (json.dumps([{"card": k, "count": n} for k, n in SEVEN.items()]), SEVEN),
        ('["A", "A", 5, 9, "K", "K", "K"]', SEVEN),
        ("A A 5 9 K K K", SEVEN),
        ("Ax2, 5, 9, K x 3", SEVEN),
        ("askdaskdaskd", {"As": 3, "Kd": 3}),
        ("AsKd AsKd10h2c", {"As": 2, "Kd": 2, "Th": 1, "2c": 1}),
    ],
)
def test_shoes_as_typed(text, counts):
    assert held(shoe_from_options(None, text)) == counts


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4 4 4 4 4 4 4 4 4 10", "labels"),
        ("[4, 4, 4, 4, 4, 4, 4, 4, 4, 10]", "labels"),
        ("A 4, 2 4, K 4", "could be cards, or labels"),
        ("A 4 2 4 3 4 4 4 5 4 6 4", "could be cards, or labels"),
        ("A 2 3 4 5 6 4 4 4 4 4 4", "could be cards, or labels"),
        ("9-A=4", "not a range"),
        ("A-9=4,5=2", "repeated"),
        ("32x5", "card comes first"),
        ("A-9x4", "not one card"),
        ('{"A": 6, "A": 7}', "repeated"),
        ("{A: 6}", "not valid JSON"),
        ("A K Z", "unknown card 'Z'"),
        ("my-shoe", "is not a file, and as cards: unknown card"),
        ("missing.csv", "cannot read missing.csv"),
        (r"C:\shoes\one", "cannot read C:"),
    ],
)
def test_doubtful_shoes_are_refused(text, cause):
    with pytest.raises(OddsError, match=cause):
        shoe_from_options(None, text)


@pytest.mark.parametrize("counts", ["A-9=32,10s=128", "As-9s=32,10S=128", "Ax32 10sx128"])
def test_a_plural_gives_values_only(counts):
    shoe = Shoe.from_counts(counts).remove("A")
    assert shoe.counts["0"] == 128
    assert odds.compute(shoe, bets="tie").bets["tie"].hit_rate > 0
    with pytest.raises(OddsError, match="Write 10 for the rank, or 10♠ for the spade"):
        odds.compute(shoe, bets="player-pair")


@pytest.mark.parametrize(
    ("label", "kind"), [("10s", "0"), ("10♠", "Ts"), ("10 of spades", "Ts"), ("s10", "Ts")]
)
def test_only_a_final_s_is_doubtful(write, label, kind):
    assert held(Shoe.from_counts({label: 9})) == {kind: 9}
    assert held(Shoe.load(write("s.csv", f"card,count\n{label},9\n"))) == {kind: 9}


def test_another_suit_settles_a_plural():
    assert held(Shoe.from_counts("10s=8,10h=0")) == {"Ts": 8}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("s.txt", "A A 5 9 K K K\n"),
        ("s.txt", "A A 5\n9 K K K\n"),
        ("s.txt", "A=2\n5=1\n9=1\nK=3\n"),
        ("s.txt", "A: 2\n5: 1\n9: 1\nK: 3\n"),
        ("s.txt", "Ax2 5 9 Kx3"),
        ("s.csv", "card\nA\nA\n5\n9\nK\nK\nK\n"),
        ("s.csv", "A,5,A,9,K,K,K"),
        ("s.csv", "card,count\nA,2\n5,1\n9,1\nK,3\n"),
        ("s.json", '["A", "A", 5, 9, "K", "K", "K"]'),
        ("s.json", json.dumps(SEVEN)),
        ("s.toml", 'cards = ["A", "A", 5, 9, "K", "K", "K"]'),
    ],
)
def test_a_file_is_a_shoe_or_the_cards_seen(write, name, text):
    path = write(name, text)
    assert held(Shoe.load(path)) == taken(str(path)) == SEVEN


@pytest.mark.parametrize("text", ["A,4\n2,4\n3\n", "A,4,4\n2,4,3\n", "A,4\n2,K\n3,4\n4,4\n"])
def test_a_broken_table_is_not_a_list(write, text):
    with pytest.raises(OddsError):
        Shoe.load(write("s.csv", text))


def test_removals_add_up(write):
    assert taken("5x30 K", "5=1,A-2=3", '{"5": 1}') == {"5": 32, "K": 1, "A": 3, "2": 3}
    assert taken(str(write("s.txt", "8 8 9\n"))) == {"8": 2, "9": 1}
    assert taken(str(write("s.csv", "5,32\n"))) == {"5": 32}
    assert Shoe.from_decks(8).remove({"5": 32}) == Shoe.from_decks(8).remove("5×32")
    assert Shoe.from_decks(10**9).remove("5x4000000000").counts["5"] == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [("8,2\nK,3\n", "could be cards"), ("1 0 0 2 0 0 3 0 0 1", "labels"), ("5x33", "33 fives")],
)
def test_doubtful_removals_are_refused(write, text, cause):
    with pytest.raises(OddsError, match=cause):
        taken(str(write("seen.txt", text)))


@settings(max_examples=30)
@given(st.lists(st.sampled_from(oracle.DECK), min_size=6), st.sampled_from(["", " ", ","]))
def test_a_list_is_counted(cards, separator):
    assert held(Shoe.from_counts(separator.join(cards))) == Counter(cards)
    assert Shoe.from_counts(cards) == Shoe.from_counts(separator.join(cards))


@settings(max_examples=60)
@given(st.text('0159AKsx=:,-. {}[]"²') | st.text())
@example("A=5,9=5")
def test_any_option_is_read_or_refused(text):
    with or_a_short_error():
        assert shoe_from_options(None, text).size >= 6
    with or_a_short_error():
        assert shoe_from_options("8", None, [text]).size <= 416


def test_plurals_and_spades_agree_on_ranks():
    pair = odds.compute(Shoe.from_counts("As=4,Ks=4"), bets="player-pair").bets["player-pair"]
    assert pair.hit_rate == Fraction(3, 7)


@pytest.mark.parametrize("cards", ["10s=4", "10sx4", '{"10s": 4}', "A-9=1,Ks=2"])
def test_a_removal_asks_whether_a_label_is_a_plural(run, write, cards):
    result = run("compute", "--remove", cards)
    assert result.exit_code == 2 and "a plural or a spade" in result.stderr
    stored = str(write("seen.json" if "{" in cards else "seen.txt", cards))
    assert not any("s" in label for label in shoe_from_options("8", None, [stored]).counts)
    with pytest.raises(odds.OddsError, match="a plural or a spade"):
        Shoe.from_decks(8).remove({"10s": 4})


@pytest.mark.parametrize("cards", ["10♠=4", "s10=4", "10s=4,10h=1", "10s 10s 10s 10s"])
def test_a_removal_of_spades(cards):
    assert shoe_from_options("8", None, [cards]).counts["Ts"] == 4
