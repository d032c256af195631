"""House edges: of a game's bets, of the catalogue, and of Tie and Banker at other terms."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial

from odds.analysis.pricing import PricedBet
from odds.bets.bet import Bet
from odds.bets.pays import spell_pays
from odds.bets.selection import Selection
from odds.files.catalogue import catalogue_bet
from odds.game.shoe import Shoe
from odds.game.tableau import Tableau
from odds.numbers import exact_text
from odds.output.table import Cell, Figure, Table, percent, root
from odds.publish.topics.cells import decks_cell, grids
from odds.publish.topics.pricing import priced_bets, prices
from odds.publish.topics.subject import (
    ALL_DECKS,
    CATALOGUE_DECKS,
    Subject,
    Topic,
    bet_names,
    shoe_name,
    shoes_name,
)

_PRICE_COLUMNS = (
    "house edge",
    "exact house edge",
    "hit rate",
    "rtp",
    "standard deviation",
    "exact variance",
)
_EDGE = (
    "The house edge is the house's expected win per unit staked, pushes included. A negative edge "
    "favours the bettor."
)
_SPREAD = "The hit rate is the chance of a net win. The standard deviation is for a stake of one."
_MEASURES: dict[str, Callable[[PricedBet, int], Cell]] = {
    "House edge": lambda bet, digits: percent(bet.house_edge, digits),
    "Hit rate": lambda bet, digits: percent(bet.hit_rate, digits),
    "Standard deviation": lambda bet, digits: root(bet.variance, digits),
}


def edges(subject: Subject) -> Topic:
    what = "House edges" if subject.picks_bets else "The core bets"
    return _bets(what, subject.shoes_or(ALL_DECKS), subject.selection)


def catalogue(subject: Subject) -> Topic:
    what = "The chosen bets" if subject.picks_bets else "Every bet of the catalogue"
    return _bets(what, subject.shoes_or(CATALOGUE_DECKS), subject.or_catalogue())


def _bets(what: str, shoes: Sequence[Shoe], chosen: Selection) -> Topic:
    game, by_shoe, warnings = priced_bets(shoes, chosen)
    rows = [
        [decks_cell(shoe), bet.id, _net_pays(bet.bet), *_price(bet)]
        for shoe, bets in zip(shoes, by_shoe, strict=True)
        for bet in bets
    ]
    columns = ["decks", "bet", "pays", *_PRICE_COLUMNS]
    table = Table(f"{what} for {shoes_name(shoes)}", columns, rows, [_EDGE, _SPREAD, *warnings])
    return Topic(table, partial(_pages, shoes, by_shoe), game, shoes)


def _pages(
    shoes: Sequence[Shoe], by_shoe: Sequence[Sequence[PricedBet]], digits: int
) -> list[Table]:
    bets = [priced.bet for priced in by_shoe[0]]
    names = bet_names(bets)
    rows = [[name, bet.pays_text, _rule(bet)] for name, bet in zip(names, bets, strict=True)]
    rules = Table("The bets", ["Bet", "Pays", "Rule"], rows)
    figures = {measure: _by_shoe(measure, shoes, by_shoe, digits) for measure in _MEASURES}
    if len(shoes) == 1:
        shoe = shoe_name(shoes[0])
        columns = {measure: cells[shoe] for measure, cells in figures.items()}
        return [*grids(f"Edges, {shoe}", "Bet", names, columns), rules]
    edge = grids("House edge", "Bet", names, figures.pop("House edge"))
    if len(shoes) == 2:
        columns = {f"{m}, {shoe}": cells for m in figures for shoe, cells in figures[m].items()}
        figures = {"Hit rate and standard deviation": columns}
    others = (grid for title in figures for grid in grids(title, "Bet", names, figures[title]))
    return [*edge, rules, *others]


def _net_pays(bet: Bet) -> str:
    return bet.pays_text if bet.unfixed or bet.fee else spell_pays(bet.winning_pays)


def _rule(bet: Bet) -> str:
    return bet.rule or "Wins on: " + "; ".join(bet.lines[n].name for n in bet.winning_lines) + "."


def _by_shoe(
    measure: str, shoes: Sequence[Shoe], by_shoe: Iterable[Sequence[PricedBet]], digits: int
) -> dict[str, list[Cell]]:
    return {
        shoe_name(shoe): [_MEASURES[measure](bet, digits) for bet in bets]
        for shoe, bets in zip(shoes, by_shoe, strict=True)
    }


def tie_pays(subject: Subject) -> Topic:
    tie, shoes = catalogue_bet("tie"), subject.shoes_or(ALL_DECKS)
    own = [bet.lines[0].pays for bet in subject.game.bets if bet.id == tie.id and not bet.unfixed]
    pays = sorted({Fraction(8), Fraction(9), *own})
    title = "Tie " + " and ".join(f"at {spell_pays([pay])}" for pay in pays)
    bets = {Figure(exact_text(pay)): tie.with_pays([pay]) for pay in pays}
    by_shoe, rows = _at_each(bets, shoes, subject.game.tableau)

    def layout(digits: int) -> list[Table]:
        lines = [
            [
                shoe_name(shoe),
                bet.bet.pays_text,
                percent(bet.rtp, digits),
                *(cell(bet, digits) for cell in _MEASURES.values()),
            ]
            for shoe, found in zip(shoes, by_shoe, strict=True)
            for bet in found
        ]
        return [Table(tie.name, ["Shoe", "Pays", "RTP", *_MEASURES], lines)]

    notes = [tie.rule, _EDGE, "The return to player, RTP, is 100% minus that.", _SPREAD]
    table = Table(title, ["decks", "pays", *_PRICE_COLUMNS], rows, notes)
    return Topic(table, layout, subject.game, shoes)


def commission(subject: Subject) -> Topic:
    banker, shoes = catalogue_bet("banker"), subject.shoes_or(ALL_DECKS)
    own = subject.game.commission or Fraction()
    shares = sorted({own, *(Fraction(halves, 200) for halves in range(11))})
    title = f"Banker with a commission from 0 to {exact_text(shares[-1] * 100)}%"
    bets = {_percentage(share): banker.with_commission(share) for share in shares}
    by_shoe, rows = _at_each(bets, shoes, subject.game.tableau)

    def layout(digits: int) -> list[Table]:
        columns = _by_shoe("House edge", shoes, by_shoe, digits)
        return list(grids("House edge of Banker", "Commission", list(bets), columns))

    table = Table(title, ["decks", "commission", *_PRICE_COLUMNS], rows, [banker.rule, _EDGE])
    return Topic(table, layout, subject.game, shoes)


def _percentage(share: Fraction) -> Figure:
    tenths = (share * 1000).denominator == 1
    return percent(share, 1) if tenths else Figure(f"{exact_text(share * 100)}%")


def _at_each(
    bets: Mapping[Figure, Bet], shoes: Sequence[Shoe], tableau: Tableau
) -> tuple[list[list[PricedBet]], list[list[Cell]]]:
    """One bet at several terms: its prices on each shoe, and their rows of data."""
    by_shoe = prices(list(bets.values()), shoes, tableau)
    rows = [
        [decks_cell(shoe), term, *_price(bet)]
        for shoe, found in zip(shoes, by_shoe, strict=True)
        for term, bet in zip(bets, found, strict=True)
    ]
    return by_shoe, rows


def _price(bet: PricedBet) -> list[Cell]:
    return [
        percent(bet.house_edge, 6),
        bet.house_edge,
        percent(bet.hit_rate, 6),
        percent(bet.rtp, 6),
        root(bet.variance, 6),
        bet.variance,
    ]
