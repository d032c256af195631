"""A data frame's labels, and the bets of a game by name."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import odds
from odds import OddsError, batch
from tests.batch.test_batch import FRESH

VALUES, RANKS = [*"0A23456789"], [*"A23456789TJQK"]
PLURALS = ["tens", "aces", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines"]


def rows(width):
    return [[3 + 2 * n for n in range(width)]]


def test_tens_last_give_the_published_edge_of_dragon_7():
    frame = pd.DataFrame([[32] * 9 + [128]], columns=[*"A234567890"])
    assert batch.house_edge(frame, "dragon7").round(4).tolist() == [[0.0761]]


@settings(max_examples=30)
@given(
    st.sampled_from(
        [
            VALUES,
            RANKS,
            PLURALS,
            ["10", *"123456789"],
            [*range(1, 14)],
            [("count", label) for label in VALUES],
            [f"counts.{label}" for label in RANKS],
        ]
    ).flatmap(lambda labels: st.tuples(st.just(labels), st.permutations(labels)))
)
def test_labels_that_name_cards_are_read_in_any_order(case):
    labels, order = case
    frame = pd.DataFrame(rows(len(labels)), columns=labels)[order]
    assert (batch.ways(frame) == batch.ways(rows(len(labels)))).all()


@pytest.mark.parametrize("labels", [[*range(1, 10), 0], [*"123456789", "10"]])
def test_digits_with_tens_last(labels):
    frame = pd.DataFrame([FRESH[::-1]], columns=labels)
    assert (batch.ways(frame) == batch.ways([FRESH])).all()


@pytest.mark.parametrize(
    "labels",
    [
        range(10),
        range(13),
        range(3, 13),
        [str(n) for n in range(13)],
        [*"abcdefghij"],
        [f"c{n}" for n in range(1, 11)],
        [f"column_{n}" for n in range(13)],
        ["T/J/Q/K", *VALUES[1:]],
    ],
)
def test_other_labels_go_by_position(labels):
    frame = pd.DataFrame(rows(len(labels)), columns=labels)
    assert (batch.ways(frame) == batch.ways(rows(len(labels)))).all()


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        (range(1, 11), "cards or column numbers"),
        ([9, *range(9)], "cards or column numbers"),
        (range(2, 12), "and no A"),
        (range(2, 15), "'14' and no A"),
        ([*VALUES[1:], "T/J/Q/K"], "'T/J/Q/K' and no 0"),
        (["id", "day", "table", *VALUES], "'id' and no T"),
        ([*"0A23456788"], "'8' and no 9"),
    ],
)
def test_labels_in_doubt_are_refused(labels, cause):
    with pytest.raises(OddsError, match=f"{cause}.*to_numpy"):
        batch.ways(pd.DataFrame(rows(len(labels)), columns=labels))


def test_a_bet_that_the_game_holds(write):
    write("mine.toml", 'line = [{ when = "tie", pays = "9 to 1" }]')
    game = write("house.toml", 'bets = ["banker", "mine.toml"]')
    exact = odds.compute(game=game).bets["mine"].house_edge
    assert batch.house_edge([FRESH], ["mine"], game=game).tolist() == [[pytest.approx(exact)]]


def test_all_the_bets_of_a_game_that_cannot_have_some():
    with pytest.raises(OddsError, match="Name each bet"):
        batch.house_edge([[4] * 13], "all", game="seven-up")
