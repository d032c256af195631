"""The Check screen: a log or a table of figures, held in memory."""

import re
import warnings
from io import BytesIO
from typing import Any, TypedDict

import odds
from bridge.printed import Json, tables
from bridge.table import Table, fresh_shoe, rules
from bridge.wording import FieldError, field, on_page

_FIELDS = {name: name for name in ("columns", "round_to", "notation", "ignore", "encoding", "burn")}


class Request(TypedDict):
    table: Table
    name: str
    options: dict[str, str]


def answer(request: Request, content: memoryview) -> Json:
    table, options = request["table"], request["options"]
    file = BytesIO(content)
    file.name = request["name"]
    shoe, keywords = fresh_shoe(table["decks"]), rules(table) | _shared(options)
    with warnings.catch_warnings(record=True) as caught, field("file", _FIELDS):
        warnings.simplefilter("always", UnicodeWarning)
        if options["kind"] == "figures":
            report: odds.Report = odds.validate_figures(file, shoe, **keywords)
        else:
            report = odds.validate_log(file, shoe, **keywords, **_for_logs(options))
    guesses = (each.message for each in caught if isinstance(each.message, UnicodeWarning))
    notes = (guess.args[0].spelled(on_page) for guess in guesses)
    return {
        "verdict": report.verdict,
        "tables": tables(report),
        "notes": list(dict.fromkeys(notes)),
        "json": report.render("json"),
    }


def _shared(options: dict[str, str]) -> dict[str, Any]:
    return {
        "columns": _pairs("columns", options["columns"], "winner=Result"),
        "ignore": _items(options["ignore"]),
        "encoding": options["encoding"].strip() or None,
    }


def _for_logs(options: dict[str, str]) -> dict[str, Any]:
    return {
        "notation": _pairs("notation", options["notation"], "D=tie"),
        "burn": options["burn"].strip() or None,
        "round_to": options["round_to"].strip() or None,
    }


def _items(text: str) -> list[str]:
    """A list with semicolons between. An item may have the quotes that a message put round it."""
    items = re.findall(r"\s*(?:'([^']*)'\s*(?=;|$)|([^;]+))", text)
    return [quoted or bare.strip() for quoted, bare in items if quoted or bare.strip()]


def _pairs(name: str, text: str, example: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for item in _items(text):
        key, equals, value = map(str.strip, item.partition("="))
        if not equals:
            raise FieldError(name, f"“{item}” has no = sign. Write it like {example}.")
        if key in pairs:
            raise FieldError(name, f"“{key}” is given twice. Keep one.")
        pairs[key] = value
    return pairs
