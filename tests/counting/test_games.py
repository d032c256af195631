"""Counting with a printed card, a fee, a drawn pay or a meter."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations
from statistics import fmean

import pytest

import odds
from tests import oracle
from tests.analysis.kinds import CARDS, FEE, LINES, PRINTED, SHOE, arguments, game_of, priced

TAGS = {"7": 2, "2": -1, "0": 1}


@pytest.mark.parametrize("kind", ["fee", "on stake", "drawn", "printed", "metered"])
def test_a_depth_table_against_trying_every_deal(kind):
    terms, edges = arguments(kind), defaultdict(list)
    for seen in combinations(CARDS, 1 + (kind == "printed")):
        running = sum(TAGS.get(str(oracle.value(card)), 0) for card in seen)
        edges[running].append(priced(SHOE.remove(seen), **terms).house_edge)
    rows = odds.count(SHOE, tags=TAGS, depth=len(seen), **terms).bets["mine"].counts
    deals = sum(map(len, edges.values()))
    assert {row.running_count: (row.probability, row.house_edge) for row in rows} == {
        running: (Fraction(len(found), deals), sum(found) / len(found))
        for running, found in edges.items()
    }


def test_a_simulation_with_a_printed_card_and_a_fee_against_every_order_of_a_shoe():
    size, sevens = 15, 4
    game = game_of(FEE + LINES, PRINTED)

    @cache
    def gain(left, left_sevens):
        shoe = odds.Shoe.from_counts({"7": left_sevens, "2": left - left_sevens})
        return -float(priced(shoe, game=game).house_edge)

    shoes = []
    for places in combinations(range(size), sevens):
        left, running = ["7" if n in places else "2" for n in range(size)], 0
        totals = Counter()
        while len(left) >= 6:
            bets = running >= 0
            totals.update(coups=1, bets=int(bets), units=bets * gain(len(left), left.count("7")))
            player, banker = oracle.deal(["7", *left])
            taken = len(player + banker) - 1
            running += sum(TAGS[card] for card in left[:taken])
            left = left[taken:]
        shoes.append(totals)
    shoe = odds.Shoe.from_counts({"7": sevens, "2": size - sevens})
    result = odds.count(shoe, game=game, tags=TAGS, trigger=0, burn=0, cut=0, trials=20_000)
    (found,) = result.bets["mine"].cuts
    coups, bets, units = (fmean(each[key] for each in shoes) for key in ("coups", "bets", "units"))
    assert found.coups_per_shoe == pytest.approx(coups, abs=0.015)
    assert found.bet_frequency == pytest.approx(bets / coups, abs=4 * found.bet_frequency_error)
    assert found.units_per_shoe == pytest.approx(units, abs=4 * found.standard_error)
    assert "per unit put up" in str(result)


def test_a_shoe_of_three_card_coups_fits_its_tables():
    shoe = odds.Shoe.from_counts("A=60")  # Player's 7 and an ace are a natural.
    result = odds.count(shoe, game="seven-up", tags="0=0", trigger=0, burn=0, cut=0, trials=400)
    (found,) = result.bets["seven-up-player"].cuts
    assert (found.coups_per_shoe, found.units_per_shoe) == (19, 19)


@pytest.mark.parametrize("how", [("--depth", 9), ("--trials", 9)])
@pytest.mark.parametrize(
    ("game", "why"),
    [("insurance", "offered during"), ("prosperity-tree-fitted", "multiplier cards")],
)
def test_offered_and_multiplied_bets_are_left_out_or_refused(run, game, why, how):
    alone = run("count", "--game", game, *how)
    assert alone.exit_code == 2 and why in alone.stderr and "odds removal" in alone.stderr
    beside = odds.count(game=game, bets="panda8", tags="9=1", trigger=0, **{how[0][2:]: how[1]})
    assert list(beside.bets) == ["panda8"] and why in beside.warnings[0]
