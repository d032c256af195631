"""Find the claims in a table: a row for each, or a column for each measure."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from odds.bets.catalogue import plain_name
from odds.formats.sheet import Sheet, is_blank, is_empty, padded, tidy
from odds.validate.figures.measures import find_measure

_ROLES = {
    name: role
    for role, names in {
        "decks": "decks deck numberofdecks noofdecks numdecks ndecks deckcount shoe",
        "bet": "bet bets outcome outcomes wager event sidebet betname betid result name id",
        "measure": "measure metric statistic stat quantity",
        "value": "value figure claim claimed claimedvalue number",
    }.items()
    for name in names.split()
}
_DECKS_IN_TITLE = re.compile(
    r"(?i)\b(\d+|single|one|two|four|six|eight|infinite)[ -](?:decks?|shoe)\b"
)
_NUMBER_WORDS = {"single": "1", "one": "1", "two": "2", "four": "4", "six": "6", "eight": "8"}


class Entry(NamedTuple):
    """One claim, still as text. `decks` is empty if the table does not say."""

    row: int
    decks: str
    bet: str
    measure: str
    value: str


class ClaimTable:
    """A sheet with the headings of a table of figures."""

    def __init__(self, sheet: Sheet, heading: int) -> None:
        self.sheet, self._heading = sheet, heading
        self.names = [tidy(cell) for cell in sheet.head[heading][1]]
        self.roles: dict[str, int] = {}
        by_name = {
            plain_name(name.rpartition(".")[2]): n
            for n, name in reversed(list(enumerate(self.names)))
        }
        for name, role in _ROLES.items():
            if name in by_name:
                self.roles.setdefault(role, by_name[name])
        is_long = {"measure", "value"} <= self.roles.keys()
        self.measures = (
            [] if is_long else [n for n, name in enumerate(self.names) if find_measure(name)]
        )
        self.is_usable = "bet" in self.roles and (is_long or bool(self.measures))
        if not is_long:
            self.roles = {role: n for role, n in self.roles.items() if role in ("decks", "bet")}

    @property
    def unread(self) -> list[str]:
        read = {*self.roles.values(), *self.measures}
        return [name for n, name in enumerate(self.names) if name and n not in read]

    def _titled_decks(self) -> str:
        above = [cell for _, cells in self.sheet.head[: self._heading] for cell in cells]
        found = {
            name.lower() for name in _DECKS_IN_TITLE.findall(" ".join([self.sheet.title, *above]))
        }
        return _decks(found.pop()) if len(found) == 1 else ""

    def entries(self) -> Iterator[Entry]:
        """A blank deck count or bet means the same as above, as merged cells are saved."""
        decks, bet = "" if "decks" in self.roles else self._titled_decks(), ""
        for number, row in self.sheet.rows(self._heading + 1):
            cells = padded(list(map(tidy, row)), len(self.names))
            filled = [cell for cell in cells if cell]
            if is_empty(cells) or filled[0].startswith("#") or cells == self.names:
                continue
            if any(cells[len(self.names) :]):
                yield Entry(number, decks, bet, "", "")  # An unquoted separator has split a number.
                continue
            if "decks" in self.roles:
                decks = _decks(cells[self.roles["decks"]]) or decks
            bet = cells[self.roles["bet"]] or bet
            if "measure" in self.roles:
                yield Entry(
                    number, decks, bet, cells[self.roles["measure"]], cells[self.roles["value"]]
                )
            for n in self.measures:
                if not is_blank(cells[n]):
                    yield Entry(number, decks, bet, self.names[n], cells[n])


def _decks(cell: str) -> str:
    text = re.sub(r"[ -]*(decks?|shoe)$|[.,]0+$", "", cell.lower())
    return _NUMBER_WORDS.get(text, text)


def find_table(sheet: Sheet) -> ClaimTable | None:
    tables = (ClaimTable(sheet, heading) for heading in range(min(len(sheet.head), 30)))
    return next((table for table in tables if table.is_usable), None)
