"""One bet on one shoe."""

from odds.analysis.pricing import PricedBet
from odds.output.table import EXTRA_DIGITS, Figure, Json, Table, decimal, percent
from odds.views.fields import fields


def document(bet: PricedBet) -> Json:
    edges = ("house_edge", "house_edge_per_resolved_bet", "rtp")
    return fields(bet, "name", *edges, "variance", "hit_rate", "lines")


def tables(bet: PricedBet, digits: int) -> list[Table]:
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
    notes = [f"House edge: {percent(bet.house_edge, digits)}, exactly {bet.house_edge}"]
    resolved = bet.house_edge_per_resolved_bet
    if resolved is not None:
        notes.append(f"Per resolved bet: {percent(resolved, digits)}, exactly {resolved}")
    columns = ["Line", "Pays", "Ways", "Probability", "Return"]
    return [Table(f"{bet.name} ({bet.id})", columns, rows, notes).without_empty_columns()]
