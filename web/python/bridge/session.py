"""The Session screen: many coups at some stakes."""

from typing import TypedDict

import odds
from bridge.printed import Json, tables
from bridge.table import Table, fresh_shoe, rules
from bridge.wording import FieldError, field

_KEYWORDS = (
    *("coups", "bankroll", "goal", "stop_loss", "system"),
    *("limit", "at_limit", "if_short", "result", "within"),
)
_FIELDS = {name: name for name in (*_KEYWORDS, "stakes")}
_WITH_STEPS = ("ladder", "labouchere")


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
    shoe, stakes = fresh_shoe(table["decks"]), _stakes(request["stakes"])
    fields = _FIELDS | ({"system": "steps"} if steps or options["system"] in _WITH_STEPS else {})
    try:
        with field("", fields):
            result = odds.session(shoe, stakes=stakes, **keywords)
    except FieldError as error:
        if not error.problem["field"]:
            # Each stake is tried alone, to place the error.
            for number, (bet, amount) in enumerate(stakes.items()):
                with field(f"stake.{number}"):
                    odds.session(shoe, stakes={bet: amount}, coups=1, **rules(table))
        raise
    return {"tables": tables(result), "chart": _chart(result)}


def _chart(result: odds.Session) -> Json:
    """Floats place the bars, and their labels are the package's."""
    histogram = result.histogram()
    bars = [
        {
            "middle": float(bar.low + bar.high) / 2,
            "height": float(bar.probability.low),
            "isAhead": bar.low > 0,
            "net": bar.net_text,
            "chance": bar.probability_text,
        }
        for bar in histogram.bars
    ]
    is_worth_saying = histogram.left_out.high * 10**6 > 1
    return {"bars": bars, "leftOut": histogram.left_out_text if is_worth_saying else ""}


def _stakes(rows: list[Stake]) -> dict[str, str]:
    if not rows:
        raise FieldError("stakes", "Nothing is staked. Add a stake.")
    stakes: dict[str, str] = {}
    for number, row in enumerate(rows):
        if row["bet"] in stakes:
            raise FieldError(f"bet.{number}", "This bet is staked twice. Choose another.")
        stakes[row["bet"]] = row["amount"]
    return stakes
