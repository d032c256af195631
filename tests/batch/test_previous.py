from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import odds
from odds.numbers import decimal_text
from tests import oracle

SMALL = {"K": 7, "3": 5, "5": 4, "8": 2}
SHOE = odds.Shoe.from_counts(SMALL)


@cache
def first_coups(counts):
    """The chance of each winner and of the cards that it leaves, one card at a time."""
    found = Counter()

    def deal(cards, left, chance):
        player, banker = oracle.deal([*cards, *"KKKKKK"])
        if len(player) + len(banker) <= len(cards):
            found[oracle.winner(player, banker)[0].upper(), left] += chance
            return
        for place, card in enumerate(SMALL):
            if left[place]:
                rest = (*left[:place], left[place] - 1, *left[place + 1 :])
                deal([*cards, card], rest, chance * Fraction(left[place], sum(left)))

    deal([], counts, 1)
    return found


@cache
def chance_of(results, counts=tuple(SMALL.values())):  # noqa: B008
    if not results:
        return 1
    coups = first_coups(counts).items()
    return sum(p * chance_of(results[1:], left) for (won, left), p in coups if won == results[0])


@pytest.mark.parametrize("previous", ["B", "P", "T", "TT"])
def test_a_small_shoe_against_dealing_every_card(previous):
    found = odds.compute(SHOE, previous=previous).outcomes
    for key in ("player", "banker", "tie"):
        assert found[key].probability == chance_of(previous + key[0].upper()) / chance_of(previous)


def test_the_order_of_results_never_matters():
    by_counts = {}
    for results in map("".join, product("BPT", repeat=3)):
        assert by_counts.setdefault("".join(sorted(results)), chance_of(results)) == chance_of(
            results
        )
    assert chance_of("BB") != chance_of("B") ** 2
    assert odds.compute(SHOE, previous="BT").bets == odds.compute(SHOE, previous="TB").bets


@pytest.mark.parametrize(
    ("previous", "chances"),
    [
        ("P", "0.446243963145 0.458597434751 0.095158602104"),
        ("B", "0.446246621135 0.458596250690 0.095157128175"),
        ("T", "0.446258962214 0.458603013898 0.095138023888"),
    ],
)
def test_eight_decks_against_a_separate_program(previous, chances):
    found = odds.compute(previous=previous)
    outcomes = list(found.outcomes.values())[:3]
    assert [decimal_text(each.probability, 12) for each in outcomes] == chances.split()
    assert found.sequences is None and outcomes[0].ways is None


@pytest.mark.parametrize(
    "options", [{"bets": ["dragon-bonus-player", "tiger"]}, {"game": "seven-up"}]
)
def test_an_unknown_result_changes_nothing(options):
    fresh = odds.compute(SHOE, **options)
    after = {
        key: odds.compute(SHOE, previous=key[0], **options) for key in ("player", "banker", "tie")
    }
    for bet in after["tie"].bets:
        edges = (
            fresh.outcomes[k].probability * each.bets[bet].house_edge for k, each in after.items()
        )
        assert sum(edges) == fresh.bets[bet].house_edge


def test_a_line_that_no_coup_reaches_has_no_chance():
    bet = odds.Bet.from_toml('[[line]]\nwhen = "tie"\npays = "8 to 1"\n' * 2)
    found = odds.compute(SHOE, previous="B", bets=bet)
    tie = found.outcomes["tie"].probability
    assert [line.probability for line in found.bets[bet.id].lines] == [tie, 0, 1 - tie]


def test_an_infinite_shoe_has_no_memory():
    shoe = odds.Shoe.from_decks("inf")
    assert odds.compute(shoe, previous="BB").bets == odds.compute(shoe).bets


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("X", "unknown letter"),
        ("BPB", "one or two"),
        ("B --bet player-pair", "cannot price"),
        ("B --totals 5,6", "has not begun"),
        ("B --shoe 0=30", "cannot deal"),
        ("BB --decks 99", "cards at most"),
        ("BB --shoe 0=9,5=8", "18 cards"),
    ],
)
def test_refusals(run, words, message):
    result = run("compute", "--previous", *words.split())
    assert result.exit_code == 2 and message in result.stderr
