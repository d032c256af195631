"""The tables of one priced bet. Each reader picks the columns that it wants from these."""

from collections.abc import Iterable
from fractions import Fraction

from odds.analysis.pricing import PricedBet
from odds.output.grid import Numeral
from odds.output.table import (
    AMOUNT,
    CHANCE,
    MONEY,
    ONE_IN,
    ROOT,
    SHARE,
    Column,
    Figure,
    Headings,
    Table,
)

BETTOR = "** bettor **"
FAVOURS = "Favours"
HIT_RATE, HOUSE_EDGE, RTP = (Column(label, SHARE) for label in ("Hit rate", "House edge", "RTP"))
EFFECT = SHARE.finer(2)  # of removing one card
STD_DEV = Column("Std dev", ROOT)


class TotalLabel(str):
    """The label of a last row that adds up the others, as against a line of a user's so named."""

    __slots__ = ()


TOTAL = TotalLabel("Total")


def favours(house_edge: Fraction) -> str | None:
    """The mark of a bet that the bettor is expected to win."""
    return BETTOR if house_edge < 0 else None


def pay_table(priced: PricedBet, title: str = "", notes: Iterable[str] = ()) -> Table:
    """A row for each line, and one for the losing rest. `Pays` is as the bet's file writes it."""
    columns: Headings = [
        *("Line", "Pays", Column("Net", AMOUNT), "Ways", "Exact probability"),
        *(Column("Probability", CHANCE), Column("1 in N", ONE_IN), Column("Return", CHANCE)),
    ]
    rows = [
        [line.name, Numeral(pays), line.pays, line.ways, chance, chance, chance, line.pays * chance]
        for line, pays in zip(priced.lines, priced.bet.written_pays, strict=True)
        for chance in [line.probability]
    ]
    return Table(title, columns, rows, list(notes))


def sequences(priced: PricedBet) -> int | None:
    """What the ways of the lines add up to. The infinite shoe has none."""
    return sum(line.ways or 0 for line in priced.lines) or None


def offers_table(priced: PricedBet, title: str = "") -> Table:
    """A row for each pair of totals on which the bet is offered."""
    columns: Headings = [
        "Player shows",
        "Banker shows",
        Column("Of all coups", SHARE),
        HOUSE_EDGE,
        FAVOURS,
    ]
    rows = [
        [each.player_total, each.banker_total, each.probability, edge, favours(edge)]
        for each in priced.offers
        for edge in [each.house_edge]
    ]
    return Table(title, columns, rows)


def meter_table(priced: PricedBet) -> Table:
    """A progressive's figures. Any other bet's table has no rows."""
    meter = priced.meter
    if meter is None:
        return Table("")
    figures = {
        "Meter": Figure(meter.amount, MONEY),
        "Break-even meter": Figure(meter.break_even, MONEY),
        "Mean meter": Figure(meter.mean, MONEY),
        "RTP at this meter": Figure(priced.rtp, SHARE),
        "Envy's part of that": Figure(priced.envy_return or None, SHARE),
        "Long-run RTP": Figure(meter.long_run_rtp, SHARE),
    }
    rows = [[name, figure] for name, figure in figures.items() if figure.value is not None]
    notes = ["These cards can never hit the meter."] if meter.mean is None else []
    return Table(f"The meter of {priced.id}", ["Figure", "Value"], rows, notes)
