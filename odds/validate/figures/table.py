"""Find the claims in a table: a row for each, or a column for each measure."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from odds.sheets.sheet import TITLE_ROWS, Sheet, is_blank, is_empty, is_remark, padded, tidy
from odds.validate.figures.measures import find_measure, mentions_a_measure

# For each role, what its heading looks like, the surest first.
_ROLES = {
    "decks": (r"\D*decks?\b\D*|\w*decks\w*|deck_?count", "shoe"),
    "bet": (r"(side.?)?(bet|outcome|wager)s?(.?(name|id|type))?", "event|result", "name", "id"),
    "pays": (r"pays?|payouts?|pay ?table",),
    "commission": ("commission",),
    "measure": ("measure|metric|statistic|stat|quantity",),
    "value": (r"(claimed.?)?value|figure|claim(ed)?|number",),
}
_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBER_WORDS = {word: str(n) for n, word in enumerate(_WORDS, 1)} | {"single": "1", "double": "2"}
_COUNT = rf"(\d+|inf(?:inite)?|{'|'.join(_NUMBER_WORDS)})"
_DECKS = re.compile(rf"(?i)\b(?:{_COUNT}[ -]decks?|decks? ?[:=]? ?{_COUNT}|(infinite) shoe)\b")


class Entry(NamedTuple):
    """One claim, still as text. `decks` and `terms` (pays and commission) may be empty."""

    row: int
    decks: str
    bet: str
    terms: str
    measure: str
    value: str


class ClaimTable:
    """A sheet, read under one of its rows as the headings."""

    def __init__(self, sheet: Sheet, heading: int) -> None:
        self.sheet, self._heading = sheet, heading
        self.names = [tidy(cell) for cell in sheet.head[heading][1]]
        self.roles = {role: n for role in _ROLES if (n := self._column(role)) is not None}
        self.is_long = {"measure", "value"} <= self.roles.keys()
        self.measures = []
        if not self.is_long:
            self.roles = {
                role: n for role, n in self.roles.items() if role not in ("measure", "value")
            }
            self.measures = [n for n, name in enumerate(self.names) if mentions_a_measure(name)]
        known = any(find_measure(_DECKS.sub("", self.names[n])) for n in self.measures)
        if known and 0 not in (*self.measures, *self.roles.values()):
            self.roles.setdefault("bet", 0)
        self.is_usable = "bet" in self.roles and (self.is_long or known)

    def _column(self, role: str) -> int | None:
        names = [name.rpartition(".")[2].strip() or name for name in self.names]
        matches = (
            n
            for pattern in _ROLES[role]
            for n, name in enumerate(names)
            if len(name) < 50
            and re.fullmatch(pattern, name, re.IGNORECASE)
            and not mentions_a_measure(name)
        )
        return next(matches, None)

    @property
    def unread(self) -> list[str]:
        read = {*self.roles.values(), *self.measures}
        return [name for n, name in enumerate(self.names) if name and n not in read]

    def entries(self) -> Iterator[Entry]:
        """A blank deck count or bet means the same as above, as merged cells are saved."""
        above = [" ".join(cells) for _, cells in self.sheet.head[: self._heading]]
        decks, bet = _titled_decks([*self.sheet.context, self.sheet.title, *above]), ""
        for number, row in self.sheet.rows(self._heading + 1):
            cells = padded(list(map(tidy, row)), len(self.names))
            filled = list(filter(None, cells))
            if is_empty(cells) or cells == self.names:
                continue
            if len(filled) == 1 and (is_remark(filled) or _DECKS.search(filled[0])):
                decks = _titled_decks(filled) or decks  # a comment, or the title of another block
                continue
            if any(cells[len(self.names) :]):
                yield Entry(number, decks, bet, "", "", "")  # An unquoted comma split a number.
                continue
            given = {role: cells[n] for role, n in self.roles.items()}
            decks, bet = _decks(given.get("decks", "")) or decks, given["bet"] or bet
            stated = (given.get(role, "") for role in ("pays", "commission"))
            terms = " ".join(term for term in stated if not is_blank(term))
            claims = [(self.names[n], cells[n]) for n in self.measures if not is_blank(cells[n])]
            for measure, value in [(given["measure"], given["value"])] if self.is_long else claims:
                own_decks = _titled_decks([measure]) or decks
                yield Entry(number, own_decks, bet, terms, _DECKS.sub("", measure), value)


def _titled_decks(titles: Iterable[str]) -> str:
    """The deck count of the last title that names any. If it names several, all of them."""
    found = [
        sorted({_decks("".join(parts)) for parts in _DECKS.findall(title)}) for title in titles
    ]
    return " or ".join(next(filter(None, reversed(found)), []))


def _decks(cell: str) -> str:
    text = re.sub(r"[ -]*(decks?|shoe)$|[.,]0+$", "", cell.lower())
    return _NUMBER_WORDS.get(text, text)


def find_table(sheet: Sheet) -> ClaimTable | None:
    tables = (ClaimTable(sheet, heading) for heading in range(min(len(sheet.head), TITLE_ROWS)))
    return next((table for table in tables if table.is_usable), None)
