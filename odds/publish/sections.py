"""The sections of the math report, as tables and drawings."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import ceil
from typing import NamedTuple

from odds.analysis.bands import COUPS, LEVELS, band, coups_for_normality, top_prize
from odds.analysis.joint import Joint, joint
from odds.analysis.listing import rules_table
from odds.analysis.pricing import EXTRA_DIGITS, PricedBet, house_edge_without_ties, priced
from odds.analysis.removal import bet_removal
from odds.bets.game import Game
from odds.bets.pays import spell_pay
from odds.bets.ways import LineCounter
from odds.counting.verdict import BetVerdict, verdict_table
from odds.formats.numbers import decimal_text, exact_text
from odds.formats.table import Cell, Figure, Table, decimal, percent, root
from odds.publish.plots import Drawing, count_drawings, draw_bands, draw_decks, draw_removal
from odds.shoe import MIN_CARDS, Shoe

DECK_COUNTS = range(1, 13)
# Past this, the matrix of correlations would not fit on a page.
MAX_CORRELATED_BETS = 20
_COLUMNS_AT_A_TIME = 8


class Part(NamedTuple):
    """Tables, then the plots that go with them, each with its description."""

    tables: Sequence[Table]
    plots: Sequence[tuple[str, Drawing]] = ()


def bet_parts(
    bet: PricedBet, shoe: Shoe, game: Game, verdict: BetVerdict | None, digits: int
) -> list[Part]:
    """All that the report says of one bet."""
    rules = rules_table(bet._bet, "Rules")
    counter = LineCounter(bet._bet, game.tableau)
    *by_decks, limit = (
        priced(bet._bet, counter.ways(Shoe.from_decks(d)._stock)).house_edge
        for d in (*DECK_COUNTS, "inf")
    )
    edges = dict(zip(DECK_COUNTS, by_decks, strict=True))
    plots: list[tuple[str, Drawing]] = [
        ("Bands for the observed RTP against the number of coups", partial(draw_bands, bet)),
        ("House edge against the number of decks", partial(draw_decks, edges, limit)),
    ]
    deck_rows = [
        [Figure(d), percent(edge, digits)] for d, edge in (*edges.items(), ("infinite", limit))
    ]
    beside = [_folded("Edge against deck count", ["Decks", "House edge"], deck_rows)]
    if (shoe.size or 0) > MIN_CARDS:
        effects = bet_removal(bet._bet, shoe._stock, game.tableau).effects
        plots.append(("Effect of removing one card of each value", partial(draw_removal, effects)))
        removed = [
            [Figure(card), None if e is None else percent(e, digits + 2)]
            for card, e in effects.items()
        ]
        beside.append(_folded("Effects of removal", ["Card", "Bettor's gain"], removed))
    parts = [
        Part([rules, _lines(bet, digits), _figures(bet, shoe, game, digits), _bands(bet)], plots),
        Part(beside),
    ]
    if verdict:
        descriptions = ("Bettor's edge against the true count", "Win rate against the cut depth")
        parts.append(
            Part(
                [verdict_table("Card counting", verdict, digits)],
                list(zip(descriptions, count_drawings(verdict), strict=True))[
                    not any(verdict.tags.values()) :
                ],
            )
        )
    return parts


def _folded(title: str, columns: list[str], rows: Sequence[Sequence[Cell]]) -> Table:
    """A long, narrow table with its lower half set beside its upper half."""
    half = (len(rows) + 1) // 2
    lower = [*rows[half:], [None] * len(columns)]
    return Table(title, columns * 2, [[*a, *b] for a, b in zip(rows[:half], lower, strict=False)])


def _lines(bet: PricedBet, digits: int) -> Table:
    places = digits + EXTRA_DIGITS
    rows = [
        [
            line.name,
            Figure(spell_pay(line.pays)),
            line.ways,
            line.probability,
            decimal(line.probability, places),
            decimal(line.pays * line.probability, places),
        ]
        for line in bet.lines
    ]
    columns = ["Line", "Net pay", "Ways", "Exact probability", "Probability", "Return"]
    return Table("Pay table", columns, rows).without_empty_columns()


def _figures(bet: PricedBet, shoe: Shoe, game: Game, digits: int) -> Table:
    # Leaving ties out is a convention for the main bets. It would flatter a bet that loses on them.
    untied = (
        house_edge_without_ties(bet._bet, shoe._stock, game.tableau) if bet._bet.is_main else None
    )
    shares = {
        "House edge per unit staked, pushes included": bet.house_edge,
        "House edge per resolved bet": bet.house_edge_per_resolved_bet,
        "House edge without ties": untied,
        "RTP": bet.rtp,
        "Hit rate": bet.hit_rate,
    }
    rows: list[list[Cell]] = [
        [name, percent(x, digits), x] for name, x in shares.items() if x is not None
    ]
    rows.append(["Standard deviation", root(bet.variance, digits), None])
    prize, chance = top_prize(bet)
    rows.append(
        [f"Top prize, {spell_pay(prize)}", Figure(f"1 in {decimal_text(1 / chance, 2)}"), chance]
    )
    notes = ["This bet favours the bettor."] * (bet.house_edge < 0)
    return Table("Figures", ["Measure", "Value", "Exact"], rows, notes)


def _bands(bet: PricedBet) -> Table:
    enough = coups_for_normality(bet)
    rows = [
        [
            Figure(f"{coups:,}"),
            *(
                Figure(" to ".join(percent(end, 2) for end in band(bet, coups, level)))
                for level in LEVELS
            ),
            "poor" if coups < enough else "good",
        ]
        for coups in COUPS
    ]
    notes = [f"The normal approximation is poor below {ceil(enough):,} coups."] * (
        enough > COUPS[0]
    )
    return Table(
        "Bands for observed RTP",
        ["Coups", *(f"{level}%" for level in LEVELS), "Normal fit"],
        rows,
        notes,
    )


def together_tables(shoe: Shoe, game: Game, digits: int) -> list[Table]:
    """The correlations between the bets, and the largest loss on one coup."""
    if len(game.bets) > MAX_CORRELATED_BETS:
        return [
            Table(
                "", notes=[f"This section is given for games of up to {MAX_CORRELATED_BETS} bets."]
            )
        ]
    both = joint(game.bets, shoe._stock, game.tableau)
    ids = [bet.id for bet in both.bets]
    tables = [
        Table(
            "" if start else "Correlations of the net wins",
            ["Bet", *ids[start : start + _COLUMNS_AT_A_TIME]],
            [
                [
                    bet,
                    *(
                        _correlation(both, row, n, digits)
                        for n in range(len(ids))[start : start + _COLUMNS_AT_A_TIME]
                    ),
                ]
                for row, bet in enumerate(ids)
            ],
        )
        for start in range(0, len(ids), _COLUMNS_AT_A_TIME)
    ]
    worst = both.worst_for_the_house()
    notes = [
        "With one unit on each of these bets, the house loses at most "
        f"{exact_text(sum(worst, Fraction()))} units on one "
        "coup. The pays above come together once in "
        f"{decimal_text(1 / both.chances[worst], 1)} coups."
    ]
    if both.left_out:
        notes.append(
            "Too costly to count with the others, and so left out here: "
            f"{', '.join(bet.id for bet in both.left_out)}."
        )
    rows = [[bet, Figure(exact_text(pays))] for bet, pays in zip(ids, worst, strict=True)]
    return [*tables, Table("Largest loss to the house", ["Bet", "Net win"], rows, notes)]


def _correlation(both: Joint, first: int, second: int, digits: int) -> Cell:
    shared = both.covariance(first, second)
    spread = both.covariance(first, first) * both.covariance(second, second)
    return Figure("-" * (shared < 0) + root(shared**2 / spread, digits)) if spread else None
