import io
import json
import tracemalloc
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

import odds
from odds import OddsError
from odds.sheets import json_stream
from odds.sheets.cells import FloatText
from odds.sheets.reading import open_sheets
from odds.sheets.records import RecordSearch
from tests.refusals import or_a_short_error

COUP = {"player": "K 5", "banker": "2 3"}
BOOSTS = [{"card": "2s", "value": "3"}]


def weigh(record):
    keys = {part for path, cell in record.items() if cell for part in path.split(".")}
    return 2 if {"player", "banker"} <= keys else int("winner" in keys)


def records(data, weigh=weigh):
    """Each row as a dictionary of its filled cells, late paths among them."""
    text = data if isinstance(data, str) else json.dumps(data)
    with open_sheets(io.BytesIO(text.encode()), search=RecordSearch(weigh)) as sheets:
        (number, names), *rows = next(sheets).rows()
    assert number == 0
    return [
        {name: cell for name, cell in zip(names, cells, strict=False) if cell}
        | json.loads("".join(cells[len(names) :]) or "{}")
        for _, cells in rows
    ]


def coups(count):
    return [{"n": str(n)} | COUP for n in range(count)]


def small_pieces(size=100):
    return patch.object(json_stream, "PIECE", size)


@given(st.integers(1, 30), st.sampled_from(["hands", "x", "partidas"]), st.integers(0, 30))
def test_the_table_is_found_under_any_key_beside_any_side_list(count, key, boosts):
    data = {"stats": {"wins": 3}, "data": BOOSTS * boosts, "in": {key: coups(count)}}
    side = json.dumps(BOOSTS * boosts, separators=(",", ":"))[:200]
    above = {"stats.wins": "3"} | ({"data": side} if boosts else {})
    assert records(data) == [above | coup for coup in coups(count)]


@pytest.mark.parametrize(("key", "item"), [("history", {"winner": "B"}), ("items", BOOSTS[0])])
def test_a_side_list_is_part_of_its_record(key, item):
    (short,), (long,) = records(COUP | {key: [item] * 20}), records(COUP | {key: [item] * 21})
    assert len(short) == 2 + 20 * len(item) and f"{key}.20.{min(item)}" in short
    assert long.keys() == {*COUP, key} and len(long[key]) == 200


def test_wagers_are_parts_however_they_weigh():
    assert len(records([{"winner": "B", "side_bets": [{"winner": "B"}] * 30}])[0]) == 31
    assert records({"bets": coups(3)}) == coups(3)


def test_several_tables_and_nested_ones_are_all_read():
    assert records({"a": coups(1), "b": coups(2)}) == coups(1) + coups(2)
    assert records([coups(2), coups(3)]) == coups(2) + coups(3)
    assert records({"x": [{"n": 7, "y": coups(1)}]}) == [{"x.n": "7"} | coups(1)[0]]
    assert len(records({"x": [{"event": "wait"}] * 50 + coups(1)})) == 51


def test_ids_become_a_label():
    data = {"s1": {"r1": COUP}, "s2": {"r1": COUP}}
    assert records(data) == [{"rows.index": shoe, "index": "r1"} | COUP for shoe in data]


@pytest.mark.parametrize(
    "hand", [["K", "5"], {"card1": "K", "card2": "5"}, {"0": "K", "1": "5"}, [{"rank": "K"}] * 2]
)
def test_one_pair_of_hands_is_not_two_columns(hand):
    assert len(records({"player": hand, "banker": hand})) == 1


@pytest.mark.parametrize("count", [1, 2, 5, 70])
def test_column_arrays(count):
    assert records({key: [cell] * count for key, cell in COUP.items()}) == [COUP] * count


def test_column_arrays_in_a_wrapper():
    data = {"decks": 8, "log": {"shoe": 1} | {key: [cell] * 5 for key, cell in COUP.items()}}
    assert records(data) == [{"decks": "8", "log.shoe": "1"} | COUP] * 5


def test_without_weights_a_side_list_is_kept():
    found = records({"rows": [{"a": "1"}], "other": [{"b": "2"}] * 7}, None)
    assert found == [{"other": json.dumps([{"b": "2"}] * 7).replace(" ", ""), "a": "1"}]


def test_each_shape_is_weighed_once():
    seen = []
    text = "\n".join(json.dumps(coup | {"boosts": BOOSTS}) for coup in coups(500))
    assert len(records(text, lambda record: seen.append(1) or weigh(record))) == 500
    assert len(seen) <= 2


def test_floats_are_marked():
    (record,) = records('[{"a": {"b": 0.10}, "c": "0.1", "d": 1}]')
    assert [(cell, type(cell)) for cell in record.values()] == [
        ("0.10", FloatText),
        ("0.1", str),
        ("1", str),
    ]


