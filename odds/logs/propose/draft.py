"""Which columns of a table hold what, and what the user has said about that."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from odds.bets.game import Game
from odds.errors import Argument, OddsError, did_you_mean, quoted
from odds.logs.claims import ClaimReader
from odds.logs.headings import SIDES, HeadingWords, read_heading
from odds.logs.leftovers import Leftover
from odds.logs.notation import Notation
from odds.sheets.columns import Column, Ignored, named_columns

FACT_ROLES = (
    *("player_total", "banker_total", "player_pair", "banker_pair"),
    *("natural", "dragon7", "panda8"),
)
ROLES = (
    *(*SIDES, "winner", *FACT_ROLES),
    *("shoe", "table", "round", "burned"),
    *("bettor", "bet", "stake", "fee", "payout", "balance"),
)


class LogOptions(NamedTuple):
    """What a log is read with. `chip` is what payouts may be rounded to, if the user said."""

    game: Game
    columns: Mapping[str, str]
    notation: Notation
    ignored: Ignored
    chip: Fraction | None
    printed_so_far: str | None = None  # how the file's earlier tables write a printed card

    @property
    def fewest_cards(self) -> int:
        """In a coup, as a log may write it."""
        return 4 - len(self.game.tableau.printed)


class DuplicateCardColumn(NamedTuple):
    """A column that gives some of a hand's cards a second time."""

    column: Column
    side: str
    part: slice


@dataclass
class Layout:
    """A hypothesis about a table. `given` are the roles that the user has settled."""

    columns: list[Column]
    options: LogOptions
    given: set[str] = field(default_factory=set)
    roles: dict[str, list[Column]] = field(default_factory=dict)
    suits: dict[Column, Column] = field(default_factory=dict)  # a card's column, and its suit's
    duplicates: list[DuplicateCardColumn] = field(default_factory=list)
    sources: list[ClaimReader] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on the readings that were chosen
    apart: list[Leftover] = field(default_factory=list)  # play that can take no role
    _free: dict[Column, HeadingWords] = field(default_factory=dict)

    def __post_init__(self) -> None:
        ignored = set(filter(self.options.ignored.covers_column, self.columns))
        self._free = {c: read_heading(c.heading) for c in self.columns if c not in ignored}
        for role, names in self.options.columns.items():
            self.given.add(role)
            self.take(role, named_columns(self.columns, names))

    def take(self, role: str, columns: Iterable[Column]) -> None:
        for column in columns:
            self._free.pop(column, None)
            if column not in self.roles.setdefault(role, []):
                self.roles[role].append(column)

    def add(self, source: ClaimReader) -> None:
        self.sources.append(source)
        self.take(source.role, source.columns)

    def set_apart(self, columns: Iterable[Column], leftover: Leftover) -> None:
        """Leave columns unchecked, and say so."""
        for column in columns:
            self._free.pop(column, None)
        self.apart.append(leftover)

    def free(self) -> list[tuple[Column, HeadingWords]]:
        """The columns that have no role yet, and that the user has not set aside."""
        return list(self._free.items())

    def of(self, *roles: str) -> list[Column]:
        return [column for role in roles for column in self.roles.get(role, ())]

    @property
    def has_hands(self) -> bool:
        return all(map(self.roles.get, SIDES))


def check_roles(roles: Iterable[str]) -> None:
    for role in roles:
        if role not in ROLES:
            hint = did_you_mean(str(role), ROLES, f"Use one of: {', '.join(ROLES)}.")
            raise OddsError("{} has no role {}. {}", Argument("columns"), quoted(role), hint)


def ambiguous(columns: Iterable[Column], role: str) -> OddsError:
    first, *others = (column.name for column in columns)
    names = " and ".join(map(quoted, [first, *others[:2]]))
    return OddsError(
        "{} could each be the {} column. Choose one, like {}.",
        names,
        role,
        Argument("columns", {role: first}),
    )
