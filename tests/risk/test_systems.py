import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odds import OddsError
from odds.risk.systems import SYSTEM_NAMES, parse_system
from tests.risk.naive import Bettor


@pytest.mark.parametrize(
    ("name", "results", "stakes"),
    [
        ("flat", "LWW", [1, 1, 1, 1]),
        ("martingale", "LLLW", [1, 2, 4, 8, 1]),
        ("dalembert", "WLLW", [1, 1, 2, 3, 2]),
        ("fibonacci", "LLLLWW", [1, 1, 2, 3, 5, 2, 1]),
        ("oscar", "LLLLWWW", [1, 1, 1, 1, 1, 2, 2, 1]),
        ("paroli", "WWWWL", [1, 2, 4, 1, 2, 1]),
        ("ladder:1,3,2,6", "WWWW", [1, 3, 2, 6, 1]),
        ("labouchere:1,2,3,4", "LWWW", [5, 6, 6, 3, 5]),
    ],
)
def test_a_worked_series(name, results, stakes):
    system = parse_system(name)
    memory, wanted = system.start, []
    for result in results:
        wanted.append(system.wanted(memory))
        memory = system.after(memory, wanted[-1], result == "W")
    assert [*wanted, system.wanted(memory)] == stakes


@pytest.mark.parametrize("name", SYSTEM_NAMES)
@pytest.mark.parametrize("cuts", [False, True])
def test_it_follows_the_naive_bettor_and_keeps_the_promises_that_bounds_rest_on(name, cuts):
    system, pick = parse_system(name), random.Random(name)
    for _ in range(20):
        memory, history, largest = system.start, [], 0
        assert system.owed(memory) <= system.scale
        for coups in range(1, 25):
            wanted, won = system.wanted(memory), pick.random() < 0.45
            assert wanted == Bettor(name, history).wants() <= system.largest(coups)
            assert cuts or wanted <= max(system.scale, 2 * largest)
            staked = pick.choice([wanted, pick.randint(1, wanted)]) if cuts else wanted
            owed, memory = system.owed(memory), system.after(memory, staked, won)
            assert 0 <= system.owed(memory) <= owed + (system.scale - staked if won else staked)
            history.append((staked, won))
            largest = max(largest, staked)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (" Martingale ", "martingale"),
        ("d’Alembert", "dalembert"),
        ("Labouchère: 1, 2 3", "labouchere:1,2,3"),
        ("ladder:1-3-2-6", "ladder:1,3,2,6"),
    ],
)
def test_names_as_people_write_them(text, name):
    assert str(parse_system(text)) == name


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("martingal", "Did you mean 'martingale'"),
        ("", "Choose from flat, martingale"),
        (None, "Choose from"),
        ("oscar:2", "Write oscar alone"),
        ("ladder", "ladder:1,3,2,6"),
        ("ladder:1,-2", "ladder:1,3,2,6"),
        ("ladder:1,,2", "ladder:1,3,2,6"),
        ("labouchere:0,1", "labouchere:1,2,3,4"),
        ("labouchere:1.5", "whole numbers"),
        ("ladder:" + "1," * 100 + "1", "1 to 100"),
    ],
)
def test_a_bad_name_gets_a_remedy(text, remedy):
    with pytest.raises(OddsError, match=remedy):
        parse_system(text)


@settings(max_examples=60)
@given(st.sampled_from(["", "ladder:", "labouchere:"]), st.text("0129, -:a٣", max_size=8))
def test_any_text_is_refused_or_reads_back(name, rest):
    try:
        system = parse_system(name + rest)
    except OddsError:
        return
    assert parse_system(str(system)) == system
    assert system.wanted(system.start) >= 1
