"""The contents of the reference tables."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from odds.analysis.compute import Odds, compute
from odds.analysis.pricing import PricedBet
from odds.analysis.removal import removal
from odds.bets.pays import spell_pays
from odds.files.outcomes import OUTCOMES, outcome_bet
from odds.game.coup import BANKER_FIRST, BANKER_SECOND, PLAYER_FIRST, PLAYER_SECOND, SLOTS
from odds.game.enumerator import VALUES, View, count_ways
from odds.game.shoe import Shoe
from odds.game.tableau import STANDARD
from odds.numbers import exact_text
from odds.output.table import Cell, Figure, Table, decimal, percent, root
from odds.views.rules import tableau_grid
from odds.ways.question import LineFinder

ALL_DECKS = (*range(1, 13), "inf")
USUAL_DECKS = (1, 6, 8)
CATALOGUE_DECKS = (6, 8)
PLACES = 15

_PRICE_COLUMNS = (
    "house edge",
    "exact house edge",
    "hit rate",
    "rtp",
    "standard deviation",
    "exact variance",
)


class Topic(NamedTuple):
    """One flat table for programs, and other `pages` for people if those read better."""

    table: Table
    pages: Sequence[Table] = ()


@cache
def _odds(decks: int | str, bets: str | None) -> Odds:
    return compute(Shoe.from_decks(decks), bets=bets)


def _chance(probability: Fraction) -> list[Cell]:
    return [decimal(probability, PLACES), probability]


def _price(bet: PricedBet) -> list[Cell]:
    return [
        percent(bet.house_edge, 6),
        bet.house_edge,
        percent(bet.hit_rate, 6),
        percent(bet.rtp, 6),
        root(bet.variance, 6),
        bet.variance,
    ]


def _outcomes() -> Topic:
    rows = [
        [
            Figure(decks),
            key,
            outcome.ways,
            _odds(decks, None).sequences,
            *_chance(outcome.probability),
        ]
        for decks in ALL_DECKS
        for key, outcome in _odds(decks, None).outcomes.items()
    ]
    columns = ["decks", "outcome", "ways", "sequences", "probability", "exact probability"]
    note = "Dragon 7 is a part of Banker, and Panda 8 a part of Player."
    return Topic(Table("Outcomes for 1 to 12 decks and the infinite shoe", columns, rows, [note]))


def _edges(title: str, deck_counts: Sequence[int | str], bets: str | None) -> Topic:
    rows = [
        [Figure(decks), bet.id, spell_pays(bet.bet.winning_pays), *_price(bet)]
        for decks in deck_counts
        for bet in _odds(decks, bets).bets.values()
    ]
    return Topic(Table(title, ["decks", "bet", "pays", *_PRICE_COLUMNS], rows))


def _lines() -> Topic:
    rows = [
        [
            decks,
            bet.id,
            line.name,
            Figure(exact_text(line.pays)),
            line.ways,
            *_chance(line.probability),
        ]
        for decks in USUAL_DECKS
        for bet in _odds(decks, "all").bets.values()
        for line in bet.lines
    ]
    columns = ["decks", "bet", "line", "pays", "ways", "probability", "exact probability"]
    return Topic(Table("Every bet's lines for 1, 6 and 8 decks", columns, rows))


def _final_totals() -> Topic:
    rows: list[list[Cell]] = []
    grids = []
    for decks in USUAL_DECKS:
        ways: dict[tuple[int, int], int] = defaultdict(int)
        for ending, by_mark in count_ways(Shoe.from_decks(decks).stock, STANDARD, View()).items():
            ways[ending[:2]] += by_mark[0]
        sequences = sum(ways.values())
        rows += (
            [decks, *totals, n, *_chance(Fraction(n, sequences))]
            for totals, n in sorted(ways.items())
        )
        grid = [[player, *(ways[player, banker] for banker in VALUES)] for player in VALUES]
        columns = ["Player's total", *(f"Banker {banker}" for banker in VALUES)]
        grids.append(
            Table(str(Shoe.from_decks(decks)), columns, grid, [f"Ways, out of {sequences}."])
        )
    columns = ["decks", "player total", "banker total", "ways", "probability", "exact probability"]
    return Topic(Table("The grid of final totals for 1, 6 and 8 decks", columns, rows), grids)


def _opening_totals() -> Topic:
    # A mark of 100 times the sum of Player's first two cards, plus the sum of Banker's.
    weights = {PLAYER_FIRST: 100, PLAYER_SECOND: 100, BANKER_FIRST: 1, BANKER_SECOND: 1}
    view = View(tuple(tuple(weights.get(slot, 0) * value for value in VALUES) for slot in SLOTS))
    finders = {key: LineFinder(outcome_bet(key)).start for key in OUTCOMES}
    rows: list[list[Cell]] = []
    for decks in USUAL_DECKS:
        ways: dict[tuple[int, int, str], int] = defaultdict(int)
        for ending, by_mark in count_ways(Shoe.from_decks(decks).stock, STANDARD, view).items():
            won = [key for key, finder in finders.items() if finder.given_ending(ending).line == 0]
            for (mark, count), key in product(by_mark.items(), ["any", *won]):
                ways[mark // 100 % 10, mark % 10, key] += count
        for player, banker, key in product(VALUES, VALUES, OUTCOMES):
            won_ways, opening = ways[player, banker, key], ways[player, banker, "any"]
            rows.append(
                [
                    decks,
                    player,
                    banker,
                    opening,
                    key,
                    won_ways,
                    *_chance(Fraction(won_ways, opening)),
                ]
            )
    columns = [
        "decks",
        "player opening",
        "banker opening",
        "opening ways",
        "outcome",
        "ways",
        "probability",
        "exact probability",
    ]
    note = "A probability here is conditional on the two-card totals: ways over opening ways."
    return Topic(
        Table(
            "The odds after each pair of opening totals, for 1, 6 and 8 decks",
            columns,
            rows,
            [note],
        )
    )


def _tie_pays() -> Topic:
    rows = [
        [
            Figure(decks),
            pays,
            *_price(compute(Shoe.from_decks(decks), bets="tie", pays={"tie": pays}).bets["tie"]),
        ]
        for decks, pays in product(ALL_DECKS, (8, 9))
    ]
    return Topic(Table("Tie at 8 to 1 and at 9 to 1", ["decks", "pays", *_PRICE_COLUMNS], rows))


def _commission() -> Topic:
    rows = [
        [
            Figure(decks),
            percent(share, 1),
            *_price(
                compute(Shoe.from_decks(decks), bets="banker", commission=share).bets["banker"]
            ),
        ]
        for decks, share in product(ALL_DECKS, (Fraction(halves, 200) for halves in range(11)))
    ]
    return Topic(
        Table(
            "Banker with a commission from 0 to 5%", ["decks", "commission", *_PRICE_COLUMNS], rows
        )
    )


def _removal() -> Topic:
    rows = [
        [
            decks,
            key,
            label,
            percent(effect or 0, 8),
            effect,
            bet.tags[label],
            root(bet.squared_correlation, 4),
        ]
        for decks in CATALOGUE_DECKS
        for key, bet in removal(Shoe.from_decks(decks)).bets.items()
        for label, effect in bet.effects.items()
    ]
    columns = [
        "decks",
        "bet",
        "card",
        "effect",
        "exact effect",
        "suggested tag",
        "betting correlation",
    ]
    note = (
        "An effect is the change in the bettor's expected win when one such card leaves the shoe."
    )
    return Topic(
        Table("Effects of removal on the core bets, for 6 and 8 decks", columns, rows, [note])
    )


def _closed_forms() -> Topic:
    from odds.analysis.closed_form import formula
    from odds.views.formulas import tables

    _, columns, rows, _ = tables(formula(outcomes=OUTCOMES), 7)[0]
    return Topic(
        Table("Each outcome's probability with d decks", [name.lower() for name in columns], rows)
    )


def _tableau() -> Topic:
    rows: list[list[Cell]] = [
        ["player", total, None, _action(STANDARD.player_draws(total))] for total in range(8)
    ]
    rows += (
        [
            "banker",
            total,
            "stood" if third is None else third,
            _action(STANDARD.banker_draws(total, third)),
        ]
        for total, third in product(range(8), (None, *VALUES))
    )
    table = Table("The drawing rules", ["hand", "total", "player third card", "action"], rows)
    return Topic(table, [tableau_grid(STANDARD)])


def _action(draws: bool) -> str:
    return "draw" if draws else "stand"


_TOPICS: dict[str, Callable[[], Topic]] = {
    "outcomes": _outcomes,
    "edges": lambda: _edges(
        "The core bets for 1 to 12 decks and the infinite shoe", ALL_DECKS, None
    ),
    "catalogue": lambda: _edges(
        "Every bet of the catalogue for 6 and 8 decks", CATALOGUE_DECKS, "all"
    ),
    "lines": _lines,
    "final-totals": _final_totals,
    "opening-totals": _opening_totals,
    "tie-pays": _tie_pays,
    "commission": _commission,
    "removal": _removal,
    "closed-forms": _closed_forms,
    "tableau": _tableau,
}


def topics() -> Iterator[tuple[str, Topic]]:
    """Each topic, by the name of its files."""
    return ((name, build()) for name, build in _TOPICS.items())
