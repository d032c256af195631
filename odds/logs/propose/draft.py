"""A table's layout while it is being proposed: some columns have roles, and the rest are free."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from odds.errors import Argument, OddsError, did_you_mean, quoted
from odds.logs.headings import SIDES, HeadingWords, read_heading
from odds.logs.roles import TableRoles
from odds.sheets.columns import SampleColumn, named_columns
from odds.sheets.layout import LABEL, UNKNOWN, Meaning

# The roles that the argument `columns` can give. The others need settings, and so a layout.
COLUMN_ROLES = (
    *(*SIDES, "winner", "player_total", "banker_total", "player_pair", "banker_pair"),
    *("natural", "dragon7", "panda8", "shoe", "table", "round", "burned"),
    *("bettor", "wager_id", "bet", "stake", "fee", "payout", "balance", "multiplier", "meter"),
)


@dataclass
class Draft(TableRoles):
    """Whatever the user has settled stays as it is, and the proposal only fills the gaps.

    No further column may take a role in `given`. `written` are the columns of the user's layout.
    """

    given: set[str] = field(default_factory=set)
    written: set[SampleColumn] = field(default_factory=set)

    def edited(self) -> "Draft":
        """This draft, once the arguments `ignore`, `columns` and `notation` are applied to it."""
        options, notation = self.options, self.options.notation
        for column in filter(options.ignored.covers_column, self.columns):
            self.meanings[column] = Meaning(LABEL)
        for role in options.columns:
            self.given.add(role)
            self.leave_unknown(self.of(role))
        for role, names in options.columns.items():
            columns = named_columns(self.columns, names)
            self.leave_unknown(columns)
            self.take_in_order(role, columns)
        for column in self.of("winner", "bet"):
            self._add_words(column)
        for column in self.of("payout") if notation.payout else ():
            self.take("payout", [column], basis=None)
        edits = {"cards": notation.cards, "zero": notation.zero, "printed": notation.printed}
        self.settings |= {key: str(value) for key, value in edits.items() if value}
        return self

    def take(self, role: str, columns: Iterable[SampleColumn], **settings: Any) -> None:
        """Give columns a role, and these settings. One that is None is removed."""
        for column in columns:
            is_new = self.role(column) != role
            merged = settings if is_new else {**self.meanings[column].settings, **settings}
            kept = {key: value for key, value in merged.items() if value is not None}
            self.meanings[column] = Meaning(role, kept)
            if is_new and role in ("winner", "bet") and "marks" not in settings:
                self._add_words(column)

    def take_in_order(self, role: str, columns: Sequence[SampleColumn]) -> None:
        """Give columns a role. A hand's are numbered, if the file has them in another order."""
        is_jumbled = role in SIDES and list(columns) != sorted(columns, key=lambda c: c.index)
        for number, column in enumerate(columns, 1):
            self.take(role, [column], card=number if is_jumbled else None)

    def _add_words(self, column: SampleColumn) -> None:
        if words := self.options.words:
            self.take(self.role(column), [column], words=self.setting(column, "words", {}) | words)
            self.translate(column)

    def translate(self, column: SampleColumn) -> None:
        """Put a column's sample into our words, as its later cells will be."""
        if translator := self.translator(column):
            column.translate(translator)

    def fill(self, column: SampleColumn, **settings: Any) -> None:
        """Give a column those of these settings that it lacks. A false one is the default."""
        own = self.meanings[column].settings
        new = {key: value for key, value in settings.items() if value and key not in own}
        self.take(self.role(column), [column], **new)

    def fill_table(self, **settings: Any) -> None:
        """Give the table those of these settings that it lacks. A false one is the default."""
        self.settings |= {k: v for k, v in settings.items() if v and k not in self.settings}

    def leave_unknown(self, columns: Iterable[SampleColumn]) -> None:
        for column in columns:
            self.meanings[column] = Meaning(UNKNOWN)
            self.written.discard(column)

    def free(self) -> list[tuple[SampleColumn, HeadingWords]]:
        """The columns that have no role yet, each with the words of its heading."""
        return [(c, read_heading(c.heading)) for c in self.columns if c not in self.meanings]

    def name_of(self, column: SampleColumn) -> str:
        """What a setting calls a column: its heading, or its number if that is blank or shared."""
        is_named = column.heading and self.find(column.heading) is column
        return column.heading if is_named else f"column {column.index + 1}"

    @property
    def words(self) -> Mapping[str, str]:
        return self.options.words


def check_roles(roles: Iterable[str]) -> None:
    """Refuse a role that the argument `columns` cannot give."""
    for role in roles:
        if role not in COLUMN_ROLES:
            hint = did_you_mean(str(role), COLUMN_ROLES, f"Use one of: {', '.join(COLUMN_ROLES)}.")
            raise OddsError("{} has no role {}. {}", Argument("columns"), quoted(role), hint)


def ambiguous(columns: Iterable[SampleColumn], role: str) -> OddsError:
    names = " and ".join([quoted(column.name) for column in columns][:3])
    return OddsError(
        "{} could each be the {} column. Choose one with {}.",
        names,
        role,
        Argument("columns", {role: "NAME"}),
    )
