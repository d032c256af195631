"""The Odds screen: a fresh shoe."""

import odds
from bridge.printed import Json, priced
from bridge.table import Table, fresh_shoe, rules


def answer(table: Table) -> Json:
    result = odds.compute(fresh_shoe(table["decks"]), **rules(table))
    return priced(result, with_lines=True) | {"csv": result.render("csv")}
