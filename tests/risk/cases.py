"""Bets, and seeded small sessions, for the tests of play with barriers and systems."""

import random
from fractions import Fraction
from functools import cache

import odds
from odds.risk.plan import CoupStakes, SessionPlan
from odds.risk.systems import parse_system

SYSTEMS = [
    "flat",
    "martingale",
    "dalembert",
    "fibonacci",
    "oscar",
    "paroli",
    "ladder:1,3,2,6",
    "labouchere:1,2",
]
MONEY = ("bankroll", "goal", "stop_loss", "limit")


@cache
def computed(decks=8):
    return odds.compute(odds.Shoe.from_decks(decks))


def unit_stakes(bet, decks=8):
    return CoupStakes(computed(decks).bets[bet].distribution, Fraction(1), Fraction(1))


def stakes_of(nets, stake=1, put_up=None):
    return CoupStakes(odds.Distribution(nets), Fraction(stake), Fraction(put_up or stake))


def plan_of(stakes, system="flat", **options):
    money = {name: Fraction(options[name]) for name in MONEY if options.get(name) is not None}
    return SessionPlan(stakes, system=parse_system(system), **options | money)


def random_coup(pick):
    """The chance of each net, the stake and the amount put up: with or without pushes or a fee."""
    stake = pick.choice([1, 1, 2, Fraction(1, 2)])
    fee = pick.choice([0, 0, 0, Fraction(1, 5)])
    wins = pick.choice([[1], [1], [Fraction(19, 20)], [3], [Fraction(1, 2), 2]])
    results = [-1, *wins, *[0] * (len(wins) == 1 and pick.random() < 0.5)]
    weights = {(pays - fee) * stake: pick.randint(1, 9) for pays in results}
    total = sum(weights.values())
    chances = {Fraction(net): Fraction(weight, total) for net, weight in weights.items()}
    return chances, stake, stake * (1 + fee)


def random_case(*seed):
    """A generator, a coup, and amounts of money that need not be whole stakes."""
    pick = random.Random(repr(seed))
    coup = random_coup(pick)
    money = {name: coup[1] * Fraction(pick.randint(9, 22), 3) for name in MONEY}
    return pick, coup, money
