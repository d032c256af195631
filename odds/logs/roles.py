"""The roles that a log's layout may give, and a table whose columns have been given theirs."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from odds.bets.game import Game
from odds.bets.outcomes import OUTCOMES
from odds.logs.cards import Numbering, parse_numbering
from odds.logs.evidence import COUNTED, HANDS
from odds.logs.facts import FACTS, FLAG, SIDE_FLAGS
from odds.logs.headings import SIDES
from odds.logs.memo import Memo
from odds.logs.money import READINGS
from odds.logs.notation import OMITTED, SHOWN, ZERO_READINGS, Notation
from odds.sheets.columns import IgnoredNames, SampleColumn, column_finder
from odds.sheets.layout import LayoutTerms, Meaning, Setting
from odds.sheets.sheet import is_blank, label_text, padded, tidy
from odds.sheets.template import Template

WINNERS = (*SIDES, "tie")
SUIT_ROLES = ("player_suit", "banker_suit")
AGAIN_ROLES = ("player_again", "banker_again")
CARD_ROLES = (*SIDES, *SUIT_ROLES, *AGAIN_ROLES, "burned")
FACT_ROLES = tuple(key for key in FACTS if key != "winner")
FLAG_ROLES = (*(key for key in FACTS if FACTS[key].kind in (FLAG, SIDE_FLAGS)), "bet_won")
AMOUNT_ROLES = tuple(dict.fromkeys(reading.role for reading in READINGS.values()))
TERM_ROLES = ("multiplier", "meter")  # what a pay that varies turns on
ROLES = (
    *(*SIDES, *SUIT_ROLES, *AGAIN_ROLES, "winner", "outcomes", *FACT_ROLES, "bet_won"),
    *("shoe", "table", "round", "event", "burned", "count", "running_count"),
    *("bettor", "wager_id", "bet", "stake", *AMOUNT_ROLES, "balance", *TERM_ROLES),
)
# How many other rounds may come between two rows of one: far, for a log sorted by bettor; a few,
# for tables that interleave; or none, for round numbers that soon start again.
REACHES = {"far": 50_000, "near": 8, "adjacent": 0}
ALL_STAKES = "all"

# docs/layouts.md says what each of these means.
TERMS = LayoutTerms(
    ROLES,
    columns={
        "split": Setting(),
        "words": Setting(dict),
        "card": Setting(int, roles=(*SIDES, *SUIT_ROLES, *AGAIN_ROLES)),
        "length": Setting(int, roles=AGAIN_ROLES),
        "by_value": Setting(bool, roles=AGAIN_ROLES),
        "marks": Setting(choices=WINNERS, roles=["winner"]),
        "of_bet": Setting(roles=["winner"]),
        "blank_is_no": Setting(bool, roles=FLAG_ROLES),
        "by_content": Setting(bool),
        "reach": Setting(choices=REACHES, roles=["round"]),
        "of": Setting(choices=(*WINNERS, *COUNTED, HANDS), roles=["count", "running_count"]),
        "bet": Setting(roles=["stake", "bet_won", *AMOUNT_ROLES]),
        "stake": Setting(roles=["bet", *AMOUNT_ROLES]),
        "includes_fee": Setting(bool, roles=["stake"]),
        "basis": Setting(choices=READINGS, roles=AMOUNT_ROLES),
        "before": Setting(bool, roles=["balance", "running_count"]),
        "reversed": Setting(bool, roles=["balance"]),
        "times": Setting(bool, roles=["label"]),
        "constant": Setting(bool, roles=["label"]),
    },
    table={
        "cards": Setting(),
        "numbered_courts": Setting(bool),
        "totals_in_hands": Setting(bool),
        "no_card": Setting(),
        "zero": Setting(choices=ZERO_READINGS),
        "ten_for_courts": Setting(bool),
        "one_suit": Setting(bool),
        "printed": Setting(choices=(SHOWN, OMITTED)),
        "decimal_marks": Setting(choices=("", ".", ",", ",.")),
        "outcomes": Setting(bool),
        "numbered_rows": Setting(bool),
        "words": Setting(dict, choices=OUTCOMES),
    },
)


class LogOptions(NamedTuple):
    """What a log is read with. `chip` is what payouts may be rounded to, if the user said.

    `columns` and `notation` are the user's edits to the layout, so only its proposal reads them.
    """

    game: Game
    columns: Mapping[str, str]
    notation: Notation
    ignored: IgnoredNames
    chip: Fraction | None

    @property
    def fewest_cards(self) -> int:
        """The fewest cards that a log may show for one coup."""
        return 4 - len(self.game.tableau.printed)

    @property
    def words(self) -> Mapping[str, str]:
        """The user's own words for winners."""
        return self.notation.winners


