"""House edges: of a game's bets, of the catalogue, and of Tie and Banker at other terms."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from odds.analysis.pricing import PricedBet, price
from odds.bets.bet import Bet
from odds.bets.pays import spell_pays
from odds.bets.selection import Selection
from odds.files.catalogue import catalogue_bet
from odds.game.shoe import Shoe
from odds.numbers import exact_text
from odds.output.table import Cell, Figure, Table, percent, root
from odds.publish.topics.cells import decks_cell, grids
from odds.publish.topics.subject import (
    ALL_DECKS,
    CATALOGUE_DECKS,
    Subject,
    Topic,
    bet_names,
    priced_bets,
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
        [decks_cell(shoe), bet.id, spell_pays(bet.bet.winning_pays), *_price(bet)]
        for shoe, bets in zip(shoes, by_shoe, strict=True)
        for bet in bets
    ]
    names = bet_names(game.bets)

    def layout(digits: int) -> list[Table]:
        edge, *others = (
            list(grids(measure, "Bet", names, _by_shoe(measure, shoes, by_shoe, digits)))
            for measure in _MEASURES
        )
        rules = [
            [name, bet.pays_text, _rule(bet)] for name, bet in zip(names, game.bets, strict=True)
        ]
        pages = [*edge, Table("The bets", ["Bet", "Pays", "Rule"], rules)]
        if len(shoes) > 1:
            return [*pages, *(grid for parts in others for grid in parts)]
        figures = [
            [name, *(cell(bet, digits) for cell in _MEASURES.values())]
            for name, bet in zip(names, by_shoe[0], strict=True)
        ]
        return [Table(f"Edges, {shoe_name(shoes[0])}", ["Bet", *_MEASURES], figures), pages[-1]]

    columns = ["decks", "bet", "pays", *_PRICE_COLUMNS]
    table = Table(f"{what} for {shoes_name(shoes)}", columns, rows, [_EDGE, _SPREAD, *warnings])
    return Topic(table, layout, game, shoes)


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
    tie = catalogue_bet("tie")
    own = [bet.net_pays[0] for bet in subject.game.bets if bet.id == tie.id]
    pays = sorted({Fraction(8), Fraction(9), *own})
    title = "Tie " + " and ".join(f"at {spell_pays([pay])}" for pay in pays)
    terms = {Figure(exact_text(pay)): tie.with_pays([pay]) for pay in pays}
    return _at_other_terms(subject, title, "pays", terms, [spell_pays([pay]) for pay in pays])


def commission(subject: Subject) -> Topic:
    banker = catalogue_bet("banker")
    shares = {Fraction(halves, 200) for halves in range(11)} | {subject.game.commission or 0}
    terms = {
        _percentage(Fraction(share)): banker.with_commission(Fraction(share))
        for share in sorted(shares)
    }
    title = f"Banker with a commission from 0 to {exact_text(max(shares) * 100)}%"
    return _at_other_terms(subject, title, "commission", terms, list(terms))


def _percentage(share: Fraction) -> Figure:
    whole = (share * 100).denominator == 1
    return percent(share, 1) if whole else Figure(f"{exact_text(share * 100)}%")


def _at_other_terms(
    subject: Subject, title: str, term: str, bets: dict[Figure, Bet], labels: Sequence[str]
) -> Topic:
    """One bet, at each of several values of a term of it."""
    shoes = subject.shoes_or(ALL_DECKS)
    by_shoe = [
        [price(bet, shoe.stock, subject.game.tableau) for bet in bets.values()] for shoe in shoes
    ]
    rows = [
        [decks_cell(shoe), value, *_price(bet)]
        for shoe, found in zip(shoes, by_shoe, strict=True)
        for value, bet in zip(bets, found, strict=True)
    ]
    bet = by_shoe[0][0].bet

    def layout(digits: int) -> list[Table]:
        columns = _by_shoe("House edge", shoes, by_shoe, digits)
        return list(grids(f"House edge of {bet.name}", term.capitalize(), labels, columns))

    table = Table(title, ["decks", term, *_PRICE_COLUMNS], rows, [bet.rule, _EDGE])
    return Topic(table, layout, subject.game, shoes)


def _price(bet: PricedBet) -> list[Cell]:
    return [
        percent(bet.house_edge, 6),
        bet.house_edge,
        percent(bet.hit_rate, 6),
        percent(bet.rtp, 6),
        root(bet.variance, 6),
        bet.variance,
    ]
