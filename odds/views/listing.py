"""The catalogue, or one bet's rules."""

from dataclasses import replace
from fractions import Fraction

from odds.analysis.listing import BetListing
from odds.bets.bet import Bet
from odds.bets.pays import spell_share
from odds.describe.fields import exact, fields
from odds.describe.terms import terms
from odds.output.table import Json, Table
from odds.output.tidy import from_records
from odds.views.records import record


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
    notes = [f"{bet.id}: {' '.join(terms(bet))}" for bet in listing.bets if any(terms(bet))]
    return [Table("Bets", ["Id", "Names", "Needs", "Pays"], rows, notes)]


def rules_table(bet: Bet, title: str) -> Table:
    """A bet's lines and conditions, and its rule and terms in words."""
    rows = [[line.name, line.when.text, line.written_pay] for line in bet.lines]
    notes = [f"{bet.rule} The first line that matches pays; anything else loses.".strip()]
    if bet.commission is not None:
        share = spell_share(bet.commission) + (
            " of the stake" if bet.commission_is_on_stake else ""
        )
        notes.append(f"A commission of {share} comes off the winnings.")
    return Table(title, ["Line", "When", "Pays"], rows, [*notes, *terms(bet)])


def _in_full(bet: Bet) -> Table:
    table = rules_table(bet, f"{bet.name} ({bet.id})")
    facts = {
        "Also called": ", ".join(bet.other_names),
        "Needs": str(bet.needs),
        "Credit": bet.credit,
    }
    return table.with_notes(*(f"{key}: {fact}" for key, fact in facts.items() if fact))


def _bet_json(bet: Bet) -> Json:
    return {
        "name": bet.name,
        "other_names": list(bet.other_names),
        "rule": bet.rule,
        "needs": str(bet.needs),
        "credit": bet.credit,
        "commission": exact(bet.commission),
        **_terms_json(bet),
        "lines": [_line_json(bet, number) for number in range(len(bet.lines))],
    }


def _terms_json(bet: Bet) -> Json:
    """Those that the bet has."""
    found = {
        "commission_of": "stake" if bet.commission_is_on_stake else None,
        "fee": exact(bet.fee or None),
        "after": bet.offer and bet.offer.after,
        "offered": bet.offer and bet.offer.when.text,
        "multiplied_by": bet.multiplied_by,
        "meter": bet.meter and fields(bet.meter, "stake", "seed", "contribution"),
    }
    return {key: term for key, term in found.items() if term}


def _line_json(bet: Bet, number: int) -> Json:
    line = bet.lines[number]
    more = {
        "drawn": [{"written": each.text, "weight": exact(each.weight)} for each in line.choices],
        "share_of_meter": exact(line.share or None),
        "envy": exact(line.envy or None),
    }
    return {
        "name": line.name,
        "when": line.when.text,
        "pays": exact(_line_pays(bet, number)),
        "written": line.written_pay,
        **{key: term for key, term in more.items() if term},
    }


def _line_pays(bet: Bet, number: int) -> Fraction:
    """Per unit put up: a drawn pay's mean, before multipliers, and at a meter's seed."""
    return replace(bet, multiplied_by="").nets(number).mean / bet.put_up


def tidy(listing: BetListing) -> Table:
    if listing.in_full:
        rows = [
            [bet.id, line.name, line.when.text, _line_pays(bet, number)]
            for bet in listing.bets
            for number, line in enumerate(bet.lines)
        ]
        return Table("", ["bet", "line", "when", "pays"], rows)
    records = (
        {"bet": bet.id, "name": bet.name, "needs": str(bet.needs), "lines": len(bet.lines)}
        | {"highest_pays": max(_line_pays(bet, number) for number in range(len(bet.lines)))}
        | record(bet, "commission", "fee", "rule")
        for bet in listing.bets
    )
    return from_records(records, "bet")


def remarks(listing: BetListing) -> list[str]:
    return []
