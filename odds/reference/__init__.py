"""The contents of the reference tables, for any shoes and any game."""

from collections.abc import Callable

from odds.bets.game import Game
from odds.errors import OddsError, did_you_mean, quoted
from odds.reference import drawing, edges, kinds, lines, other_terms, outcomes, removal, totals
from odds.reference.basis import with_game
from odds.reference.subject import Subject, Topic

__all__ = ["KINDS", "NAMES", "Subject", "Topic", "names_for", "topic"]

_BUILDERS: dict[str, Callable[[Subject], Topic]] = {
    "outcomes": outcomes.outcomes,
    "edges": edges.edges,
    "catalogue": edges.catalogue,
    "lines": lines.lines,
    "final-totals": totals.final_totals,
    "opening-totals": totals.opening_totals,
    "tie-pays": other_terms.tie_pays,
    "commission": other_terms.commission,
    "removal": removal.removal,
    "closed-forms": outcomes.closed_forms,
    "tableau": drawing.tableau,
    "draw-or-stand": drawing.draw_or_stand,
}
NAMES = tuple(_BUILDERS)
# The tables of one kind of bet, and what tells such a bet.
KINDS = {"offers": kinds.is_offered, "meters": kinds.has_meter}
_BUILDERS |= {"offers": kinds.offers, "meters": kinds.meters}


def names_for(game: Game) -> list[str]:
    """Those of KINDS that a game has a bet for."""
    return [name for name, is_of_kind in KINDS.items() if any(map(is_of_kind, game.bets))]


def topic(name: str, subject: Subject) -> Topic:
    """The table whose files have the stem `name`."""
    if name not in _BUILDERS:
        hint = did_you_mean(name, _BUILDERS, f"Use one of: {', '.join(_BUILDERS)}.")
        raise OddsError(f"unknown table {quoted(name)}. {hint}")
    made = _BUILDERS[name](subject)
    return made._replace(table=with_game(made.table, made.game))
