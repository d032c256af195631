"""What a row is, for each kind of result. Headings are JSON keys, joined by `_` where nested.

Results are told apart by their views' names, since importing their types would load sympy and
numba for all of them.
"""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from odds.describe.terms import basis_notes
from odds.output.render import TIDY
from odds.output.table import Formula
from odds.output.tidy import Tidy, Value, from_records, number_or_text, rounded_down, rounded_up
from odds.risk.bounds import Bounds
from odds.views import listing
from odds.views.headings import csv_notes

Record = dict[str, Value]

_PRICE = ("house_edge", "house_edge_per_resolved_bet", "rtp", "variance", "hit_rate")
_SESSION = ("ahead", "even", "behind", "mean", "variance", "mean_coups", "mean_staked")
_METER = ("amount", "break_even", "mean", "long_run_rtp")
# The views whose figures are per unit put up, and for a bet that was offered and taken.
_PRICED = ("compute", "depth", "formulas", "removal", "simulation")


def tidy(view: str, result: Any) -> Tidy:
    """The result as one rectangle."""
    return _findings(result) if view.endswith("report") else _LAYOUTS[view](result)


def notes_of(view: str, result: Any) -> list[str]:
    """What a reader must be told beside the rectangle, which has no place for it."""
    game = getattr(result, "game", None)
    games = [game] if game else getattr(result, "games", ())
    found = [note for each in games for note in csv_notes(each, TIDY)]
    if view.endswith("report"):  # No findings is not yet a pass.
        return [
            f"{result.verdict.upper()}: {result.subject}",
            *found,
            *(each.message for each in result.unchecked),
        ]
    if game and view in _PRICED:
        found += basis_notes(game.bets)
    if view != "vectors":  # Its command prints them, in every format.
        found += [*getattr(result, "notes", ()), *getattr(result, "warnings", ())]
    return list(dict.fromkeys(found))


def _flat(name: str, value: Any) -> Record:
    """A value under one heading, or its parts under several."""
    if isinstance(value, Bounds):
        return {f"{name}_low": rounded_down(value.low), f"{name}_high": rounded_up(value.high)}
    if hasattr(value, "_asdict"):
        value = {key: part for key, part in value._asdict().items() if part is not None}
    elif isinstance(value, tuple):
        value = dict(enumerate(value, 1))
    if not isinstance(value, Mapping):
        return {name: value}
    return {k: v for key, part in value.items() for k, v in _flat(f"{name}_{key}", part).items()}


def _record(source: Any, *names: str) -> Record:
    """The named attributes of `source`, or else all the fields of a dataclass."""
    names = names or tuple(field.name for field in dataclasses.fields(source))
    return {k: v for name in names for k, v in _flat(name, getattr(source, name)).items()}


def _odds(odds: Any) -> Tidy:
    bets = odds.bets.values()
    if odds.detail:
        return from_records((line for bet in bets for line in _lines(bet)), "bet")
    # A term that one bet has is given for all, since a blank would not be true of the others.
    terms = ["offered"] * any(bet.offers for bet in bets)
    terms += ["envy_return"] * any(bet.meter for bet in bets)
    has_fees = any(bet.bet.fee for bet in bets)
    records = (
        {"bet": bet.id, **_record(bet, "name", *_PRICE, *terms)}
        | (_record(bet.bet, "fee") if has_fees else {})
        | (_flat("meter", _record(bet.meter, *_METER)) if bet.meter else {})
        for bet in bets
    )
    return from_records(records, "bet", "name", *_PRICE)


def _lines(bet: Any) -> Iterator[Record]:
    for line in bet.lines:
        yield {"bet": bet.id, "line": line.name, **_record(line, "pays", "ways", "probability")}


def _comparison(comparison: Any) -> Tidy:
    records = (
        ({} if comparison.game else {"game": row.game.name})
        | {"bet": row.bet, "decks": number_or_text(row.decks)}
        | _record(row, "house_edge", "difference")
        | _record(row.priced, "hit_rate", "variance")
        | _record(row, "pays")
        for row in comparison.rows
    )
    return from_records(records)


def _play(play: Any) -> Tidy:
    key = "payout" if play.winner else "payout_if_won"
    payouts = play.payouts if play.winner else play.payouts_if_won
    coup = _record(play, "player_total", "banker_total", "winner")
    records = (
        {"bet": bet, "line": line, key: payouts.get(bet), **coup}
        for bet, line in play.lines.items()
    )
    return from_records(records, "bet", "line", key, *coup)


