"""The package's messages in the page's words, each with the field that it is about."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache

from odds import OddsError
from odds.errors import NAMES_FLAGS

# What the page calls each of the command's options.
LABELS = {
    "at-limit": "At the limit",
    "bankroll": "Bankroll",
    "bet": "Add a bet",
    "burn": "Burn",
    "column": "Columns",
    "commission": "Commission",
    "coups": "Coups",
    "decks": "Decks",
    "encoding": "Encoding",
    "game": "Game",
    "goal": "Goal",
    "if-short": "If short of the next stake",
    "ignore": "Set aside",
    "length": "Wins in a row",
    "limit": "Table limit",
    "notation": "Notation",
    "pay": "Pays",
    "result": "Result",
    "round-to": "Smallest chip",
    "side": "Side",
    "stake": "Stake",
    "stop-loss": "Stop loss",
    "system": "System",
    "ties": "Ties",
}
# Advice that only a terminal can follow.
_REWORDED = {
    r"`odds validate figures`": "“Table of figures”",
    r" `odds bets tiger --toml` prints an example\.": " “Start from” has examples.",
    r"`odds bets ([\w-]+)` lists them": "The Odds screen lists them",
    r"`odds bets` lists them; a bet file ends in \.toml": "Choose one from the list",
    r"Use an id from `odds bets`, or add its file with --bet": "Use a name from “Add a bet”",
    r", add its bet file with --bet": "",
    r"`odds bets` shows when[^.]*": "The Odds screen shows when it is",
    r"Give one as the id": "Give one as the “File name”",
    r"`odds compute[^`]*`": "the Odds screen",
    r"--format json has": "the downloaded report has",
    r"Give suits, like As=8 in the shoe and Ks for every card": "Tick “Suits” at the first card",
    r"List the bet in a game file with a \[multipliers\] table": "Choose one in “Dealt as in”",
    r"needs pyarrow\..*": "cannot be done on this page. Save the file as CSV.",
    r"Give --coups 80": "Say how many",
    r"(?i)(l)eave out --system": r"\1eave --system at Flat",
    r"Leave out --ties": "Choose another rule for --ties",
    r"Write it like (?:ladder|labouchere):": "Write it like ",
    r"Leave at least \d+ in it": "Start a new shoe",
    r", or a file that ends in \.toml": "",
    r"as `odds tables` does": "as the published tables do",
    r"the tags that `odds removal` suggests": "a count's tags",
    r", or pipe it in through gunzip": "",
    r"(the whole shoe holds \d+)\. Take fewer, or use a larger shoe": r"\1. Undo, or add decks",
    r"\*\* bettor \*\* (\d+)/(\d+)": r"bettor on \1 of \2 offers",
    r"\*\* bettor \*\*": "bettor",
}
_FLAG = re.compile(r"(?<![\w'\"-])--([a-z][a-z-]*[a-z])\b=?")


class FieldError(Exception):
    """Bad input, for the page to show beside a field. With no field, it goes above the result."""

    def __init__(self, name: str, message: str, line: int | None = None) -> None:
        sentence = re.sub(r"^[a-z]+ ", lambda word: word[0].capitalize(), message)
        self.message = sentence
        self.problem = {"field": name, "message": sentence, "line": line}


@lru_cache(maxsize=1024)  # Each tapped card brings the same names and notes again.
def page_words(text: str) -> str:
    """`--column bet=2` becomes `“Columns” bet=2`."""
    for pattern, words in _REWORDED.items():
        text = re.sub(pattern, words, text)
    named = [""]

    def label(flag: re.Match[str]) -> str:
        if flag[1] not in LABELS:
            return flag[0]
        # A field takes a list where the command repeats its option.
        repeats = flag[1] == named[-1] and re.search(r"=\S+ $", text[: flag.start()])
        named.append(flag[1])
        return "\0" if repeats else f"“{LABELS[flag[1]]}”" + " " * flag[0].endswith("=")

    return _FLAG.sub(label, text).replace(" \0", ";")


@contextmanager
def field(name: str, by_option: Mapping[str, str] | None = None) -> Iterator[None]:
    """Lay an error at the field of the first option that it names, or else at `name`."""
    token = NAMES_FLAGS.set(True)
    try:
        yield
    except OddsError as error:
        fields = by_option or {}
        named = (fields[flag] for flag in _FLAG.findall(str(error)) if flag in fields)
        raise FieldError(next(named, name), page_words(str(error))) from None
    finally:
        NAMES_FLAGS.reset(token)
