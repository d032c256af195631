"""Each bet's pay table, line by line."""

from collections.abc import Iterator

from odds.analysis.pricing import PricedBet
from odds.describe.terms import terms
from odds.numbers import exact_text, significant_places
from odds.output.table import Cell, Figure, Table, decimal
from odds.reference.basis import is_plain, with_basis
from odds.reference.cells import CHANCE_COLUMNS, count, data_cells, decks_cell, one_in
from odds.reference.pricing import priced_bets
from odds.reference.subject import (
    USUAL_DECKS,
    Subject,
    Topic,
    bet_names,
    shoe_name,
    shoes_name,
)

_NOTE = (
    "The first line that matches pays. A line's return is its net pay times its probability, and "
    "the returns add up to the bettor's expected win: minus the house edge."
)
_NETS = (
    "A line's net pay is what it wins less any commission and fee, and is the mean if it is drawn "
    "or multiplied."
)
_ENVY = "Envy"


def lines(subject: Subject) -> Topic:
    shoes = subject.shoes_or(USUAL_DECKS)
    game, by_shoe, warnings = priced_bets(shoes, subject.or_catalogue())
    plain = all(map(is_plain, game.bets))
    rows = [
        [decks_cell(shoe), bet.id, *cells]
        for shoe, bets in zip(shoes, by_shoe, strict=True)
        for bet in bets
        for cells in _data(bet, with_returns=not plain)
    ]

    def layout(digits: int) -> list[Table]:
        return [
            _pay_table(f"{name}, {shoe_name(shoe)}", bet, digits, with_rule=shoe is shoes[0])
            for name, *on_each in zip(bet_names(game.bets), *by_shoe, strict=True)
            for shoe, bet in zip(shoes, on_each, strict=True)
        ]

    columns = ["decks", "bet", "line", "pays", "ways", *CHANCE_COLUMNS]
    columns += [] if plain else ["return", "exact return"]
    notes = [_NOTE, *([] if plain else [_NETS]), *warnings]
    table = Table(f"Every bet's lines for {shoes_name(shoes)}", columns, rows, notes)
    return Topic(with_basis(table, game), layout, game, shoes)


def _data(bet: PricedBet, with_returns: bool) -> Iterator[list[Cell]]:
    for line in bet.lines:
        returned = data_cells(line.pays * line.probability) if with_returns else []
        pays = Figure(exact_text(line.pays))
        yield [line.name, pays, line.ways, *data_cells(line.probability), *returned]
    if bet.envy_return:
        yield [_ENVY.lower(), None, None, None, None, *data_cells(bet.envy_return)]


def _pay_table(title: str, bet: PricedBet, digits: int, with_rule: bool) -> Table:
    places = digits + 2
    rarest = min(line.probability for line in bet.lines if line.probability)
    fine = significant_places(float(rarest), 2, places)
    rows: list[list[Cell]] = [
        [
            line.name,
            pays,
            count(line.ways),
            decimal(line.probability, fine),
            one_in(line.probability),
            decimal(line.pays * line.probability, places),
        ]
        for line, pays in zip(bet.lines, bet.bet.written_pays, strict=True)
    ]
    if bet.envy_return:
        rows.append([_ENVY, None, None, None, None, decimal(bet.envy_return, places)])
    sequences = sum(line.ways or 0 for line in bet.lines) or None
    total = decimal(-bet.house_edge, places)
    rows.append(["Total", None, count(sequences), decimal(1, fine), None, total])
    columns = ["Line", "Pays", "Ways", "Probability", "1 in N", "Return"]
    notes = list(filter(None, [bet.bet.rule, *terms(bet.bet)])) if with_rule else []
    return Table(title, columns, rows, notes).without_empty_columns()