def _listing(listed: Any) -> Tidy:
    records: list[Record] = []
    for bet, found in zip(listed.bets, listing.document(listed)["bets"].values(), strict=True):
        lines = [(line["name"], line["when"], Fraction(line["pays"])) for line in found["lines"]]
        if listed.in_full:
            records += ({"bet": bet.id, "line": n, "when": w, "pays": p} for n, w, p in lines)
        else:
            records.append(
                {"bet": bet.id, "name": bet.name, "needs": found["needs"], "lines": len(lines)}
                | {"highest_pays": max(pays for *_, pays in lines)}
                | _record(bet, "commission", "fee", "rule")
            )
    return from_records(records, "bet")


def _solutions(result: Any) -> Tidy:
    keys = ("solved_for", "house_edge", "hit_rate", "variance", "commission", "fee")
    pays = (f"pays_{n}" for n, _ in enumerate(result.bet.winning_lines, 1))
    records = ({"bet": result.bet.id, **_record(found)} for found in result.solutions)
    return from_records(records, "bet", *pays, *keys)


def _removal(removal: Any) -> Tidy:
    records = (
        {"bet": key, "card": card, "effect": effect, "tag": bet.tags.get(card)}
        | _record(bet, "house_edge", "betting_correlation")
        for key, bet in removal.bets.items()
        for card, effect in {**bet.effects, **bet.card_effects}.items()
    )
    return from_records(records, "bet", "card")


def _simulation(result: Any) -> Tidy:
    safe = () if result.safe_below is None else ("safe_cut", "perfect_safe_cut")
    records = (
        {"bet": key, **_record(cut), **_record(bet, *safe, "trigger", "tags", "tags_miss")}
        | _record(result, "seed", "trials", "interrupted")
        for key, bet in result.bets.items()
        for cut in bet.cuts
    )
    return from_records(records, "bet", "cut")


def _depth(result: Any) -> Tidy:
    records = (
        {"bet": key, "depth": result.depth, **_record(row), "tags_miss": bet.tags_miss}
        for key, bet in result.bets.items()
        for row in bet.counts
    )
    return from_records(records, "bet")


def _session(session: Any) -> Tidy:
    if session.detail:
        return from_records(_record(row, "net", "probability") for row in session.distribution)
    asked = (name for name in ("result", "rebate") if getattr(session, name))
    return from_records([_record(session, *_SESSION, "quantiles", "ends", *asked)])


def _formulas(formulas: Any) -> Tidy:
    records: list[Record] = [
        {"id": key, "figure": figure, "formula": Formula(getattr(form, figure))}
        | {"limit": Fraction(int(form.limit.p), int(form.limit.q))}
        for figure, forms in (("probability", formulas.outcomes), ("house_edge", formulas.bets))
        for key, form in forms.items()
    ]
    return from_records(records, "id", "figure", "formula", "limit")


def _findings(report: Any) -> Tidy:
    keys = ("kind", "severity", "message", "count")
    records = (
        _record(finding, *keys)
        | {"first_row": min(finding.rows, default=None), "cards": " ".join(finding.cards)}
        for finding in report.findings
    )
    return from_records(records, *keys, "first_row", "cards")


def _vectors(vectors: Any) -> Tidy:
    payouts = (f"{bet.id}_payout" for bet in vectors.game.bets)
    rows = (
        [
            *map(" ".join, (vector.cards, vector.player, vector.banker)),
            vector.winner,
            *vector.payouts.values(),
        ]
        for vector in vectors
    )
    return Tidy(["cards", "player", "banker", "winner", *payouts], rows)


_LAYOUTS: dict[str, Callable[[Any], Tidy]] = {
    "chips": lambda chips: from_records({"bet": k, **_record(v)} for k, v in chips.bets.items()),
    "comparison": _comparison,
    "compute": _odds,
    "depth": _depth,
    "formulas": _formulas,
    "listing": _listing,
    "play": _play,
    "priced_bet": lambda bet: from_records(_lines(bet)),
    "removal": _removal,
    "session": _session,
    "simulation": _simulation,
    "solutions": _solutions,
    "streaks": lambda found: from_records(_record(r, "length", "probability") for r in found.runs),
    "vectors": _vectors,
}
