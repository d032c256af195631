"""Find what each column of a log holds, by its heading and by its content."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import islice

from odds.errors import OddsError, argument, did_you_mean, quoted
from odds.sheets.sheet import SAMPLE_CELLS, is_blank, label_text, tidy
from odds.validate.log.headings import SIDES, read_heading
from odds.validate.log.layout import Column, Layout
from odds.validate.log.notation import Notation, card_count, written_suit
from odds.validate.log.wager_columns import find_wagers

_BETTORS_RESULTS = ("win", "won", "lose", "loss", "lost")
_CARD_WORDS = (*SIDES, "card", "hand", "round", "result")


def read_layout(
    skip: int,
    headings: list[str],
    rows: list[list[str]],
    given: Mapping[str, str],
    notation: Notation,
) -> Layout:
    """The roles of the columns under `headings`, given a sample of `rows`."""
    columns = [
        Column(
            n,
            read_heading(text),
            list(
                islice(
                    (cell for row in rows if n < len(row) and not is_blank(cell := tidy(row[n]))),
                    SAMPLE_CELLS,
                )
            ),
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
            candidates = sorted(
                filter(test, layout.free()), key=lambda c: "final" not in c.heading.text.lower()
            )
            layout.roles[role] = [column.index for column in candidates[:1]]
    layout.wagers = find_wagers(layout)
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
            raise OddsError(f"{argument('columns')}: there is no column {quoted(name)}. {hint}")
    return [by_name[name] for name in wanted if name]


def _only(candidates: list[Column], role: str) -> list[int]:
    """The one candidate, preferring headings with no unknown word, or a refusal to guess."""
    candidates = [column for column in candidates if not column.heading.unknown] or candidates
    if len(candidates) > 1:
        names = " and ".join(quoted(column.heading.text) for column in candidates[:3])
        raise OddsError(
            f"{names} could each be the {role} column. Choose with "
            f"{argument('columns', {role: 'NAME'})}."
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
            and c.could_hold(lambda cell: card_count(cell) in (0, 1))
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
    if layout.has_hands and not candidates:
        blank = [
            c
            for c in free
            if not c.cells and is_named(c) and c.heading.says_only("winner", "result")
        ]
        layout.roles["winner"] = [column.index for column in blank[:1]]
        _refuse_unread_winners([column for column in free if column.cells], notation)


def _refuse_unread_winners(columns: list[Column], notation: Notation) -> None:
    """A log that records its winners must not pass without them."""
    for column in columns:
        heading, values = column.heading, set(map(str.lower, column.cells))
        is_no_amount = values <= {*"0123"} or not column.holds_money
        is_won = re.search("(?i)wins?$", heading.text) and (heading.side or "2" in values)
        named = not heading.unknown and (heading.words & {"winner", "result"} or is_won)
        if named and is_no_amount and values.isdisjoint(_BETTORS_RESULTS):
            strange = next(cell for cell in column.cells if not notation.winner(cell))
            raise OddsError(
                f"cannot tell what {quoted(strange)} means under {quoted(heading.text)}. Say so, "
                f"like {argument('notation', {'1': 'player'})}, or leave the winners out with "
                f"{argument('columns', {'winner': ''})}"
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
        and column.could_hold(lambda cell: label_text(cell).isdigit() and len(label_text(cell)) < 3)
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
