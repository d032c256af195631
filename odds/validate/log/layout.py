"""Which columns of a log hold what."""

from collections.abc import Callable
from dataclasses import dataclass, field

from odds.errors import OddsError
from odds.sheets.written import parse_money
from odds.validate.log.headings import SIDES, Heading
from odds.validate.log.notation import card_count

ROLES = (
    *SIDES,
    "winner",
    "player_total",
    "banker_total",
    "shoe",
    "table",
    "round",
    "bet",
    "stake",
    "payout",
)


@dataclass
class Column:
    index: int
    heading: Heading
    cells: list[str]  # a sample of those that are not blank

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in self.cells) >= len(self.cells) > 0

    def could_hold(self, test: Callable[[str], object]) -> bool:
        """A column that is blank in the sample goes by its heading alone."""
        return not self.cells or self.mostly(test)

    @property
    def holds_hands(self) -> bool:
        return self.mostly(lambda cell: (card_count(cell) or 0) > 1)

    @property
    def holds_money(self) -> bool:
        return self.could_hold(_is_money)


@dataclass
class Wager:
    """The columns of one bet. `bet` is a column of names, or the name that the headings give."""

    bet: int | str
    stake: int
    payout: int


@dataclass
class Layout:
    """`skip` rows of the sheet's head come before the data."""

    skip: int
    columns: list[Column]
    roles: dict[str, list[int]] = field(default_factory=dict)
    suits: dict[int, int] = field(default_factory=dict)  # a card's column, and its suit's
    wagers: list[Wager] = field(default_factory=list)

    def one(self, role: str) -> int | None:
        return self.roles[role][0] if self.roles.get(role) else None

    @property
    def has_hands(self) -> bool:
        return all(self.roles.get(side) for side in SIDES)

    def taken(self) -> dict[str, list[int]]:
        """Every column that is read, by its role."""
        roles = {role: list(indexes) for role, indexes in self.roles.items() if indexes}
        for side in SIDES:
            roles.get(side, []).extend(
                self.suits[n] for n in self.roles.get(side, ()) if n in self.suits
            )
        for wager in self.wagers:
            for role, index in vars(wager).items():
                if isinstance(index, int) and index not in roles.get(role, ()):
                    roles.setdefault(role, []).append(index)
        return roles

    def free(self) -> list[Column]:
        taken = {index for indexes in self.taken().values() for index in indexes}
        return [column for column in self.columns if column.index not in taken]


def _is_money(cell: str) -> bool:
    try:
        parse_money(cell)
    except OddsError:
        return False
    return True
