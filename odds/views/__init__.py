"""A result as tables or JSON.

Each kind of result has a module here, which loads when it is first needed. It defines
`tables(result, digits)` and `document(result)`. One for long results also defines
`stream(result, format)`. None of them says which rules were used: that is added here, to any result
that has a `game`. The tidy rows of every kind are in one module, `tidy`.
"""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from odds.bets.game import Game
from odds.describe.rules import rules_document
from odds.errors import Voice, in_python, spelled
from odds.numbers import DEFAULT_DIGITS, check_digits
from odds.output.render import TIDY, render_tables, to_json
from odds.output.table import Json, Table
from odds.result import Result
from odds.version import SCHEMA_VERSION
from odds.views import headings

JUNIT = "junit"  # a format for the reports of checks

_MODULES = {
    "BetListing": "listing",
    "Chips": "chips",
    "Comparison": "comparison",
    "DepthTable": "depth",
    "EngineReport": "engine_report",
    "FiguresReport": "figures_report",
    "Formulas": "formulas",
    "LogReport": "log_report",
    "Odds": "compute",
    "Play": "play",
    "PricedBet": "priced_bet",
    "Removal": "removal",
    "Report": "report",
    "Session": "session",
    "Simulation": "simulation",
    "Solutions": "solutions",
    "Streaks": "streaks",
    "Vectors": "vectors",
}


def _view_name(result: Result) -> str:
    kinds = (kind.__name__ for kind in type(result).__mro__)
    return next(_MODULES[kind] for kind in kinds if kind in _MODULES)


def _view(result: Result) -> Any:
    return import_module(f"odds.views.{_view_name(result)}")


def _game(result: Result) -> Game | None:
    return getattr(result, "game", None)


def document(result: Result, voice: Voice = in_python) -> Json:
    """The result for programs."""
    rules = {"rules": rules_document(game)} if (game := _game(result)) else {}
    found: Json = spelled(_view(result).document(result), voice)
    return {"schema_version": SCHEMA_VERSION, **rules, **found}


def tables(
    result: Result, digits: int, format: str = "table", voice: Voice = in_python
) -> list[Table]:
    """The result for readers, under the rules that it used."""
    found: list[Table] = [table.spelled(voice) for table in _view(result).tables(result, digits)]
    game = _game(result)
    return headings.headed(found, game, getattr(result, "shoe", None), format) if game else found


def text_parts(result: Result, format: str, digits: int, voice: Voice = in_python) -> Iterator[str]:
    """The result's text in a format, a part at a time. It ends in a newline."""
    check_digits(digits)
    view = _view(result)
    if format == TIDY:
        from odds.output.tidy import tidy_parts
        from odds.views.tidy import tidy

        found = tidy(_view_name(result), result)
        yield from tidy_parts(found._replace(rows=(spelled(row, voice) for row in found.rows)))
    elif hasattr(view, "stream"):
        parts, game = view.stream(result, format), _game(result)
        yield from headings.headed_stream(parts, game, format) if game else parts
    elif format == JUNIT and hasattr(result, "findings"):
        from odds.views.junit import to_junit

        yield to_junit(result, voice)  # type: ignore[arg-type]
    elif format == "json":
        yield to_json(document(result, voice))
    else:
        yield render_tables(tables(result, digits, format, voice), format)


def notes_beside(result: Result, format: str) -> list[str]:
    """The rules, if the result's text in this format has no place for them."""
    if format == TIDY:
        from odds.views.tidy import notes_of

        return notes_of(_view_name(result), result)
    game, view = _game(result), _view(result)
    notes = headings.csv_notes(game, format) if game else []
    if notes and not hasattr(view, "stream"):
        return [] if headings.csv_has_notes(view.tables(result, DEFAULT_DIGITS)) else notes
    return notes


def frame(result: Result) -> Any:
    """The result for pandas."""
    from odds.output.tidy import to_frame
    from odds.views.tidy import tidy

    return to_frame(tidy(_view_name(result), result))


def html(result: Result) -> str:
    """The result for a notebook."""
    from odds.output.markup import to_html

    return to_html(tables(result, DEFAULT_DIGITS))
