"""A result as tables or JSON.

Each kind of result has a module here, which loads when it is first needed. It defines
`tables(result, digits)` and `document(result)`. One for long results also defines
`stream(result, format)`.
"""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from odds.numbers import DEFAULT_DIGITS, check_digits
from odds.output.render import render_tables, to_json
from odds.output.table import Json
from odds.result import Result
from odds.version import SCHEMA_VERSION

JUNIT = "junit"  # a format for the reports of checks

_MODULES = {
    "BetListing": "listing",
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
    "Simulation": "simulation",
    "Solutions": "solutions",
    "Vectors": "vectors",
}


def _view(result: Result) -> Any:
    name = next(kind.__name__ for kind in type(result).__mro__ if kind.__name__ in _MODULES)
    return import_module(f"odds.views.{_MODULES[name]}")


def document(result: Result) -> Json:
    """The result for programs."""
    return {"schema_version": SCHEMA_VERSION, **_view(result).document(result)}


def text_parts(result: Result, format: str, digits: int) -> Iterator[str]:
    """The result's text in a format, a part at a time. It ends in a newline."""
    check_digits(digits)
    view = _view(result)
    if hasattr(view, "stream"):
        yield from view.stream(result, format)
    elif format == JUNIT and hasattr(result, "findings"):
        from odds.views.junit import to_junit

        yield to_junit(result)  # type: ignore[arg-type]
    elif format == "json":
        yield to_json(document(result))
    else:
        yield render_tables(view.tables(result, digits), format)


def html(result: Result) -> str:
    """The result for a notebook."""
    from odds.output.markup import to_html

    return to_html(_view(result).tables(result, DEFAULT_DIGITS))
