import json
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

import odds
from odds.bets.arguments import select_game
from odds.describe.rules import describe
from odds.game.cards import parse_card
from odds.publish.differences import in_data, read_data
from odds.publish.record import Recipe, TablesLock, parse_record, stamp_of
from odds.reference.subject import TableSubject
from tests.refusals import or_a_short_error

MINE = odds.Bet.from_toml('commission = "2%"\nline = [{ when = "tie", pays = "19 for 2" }]', "8/9")
GAME = odds.Game.from_toml(
    'name = "A \\"house\\""\nbets = ["banker", "tiger"]\n[tableau]\nplayer_draws_on = [0, 4]',
    [MINE],
)
SHOES = (
    odds.Shoe.from_decks("inf"),
    odds.Shoe.from_decks(6),
    odds.Shoe.from_decks(2).remove("As Kd"),
    odds.Shoe.from_decks(2).remove("K"),
    odds.Shoe.from_counts("0=9,A=3"),
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=3,
)


def record_text(subject):
    stamps = {"edges.md": stamp_of("edges.md", "")}
    return TablesLock({"edges": Recipe(subject, 4, False)}, {"edges": "Edges"}, stamps).to_text()


PAYS = st.sampled_from(["lose", "push", "1:3", "0.95", "1", "17/2"])


@settings(max_examples=30)
@given(
    st.fixed_dictionaries(
        {}, optional={"banker": PAYS, "8/9": PAYS, "tiger": st.tuples(PAYS, PAYS)}
    ),
    st.sampled_from([None, "0%", "4%", "1/3"]),
)
def test_a_record_gives_back_its_shoes_and_game(pays, commission):
    subject = TableSubject(SHOES, select_game(GAME, "tie", pays, commission))
    back = parse_record(record_text(subject), "").recipes["edges"].subject
    assert back == subject
    for old, new in zip(subject.shoes, back.shoes, strict=True):
        assert (str(old), describe(old, subject.game)) == (str(new), describe(new, back.game))


def test_a_record_gives_back_every_bet_of_the_catalogue_and_a_printed_card():
    chosen = select_game(bets="all")
    tableau = chosen.game.tableau._replace(player_starts_with=parse_card("7s"))
    subject = TableSubject(None, chosen._replace(game=replace(chosen.game, tableau=tableau)))
    assert parse_record(record_text(subject), "").recipes["edges"].subject == subject


def places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            if key != "counts":
                yield from places(value[key])


@settings(max_examples=60)
@given(st.data(), VALUES)
def test_a_damaged_record_is_read_or_refused(data, value):
    document = json.loads(
        record_text(TableSubject(SHOES[1:3], select_game(GAME, None, {"8/9": 9})))
    )
    spots = list(places(document))
    holder, key = spots[data.draw(st.integers(0, len(spots) - 1))]
    holder[key] = value
    with or_a_short_error():
        record = parse_record(json.dumps(document), "")
        assert parse_record(record.to_text(), "").recipes == record.recipes


@settings(max_examples=60)
@given(st.lists(st.tuples(*[st.integers(0, 2)] * 3), min_size=1, max_size=6), st.data())
def test_a_table_differs_if_a_cell_does(rows, data):
    def read(rows):
        return read_data("csv", "a,b,c\n" + "".join(f"{a},{b},{c}\n" for a, b, c in rows))

    shuffled = data.draw(st.permutations(rows))
    assert in_data(read(shuffled), read(rows), strictly=True) == ([], [], [], [])
    cell = data.draw(st.integers(0, 2))
    shuffled[0] = tuple(n + (place == cell) for place, n in enumerate(shuffled[0]))
    assert in_data(read(shuffled), read(rows), strictly=True).wrong
