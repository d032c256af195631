"""Find what each column of a log holds, by its heading and by its content."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, zip_longest

from odds.errors import OddsError, did_you_mean, quoted
from odds.formats.sheet import Sheet, is_blank, label_text, padded, tidy
from odds.formats.written import parse_money
from odds.validate.log.headings import SIDES, Heading, read_heading
from odds.validate.log.notation import Notation, card_count, written_suit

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
_TITLE_ROWS = 30
_SAMPLE = 300
_CARD_WORDS = (*SIDES, "card", "hand", "round", "result")


@dataclass
class Column:
    index: int
    heading: Heading
    cells: list[str]  # a sample of those that are not blank

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in self.cells) >= len(self.cells) > 0

    @property
    def holds_hands(self) -> bool:
        return self.mostly(lambda cell: (card_count(cell) or 0) > 1)

    @property
    def holds_money(self) -> bool:
        return self.mostly(_is_money)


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
        return [column for column in self.columns if column.index not in taken and column.cells]


def _is_money(cell: str) -> bool:
    try:
        parse_money(cell)
    except OddsError:
        return False
    return True


def find_layout(sheet: Sheet, given: Mapping[str, str], notation: Notation) -> Layout | None:
    """The layout that reads the most, or None if the sheet has no headings that a log has."""
    for role in given:
        if role not in ROLES:
            hint = did_you_mean(role, ROLES, f"Use one of: {', '.join(ROLES)}.")
            raise OddsError(f"--column has no role {quoted(role)}. {hint}")
    winners_only = None
    refusal = None
    for skip, headings in _possible_headings(sheet, given):
        rows = [cells for _, cells in sheet.head[skip : skip + _SAMPLE]]
        try:
            layout = _layout(skip, headings, rows, given, notation)
        except OddsError as error:
            refusal = refusal or error
            continue
        if layout.has_hands:
            return layout
        fits = sum(any(map(str.strip, row[len(headings) :])) for row in rows) * 2 < len(rows)
        if layout.roles.get("winner") and fits and not winners_only:
            winners_only = layout
    if refusal and not winners_only:
        raise refusal
    _refuse_unread_cards(sheet, winners_only, given)
    return winners_only


def _looks_like_a_hand_row(cells: Sequence[str]) -> bool:
    counts = [card_count(cell) or 0 for cell in cells[:100]]
    return sum(count > 1 for count in counts) > 1


def _possible_headings(sheet: Sheet, given: Mapping[str, str]) -> Iterator[tuple[int, list[str]]]:
    """Each of the first rows, alone and as the upper half of a heading of two rows."""
    rows = [cells for _, cells in sheet.head[:_TITLE_ROWS]]
    if given and all(
        name.strip().isdigit() for names in given.values() for name in names.split(",")
    ):
        # Columns given by number need no heading; the data begins where they hold cards.
        first = next(
            (n for n, row in enumerate(rows) if sum(card_count(c) or 0 for c in row) > 3), 1
        )
        width = max(map(len, rows))
        yield first, padded(rows[first - 1] if first else [], width)
        return
    for skip, cells in enumerate(rows, 1):
        if _looks_like_a_hand_row(cells) and sheet.head[skip - 1][0]:
            return
        if len(cells) > 1000:
            continue
        yield skip, cells
        if skip < len(rows) and any(read_heading(cell).side for cell in cells):
            upper = accumulate(cells, _merged)
            yield skip + 1, [f"{a} {b}" for a, b in zip_longest(upper, rows[skip], fillvalue="")]


def _merged(left: str, cell: str) -> str:
    """A merged heading is saved in its first column only."""
    return cell if cell.strip() else left


def _refuse_unread_cards(sheet: Sheet, layout: Layout | None, given: Mapping[str, str]) -> None:
    """A log that has cards must not pass on its winners alone."""
    if any(side in given and not given[side] for side in SIDES):
        return
    if layout:
        named = [c for c in layout.free() if c.heading.side and c.heading.words & {"card", "hand"}]
        counts = [2 if c.holds_hands else c.mostly(card_count) for c in layout.free()]
        has_cards = bool(named) or sum(counts) > 3
    else:
        # T alone is more likely a tie than a ten.
        rows = [
            [c for c in row[:100] if tidy(c).upper().strip("T -,")]
            for _, row in sheet.head[:_SAMPLE]
        ]
        with_cards = sum(sum(min(card_count(cell) or 0, 3) for cell in row) > 3 for row in rows)
        has_cards = 2 * with_cards >= len(rows)
    if has_cards:
        raise OddsError(
            "cannot tell which columns hold Player's and Banker's cards, or how they are written. "
            "Name or number them, like --column player=2 --column banker=3,4,5."
        )


def _layout(
    skip: int,
    headings: list[str],
    rows: list[list[str]],
    given: Mapping[str, str],
    notation: Notation,
) -> Layout:
    columns = [
        Column(
            n,
            read_heading(text),
            [cell for row in rows if n < len(row) and not is_blank(cell := tidy(row[n]))],
        )
        for n, text in enumerate(headings)
    ]
    layout = Layout(skip, columns)
    for role, names in given.items():
        layout.roles[role] = _named(columns, names)
    for side in SIDES:
        if side not in given:
            _find_hand(layout, side)
    if "winner" not in given:
        _find_winner(layout, notation)
    if not (layout.has_hands or layout.roles.get("winner")):
        return layout
    for role, test in _ROLE_TESTS.items():
        if role not in given:
            layout.roles[role] = [column.index for column in layout.free() if test(column)][:1]
    _find_wagers(layout)
    return layout


def _named(columns: list[Column], names: str) -> list[int]:
    """The columns that `--column` gives, by heading or by number from 1."""
    by_name = {str(column.index + 1): column.index for column in columns}
    by_name |= {column.heading.text.lower(): column.index for column in reversed(columns)}
    wanted = [
        tidy(name).lower()
        for name in ([names] if tidy(names).lower() in by_name else names.split(","))
    ]
    for name in filter(None, wanted):
        if name not in by_name:
            hint = did_you_mean(name, by_name, "Give its heading, or its number from 1.")
            raise OddsError(f"--column: there is no column {quoted(name)}. {hint}")
    return [by_name[name] for name in wanted if name]


def _only(candidates: list[Column], role: str) -> list[int]:
    """The one candidate, preferring headings with no unknown word, or a refusal to guess."""
    candidates = [column for column in candidates if not column.heading.unknown] or candidates
    if len(candidates) > 1:
        names = " and ".join(quoted(column.heading.text) for column in candidates[:3])
        raise OddsError(
            f"{names} could each be the {role} column. Choose with --column {role}=NAME."
        )
    return [column.index for column in candidates]


def _find_hand(layout: Layout, side: str) -> None:
    own = [
        c
        for c in layout.columns
        if c.heading.side == side and not c.heading.words & {"bet", "stake", "payout", "id"}
    ]
    whole = _only(
        [c for c in own if c.holds_hands and "value" not in c.heading.words]
        or [c for c in own if c.holds_hands],
        side,
    )
    by_position: dict[int, list[Column]] = defaultdict(list)
    for column in own:
        if (
            column.heading.position is not None
            and not column.heading.unknown
            and column.index not in whole
        ):
            by_position[column.heading.position].append(column)
    if whole:
        opening_only = all((card_count(cell) or 0) < 3 for cell in layout.columns[whole[0]].cells)
        by_position = {3: by_position[3]} if opening_only else {}
    singles = []
    for _, parts in sorted(by_position.items()):
        cards = [
            c
            for c in parts
            if "suit" not in c.heading.words
            and (not c.cells or c.mostly(lambda cell: card_count(cell) in (0, 1)))
        ]
        if cards:
            card = min(cards, key=lambda c: bool(c.heading.words & {"value", "total"}))
            singles.append(card.index)
            suits = [c for c in parts if "suit" in c.heading.words and c.mostly(written_suit)]
            if suits:
                layout.suits[card.index] = suits[0].index
    layout.roles[side] = whole + singles if whole or len(singles) > 1 else []


def _find_winner(layout: Layout, notation: Notation) -> None:
    def is_named(column: Column) -> bool:
        return bool(column.heading.words & {"winner", "result"})

    free = [
        c
        for c in layout.free()
        if "winner" in c.heading.words or not c.heading.words & {"bet", "stake"}
    ]
    fitting = [column for column in free if column.mostly(notation.winner)]
    candidates = list(filter(is_named, fitting)) or (fitting if layout.has_hands else [])
    if len({tuple(map(notation.winner, column.cells)) for column in candidates}) == 1:
        candidates = candidates[:1]
    layout.roles["winner"] = _only(candidates, "winner")
    for column in free if layout.has_hands and not candidates else ():
        words = set(map(str.lower, column.cells))
        is_code = len(words) <= 5 and words.isdisjoint(["win", "won", "lose", "loss", "lost"])
        if is_named(column) and column.heading.says_only("winner", *["result"] * is_code):
            raise OddsError(
                f"cannot tell what {quoted(column.cells[0])} means under "
                f"{quoted(column.heading.text)}. "
                "Say so, like --notation 1=player, or leave the column out with --column winner="
            )


def _is_total(side: str) -> Callable[[Column], bool]:
    return lambda column: (
        column.heading.side == side
        and column.heading.position is None
        and column.heading.says_only(side, "total", "value", *_CARD_WORDS)
        and (
            bool(column.heading.words & {"total", "value"})
            or column.heading.says_only(side, "hand", "round", "result")
        )
        and column.mostly(lambda cell: label_text(cell).isdigit() and len(label_text(cell)) < 3)
    )


def _is_id_of(*things: str) -> Callable[[Column], bool]:
    return lambda column: (
        bool(column.heading.words & {*things}) and column.heading.says_only(*things, "id", "rank")
    )


_ROLE_TESTS: dict[str, Callable[[Column], bool]] = {
    "player_total": _is_total("player"),
    "banker_total": _is_total("banker"),
    "shoe": lambda c: (
        "shoe" in c.heading.words
        and c.heading.says_only("shoe", "id", "round", "table")
        and ("round" not in c.heading.words or "." in c.heading.text)
    ),
    "table": _is_id_of("table"),
    "round": _is_id_of("round", "hand"),
    "event": lambda c: (
        bool(c.heading.words & {"event", "type"}) and c.heading.says_only("event", "type")
    ),
}


def _find_wagers(layout: Layout) -> None:
    """One bet, stake and payout, or several that their headings pair up, like `tie_stake`."""
    found: dict[str, list[Column]] = {
        role: [layout.columns[n] for n in layout.roles.get(role, ())]
        for role in ("bet", "stake", "payout")
    }
    for column in layout.free():
        words = column.heading.words
        role = "payout" if "payout" in words else "stake" if words & {"stake", "bet"} else None
        if not column.holds_money:
            role = "bet" if "bet" in words and not words & {"result", "payout"} else None
        if role and role not in layout.roles and "id" not in words:
            found[role].append(column)
    if len(found["bet"]) == len(found["stake"]) == 1 <= len(found["payout"]):
        layout.wagers.append(Wager(*(found[role][0].index for role in ("bet", "stake", "payout"))))
        return

    def subject(column: Column) -> str:
        heading = column.heading
        return " ".join(
            [*heading.words.intersection(SIDES), *heading.unknown, str(heading.position or "")]
        ).strip()

    bets, stakes, payouts = ({subject(c): c.index for c in reversed(found[role])} for role in found)
    for name in sorted(stakes.keys() & payouts.keys()):
        if name or name in bets:
            layout.wagers.append(Wager(bets.get(name, name), stakes[name], payouts[name]))
