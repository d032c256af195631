"""The five outcomes: on each shoe, and as formulas in the deck count."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from odds.analysis.pricing import PricedBet, PricedLine
from odds.errors import Argument, OddsError
from odds.files.outcomes import OUTCOMES, PART_OF, WINNERS, outcome_bet
from odds.game.shoe import Shoe
from odds.output.table import EXTRA_DIGITS, Cell, Table, decimal
from odds.reference.basis import ways_note
from odds.reference.cells import CHANCE_COLUMNS, count, data_cells, decks_cell, one_in
from odds.reference.pricing import prices
from odds.reference.subject import ALL_DECKS, Subject, Topic, shoe_name, shoes_name

_PARTS = "Dragon 7 is a part of Banker, and Panda 8 a part of Player."


class _Chances(NamedTuple):
    outcomes: Mapping[str, PricedLine]
    sequences: int | None


def _chances(bets: Sequence[PricedBet]) -> _Chances:
    sequences = sum(line.ways or 0 for line in bets[0].lines) or None
    return _Chances({bet.id: bet.lines[0] for bet in bets}, sequences)


def outcomes(subject: Subject) -> Topic:
    shoes = subject.shoes_or(ALL_DECKS)
    by_shoe = prices(list(map(outcome_bet, OUTCOMES)), shoes, subject.game.tableau)
    found = list(zip(shoes, map(_chances, by_shoe), strict=True))
    rows = [
        [decks_cell(shoe), key, outcome.ways, odds.sequences, *data_cells(outcome.probability)]
        for shoe, odds in found
        for key, outcome in odds.outcomes.items()
    ]
    columns = ["decks", "outcome", "ways", "sequences", *CHANCE_COLUMNS]
    table = Table(f"Outcomes for {shoes_name(shoes)}", columns, rows, [_PARTS])
    # With a printed card, the heading of every table says what ways are.
    notes = [] if subject.game.tableau.printed else [ways_note(subject.game.tableau)]

    def layout(digits: int) -> list[Table]:
        if len(found) == 1:
            return [_one_shoe(*found[0], digits, notes)]
        return _by_shoe({shoe_name(shoe): odds for shoe, odds in found}, digits, notes)

    return Topic(table, layout, subject.game, shoes)


def _one_shoe(shoe: Shoe, odds: _Chances, digits: int, notes: Sequence[str]) -> Table:
    rows: list[list[Cell]] = [
        [o.name, count(o.ways), decimal(o.probability, 2 * digits), one_in(o.probability)]
        for o in odds.outcomes.values()
    ]
    columns = ["Outcome", "Ways", "Probability", "1 in N"]
    if odds.sequences is None:
        return Table(f"Chances, {shoe_name(shoe)}", columns, rows).without_empty_columns()
    rows.insert(len(WINNERS), ["Total", count(odds.sequences), decimal(1, 2 * digits), None])
    return Table(f"Chances, {shoe_name(shoe)}", columns, rows, notes)


def _by_shoe(found: Mapping[str, _Chances], digits: int, notes: Sequence[str]) -> list[Table]:
    names = [outcome_bet(key).name for key in OUTCOMES]
    chances = [
        [shoe, *(decimal(o.probability, 2 * digits) for o in odds.outcomes.values())]
        for shoe, odds in found.items()
    ]
    finite = {shoe: odds for shoe, odds in found.items() if odds.sequences}
    winners, parts = (
        [[shoe, *(count(odds.outcomes[k].ways) for k in keys)] for shoe, odds in finite.items()]
        for keys in (WINNERS, PART_OF)
    )
    for row, odds in zip(parts, finite.values(), strict=True):
        row.append(count(odds.sequences))
    return [
        Table("Probability", ["Shoe", *names], chances),
        Table("Ways", ["Shoe", *names[: len(WINNERS)]], winners),
        Table("Ways", ["Shoe", *names[len(WINNERS) :], "Total ways"], parts, notes),
    ]


def closed_forms(subject: Subject) -> Topic:
    if subject.shoes and not any(shoe.decks or shoe.infinite for shoe in subject.shoes):
        raise OddsError(
            "closed forms are for fresh shoes of d decks. Leave out {} and {}.",
            Argument("shoe"),
            Argument("remove"),
        )
    # Only this table needs sympy, which takes longer to load than most take to make.
    from odds.analysis.closed_form import formula
    from odds.views.formulas import tables

    formulas = formula(game=subject.game.with_bets(()), outcomes=OUTCOMES)
    data = next(table for table in tables(formulas, 7) if table.rows)
    names = [outcome_bet(key).name for key in OUTCOMES]

    def layout(digits: int) -> list[Table]:
        forms = [[name, row[1]] for name, row in zip(names, data.rows, strict=True)]
        limits: list[list[Cell]] = [
            [name, row[2], decimal(form.limit.p / Fraction(form.limit.q), digits + EXTRA_DIGITS)]
            for name, row, form in zip(names, data.rows, formulas.outcomes.values(), strict=True)
        ]
        return [
            Table("Formulas", ["Outcome", "Formula"], forms),
            Table("The infinite shoe", ["Outcome", "Exact probability", "Probability"], limits),
        ]

    columns = [name.lower() for name in data.columns]
    table = Table("Each outcome's probability with d decks", columns, data.rows, [_PARTS])
    return Topic(table, layout, subject.game)
