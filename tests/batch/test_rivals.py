"""Two events from their sum and difference, against the enumerator."""

from math import perm

import numpy as np
import pytest

import odds
from odds import batch
from odds.batch.pricer import compile_bets
from odds.batch.rivals import Rivals
from odds.bets.outcomes import outcome_bet
from odds.game.tableau import STANDARD
from tests.batch.test_batch import OUTCOMES, by_enumerator, by_kernel, shoe_of


@pytest.mark.parametrize("outcomes", [["banker", "player"], OUTCOMES], ids=["alone", "with ties"])
def test_player_and_banker_at_the_edge_of_each_width(outcomes):
    random = np.random.default_rng(3)
    shoes = [random.multinomial(n, random.dirichlet([0.5] * 10)) for n in (6, 458, 1450, 1451)]
    assert compile_bets(tuple(map(outcome_bet, outcomes)), STANDARD).parts[0].rivals
    assert by_kernel(shoes, outcomes) == by_enumerator(shoes, outcomes)


@pytest.mark.parametrize(("first", "second"), [(perm(1450, 6), 0), (0, perm(1450, 6)), (2, 7)])
def test_separating_cannot_overflow(first, second):
    outputs = np.array([[first - second, first + second]], np.int64)
    Rivals(0, 1, None).separate(outputs)
    assert outputs.tolist() == [[first, second]]


@pytest.mark.parametrize(
    "conditions",
    [
        ("tie", "not tie"),
        ("banker.wins", "not player.wins"),
        ("player.initial_total > 4", "player.initial_total < 4", "banker.wins"),
        ("player.total > 9", "player.total < 10"),
    ],
)
def test_events_that_overlap_or_leave_nothing(conditions):
    bets = [
        odds.Bet.from_toml(f'line = [{{ when = "{when}", pays = "1 to 1" }}]', f"bet{n}")
        for n, when in enumerate(conditions)
    ]
    counts = [9, 1, 0, 4, 2, 7, 1, 3, 5, 2]
    exact = odds.compute(shoe_of(counts), bets=bets).bets.values()
    assert list(batch.house_edge([counts], bets)[0]) == pytest.approx(
        [float(bet.house_edge) for bet in exact], abs=1e-13
    )