def test_a_late_path_and_a_broken_line():
    text = '{"a": 1}\n' * 2000 + '{"a": 1, "b": 2}\n{"a'
    with open_sheets(io.StringIO(text)) as sheets:
        assert list(next(sheets).rows())[-2:] == [(2001, ["1", '{"b": "2"}']), (2002, ['{"a'])]


@given(st.integers(20, 300), st.lists(st.integers(1, 30), min_size=1, max_size=4))
def test_streaming_gives_the_same_records(piece, shoes):
    data = {"a": 1, "in": {"x": [{"id": n, "y": coups(count)} for n, count in enumerate(shoes)]}}
    whole = records(data)
    with small_pieces(piece):
        assert records(data) == whole


def test_fields_after_a_streamed_list_are_the_last_record():
    data = {"a": 1, "in": {"x": coups(50), "b": 2}, "y": coups(50), "c": 3}
    with small_pieces():
        found = records(data)
    assert [record["n"] for record in found[:-1]] == [str(n) for n in range(50)] * 2
    assert found[-2] == {"a": "1", "in.b": "2"} | coups(50)[-1] and found[-1] == {"c": "3"}


def test_a_wrapped_list_streams_in_flat_memory():
    def peak(count):
        file = io.BytesIO(json.dumps({"log": {"hands": coups(count)}}).encode())
        tracemalloc.start()
        with small_pieces(1000), open_sheets(file, search=RecordSearch(weigh)) as sheets:
            assert sum(1 for _ in next(sheets).rows()) == count + 1
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(24_000) < 1.2 * peak(6000)


@pytest.mark.parametrize("form", ['[{"a": "%s"}]', '{"a": 1}\n{"a": 1}\n{"a": "%s"}\n'])
def test_the_limit_on_one_value(form):
    with small_pieces(), patch.object(json_stream, "MAX_VALUE_CHARACTERS", 5000):
        assert len(records(form % ("x" * 4980))[-1]["a"]) == 4980
        with pytest.raises(OddsError, match="over 5,000 characters"):
            records(form % ("x" * 5000))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{" + "".join(f'"k{n}": 1,' for n in range(20_000)) + '"k19999": 1}', "'k19999' is rep"),
        ('{"a": [1,, 2]}', "comma"),
        ('{"a": 1\n"b": 2}', "line 2: a comma"),
        ('{"a": [{"b": 1}', "ends too soon"),
        ('{"a1":' * 30 + "1" + "}" * 30, "too deep"),
        ("[" * 5000, "too deep"),
    ],
    ids=lambda text: text[:12],
)
def test_damage_is_named(text, cause):
    with pytest.raises(OddsError, match=cause):
        records(text)


KEYS = st.sampled_from(["player", "banker", "winner", "data", "columns", "bets", "0", "r1"])
VALUES = st.recursive(
    st.none() | st.integers(0, 9) | st.text("a ", max_size=3),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(KEYS, inner, max_size=5),
    max_leaves=40,
)


@given(st.dictionaries(KEYS, VALUES), st.sampled_from([weigh, None]), st.sampled_from([20, 9999]))
def test_any_json_is_read_or_refused(data, weigh, piece):
    file = io.StringIO(json.dumps(data))
    with (
        small_pieces(piece),
        or_a_short_error(),
        open_sheets(file, search=RecordSearch(weigh)) as sheets,
    ):
        assert all(isinstance(c, str) for sheet in sheets for _, row in sheet.rows() for c in row)


def test_a_short_frame_of_two_columns():
    frame = {"bet": {"0": "Banker", "1": "Tie"}, "edge": {"0": "1.06%", "1": "14.36%"}}
    assert odds.validate_figures(io.StringIO(json.dumps(frame))).checked == 2


@pytest.mark.parametrize(
    "document",
    [
        {"a": {"b": [{"x": 1}, {"x": 2}]}, "other": [{"x": 9}] * 9},
        {"a": [{"b": [{"x": 1}]}, {"b": [{"x": 2}]}]},
        {"a": {"s1": {"b": [{"x": 1}]}, "s2": {"b": [{"x": 2}]}}},
        {"a": {"b": {"first": {"x": 1}, "second": {"x": 2}}}},
        {"a": {"b": {"columns": ["x"], "data": [[1], [2]]}}},
    ],
)
def test_records_at_a_given_path(document):
    search = RecordSearch(path="a.b")
    with open_sheets(io.StringIO(json.dumps(document)), search=search) as sheets:
        (_, paths), *rows = next(sheets).rows()
    assert [cells[paths.index("x")] for _, cells in rows] == ["1", "2"]
    assert search.found == {"a.b"}


def test_progress_counts_the_bytes_of_a_file():
    data, calls = b'{"x": 1}\n' * 100_000, []
    with open_sheets(io.BytesIO(data), progress=lambda *call: calls.append(call)) as sheets:
        assert sum(1 for _ in next(sheets).rows()) == 100_001
    assert calls == sorted(calls) and calls[0] < calls[-1] == (len(data), len(data))
