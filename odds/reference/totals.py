"""Player's total against Banker's: at the end of a coup, and after two cards each."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product

from odds.analysis.totals import ANY, final_ways, margin_ways, opening_ways
from odds.bets.outcomes import OUTCOMES, outcome_bet
from odds.game.enumerator import VALUES
from odds.game.shoe import Shoe
from odds.game.tableau import Tableau
from odds.numbers import decimal_text
from odds.output.table import COUNT, ONE_IN, SHARE, Column, Headings, Kind, Table, TableRow
from odds.reference.subject import USUAL_DECKS, TableSubject, shoe_name, shoes_name
from odds.reference.table import ReferenceTable, decks_cell, share, twins

_AXES = "In each grid, Player's total runs down the side and Banker's along the top."
# Percentages with no sign and a digit less than elsewhere, so that a page holds the row.
_IN_GRID = Kind(lambda chance, digits: decimal_text(100 * chance, max(digits - 1, 0)))
_Chance = Callable[[Sequence[int], Sequence[int]], Fraction | None]


def final_totals(subject: TableSubject) -> ReferenceTable:
    shoes, tableau = subject.shoes_or(USUAL_DECKS), subject.game.tableau
    rows: list[TableRow] = []
    for shoe in shoes:
        ways = final_ways(shoe.stock, tableau)
        rows += (
            [
                decks_cell(shoe),
                *totals,
                None if shoe.infinite else ways[totals],
                *[share(ways[totals], ways.total())] * 2,
            ]
            for totals in product(VALUES, VALUES)
        )

    def pages() -> list[Table]:
        return [page for shoe in shoes for page in _final_pages(shoe, tableau)]

    keys = ["decks", "player total", "banker total"]
    columns: Headings = [*keys, "ways", *twins("probability")]
    table = Table(f"The grid of final totals for {shoes_name(shoes)}", columns, rows, [_AXES])
    return ReferenceTable(table, pages, subject.game, shoes)


def _final_pages(shoe: Shoe, tableau: Tableau) -> Iterator[Table]:
    ways, margins = final_ways(shoe.stock, tableau), margin_ways(shoe.stock, tableau)
    title = f"Probability of the final totals (%), {shoe_name(shoe)}"
    yield _grid(title, lambda *totals: share(_within(ways, *totals), ways.total()))
    rows = [
        [
            f"{'Banker' if lead > 0 else 'Player'} by {abs(lead)}" if lead else "Tie",
            None if shoe.infinite else margins[lead],
            *[Fraction(margins[lead], ways.total())] * 2,
        ]
        for lead in range(-9, 10)
    ]
    columns: Headings = [
        "Margin",
        Column("Ways", COUNT),
        Column("Probability", SHARE),
        Column("1 in N", ONE_IN),
    ]
    yield Table(f"Winning margins, {shoe_name(shoe)}", columns, rows).without_empty_columns()


def opening_totals(subject: TableSubject) -> ReferenceTable:
    shoes, tableau = subject.shoes_or(USUAL_DECKS), subject.game.tableau
    rows: list[TableRow] = []
    for shoe in shoes:
        ways = opening_ways(shoe.stock, tableau)
        for totals, key in product(product(VALUES, VALUES), OUTCOMES):
            won, opening = ways[key][totals], ways[ANY][totals]
            counts = (None, key, None) if shoe.infinite else (opening, key, won)
            rows.append([decks_cell(shoe), *totals, *counts, *[share(won, opening)] * 2])

    def pages() -> list[Table]:
        return [page for shoe in shoes for page in _opening_pages(shoe, tableau)]

    columns = ["decks", "player opening", "banker opening", "opening ways", "outcome", "ways"]
    title = f"The odds after each pair of opening totals, for {shoes_name(shoes)}"
    note = (
        "A hand's opening total is that of its first two cards. The first grid of a shoe gives the "
        "chance of each opening, and the others the chance of an outcome once it has been dealt."
    )
    table = Table(title, [*columns, *twins("probability")], rows, [note, _AXES])
    return ReferenceTable(table, pages, subject.game, shoes)


def _opening_pages(shoe: Shoe, tableau: Tableau) -> Iterator[Table]:
    ways = opening_ways(shoe.stock, tableau)
    dealt = ways[ANY]

    def after(key: str) -> _Chance:
        return lambda *totals: share(_within(ways[key], *totals), _within(dealt, *totals))

    title = f"Probability of the opening totals (%), {shoe_name(shoe)}"
    yield _grid(title, lambda *totals: share(_within(dealt, *totals), dealt.total()))
    for key in OUTCOMES:
        title = f"Probability of {outcome_bet(key).name} after the opening totals (%)"
        yield _grid(f"{title}, {shoe_name(shoe)}", after(key), margins=False)


def _within(
    ways: dict[tuple[int, int], int], players: Sequence[int], bankers: Sequence[int]
) -> int:
    return sum(ways[totals] for totals in product(players, bankers))


def _grid(title: str, chance: _Chance, margins: bool = True) -> Table:
    spans = {str(total): [total] for total in VALUES} | ({"Any": list(VALUES)} if margins else {})

    rows = [
        [label, *(chance(players, bankers) for bankers in spans.values())]
        for label, players in spans.items()
    ]
    return Table(title, ["P\\B", *(Column(label, _IN_GRID) for label in spans)], rows)
