"""The Session screen: many coups at some stakes."""

from typing import TypedDict

import odds
from bridge.chart import bars
from bridge.printed import Json, tables
from bridge.table import Table, fresh_shoe, rules
from bridge.wording import FieldError, field
from odds.numbers import parse_money
from odds.risk.systems import FLAT, SYSTEM_NAMES, parse_system

_KEYWORDS = (
    *("coups", "bankroll", "goal", "stop_loss", "system"),
    *("limit", "at_limit", "if_short", "result"),
)
_FIELDS = {name: name for name in (*_KEYWORDS, "stakes")}
_WITH_STEPS = {name.partition(":")[0] for name in SYSTEM_NAMES if ":" in name}


class Stake(TypedDict):
    bet: str
    amount: str


class Request(TypedDict):
    table: Table
    stakes: list[Stake]
    options: dict[str, str]


def answer(request: Request) -> Json:
    table, options = request["table"], request["options"]
    keywords = rules(table)
    keywords.update((key, options[key]) for key in _KEYWORDS if options[key].strip())
    if steps := options["steps"].strip():
        keywords["system"] = f"{options['system']}:{steps}"
    with field("steps" if steps or options["system"] in _WITH_STEPS else "system"):
        parse_system(keywords.get("system", FLAT.name))
    shoe, stakes = fresh_shoe(table["decks"]), _stakes(request["stakes"])
    with field("", _FIELDS):
        result = odds.session(shoe, stakes=stakes, **keywords)
    return {"tables": tables(result), "chart": bars(result.final_net)}


def _stakes(rows: list[Stake]) -> dict[str, str]:
    if not rows:
        raise FieldError("stakes", "Nothing is staked. Add a stake.")
    stakes: dict[str, str] = {}
    for number, row in enumerate(rows):
        if row["bet"] in stakes:
            raise FieldError(f"bet.{number}", "This bet is staked twice. Choose another.")
        with field(f"stake.{number}"):
            parse_money(row["amount"])
        stakes[row["bet"]] = row["amount"]
    return stakes
