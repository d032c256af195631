"""The ways of each pair of totals: those that a coup opens with, and those that it ends on."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import product

from odds.bets.outcomes import OUTCOMES, outcome_bet
from odds.game.coup import BANKER_FIRST, BANKER_SECOND, PLAYER_FIRST, PLAYER_SECOND, SLOTS
from odds.game.enumerator import VALUES, View, count_ways
from odds.game.shoe import Stock
from odds.game.tableau import Tableau
from odds.ways.question import LineFinder

ANY = "any"
# Ways by Player's total and Banker's. A pair that cannot occur has 0.
ByTotals = Counter[tuple[int, int]]


def summing(weights: Mapping[int, int]) -> View:
    """The view whose mark is the sum of the values in these slots, each times its weight."""
    return View(tuple(tuple(weights.get(slot, 0) * value for value in VALUES) for slot in SLOTS))


@lru_cache(maxsize=16)
def final_ways(stock: Stock, tableau: Tableau) -> ByTotals:
    """The ways to end on each pair of totals."""
    ways = ByTotals()
    for ending, by_mark in count_ways(stock, tableau, View()).items():
        ways[ending[:2]] += sum(by_mark.values())
    return ways


def margin_ways(stock: Stock, tableau: Tableau) -> Counter[int]:
    """The ways of Banker's final total less Player's, from -9 to 9."""
    ways = Counter[int]()
    for (player, banker), count in final_ways(stock, tableau).items():
        ways[banker - player] += count
    return ways


@lru_cache(maxsize=16)
def opening_ways(stock: Stock, tableau: Tableau) -> Mapping[str, ByTotals]:
    """For each outcome, and for ANY, the ways to open with each pair of totals and then get it."""
    view = summing({PLAYER_FIRST: 100, PLAYER_SECOND: 100, BANKER_FIRST: 1, BANKER_SECOND: 1})
    finders = {key: LineFinder(outcome_bet(key)).start for key in OUTCOMES}
    ways = {key: ByTotals() for key in (ANY, *OUTCOMES)}
    for ending, by_mark in count_ways(stock, tableau, view).items():
        won = [key for key, finder in finders.items() if finder.given_ending(ending).line == 0]
        for (mark, count), key in product(by_mark.items(), [ANY, *won]):
            ways[key][mark // 100 % 10, mark % 10] += count
    return ways
