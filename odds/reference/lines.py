"""Each bet's pay table, line by line."""

from collections.abc import Iterator
from dataclasses import replace

from odds.analysis.pricing import PricedBet
from odds.describe.pay_table import pay_table, sequences
from odds.describe.terms import terms
from odds.numbers import decimal_text, significant_places
from odds.output.table import (
    AMOUNT,
    COUNT,
    DECIMAL,
    Column,
    Headings,
    Kind,
    Table,
    TableRow,
)
from odds.reference.pricing import priced_bets
from odds.reference.subject import USUAL_DECKS, TableSubject, bet_names, shoe_name, shoes_name
from odds.reference.table import ReferenceTable, decks_cell, twins, with_basis

_NOTE = (
    "The first line that matches pays. A line's return is its net pay times its probability, and "
    "the returns add up to the bettor's expected win: minus the house edge."
)
_NETS = (
    "A line's net pay is what it wins less any commission and fee, and is the mean if it is drawn "
    "or multiplied."
)
_ENVY = "Envy"


def lines(subject: TableSubject) -> ReferenceTable:
    shoes = subject.shoes_or(USUAL_DECKS)
    game, by_shoe, warnings = priced_bets(shoes, subject.or_catalogue())
    plain = all(bet.is_plain for bet in game.bets)
    rows = [
        [decks_cell(shoe), bet.id, *cells]
        for shoe, bets in zip(shoes, by_shoe, strict=True)
        for bet in bets
        for cells in _data(bet, with_returns=not plain)
    ]

    def pages() -> list[Table]:
        return [
            _pay_table(f"{name}, {shoe_name(shoe)}", bet, with_rule=shoe is shoes[0])
            for name, *on_each in zip(bet_names(game.bets), *by_shoe, strict=True)
            for shoe, bet in zip(shoes, on_each, strict=True)
        ]

    keys = ["decks", "bet", "line"]
    columns: Headings = [*keys, Column("pays", AMOUNT), "ways", *twins("probability")]
    columns += [] if plain else twins("return")
    notes = [_NOTE, *([] if plain else [_NETS]), *warnings]
    table = Table(f"Every bet's lines for {shoes_name(shoes)}", columns, rows, notes)
    return ReferenceTable(with_basis(table, game), pages, game, shoes)


def _data(bet: PricedBet, with_returns: bool) -> Iterator[TableRow]:
    for line in bet.lines:
        returned = [line.pays * line.probability] * 2 if with_returns else []
        yield [line.name, line.pays, line.ways, line.probability, line.probability, *returned]
    if bet.envy_return:
        yield [_ENVY.lower(), None, None, None, None, bet.envy_return, bet.envy_return]


def _pay_table(title: str, bet: PricedBet, with_rule: bool) -> Table:
    notes = filter(None, [bet.bet.rule, *terms(bet.bet)] if with_rule else [])
    table = pay_table(bet, title, notes).only(
        "Line", "Pays", "Ways", "Probability", "1 in N", "Return"
    )
    table = replace(table, rows=[[name, str(pays), *rest] for name, pays, *rest in table.rows])
    if bet.envy_return:
        table = table.with_row({"Line": _ENVY, "Return": bet.envy_return})
    total = {"Line": "Total", "Ways": sequences(bet), "Probability": 1, "Return": -bet.house_edge}
    # Enough decimals to show two figures of the rarest line.
    rarest = float(min(line.probability for line in bet.lines if line.probability))
    fine = Kind(
        lambda chance, digits: decimal_text(chance, significant_places(rarest, 2, digits + 2))
    )
    kinds = {"Ways": COUNT, "Probability": fine, "Return": DECIMAL.finer(2)}
    return table.with_row(total).showing(kinds).without_empty_columns()
