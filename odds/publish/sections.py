"""A bet's section of the math report, as tables and drawings."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from odds.analysis.pricing import PricedBet, priced
from odds.analysis.removal import BetRemoval, bet_removal
from odds.bets.bet import Bet
from odds.bets.game import Game
from odds.counting.verdict import BetVerdict
from odds.game.cards import KINDS, RANKS, SUITS, TEN_RANKS
from odds.game.shoe import MIN_CARDS, Shoe
from odds.output.table import Cell, Figure, Table, percent
from odds.publish.measures import bands_table, figures_table, pay_table
from odds.publish.plots import Drawing, count_drawings, draw_bands, draw_decks, draw_removal
from odds.views.listing import rules_table
from odds.views.simulation import verdict_table
from odds.ways.by_decks import ways_at, ways_by_decks
from odds.ways.lines import MAX_STEPS, LineCounter

DECK_COUNTS = range(1, 13)


class Part(NamedTuple):
    """Tables, then the plots that go with them, each with its description."""

    tables: Sequence[Table]
    plots: Sequence[tuple[str, Drawing]] = ()


def bet_parts(
    bet: PricedBet, shoe: Shoe, game: Game, verdict: BetVerdict | None, digits: int
) -> list[Part]:
    """All that the report says of one bet."""
    rules = rules_table(bet.bet, "Rules")
    lines = ways_by_decks(bet.bet, game.tableau)
    *by_decks, limit = (priced(bet.bet, ways_at(lines, d)).house_edge for d in (*DECK_COUNTS, None))
    edges = dict(zip(DECK_COUNTS, by_decks, strict=True))
    plots: list[tuple[str, Drawing]] = [
        ("Bands for the observed RTP against the number of coups", partial(draw_bands, bet)),
        ("House edge against the number of decks", partial(draw_decks, edges, limit)),
    ]
    deck_rows = [
        [Figure(d), percent(edge, digits)] for d, edge in (*edges.items(), ("infinite", limit))
    ]
    beside = [_folded("Edge against deck count", ["Decks", "House edge"], deck_rows)]
    if (shoe.size or 0) > MIN_CARDS and _is_too_costly_to_repeat(bet.bet, shoe, game):
        note = "This bet takes too long to count once for each card. `odds removal` gives them."
        beside.append(Table("Effects of removal", notes=[note]))
    elif (shoe.size or 0) > MIN_CARDS:
        removal = bet_removal(bet.bet, shoe.stock, game.tableau)
        plots.append(
            ("Effect of removing one card of each value", partial(draw_removal, removal.effects))
        )
        beside += _removal_tables(removal, digits + 2)
    parts = [
        Part(
            [
                rules,
                pay_table(bet, digits),
                figures_table(bet, shoe, game, digits),
                bands_table(bet),
            ],
            plots,
        ),
        Part(beside),
    ]
    if verdict:
        edge, win_rate = count_drawings(verdict)
        plots = (
            [("Bettor's edge against the true count", edge)] if any(verdict.tags.values()) else []
        )
        plots.append(("Win rate against the cut depth", win_rate))
        parts.append(Part([verdict_table("Card counting", verdict, digits)], plots))
    return parts


def _is_too_costly_to_repeat(bet: Bet, shoe: Shoe, game: Game) -> bool:
    counter = LineCounter(bet, game.tableau)
    counter.ways(shoe.stock)
    return counter.steps * len(KINDS[bet.needs]) > 2 * MAX_STEPS


def _removal_tables(removal: BetRemoval, digits: int) -> list[Table]:
    def cell(effect: Fraction | None) -> Cell:
        return None if effect is None else percent(effect, digits)

    rows = [[Figure(card), cell(effect)] for card, effect in removal.effects.items()]
    by_value = _folded("Effects of removal", ["Card", "Bettor's gain"], rows)
    finer = removal.card_effects
    if not finer:
        return [by_value]
    suits = SUITS if "As" in finer else ("",)
    ranks = RANKS if "As" in finer else TEN_RANKS
    rows = [[Figure(rank), *(cell(finer[rank + suit]) for suit in suits)] for rank in ranks]
    columns = [
        "Rank",
        *(["Clubs", "Diamonds", "Hearts", "Spades"] if "As" in finer else ["Bettor's gain"]),
    ]
    note = "Each is the average over the cards of that value, as in the plot."
    return [
        by_value._replace(notes=[note]),
        Table("Effects of removal, card by card", columns, rows),
    ]


def _folded(title: str, columns: list[str], rows: Sequence[Sequence[Cell]]) -> Table:
    """A long, narrow table with its lower half set beside its upper half."""
    half = (len(rows) + 1) // 2
    lower = [*rows[half:], [None] * len(columns)]
    return Table(title, columns * 2, [[*a, *b] for a, b in zip(rows[:half], lower, strict=False)])
