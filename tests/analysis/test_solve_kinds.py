"""Every solution is what `compute` gives at its pays, commission or fee."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import odds
from tests import games_oracle, oracle
from tests.analysis.kinds import CARDS, FEE, KINDS, METER, SHOE, arguments, game_of, priced


def figures(found):
    return found.house_edge, found.hit_rate, found.variance


@pytest.mark.parametrize("kind", KINDS)
def test_each_exact_solution_prices_at_the_target(kind):
    terms = arguments(kind)
    bet_text, game_text, _ = KINDS[kind]
    target = priced(SHOE, **terms).house_edge + Fraction(1, 1000)
    solutions = odds.solve(SHOE, bet="mine", edge=target, **terms).solutions
    assert len(solutions) == 2 + ("commission" in bet_text) + ("fee" in bet_text)
    for solution in solutions:
        change = {"pays": {"mine": solution.pays}}
        if solution.solved_for == "commission":
            change = {"commission": solution.commission}
        elif solution.solved_for == "fee":
            text = bet_text.replace(FEE, f'fee = "{solution.fee * 100}%"\n')
            change = {"game": game_of(text, game_text)}
        assert figures(solution) == figures(priced(SHOE, **terms | change))
        assert solution.house_edge == target


@pytest.mark.parametrize("kind", KINDS)
def test_the_search_finds_what_pricing_every_table_finds(kind):
    terms = arguments(kind)
    tables = list(product([0, 2, 4], [Fraction(1, 5), Fraction(3, 5)]))
    expected = [(pays, *figures(priced(SHOE, pays={"mine": pays}, **terms))) for pays in tables]
    _, low, *_, high, _ = sorted(row[1] for row in expected)
    found = odds.solve(SHOE, bet="mine", edge=(low, high), vary=["0..4:2", "0.2..0.6:0.4"], **terms)
    assert [(s.pays, *figures(s)) for s in found.solutions] == [
        row for row in expected if low <= row[1] <= high
    ]


def test_a_solved_fee_breaks_even_in_the_naive_oracle():
    game = game_of(FEE + 'line = [{ when = "banker.wins", pays = "3 to 1" }]')
    _, by_fee = odds.solve(SHOE.remove(CARDS[7:]), bet="mine", game=game).solutions
    naive = games_oracle.Bet([(lambda p, b: oracle.winner(p, b) == "banker", 3)], fee=by_fee.fee)
    assert games_oracle.price(naive, CARDS[:7]).house_edge == 0


@pytest.mark.parametrize("edge", ["100%", "99.9999%", "-500%"])
def test_a_fee_that_no_file_could_hold_is_no_solution(edge):
    result = odds.solve(SHOE, bet="mine", edge=edge, **arguments("fee"))
    assert all(solution.fee is None for solution in result.solutions)
    assert any(note.startswith("No fee") for note in result.notes)


def test_what_cannot_be_solved_is_refused():
    jackpot = game_of(METER + 'line = [{ when = "tie", pays = "100% of meter" }]')
    with pytest.raises(odds.OddsError, match="break-even meter"):
        odds.solve(SHOE, bet="mine", game=jackpot)
    with pytest.raises(odds.OddsError, match="a loss is not multiplied"):
        odds.solve(SHOE, bet="mine", vary=["lose..3", 1], **arguments("multiplied"))
    with pytest.raises(odds.OddsError, match="not offered"):
        odds.solve(odds.Shoe.from_counts("0=9"), bet="mine", **arguments("offered"))


RANKED = odds.Bet.from_toml(
    """line = [
        { when = "player.wins", pays = "1 to 1" },
        { when = "tie", pays = "2 to 1" },
        { when = "banker.total == 7", pays = "3 to 1" },
    ]"""
)
SPANS = st.builds(
    lambda first, step, size: (first, first + step * size, step),
    st.integers(0, 4),
    st.sampled_from([Fraction(1, 2), Fraction(2, 3), 1]),
    st.integers(0, 4),
)


@settings(max_examples=25)
@given(st.tuples(SPANS, SPANS, SPANS), st.sampled_from([None, "-100%..0%"]))
def test_descending_keeps_the_tables_that_sort_by_rarity(vary, edge):
    chances = [line.probability for line in priced(SHOE, bets=RANKED).lines[:3]]

    def descends(solution):
        pays = [pay for _, pay in sorted(zip(chances, solution.pays, strict=True))]
        return pays == sorted(pays, reverse=True)

    every, kept = (
        odds.solve(SHOE, bet=RANKED, vary=vary, edge=edge, descending=flag).solutions
        for flag in (False, True)
    )
    assert len(set(chances)) == 3 and list(kept) == list(filter(descends, every))


def test_descending_narrows_a_range_before_the_limit_on_solutions(run):
    result = run("solve", "--bet", "tiger", "--vary", "1..1000000000", "--vary", 3, "--descending")
    assert "3 of 1,000,000,000 pay tables fit and descend" in result.stdout


def test_descending_drops_an_exact_solution_that_is_out_of_order():
    # The three-card 6 is the rarer line, and alone it would have to fall below 12 to 1.
    every, kept = (odds.solve(bet="tiger", edge="35%", descending=flag) for flag in (False, True))
    assert every.solutions[1].pays[1] < 12 and kept.solutions == every.solutions[:1]
    assert "a rarer line pays less" in kept.notes[-1]
