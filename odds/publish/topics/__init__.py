"""The contents of the reference tables, for any shoes and any game."""

from collections.abc import Callable

from odds.errors import OddsError, did_you_mean, quoted
from odds.publish.topics import drawing, edges, lines, other_terms, outcomes, removal, totals
from odds.publish.topics.subject import Subject, Topic

__all__ = ["NAMES", "Subject", "Topic", "topic"]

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


def topic(name: str, subject: Subject) -> Topic:
    """The table whose files have the stem `name`."""
    if name not in _BUILDERS:
        hint = did_you_mean(name, NAMES, f"Use one of: {', '.join(NAMES)}.")
        raise OddsError(f"unknown table {quoted(name)}. {hint}")
    return _BUILDERS[name](subject)
