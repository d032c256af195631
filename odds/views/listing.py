"""The catalogue, or one bet's rules."""

from odds.analysis.listing import BetListing
from odds.bets.bet import Bet
from odds.numbers import exact_text
from odds.output.table import Json, Table, exact


def document(listing: BetListing) -> Json:
    return {"bets": {bet.id: _bet_json(bet) for bet in listing.bets}}


def tables(listing: BetListing, digits: int) -> list[Table]:
    if listing.in_full:
        return [_in_full(bet) for bet in listing.bets]
    rows = [
        [
            bet.id,
            ", ".join((bet.name, *bet.other_names)),
            str(bet.needs),
            bet.pays_text,
        ]
        for bet in listing.bets
    ]
    return [Table("Bets", ["Id", "Names", "Needs", "Pays"], rows)]


def rules_table(bet: Bet, title: str) -> Table:
    """A bet's lines and conditions, and its rule in words."""
    rows = [[line.name, line.when.text, line.written_pay] for line in bet.lines]
    notes = [f"{bet.rule} The first line that matches pays; anything else loses.".strip()]
    if bet.commission is not None:
        notes.append(f"A commission of {exact_text(bet.commission * 100)}% comes off the winnings.")
    return Table(title, ["Line", "When", "Pays"], rows, notes)


def _in_full(bet: Bet) -> Table:
    table = rules_table(bet, f"{bet.name} ({bet.id})")
    facts = {
        "Also called": ", ".join(bet.other_names),
        "Needs": str(bet.needs),
        "Credit": bet.credit,
    }
    return table._replace(
        notes=[*table.notes, *(f"{key}: {fact}" for key, fact in facts.items() if fact)]
    )


def _bet_json(bet: Bet) -> Json:
    return {
        "name": bet.name,
        "other_names": list(bet.other_names),
        "rule": bet.rule,
        "needs": str(bet.needs),
        "credit": bet.credit,
        "commission": exact(bet.commission),
        "lines": [
            {"name": line.name, "when": line.when.text, "pays": exact(pays)}
            for line, pays in zip(bet.lines, bet.net_pays, strict=False)
        ],
    }