@dataclass
class TableRoles:
    """One table's layout, matched to its columns. The readers go by this and by nothing else.

    Each part of a column that is split is a column too. Those come after the file's own.
    """

    columns: list[SampleColumn]
    options: LogOptions
    skip: int = 0  # the rows of titles and headings
    meanings: dict[SampleColumn, Meaning] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    splits: dict[SampleColumn, Template] = field(default_factory=dict)

    def of(self, *roles: str) -> list[SampleColumn]:
        """The columns of these roles, in the file's order unless their `card` gives another."""
        found = [c for c in self.columns if c in self.meanings and self.meanings[c].role in roles]
        if len(roles) == 1 and roles[0] in SIDES:
            places = {column: self.setting(column, "card", n) for n, column in enumerate(found, 1)}
            found.sort(key=places.__getitem__)
        return found

    def role(self, column: SampleColumn) -> str:
        return self.meanings[column].role if column in self.meanings else ""

    def setting(self, column: SampleColumn, key: str, default: Any = None) -> Any:
        return self.meanings.get(column, Meaning()).settings.get(key, default)

    def find(self, name: str) -> SampleColumn | None:
        """The column that a setting names, by its heading or its number."""
        return column_finder(self.columns)(name)

    def suits(self, side: str) -> dict[SampleColumn, SampleColumn]:
        """The column of suits that goes with each of a hand's columns, if one does."""
        cards, suits = self.of(side), enumerate(self.of(f"{side}_suit"), 1)
        return {cards[self.setting(column, "card", n) - 1]: column for n, column in suits}

    @property
    def has_hands(self) -> bool:
        return all(map(self.of, SIDES))

    @property
    def has_outcome_strings(self) -> bool:
        return bool(self.settings.get("outcomes") or self.of("outcomes"))

    @property
    def numbering(self) -> Numbering | None:
        return parse_numbering(self.settings["cards"]) if "cards" in self.settings else None

    @property
    def sample(self) -> list[Any]:
        """The cells of the first rows, column by column."""
        return [column.cells for column in self.columns]

    @property
    def own_columns(self) -> list[SampleColumn]:
        """The file's columns, without the parts of those that are split."""
        parts = sum(len(template.names) for template in self.splits.values())
        return self.columns[: len(self.columns) - parts]

    def translator(self, column: SampleColumn) -> Callable[[str], str] | None:
        """A function that puts a column's cell into our words, if the layout gives it `words`."""
        words, role = self.setting(column, "words"), self.role(column)
        if not words or role in ("", "outcomes"):
            return None
        return Memo(_translator(words, each_word=role in CARD_ROLES)).__getitem__


class RowShaper:
    """Brings a row into the shape that the readers expect: cells split, and words translated."""

    def __init__(self, roles: TableRoles) -> None:
        self._roles = roles
        translators = ((column.index, roles.translator(column)) for column in roles.columns)
        self._translators = [(index, words) for index, words in translators if words]

    @property
    def changes_rows(self) -> bool:
        return bool(self._translators or self._roles.splits)

    @cached_property
    def _width(self) -> int:
        return len(self._roles.own_columns)

    def shaped(self, cells: list[str]) -> list[str]:
        """A cell that is split is left blank. One that is still filled did not fit its template."""
        row = padded(cells[: self._width], self._width)
        for column, template in self._roles.splits.items():
            if parts := template.cut(row[column.index]):
                row[column.index] = ""
            row += parts or [""] * len(template.names)
        for index, words in self._translators:
            row[index] = words(row[index])
        return row + cells[self._width :]

    def misfit(self, shaped: list[str]) -> str:
        """Why a shaped row cannot be read, if one of its cells did not fit its template."""
        left = (c for c in self._roles.splits if not is_blank(tidy(shaped[c.index])))
        return next((f"the {column.name} does not fit its template" for column in left), "")


def _translator(words: Mapping[str, str], each_word: bool) -> Callable[[str], str]:
    """Case matters only in a single letter, since `p` and `P` may differ."""

    def key(text: str) -> str:
        return text if len(text) == 1 else text.casefold()

    meanings = {key(label_text(word)): meaning for word, meaning in words.items()}
    longest_first = map(re.escape, sorted(filter(None, meanings), key=len, reverse=True))
    any_word = re.compile(rf"(?i)(?<![^\W\d_])(?:{'|'.join(longest_first)})(?![^\W\d_])")

    def translate(cell: str) -> str:
        text = label_text(cell)
        if each_word and key(text) not in meanings:
            return any_word.sub(lambda word: meanings.get(key(word[0]), word[0]), text)
        return meanings.get(key(text), cell)

    return translate
