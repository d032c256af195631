"""One bet on one shoe."""

from collections.abc import Iterator
from typing import Any

from odds.analysis.pricing import PricedBet
from odds.describe.fields import fields
from odds.describe.pay_table import meter_table, offers_table, pay_table
from odds.describe.terms import basis_notes, terms
from odds.numbers import percent_text
from odds.output.table import Json, Table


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
    edges = {"House edge": bet.house_edge, "Per resolved bet": bet.house_edge_per_resolved_bet}
    notes = [*terms(bet.bet), *basis_notes([bet.bet])]
    notes += (
        f"{name}: {percent_text(edge, digits)}, exactly {edge}"
        for name, edge in edges.items()
        if edge is not None
    )
    lines = pay_table(bet, f"{bet.name} ({bet.id})", notes)
    shown = lines.only("Line", "Pays", "Ways", "Probability", "Return").without_empty_columns()
    return [shown, *tables_by_kind(bet, digits)]


def tables_by_kind(bet: PricedBet, digits: int) -> list[Table]:
    """The figures that only an offered bet or a progressive has."""
    title = f"Offers of {bet.id}, on {percent_text(bet.offered, digits)} of coups"
    found = offers_table(bet, title).without_empty_columns(), meter_table(bet)
    return [table for table in found if table.rows]


def tidy(bet: PricedBet) -> Table:
    from odds.output.tidy import from_records

    return from_records(line_records(bet))


def line_records(bet: PricedBet) -> Iterator[dict[str, Any]]:
    for line in bet.lines:
        figures = {"pays": line.pays, "ways": line.ways, "probability": line.probability}
        yield {"bet": bet.id, "line": line.name, **figures}


def remarks(bet: PricedBet) -> list[str]:
    return []
