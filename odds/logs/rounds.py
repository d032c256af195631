"""Which rows are about one coup, as in a log with a row for each bet.

A column is the round key only if the sample bears that out: a key determines its coup, and groups
a few rows that lie near each other. So a constant `game`, or one that numbers shoes, is a label.
"""

from collections import OrderedDict
from collections.abc import Hashable, Sequence
from statistics import median
from typing import NamedTuple

from odds.logs.dealt import Dealt, cell_keys
from odds.logs.evidence import Evidence
from odds.logs.facts import FACTS
from odds.logs.memo import Memo
from odds.logs.propose.draft import Layout
from odds.sheets.columns import Column
from odds.sheets.sheet import is_blank, label_text

# How many other rounds may come between two rows of one: far, for a log sorted by bettor; a few,
# for tables that interleave; or none, for round numbers that soon start again.
FAR, NEAR, ADJACENT = 50_000, 8, 0
_LEAST_CONSISTENT = 0.75
_MOST_ROWS_WITHOUT_CARDS = 100

# What two rows of one coup must agree on: the hands or, without them, the result.
CoupKey = tuple[Hashable, ...]


class Repeat(NamedTuple):
    """A row whose coup was first seen in `row`, which is the row with the serial `first`."""

    first: int
    row: int
    keyed: bool = True  # if not, only its cards tie it to the row above, and it counts as a hand
    agrees: bool = True


class _Round(NamedTuple):
    number: int
    serial: int
    row: int
    coup_key: CoupKey
    bet: Hashable


def _result(evidence: Evidence) -> CoupKey:
    return tuple(evidence.value(FACTS[key]) for key in ("winner", "player_total", "banker_total"))


_RESULTS = Memo(_result)


def coup_keys(
    player: Sequence[bytes], banker: Sequence[bytes], evidence: Sequence[Evidence]
) -> list[CoupKey]:
    coups = zip(player, banker, evidence, strict=True)
    return [(p, b) if p else _RESULTS[each] for p, b, each in coups]


def _agree(first: CoupKey, second: CoupKey) -> bool:
    """Rows that show different parts of a coup cannot be seen to differ."""
    return (
        first == second
        or len(first) != len(second)
        or all(a == b or None in (a, b) for a, b in zip(first, second, strict=True))
    )


def find_round_key(layout: Layout, dealt: Dealt) -> int | None:
    """Give the round its column, and return how far its rows reach. None if there is no key."""
    trials = {column: _trial(layout, dealt, column) for column in _candidates(layout)}
    fitting = [
        column
        for column, groups in trials.items()
        if "round" in layout.given or any(map(_is_key, groups.values()))
    ]
    if not fitting:
        return None
    column = min(fitting, key=lambda column: (len(trials[column][NEAR]), column.name))
    layout.take("round", [column])
    return _reach(trials[column])


def _trial(layout: Layout, dealt: Dealt, column: Column) -> dict[int, list[list[CoupKey]]]:
    """The sample's coups, as a column would group them at each reach."""
    keys = cell_keys([*layout.of("table", "shoe"), column], [c.cells for c in layout.columns])
    rows = [
        (key, coup_key)
        for key, coup_key, evidence, cell in zip(
            keys, coup_keys(*dealt), dealt.evidence, column.cells, strict=True
        )
        if round_name(cell) and not evidence.problem
    ]
    return {reach: _groups(rows, reach) for reach in (NEAR, ADJACENT, FAR)}


def _candidates(layout: Layout) -> list[Column]:
    if "round" in layout.given:
        return layout.of("round")[:1]
    return [
        column
        for column, heading in layout.free()
        if heading.says("round", "hand") and heading.says_only("round", "hand", "id", "rank")
        if len(column.filled) > 1 or (layout.has_hands and _is_numbered(column))
    ]


def _is_numbered(column: Column) -> bool:
    return any(character.isdigit() for cell in column.filled for character in cell)


def _groups(rows: Sequence[tuple[Hashable, CoupKey]], reach: int) -> list[list[CoupKey]]:
    groups: list[list[CoupKey]] = []
    latest: dict[Hashable, int] = {}
    for key, coup_key in rows:
        if key not in latest or len(groups) - latest[key] > reach + 1:
            latest[key] = len(groups)
            groups.append([])
        groups[latest[key]].append(coup_key)
    return groups


def _split(groups: list[list[CoupKey]]) -> int:
    """How many of the groups hold different coups."""
    return sum(not all(_agree(group[0], coup_key) for coup_key in group) for group in groups)


def _is_key(groups: list[list[CoupKey]]) -> bool:
    if not groups:
        return False
    has_cards = len(groups[0][0]) == 2
    if not has_cards and median(map(len, groups)) > _MOST_ROWS_WITHOUT_CARDS:
        return False
    # Even among three rounds with cards, one that is split is a fault and not a hint.
    return _split(groups) <= max(
        (1 - _LEAST_CONSISTENT) * len(groups), has_cards and len(groups) > 1
    )


def _reach(groups: dict[int, list[list[CoupKey]]]) -> int:
    """A wider reach must join rows that agree, and hardly any that do not."""
    joined = len(groups[NEAR]) - len(groups[FAR])
    if joined > 10 * (_split(groups[FAR]) - _split(groups[NEAR])) + 2 and _is_key(groups[FAR]):
        return FAR
    return (
        NEAR
        if _split(groups[NEAR]) <= _split(groups[ADJACENT]) + len(groups[NEAR]) / 20
        else ADJACENT
    )


class Rounds:
    """Follows a table's rows, and tells which of them repeat a coup."""

    def __init__(self, reach: int | None, has_bets: bool) -> None:
        self.reach, self.has_bets = reach or 0, has_bets
        self._recent: OrderedDict[Hashable, _Round] = OrderedDict()
        self._count = 0
        self._above = _Round(0, 0, 0, (), None)

    def repeat(
        self,
        key: Hashable | None,
        serial: int,
        row: int,
        coup_key: CoupKey,
        bet: Hashable,
        continues: bool,
    ) -> Repeat | None:
        """`key` is None where the row has none, and `bet` says who bet on what."""
        if continues:
            return Repeat(self._above.serial, self._above.row)
        this = _Round(self._count, serial, row, coup_key, bet)
        if key is None:
            return self._by_cards(this)
        known = self._recent.get(key)
        self._above = known or this
        if known and self._belongs(this, known):
            return Repeat(known.serial, known.row, agrees=_agree(known.coup_key, coup_key))
        self._count += 1
        self._recent[key] = self._above = this
        self._recent.move_to_end(key)
        if len(self._recent) > (FAR if self.has_bets else self.reach + 1):
            self._recent.popitem(last=False)
        return None

    def _belongs(self, this: _Round, known: _Round) -> bool:
        """The same key and cards, much later, are a further bet, unless it is the same bet."""
        is_near = this.number - known.number <= self.reach + 1
        return is_near or (
            len(this.coup_key) == 2 and known.coup_key == this.coup_key and known.bet != this.bet
        )

    def _by_cards(self, this: _Round) -> Repeat | None:
        """With no key, a row with the cards of the row above is a further bet on them."""
        above = self._above
        if self.has_bets and this.coup_key == above.coup_key and len(this.coup_key) == 2:
            return Repeat(above.serial, above.row, keyed=False)
        self._above = this
        return None


def round_name(cell: str) -> str | None:
    text = label_text(cell)
    return None if is_blank(text) else text
