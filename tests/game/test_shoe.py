import json
import math

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from odds import OddsError, Shoe
from tests.refusals import or_a_short_error

BY_VALUE = {"0": 128, "A": 32} | dict.fromkeys("23456789", 32)
ROWS = [f"{label},{count}" for label, count in BY_VALUE.items()]


def test_a_shoe_forgets_what_a_removed_card_does_not_show():
    shoe = Shoe.from_decks(1)
    assert shoe.remove("Ks").counts["Ks"] == 0
    assert shoe.remove("Ks K").counts["K"] == 2
    assert shoe.remove("Ks 0").counts["0"] == 14
    assert shoe.size == 52


def test_a_lone_t_gives_values_only():
    assert Shoe.from_counts("T=128,A=32").counts["0"] == 128
    assert Shoe.from_counts("T=128,K=0,A=32").counts["T"] == 128


@pytest.mark.parametrize("decks", ["inf", "INF", math.inf])
def test_the_infinite_shoe_never_changes(decks):
    assert Shoe.from_decks(decks).remove("8 8").size is None


@pytest.mark.parametrize(
    "decks",
    [0, -1, 1.5, "x", True, 10**11, math.nan, "1e999999999", 10**5000],
    ids=lambda d: type(d).__name__,
)
def test_bad_decks(decks):
    with pytest.raises(OddsError):
        Shoe.from_decks(decks)


@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        ("A=5", "holds 5 cards"),
        ("A=6,1=2", "repeated"),
        ("10=6,T=2", "repeated"),
        ("0=6,K=2", "overlaps"),
        ("A=6,As=2", "overlaps"),
        ("A=-6", "negative"),
        ("A=6.5", "whole"),
        ("A=1,000", "none inside a number"),
        ("128,32,32", "labels"),
        ([128, 32], "labels"),
        ("A=1000000000001", "at most"),
    ],
)
def test_bad_counts(counts, cause):
    with pytest.raises(OddsError, match=cause):
        Shoe.from_counts(counts)


@pytest.mark.parametrize(
    ("cards", "cause"), [("8 8 8 8 8", "5 eights, but 1 deck holds 4"), ("Ks Ks 0", "2 Ks")]
)
def test_removing_too_many(cards, cause):
    with pytest.raises(OddsError, match=cause):
        Shoe.from_decks(1).remove(cards)


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("s.csv", "\n".join(ROWS), "utf-8"),
        ("s.csv", "My shoe\r\n\r\ncard;count\r\n" + "\r\n".join(ROWS).replace(",", ";"), "utf-16"),
        ("s.csv", "card,count\n" + "\n".join(ROWS) + "\nTotal,416\n", "utf-8-sig"),
        ("s.csv", ",".join(BY_VALUE) + "\n" + ",".join(map(str, BY_VALUE.values())), "utf-8"),
        ("s.json", json.dumps(BY_VALUE), "utf-8-sig"),
        ("s.json", json.dumps([{"card": k, "count": n} for k, n in BY_VALUE.items()]), "utf-8"),
        ("s.toml", "[counts]\n" + "\n".join(ROWS).replace(",", " = "), "utf-8"),
    ],
)
def test_files(write, name, text, encoding):
    assert Shoe.load(write(name, text, encoding)).counts == BY_VALUE


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("s.json", '{"A": 6, "A": 7}', "repeated"),
        ("s.json", "[128, 32, 32]", "labels"),
        ("s.csv", "128\n32\n32\n", "labels"),
        ("s.csv", "A,32\nX,32\n", "row 2: unknown card"),
        ("s.csv", "A,32\nTotal,33\n", "add up"),
        ("s.toml", "schema_version = 2\nA = 6", "Upgrade"),
    ],
)
def test_bad_files(write, name, text, cause):
    with pytest.raises(OddsError, match=cause):
        Shoe.load(write(name, text))


@given(st.text("0123AKTs=,.- e") | st.text())
@example("A=3,K=2,3=1")
def test_any_text_is_a_shoe_or_is_refused(text):
    with or_a_short_error():
        shoe = Shoe.from_counts(text)
        assert Shoe.from_counts(shoe.counts) == shoe
