"""The five outcomes: on each shoe, and as formulas in the deck count."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from odds.analysis.pricing import PricedBet, PricedLine
from odds.bets.outcomes import OUTCOMES, PART_OF, WINNERS, outcome_bet
from odds.describe.pay_table import sequences
from odds.errors import Argument, OddsError
from odds.game.shoe import Shoe
from odds.numbers import decimal_text
from odds.output.grid import formula_cell
from odds.output.table import (
    CHANCE,
    COUNT,
    ONE_IN,
    Column,
    Headings,
    Kind,
    Table,
    TableRow,
)
from odds.reference.pricing import prices
from odds.reference.subject import ALL_DECKS, TableSubject, shoe_name, shoes_name
from odds.reference.table import DATA_DECIMAL, ReferenceTable, decks_cell, twins, ways_note

_CHANCE = Kind(lambda chance, digits: decimal_text(chance, 2 * digits))
_PARTS = "Dragon 7 is a part of Banker, and Panda 8 a part of Player."


class _Chances(NamedTuple):
    outcomes: Mapping[str, PricedLine]
    sequences: int | None


def _chances(bets: Sequence[PricedBet]) -> _Chances:
    return _Chances({bet.id: bet.lines[0] for bet in bets}, sequences(bets[0]))


def outcomes(subject: TableSubject) -> ReferenceTable:
    shoes = subject.shoes_or(ALL_DECKS)
    by_shoe = prices(list(map(outcome_bet, OUTCOMES)), shoes, subject.game.tableau)
    found = list(zip(shoes, map(_chances, by_shoe), strict=True))
    rows = [
        [
            decks_cell(shoe),
            key,
            outcome.ways,
            odds.sequences,
            outcome.probability,
            outcome.probability,
        ]
        for shoe, odds in found
        for key, outcome in odds.outcomes.items()
    ]
    columns: Headings = ["decks", "outcome", "ways", "sequences", *twins("probability")]
    table = Table(f"Outcomes for {shoes_name(shoes)}", columns, rows, [_PARTS])
    # With a printed card, the heading of every table says what ways are.
    notes = [] if subject.game.tableau.printed else [ways_note(subject.game.tableau)]

    def pages() -> list[Table]:
        if len(found) == 1:
            return [_one_shoe(*found[0], notes)]
        return _by_shoe({shoe_name(shoe): odds for shoe, odds in found}, notes)

    return ReferenceTable(table, pages, subject.game, shoes)


def _one_shoe(shoe: Shoe, odds: _Chances, notes: Sequence[str]) -> Table:
    rows: list[TableRow] = [
        [o.name, o.ways, o.probability, o.probability] for o in odds.outcomes.values()
    ]
    columns: Headings = [
        "Outcome",
        Column("Ways", COUNT),
        Column("Probability", _CHANCE),
        Column("1 in N", ONE_IN),
    ]
    if odds.sequences is None:
        return Table(f"Chances, {shoe_name(shoe)}", columns, rows).without_empty_columns()
    rows.insert(len(WINNERS), ["Total", odds.sequences, 1, None])
    return Table(f"Chances, {shoe_name(shoe)}", columns, rows, notes)


def _by_shoe(found: Mapping[str, _Chances], notes: Sequence[str]) -> list[Table]:
    def columns(keys: Iterable[str], kind: Kind) -> Headings:
        return ["Shoe", *(Column(outcome_bet(key).name, kind) for key in keys)]

    chances = [
        [shoe, *(o.probability for o in odds.outcomes.values())] for shoe, odds in found.items()
    ]
    finite = {shoe: odds for shoe, odds in found.items() if odds.sequences}
    winners, parts = (
        [[shoe, *(odds.outcomes[key].ways for key in keys)] for shoe, odds in finite.items()]
        for keys in (WINNERS, PART_OF)
    )
    totals = (odds.sequences for odds in finite.values())
    return [
        Table("Probability", columns(OUTCOMES, _CHANCE), chances),
        Table("Ways", columns(WINNERS, COUNT), winners),
        Table("Ways", columns(PART_OF, COUNT), parts, notes).with_column(
            Column("Total ways", COUNT), totals
        ),
    ]


def closed_forms(subject: TableSubject) -> ReferenceTable:
    if subject.shoes and not any(shoe.decks or shoe.infinite for shoe in subject.shoes):
        raise OddsError(
            "closed forms are for fresh shoes of d decks. Leave out {} and {}.",
            Argument("shoe"),
            Argument("remove"),
        )
    # Only this table needs sympy, which takes longer to load than most take to make.
    from odds.analysis.closed_form import formula

    forms = formula(game=subject.game.with_bets(()), outcomes=OUTCOMES).outcomes
    rows = [
        [key, formula_cell(f.probability), *[Fraction(f.limit)] * 2] for key, f in forms.items()
    ]

    def pages() -> list[Table]:
        named = [
            [outcome_bet(key).name, *cells] for key, (_, *cells) in zip(forms, rows, strict=True)
        ]
        columns: Headings = [
            "Outcome",
            "Formula",
            "Exact probability",
            Column("Probability", CHANCE),
        ]
        limits = Table("The infinite shoe", columns, named)
        return [
            Table("Formulas", columns, named).only("Outcome", "Formula"),
            limits.only("Outcome", "Exact probability", "Probability"),
        ]

    columns: Headings = [
        "outcome",
        "formula",
        "infinite shoe",
        Column("as a decimal", DATA_DECIMAL),
    ]
    data = Table("Each outcome's probability with d decks", columns, rows, [_PARTS])
    return ReferenceTable(data, pages, subject.game)
