"""One bet on one shoe."""

from fractions import Fraction

from odds.analysis.pricing import PricedBet
from odds.describe.fields import fields
from odds.describe.terms import basis_notes, terms
from odds.output.table import EXTRA_DIGITS, Cell, Figure, Json, Table, decimal, percent


def document(bet: PricedBet) -> Json:
    edges = ("house_edge", "house_edge_per_resolved_bet", "rtp")
    offer = ("offered", "offers") if bet.offers else ()
    meter = ("envy_return", "meter") if bet.meter else ()
    nets = [{"net": str(net), "probability": str(p)} for net, p in bet.distribution.items()]
    return {
        **fields(bet, "name", *edges, "variance", "hit_rate", "lines", *offer, *meter),
        **(fields(bet.bet, "fee") if bet.bet.fee else {}),
        "distribution": nets,
    }


def tables(bet: PricedBet, digits: int) -> list[Table]:
    return [lines_table(bet, digits), *tables_by_kind(bet, digits)]


def lines_table(bet: PricedBet, digits: int) -> Table:
    """Each line's chance and return."""
    places = digits + EXTRA_DIGITS
    rows = [
        [
            line.name,
            Figure(written),
            line.ways,
            decimal(line.probability, places),
            decimal(line.pays * line.probability, places),
        ]
        for line, written in zip(bet.lines, bet.bet.written_pays, strict=True)
    ]
    notes = [*terms(bet.bet), *basis_notes([bet.bet])]
    notes.append(f"House edge: {percent(bet.house_edge, digits)}, exactly {bet.house_edge}")
    resolved = bet.house_edge_per_resolved_bet
    if resolved is not None:
        notes.append(f"Per resolved bet: {percent(resolved, digits)}, exactly {resolved}")
    columns = ["Line", "Pays", "Ways", "Probability", "Return"]
    return Table(f"{bet.name} ({bet.id})", columns, rows, notes).without_empty_columns()


def tables_by_kind(bet: PricedBet, digits: int) -> list[Table]:
    """The figures that only an offered bet or a progressive has."""
    return [table for table in (_offers(bet, digits), _meter(bet, digits)) if table.rows]


def favours(house_edge: Fraction) -> Cell:
    """The mark of a bet that the bettor is expected to win."""
    return "** bettor **" if house_edge < 0 else None


def _offers(bet: PricedBet, digits: int) -> Table:
    rows: list[list[Cell]] = [
        [
            offer.player_total,
            offer.banker_total,
            percent(offer.probability, digits),
            percent(offer.house_edge, digits),
            favours(offer.house_edge),
        ]
        for offer in bet.offers
    ]
    title = f"Offers of {bet.id}, on {percent(bet.offered, digits)} of coups"
    columns = ["Player shows", "Banker shows", "Of all coups", "House edge", "Favours"]
    return Table(title, columns, rows).without_empty_columns()


def _meter(bet: PricedBet, digits: int) -> Table:
    meter = bet.meter
    if meter is None:
        return Table("")
    money = {
        "Meter": meter.amount,
        "Break-even meter": meter.break_even,
        "Mean meter": meter.mean,
    }
    shares = {
        "RTP at this meter": bet.rtp,
        "Envy's part of that": bet.envy_return or None,
        "Long-run RTP": meter.long_run_rtp,
    }
    rows = [[name, decimal(amount, 2)] for name, amount in money.items() if amount is not None]
    rows += ([name, percent(share, digits)] for name, share in shares.items() if share is not None)
    notes = ["These cards can never hit the meter."] if meter.mean is None else []
    return Table(f"The meter of {bet.id}", ["Figure", "Value"], rows, notes)
