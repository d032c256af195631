"""The report's tables of one bet on one shoe."""

from math import ceil

from odds.analysis.bands import COUPS, LEVELS, band, coups_for_normality, top_prize
from odds.analysis.pricing import PricedBet, house_edge_without_ties
from odds.bets.game import Game
from odds.bets.pays import spell_pay
from odds.game.shoe import Shoe
from odds.numbers import decimal_text
from odds.output.table import EXTRA_DIGITS, Cell, Figure, Table, decimal, percent, root


def pay_table(bet: PricedBet, digits: int) -> Table:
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


def figures_table(bet: PricedBet, shoe: Shoe, game: Game, digits: int) -> Table:
    # Leaving ties out is a convention for the main bets. It would flatter a bet that loses on them.
    untied = house_edge_without_ties(bet.bet, shoe.stock, game.tableau) if bet.bet.is_main else None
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
    if prize > 0:
        rows.append(
            [
                f"Top prize, {spell_pay(prize)}",
                Figure(f"1 in {decimal_text(1 / chance, 2)}"),
                chance,
            ]
        )
    notes = ["This bet favours the bettor."] * (bet.house_edge < 0)
    return Table("Figures", ["Measure", "Value", "Exact"], rows, notes)


def bands_table(bet: PricedBet) -> Table:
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
