"""The tables that only some kinds of bet have: offers, and meters."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from odds.analysis.pricing import PricedBet
from odds.bets.bet import Bet
from odds.bets.selection import Selection
from odds.describe.terms import terms
from odds.errors import Argument, OddsError
from odds.game.shoe import Shoe
from odds.numbers import exact_text
from odds.output.table import Cell, Figure, Table, decimal, percent
from odds.reference.basis import with_basis
from odds.reference.cells import CHANCE_COLUMNS, data_cells, decks_cell
from odds.reference.edges import edge_note
from odds.reference.pricing import priced_bets
from odds.reference.subject import (
    CATALOGUE_DECKS,
    Subject,
    Topic,
    bet_names,
    shoe_name,
    shoes_name,
)
from odds.views.priced_bet import favours

_OFFERS = (
    "An offer is a pair of totals that the hands show when the bet is made. A bet's house edge is "
    "the mean of its offers', each weighted by its share of all coups."
)
_METERS = (
    "Meters are in money. The RTP, or return to player, is at the meter shown and includes envy. "
    "The break-even meter leaves no house edge. The mean meter and the long-run RTP follow from "
    "the seed and the contribution."
)
_MONEY = ("Break-even meter", "Mean meter")
_RETURNS = ("RTP", "Envy return", "Long-run RTP")


def is_offered(bet: Bet) -> bool:
    return bet.offer is not None


def has_meter(bet: Bet) -> bool:
    return bet.meter is not None


def _only(subject: Subject, is_of_kind: Callable[[Bet], bool], what: str) -> Selection:
    bets = list(filter(is_of_kind, subject.game.bets))
    if not bets:
        raise OddsError(
            "no bet here {}. Give one with {} or {}.", what, Argument("game"), Argument("bets")
        )
    return subject.selection._replace(game=subject.game.with_bets(bets))


def offers(subject: Subject) -> Topic:
    shoes = subject.shoes_or(CATALOGUE_DECKS)
    chosen = _only(subject, is_offered, "is offered during the coup")
    game, by_shoe, warnings = priced_bets(shoes, chosen)
    rows: list[list[Cell]] = [
        [
            decks_cell(shoe),
            bet.id,
            offer.player_total,
            offer.banker_total,
            *data_cells(offer.probability),
            percent(offer.house_edge, 6),
            offer.house_edge,
            "bettor" if offer.house_edge < 0 else None,
        ]
        for shoe, bets in zip(shoes, by_shoe, strict=True)
        for bet in bets
        for offer in bet.offers
    ]

    def layout(digits: int) -> list[Table]:
        names, found = bet_names(game.bets), zip(shoes, by_shoe, strict=True)
        return [page for shoe, bets in found for page in _offer_pages(shoe, names, bets, digits)]

    columns = ["decks", "bet", "player shows", "banker shows", *CHANCE_COLUMNS]
    columns += ["house edge", "exact house edge", "favours"]
    notes = [_OFFERS, edge_note(game), *warnings]
    table = Table(f"Each offer for {shoes_name(shoes)}", columns, rows, notes)
    return Topic(with_basis(table, game), layout, game, shoes)


def _offer_pages(
    shoe: Shoe, names: Sequence[str], bets: Sequence[PricedBet], digits: int
) -> Iterator[Table]:
    whole: list[list[Cell]] = [
        [name, bet.bet.pays_text, percent(bet.offered, digits), percent(bet.house_edge, digits)]
        for name, bet in zip(names, bets, strict=True)
    ]
    yield Table(f"The bets, {shoe_name(shoe)}", ["Bet", "Pays", "Offered", "House edge"], whole)
    rows: list[list[Cell]] = [
        [
            name,
            offer.player_total,
            offer.banker_total,
            percent(offer.probability, digits),
            percent(offer.house_edge, digits),
            favours(offer.house_edge),
        ]
        for name, bet in zip(names, bets, strict=True)
        for offer in bet.offers
    ]
    columns = ["Bet", "Player shows", "Banker shows", "Of all coups", "House edge", "Favours"]
    yield Table(f"Their offers, {shoe_name(shoe)}", columns, rows).without_empty_columns()


def meters(subject: Subject) -> Topic:
    shoes = subject.shoes_or(CATALOGUE_DECKS)
    game, by_shoe, warnings = priced_bets(shoes, _only(subject, has_meter, "has a meter"))
    rows = [
        [decks_cell(shoe), bet.id, *_meter_data(bet)]
        for shoe, bets in zip(shoes, by_shoe, strict=True)
        for bet in bets
    ]

    def layout(digits: int) -> list[Table]:
        return [
            _meter_page(name, shoes, on_each, digits)
            for name, *on_each in zip(bet_names(game.bets), *by_shoe, strict=True)
        ]

    figures = (name.lower() for name in (*_MONEY, *_RETURNS))
    columns = ["decks", "bet", "meter", "players"]
    columns += (column for name in figures for column in (name, f"exact {name}"))
    columns = [column.replace("-", " ") for column in columns]
    table = Table(f"Progressives for {shoes_name(shoes)}", columns, rows, [_METERS, *warnings])
    return Topic(with_basis(table, game), layout, game, shoes)


def _meter_figures(bet: PricedBet, digits: int) -> list[tuple[Cell, Fraction | None]]:
    """Those of _MONEY and _RETURNS, each rounded and exact."""
    meter = bet.meter
    assert meter
    money, returns = (meter.break_even, meter.mean), (bet.rtp, bet.envy_return, meter.long_run_rtp)
    return [
        *((None if amount is None else decimal(amount, 2), amount) for amount in money),
        *((percent(share, digits), share) for share in returns),
    ]


def _meter_data(bet: PricedBet) -> list[Cell]:
    meter = bet.bet.meter
    assert meter
    figures = (cell for pair in _meter_figures(bet, 6) for cell in pair)
    return [Figure(exact_text(meter.amount)), meter.players, *figures]


def _meter_page(name: str, shoes: Sequence[Shoe], bets: Sequence[PricedBet], digits: int) -> Table:
    rows = [
        [shoe_name(shoe), *(rounded for rounded, _ in _meter_figures(bet, digits))]
        for shoe, bet in zip(shoes, bets, strict=True)
    ]
    return Table(name, ["Shoe", *_MONEY, *_RETURNS], rows, list(terms(bets[0].bet)))
