"""The page's voice: it names fields and screens where the library names arguments and functions."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

import odds

LABELS = {
    "at_limit": "At the limit",
    "bankroll": "Bankroll",
    "bets": "Add a bet",
    "burn": "Burn",
    "columns": "Columns",
    "commission": "Commission",
    "coups": "Coups",
    "decks": "Decks",
    "encoding": "Encoding",
    "game": "Game",
    "goal": "Goal",
    "if_short": "If short of the next stake",
    "ignore": "Set aside",
    "length": "Wins in a row",
    "limit": "Table limit",
    "notation": "Notation",
    "pays": "Pays",
    "result": "Result",
    "round_to": "Smallest chip",
    "side": "Side",
    "stakes": "Stake",
    "stop_loss": "Stop loss",
    "system": "System",
    "ties": "Ties",
    "within": "Bounds within",
}
_SCREENS = {
    "catalogue": "the Odds screen",
    "compute": "the Odds screen",
    "propose_layout": "“Columns”",
    "session": "the Session screen",
    "validate_figures": "“Table of figures”",
    "validate_log": "the Check screen",
}
_IN_THE_EDITOR = _SCREENS | {"catalogue": "“Start from”"}


def on_page(mention: odds.Argument | odds.Job, places: Mapping[str, str] = _SCREENS) -> str:
    """A field, with what to type in it: `“Columns” bet=2`. Or a screen."""
    words = mention.name.replace("_", " ")
    if isinstance(mention, odds.Job):
        return places.get(mention.name, f"the command `odds {words}`")
    label, value = f"“{LABELS.get(mention.name, words)}”", mention.value
    if mention.name == "system" and ":" in str(value):
        return f"“Steps” {value.partition(':')[2]}"
    if isinstance(value, Mapping):
        value = "; ".join(f"{key}={item}" for key, item in value.items())
    return label if value is None else f"{label} {value}"


class FieldError(Exception):
    """Bad input, for the page to show beside a field. With no field, it goes above the result."""

    def __init__(self, name: str, message: str, line: int | None = None) -> None:
        self.message = re.sub(r"^[a-z]+ ", lambda word: word[0].capitalize(), message)
        self.problem = {"field": name, "message": self.message, "line": line}


@contextmanager
def field(name: str, by_argument: Mapping[str, str] | None = None) -> Iterator[None]:
    """Lay an error at the field of the first argument that it mentions, or else at `name`."""
    try:
        yield
    except odds.OddsError as error:
        if isinstance(error, ImportError):
            raise FieldError(name, "This page cannot read that. Save the file as CSV.") from None
        fields = by_argument or {}
        named = (fields[each.name] for each in error.message.arguments if each.name in fields)
        voice = partial(on_page, places=_IN_THE_EDITOR if name == "text" else _SCREENS)
        raise FieldError(next(named, name), error.message.spelled(voice), error.line) from None
