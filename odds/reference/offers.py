"""The tables that only some kinds of bet have: offers, and meters."""

from collections.abc import Callable, Iterator, Sequence

from odds.analysis.pricing import PricedBet
from odds.bets.bet import Bet
from odds.bets.selection import Selection
from odds.describe.pay_table import HOUSE_EDGE, offers_table
from odds.describe.terms import terms
from odds.errors import Argument, OddsError
from odds.game.shoe import Shoe
from odds.output.table import (
    AMOUNT,
    MONEY,
    SHARE,
    Column,
    Headings,
    Table,
    TableRow,
)
from odds.reference.edges import edge_note
from odds.reference.pricing import priced_bets
from odds.reference.subject import CATALOGUE_DECKS, TableSubject, bet_names, shoe_name, shoes_name
from odds.reference.table import DATA_SHARE, ReferenceTable, decks_cell, twins, with_basis

_OFFERS = (
    "An offer is a pair of totals that the hands show when the bet is made. A bet's house edge is "
    "the mean of its offers', each weighted by its share of all coups."
)
_METERS = (
    "Meters are in money. The RTP, or return to player, is at the meter shown and includes envy. "
    "The break-even meter leaves no house edge. The mean meter and the long-run RTP follow from "
    "the seed and the contribution."
)

_METER_FIGURES = {
    "Break-even meter": MONEY,
    "Mean meter": MONEY,
    "RTP": SHARE,
    "Envy return": SHARE,
    "Long-run RTP": SHARE,
}


def _only(subject: TableSubject, is_of_kind: Callable[[Bet], object], what: str) -> Selection:
    bets = list(filter(is_of_kind, subject.game.bets))
    if not bets:
        raise OddsError(
            "no bet here {}. Give one with {} or {}.", what, Argument("game"), Argument("bets")
        )
    return subject.selection._replace(game=subject.game.with_bets(bets))


def offers(subject: TableSubject) -> ReferenceTable:
    shoes = subject.shoes_or(CATALOGUE_DECKS)
    chosen = _only(subject, lambda bet: bet.offer, "is offered during the coup")
    game, by_shoe, warnings = priced_bets(shoes, chosen)
    rows = [
        [decks_cell(shoe), bet.id, player, banker, chance, chance, edge, edge, mark and "bettor"]
        for shoe, bets in zip(shoes, by_shoe, strict=True)
        for bet in bets
        for player, banker, chance, edge, mark in offers_table(bet).rows
    ]

    def pages() -> list[Table]:
        names, found = bet_names(game.bets), zip(shoes, by_shoe, strict=True)
        return [page for shoe, bets in found for page in _offer_pages(shoe, names, bets)]

    keys = ["decks", "bet", "player shows", "banker shows"]
    columns: Headings = [*keys, *twins("probability"), *twins("house edge", DATA_SHARE), "favours"]
    notes = [_OFFERS, edge_note(game), *warnings]
    data = Table(f"Each offer for {shoes_name(shoes)}", columns, rows, notes)
    return ReferenceTable(with_basis(data, game), pages, game, shoes)


def _offer_pages(shoe: Shoe, names: Sequence[str], bets: Sequence[PricedBet]) -> Iterator[Table]:
    named = list(zip(names, bets, strict=True))
    columns: Headings = ["Bet", "Pays", Column("Offered", SHARE), HOUSE_EDGE]
    rows = [[name, bet.bet.pays_text, bet.offered, bet.house_edge] for name, bet in named]
    yield Table(f"The bets, {shoe_name(shoe)}", columns, rows)
    columns = ["Bet", *offers_table(bets[0]).columns]
    rows = [[name, *row] for name, bet in named for row in offers_table(bet).rows]
    yield Table(f"Their offers, {shoe_name(shoe)}", columns, rows).without_empty_columns()


def meters(subject: TableSubject) -> ReferenceTable:
    shoes = subject.shoes_or(CATALOGUE_DECKS)
    game, by_shoe, warnings = priced_bets(
        shoes, _only(subject, lambda bet: bet.meter, "has a meter")
    )
    rows = [
        [decks_cell(shoe), bet.id, *_meter_data(bet)]
        for shoe, bets in zip(shoes, by_shoe, strict=True)
        for bet in bets
    ]

    def pages() -> list[Table]:
        return [
            _meter_page(name, shoes, on_each)
            for name, *on_each in zip(bet_names(game.bets), *by_shoe, strict=True)
        ]

    columns: Headings = ["decks", "bet", Column("meter", AMOUNT), "players"]
    for label, kind in _METER_FIGURES.items():
        columns += twins(label.lower().replace("-", " "), kind.to(6))
    data = Table(f"Progressives for {shoes_name(shoes)}", columns, rows, [_METERS, *warnings])
    return ReferenceTable(with_basis(data, game), pages, game, shoes)


def _meter_figures(bet: PricedBet) -> TableRow:
    """The values of _METER_FIGURES."""
    meter = bet.meter
    assert meter
    return [meter.break_even, meter.mean, bet.rtp, bet.envy_return, meter.long_run_rtp]


def _meter_data(bet: PricedBet) -> TableRow:
    meter = bet.bet.meter
    assert meter
    return [meter.amount, meter.players, *(cell for x in _meter_figures(bet) for cell in (x, x))]


def _meter_page(name: str, shoes: Sequence[Shoe], bets: Sequence[PricedBet]) -> Table:
    rows = [[shoe_name(shoe), *_meter_figures(bet)] for shoe, bet in zip(shoes, bets, strict=True)]
    columns = (Column(label, kind) for label, kind in _METER_FIGURES.items())
    return Table(name, ["Shoe", *columns], rows, list(terms(bets[0].bet)))
