"""House edges: of a game's bets, and of the catalogue."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial

from odds.analysis.pricing import PricedBet
from odds.bets.bet import Bet
from odds.bets.game import Game
from odds.bets.pays import spell_pays
from odds.bets.selection import Selection
from odds.describe.terms import terms
from odds.game.shoe import Shoe
from odds.output.table import ROOT, SHARE, Column, Headings, Table, TableRow
from odds.reference.pricing import priced_bets
from odds.reference.subject import (
    ALL_DECKS,
    CATALOGUE_DECKS,
    TableSubject,
    bet_names,
    shoe_name,
    shoes_name,
)
from odds.reference.table import (
    DATA_SHARE,
    ReferenceTable,
    decks_cell,
    pages_across,
    twins,
    with_basis,
)

PRICE_COLUMNS = (
    *twins("house edge", DATA_SHARE),
    *(Column("hit rate", DATA_SHARE), Column("rtp", DATA_SHARE)),
    *(Column("standard deviation", ROOT.to(6)), Column("exact variance", key="variance")),
)
_GOOD_OFFERS = "Some offers favour the bettor: the table of offers shows which."
# For readers. Each key is an attribute of a priced bet.
MEASURES = {
    column.label: column
    for column in (
        Column("House edge", SHARE, "house_edge"),
        Column("RTP", SHARE, "rtp"),
        Column("Hit rate", SHARE, "hit_rate"),
        Column("Standard deviation", ROOT, "variance"),
    )
}


def edge_note(game: Game) -> str:
    unit = "unit put up" if any(bet.fee for bet in game.bets) else "unit staked"
    return (
        f"The house edge is the house's expected win per {unit}, pushes included. A negative "
        "edge favours the bettor."
    )


def spread_note(game: Game) -> str:
    size = "one unit put up" if any(bet.fee for bet in game.bets) else "a stake of one"
    return f"The hit rate is the chance of a net win. The standard deviation is for {size}."


def edges(subject: TableSubject) -> ReferenceTable:
    what = "House edges" if subject.picks_bets else "The core bets"
    return _bets(what, subject.shoes_or(ALL_DECKS), subject.selection)


def catalogue(subject: TableSubject) -> ReferenceTable:
    what = "The chosen bets" if subject.picks_bets else "Every bet of the catalogue"
    return _bets(what, subject.shoes_or(CATALOGUE_DECKS), subject.or_catalogue())


def _bets(what: str, shoes: Sequence[Shoe], chosen: Selection) -> ReferenceTable:
    game, by_shoe, warnings = priced_bets(shoes, chosen)
    rows = [
        [decks_cell(shoe), bet.id, _net_pays(bet.bet), *price_cells(bet)]
        for shoe, bets in zip(shoes, by_shoe, strict=True)
        for bet in bets
    ]
    columns: Headings = ["decks", "bet", "pays", *PRICE_COLUMNS]
    notes = [edge_note(game), spread_note(game), *warnings]
    if any(offer.house_edge < 0 for bets in by_shoe for bet in bets for offer in bet.offers):
        notes.append(_GOOD_OFFERS)
    table = Table(f"{what} for {shoes_name(shoes)}", columns, rows, notes)
    return ReferenceTable(with_basis(table, game), partial(_pages, shoes, by_shoe), game, shoes)


def _pages(shoes: Sequence[Shoe], by_shoe: Sequence[Sequence[PricedBet]]) -> list[Table]:
    bets = [priced.bet for priced in by_shoe[0]]
    names = bet_names(bets)
    rows = [[name, bet.pays_text, _rule(bet)] for name, bet in zip(names, bets, strict=True)]
    rules = Table("The bets", ["Bet", "Pays", "Rule"], rows)
    # Games with a fee or a meter are published by their return to player.
    by_rtp = any(bet.fee or bet.meter for bet in bets)
    shown = [measure for measure in MEASURES if by_rtp or measure != "RTP"]
    figures = {measure: cells_by_shoe(measure, shoes, by_shoe) for measure in shown}
    if len(shoes) == 1:
        columns = {MEASURES[m]: cells for m in figures for cells in figures[m].values()}
        return [*pages_across(f"Edges, {shoe_name(shoes[0])}", "Bet", names, columns), rules]
    edge = [
        page
        for title in shown[:-2]
        for page in pages_across(title, "Bet", names, figures.pop(title))
    ]
    if len(shoes) == 2:
        columns = {
            shoe._replace(label=f"{measure}, {shoe.label}"): cells
            for measure in figures
            for shoe, cells in figures[measure].items()
        }
        figures = {"Hit rate and standard deviation": columns}
    others = (
        page for title in figures for page in pages_across(title, "Bet", names, figures[title])
    )
    return [*edge, rules, *others]


def _net_pays(bet: Bet) -> str:
    return spell_pays(bet.winning_pays) if bet.is_plain else bet.pays_text


def _rule(bet: Bet) -> str:
    wins = "; ".join(line.name for n, line in enumerate(bet.lines) if bet.wins_on(n))
    return " ".join([bet.rule or f"Wins on: {wins}.", *terms(bet)])


def cells_by_shoe(
    measure: str, shoes: Sequence[Shoe], by_shoe: Iterable[Sequence[PricedBet]]
) -> dict[Column, list[Fraction]]:
    """A column of one measure for each shoe."""
    column = MEASURES[measure]
    return {
        column._replace(label=shoe_name(shoe)): [getattr(bet, column.key) for bet in bets]
        for shoe, bets in zip(shoes, by_shoe, strict=True)
    }


def price_cells(bet: PricedBet) -> TableRow:
    """The cells under PRICE_COLUMNS."""
    return [bet.house_edge, bet.house_edge, bet.hit_rate, bet.rtp, bet.variance, bet.variance]
