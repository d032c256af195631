"""The Session screen's question about a streak."""

from typing import Any, TypedDict

import odds
from bridge.printed import Json, tables
from bridge.table import Table, fresh_shoe, game_with
from bridge.wording import field

_FIELDS = {name: f"streak_{name}" for name in ("length", "coups", "side", "ties")}


class Request(TypedDict):
    table: Table
    options: dict[str, str]


def answer(request: Request) -> Json:
    table, options = request["table"], request["options"]
    shoe, game = fresh_shoe(table["decks"]), game_with(table["game"])
    keywords: dict[str, Any] = {
        key: options[name] for key, name in _FIELDS.items() if options[name].strip()
    }
    with field("", _FIELDS):
        return {"tables": tables(odds.streak(shoe, game=game, **keywords))}
