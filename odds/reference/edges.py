"""House edges: of a game's bets, and of the catalogue."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from odds.analysis.pricing import PricedBet
from odds.bets.bet import Bet
from odds.bets.game import Game
from odds.bets.pays import spell_pays
from odds.bets.selection import Selection
from odds.describe.terms import terms
from odds.game.shoe import Shoe
from odds.output.table import Cell, Table, percent, root
from odds.reference.basis import is_plain, unit, with_basis
from odds.reference.cells import decks_cell, grids
from odds.reference.pricing import priced_bets
from odds.reference.subject import (
    ALL_DECKS,
    CATALOGUE_DECKS,
    Subject,
    Topic,
    bet_names,
    shoe_name,
    shoes_name,
)

PRICE_COLUMNS = (
    "house edge",
    "exact house edge",
    "hit rate",
    "rtp",
    "standard deviation",
    "exact variance",
)
_GOOD_OFFERS = "Some offers favour the bettor: the table of offers shows which."
MEASURES: dict[str, Callable[[PricedBet, int], Cell]] = {
    "House edge": lambda bet, digits: percent(bet.house_edge, digits),
    "RTP": lambda bet, digits: percent(bet.rtp, digits),
    "Hit rate": lambda bet, digits: percent(bet.hit_rate, digits),
    "Standard deviation": lambda bet, digits: root(bet.variance, digits),
}


def edge_note(game: Game) -> str:
    return (
        f"The house edge is the house's expected win per {unit(game)}, pushes included. A negative "
        "edge favours the bettor."
    )


def spread_note(game: Game) -> str:
    size = "one unit put up" if any(bet.fee for bet in game.bets) else "a stake of one"
    return f"The hit rate is the chance of a net win. The standard deviation is for {size}."


def edges(subject: Subject) -> Topic:
    what = "House edges" if subject.picks_bets else "The core bets"
    return _bets(what, subject.shoes_or(ALL_DECKS), subject.selection)


def catalogue(subject: Subject) -> Topic:
    what = "The chosen bets" if subject.picks_bets else "Every bet of the catalogue"
    return _bets(what, subject.shoes_or(CATALOGUE_DECKS), subject.or_catalogue())


def _bets(what: str, shoes: Sequence[Shoe], chosen: Selection) -> Topic:
    game, by_shoe, warnings = priced_bets(shoes, chosen)
    rows = [
        [decks_cell(shoe), bet.id, _net_pays(bet.bet), *price_cells(bet)]
        for shoe, bets in zip(shoes, by_shoe, strict=True)
        for bet in bets
    ]
    columns = ["decks", "bet", "pays", *PRICE_COLUMNS]
    notes = [edge_note(game), spread_note(game), *warnings]
    if any(offer.house_edge < 0 for bets in by_shoe for bet in bets for offer in bet.offers):
        notes.append(_GOOD_OFFERS)
    table = Table(f"{what} for {shoes_name(shoes)}", columns, rows, notes)
    return Topic(with_basis(table, game), partial(_pages, shoes, by_shoe), game, shoes)


def _pages(
    shoes: Sequence[Shoe], by_shoe: Sequence[Sequence[PricedBet]], digits: int
) -> list[Table]:
    bets = [priced.bet for priced in by_shoe[0]]
    names = bet_names(bets)
    rows = [[name, bet.pays_text, _rule(bet)] for name, bet in zip(names, bets, strict=True)]
    rules = Table("The bets", ["Bet", "Pays", "Rule"], rows)
    # Games with a fee or a meter are published by their return to player.
    by_rtp = any(bet.fee or bet.meter for bet in bets)
    shown = [measure for measure in MEASURES if by_rtp or measure != "RTP"]
    figures = {measure: cells_by_shoe(measure, shoes, by_shoe, digits) for measure in shown}
    if len(shoes) == 1:
        shoe = shoe_name(shoes[0])
        columns = {measure: cells[shoe] for measure, cells in figures.items()}
        return [*grids(f"Edges, {shoe}", "Bet", names, columns), rules]
    edge = [grid for title in shown[:-2] for grid in grids(title, "Bet", names, figures.pop(title))]
    if len(shoes) == 2:
        columns = {f"{m}, {shoe}": cells for m in figures for shoe, cells in figures[m].items()}
        figures = {"Hit rate and standard deviation": columns}
    others = (grid for title in figures for grid in grids(title, "Bet", names, figures[title]))
    return [*edge, rules, *others]


def _net_pays(bet: Bet) -> str:
    return spell_pays(bet.winning_pays) if is_plain(bet) else bet.pays_text


def _rule(bet: Bet) -> str:
    wins = "; ".join(line.name for n, line in enumerate(bet.lines) if bet.wins_on(n))
    return " ".join([bet.rule or f"Wins on: {wins}.", *terms(bet)])


def cells_by_shoe(
    measure: str, shoes: Sequence[Shoe], by_shoe: Iterable[Sequence[PricedBet]], digits: int
) -> dict[str, list[Cell]]:
    return {
        shoe_name(shoe): [MEASURES[measure](bet, digits) for bet in bets]
        for shoe, bets in zip(shoes, by_shoe, strict=True)
    }


def price_cells(bet: PricedBet) -> list[Cell]:
    return [
        percent(bet.house_edge, 6),
        bet.house_edge,
        percent(bet.hit_rate, 6),
        percent(bet.rtp, 6),
        root(bet.variance, 6),
        bet.variance,
    ]
