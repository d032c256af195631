"""Outcome probabilities and the payout-edge table."""

from odds.analysis.compute import Odds
from odds.analysis.position import next_turn
from odds.analysis.pricing import PricedBet
from odds.describe.fields import fields, plain
from odds.describe.rules import shoe_notes
from odds.describe.terms import basis_notes
from odds.files.outcomes import PART_OF
from odds.output.table import EXTRA_DIGITS, Cell, Json, Table, decimal, percent, root
from odds.views import priced_bet
from odds.ways.lines import NO_CARDS


def document(odds: Odds) -> Json:
    return {
        "shoe": plain(odds.shoe),
        "game": odds.game.name or None,
        "tableau": plain(odds.game.tableau),
        "player": list(map(str, odds.shown.player)),
        "banker": list(map(str, odds.shown.banker)),
        "totals": odds.totals._asdict() if odds.totals else None,
        **fields(odds, "draws_next", "sequences"),
        "outcomes": {key: fields(o, "ways", "probability") for key, o in odds.outcomes.items()},
        "bets": {key: priced_bet.document(bet) for key, bet in odds.bets.items()},
        **fields(odds, "warnings"),
    }


def tables(odds: Odds, digits: int) -> list[Table]:
    if odds.is_brief:
        from odds.views import brief

        return [_heading(odds), *brief.tables(odds, digits)]
    found = [_heading(odds), _outcome_table(odds, digits), _edge_table(odds, digits)]
    if odds.detail:
        found += (table for bet in odds.bets.values() for table in priced_bet.tables(bet, digits))
    else:
        found += (t for bet in odds.bets.values() for t in priced_bet.tables_by_kind(bet, digits))
    return found


def _heading(odds: Odds) -> Table:
    notes = shoe_notes(odds.shoe)
    if odds.shown != NO_CARDS:
        but = ", but for the printed one" * bool(odds.game.tableau.printed)
        notes.append(f"Coup in progress: {odds.shown}. These cards have left the shoe{but}.")
    if odds.totals:
        notes.append(f"Opening totals: {odds.totals}.")
    if odds.totals or odds.shown != NO_CARDS:
        side, reason = next_turn(odds.shown, odds.game.tableau, odds.totals)
        notes.append(f"{'Next' if side else 'The coup is over'}: {reason}")
    if odds.sequences is not None and not odds.is_brief:
        slots = 6 - len(odds.shown.with_printed(odds.game.tableau).by_slot())
        which = " with those totals" if odds.totals else ""
        notes.append(f"Ways are out of {odds.sequences} ordered {slots}-card sequences{which}.")
    return Table(f"Shoe: {odds.shoe}", notes=notes)


def _outcome_table(odds: Odds, digits: int) -> Table:
    rows: list[list[Cell]] = []
    for key, outcome in odds.outcomes.items():
        part = f" (part of {odds.outcomes[PART_OF[key]].name})" if key in PART_OF else ""
        chance = outcome.probability
        rows.append(
            [outcome.name + part, outcome.ways, chance, decimal(chance, digits + EXTRA_DIGITS)]
        )
    columns = ["Outcome", "Ways", "Fraction", "Probability"]
    return Table("Outcomes", columns, rows).without_empty_columns()


def _edge_table(odds: Odds, digits: int) -> Table:
    rows = [
        [
            bet.id,
            bet.bet.pays_text,
            percent(bet.offered, digits) if bet.offers else None,
            percent(bet.hit_rate, digits),
            percent(bet.house_edge, digits),
            percent(bet.rtp, digits),
            root(bet.variance, digits),
            _favours(bet),
        ]
        for bet in odds.bets.values()
    ]
    columns = ["Bet", "Pays", "Offered", "Hit rate", "House edge", "RTP", "Std dev", "Favours"]
    notes = [*basis_notes(odds.game.bets), *odds.warnings]
    if any(0 < _good_offers(bet) < len(bet.offers) for bet in odds.bets.values()):
        notes.append("Some offers favour the bettor: the last column says how many of each bet's.")
    return Table("Payouts and edges", columns, rows, notes).without_empty_columns()


def _good_offers(bet: PricedBet) -> int:
    return sum(offer.house_edge < 0 for offer in bet.offers)


def _favours(bet: PricedBet) -> Cell:
    good = _good_offers(bet)
    if 0 < good < len(bet.offers):
        return f"** bettor ** {good}/{len(bet.offers)}"
    return priced_bet.favours(bet.house_edge)
