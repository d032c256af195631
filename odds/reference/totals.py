"""Player's total against Banker's: at the end of a coup, and after two cards each."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product

from odds.analysis.totals import ANY, final_ways, margin_ways, opening_ways
from odds.files.outcomes import OUTCOMES, outcome_bet
from odds.game.enumerator import VALUES
from odds.game.shoe import Shoe
from odds.game.tableau import Tableau
from odds.output.table import Cell, Table, decimal, percent
from odds.reference.cells import CHANCE_COLUMNS, count, data_cells, decks_cell, one_in, share
from odds.reference.subject import USUAL_DECKS, Subject, Topic, shoe_name, shoes_name

_AXES = "In each grid, Player's total runs down the side and Banker's along the top."
_Chance = Callable[[Sequence[int], Sequence[int]], Fraction | None]


def final_totals(subject: Subject) -> Topic:
    shoes, tableau = subject.shoes_or(USUAL_DECKS), subject.game.tableau
    rows: list[list[Cell]] = []
    for shoe in shoes:
        ways = final_ways(shoe.stock, tableau)
        rows += (
            [
                decks_cell(shoe),
                *totals,
                None if shoe.infinite else ways[totals],
                *data_cells(share(ways[totals], ways.total())),
            ]
            for totals in product(VALUES, VALUES)
        )

    def layout(digits: int) -> list[Table]:
        return [page for shoe in shoes for page in _final_pages(shoe, tableau, digits)]

    columns = ["decks", "player total", "banker total", "ways", *CHANCE_COLUMNS]
    table = Table(f"The grid of final totals for {shoes_name(shoes)}", columns, rows, [_AXES])
    return Topic(table, layout, subject.game, shoes)


def _final_pages(shoe: Shoe, tableau: Tableau, digits: int) -> Iterator[Table]:
    ways, margins = final_ways(shoe.stock, tableau), margin_ways(shoe.stock, tableau)
    title = f"Probability of the final totals (%), {shoe_name(shoe)}"
    yield _grid(title, lambda *totals: share(_within(ways, *totals), ways.total()), digits)
    rows = [
        [
            f"{'Banker' if lead > 0 else 'Player'} by {abs(lead)}" if lead else "Tie",
            None if shoe.infinite else count(margins[lead]),
            percent(chance := Fraction(margins[lead], ways.total()), digits),
            one_in(chance),
        ]
        for lead in range(-9, 10)
    ]
    columns = ["Margin", "Ways", "Probability", "1 in N"]
    yield Table(f"Winning margins, {shoe_name(shoe)}", columns, rows).without_empty_columns()


def opening_totals(subject: Subject) -> Topic:
    shoes, tableau = subject.shoes_or(USUAL_DECKS), subject.game.tableau
    rows: list[list[Cell]] = []
    for shoe in shoes:
        ways = opening_ways(shoe.stock, tableau)
        for totals, key in product(product(VALUES, VALUES), OUTCOMES):
            won, opening = ways[key][totals], ways[ANY][totals]
            counts = (None, key, None) if shoe.infinite else (opening, key, won)
            rows.append([decks_cell(shoe), *totals, *counts, *data_cells(share(won, opening))])

    def layout(digits: int) -> list[Table]:
        return [page for shoe in shoes for page in _opening_pages(shoe, tableau, digits)]

    columns = ["decks", "player opening", "banker opening", "opening ways", "outcome", "ways"]
    title = f"The odds after each pair of opening totals, for {shoes_name(shoes)}"
    note = (
        "A hand's opening total is that of its first two cards. The first grid of a shoe gives the "
        "chance of each opening, and the others the chance of an outcome once it has been dealt."
    )
    table = Table(title, [*columns, *CHANCE_COLUMNS], rows, [note, _AXES])
    return Topic(table, layout, subject.game, shoes)


def _opening_pages(shoe: Shoe, tableau: Tableau, digits: int) -> Iterator[Table]:
    ways = opening_ways(shoe.stock, tableau)
    dealt = ways[ANY]

    def after(key: str) -> _Chance:
        return lambda *totals: share(_within(ways[key], *totals), _within(dealt, *totals))

    title = f"Probability of the opening totals (%), {shoe_name(shoe)}"
    yield _grid(title, lambda *totals: share(_within(dealt, *totals), dealt.total()), digits)
    for key in OUTCOMES:
        title = f"Probability of {outcome_bet(key).name} after the opening totals (%)"
        yield _grid(f"{title}, {shoe_name(shoe)}", after(key), digits, margins=False)


def _within(
    ways: dict[tuple[int, int], int], players: Sequence[int], bankers: Sequence[int]
) -> int:
    return sum(ways[totals] for totals in product(players, bankers))


def _grid(title: str, chance: _Chance, digits: int, margins: bool = True) -> Table:
    """Percentages with no sign and a digit less than elsewhere, so that a page holds the row."""
    spans = {str(total): [total] for total in VALUES} | ({"Any": list(VALUES)} if margins else {})

    def cell(players: Sequence[int], bankers: Sequence[int]) -> Cell:
        found = chance(players, bankers)
        return None if found is None else decimal(100 * found, max(digits - 1, 0))

    rows = [
        [label, *(cell(players, bankers) for bankers in spans.values())]
        for label, players in spans.items()
    ]
    return Table(title, ["P\\B", *spans], rows)
