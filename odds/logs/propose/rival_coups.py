"""Columns that show another coup than their row's, and must not be taken for claims about it."""

import re
from collections import defaultdict
from itertools import accumulate, groupby

from odds.errors import Argument, OddsError, quoted
from odds.logs.cards import is_hand, split_total, written_cards
from odds.logs.propose.draft import Draft
from odds.logs.propose.json_weight import weigh
from odds.logs.results import is_result, read_result
from odds.sheets.columns import SampleColumn

_ROWS_COMPARED = 100


def set_apart_siblings(draft: Draft) -> None:
    """A JSON object beside the list, such as `current`, is passed down to every record."""
    objects: dict[str, list[SampleColumn]] = defaultdict(list)
    for column, _ in draft.free():
        for path in accumulate(column.heading.split(".")[:-1], "{}.{}".format):
            objects[path].append(column)
    for path, columns in objects.items():
        if all(map(_is_steady, columns)) and _is_another_coup(draft, path, columns):
            draft.leave_unknown(columns)


def _is_steady(column: SampleColumn) -> bool:
    runs = sum(1 for _ in groupby(filter(None, column.cells)))
    return runs <= max(len(column.cells) / 5, 1)


def _is_another_coup(draft: Draft, path: str, columns: list[SampleColumn]) -> bool:
    """Whether the records have their own keys for what the object shows, or their own hands."""
    usual = {c: c.filled.most_common(1)[0][0] for c, _ in draft.free() if c.filled}
    inside = {c.heading.removeprefix(f"{path}."): usual.pop(c) for c in columns if c in usual}
    own = {column.heading: cell for column, cell in usual.items()}
    shared, options = inside.keys() & own.keys(), draft.options
    if all(weigh({key: fields[key] for key in shared}, options) for fields in (inside, own)):
        return True
    return weigh(inside, options) == 2 == weigh(own, options)


def refuse_side_by_side(draft: Draft) -> None:
    """The same heading twice, over other hands or winners, opens a second table."""
    firsts: dict[str, SampleColumn] = {}
    for column, heading in draft.free():
        if heading.side or heading.says("winner", "result"):
            # pandas tells a repeated heading apart as `Player.1`.
            first = firsts.setdefault(re.sub(r"\.\d$", "", heading.text.lower()), column)
            if first is not column and _differ(draft, first, column):
                raise OddsError(
                    "{} heads columns {} and {}, which show different coups, as if two tables "
                    "stood side by side. Put one below the other, or check each in turn: set "
                    "aside every column of the other by its number, like {}.",
                    quoted(first.name),
                    first.index + 1,
                    column.index + 1,
                    Argument("ignore", str(column.index + 1)),
                )


def _differ(draft: Draft, first: SampleColumn, second: SampleColumn) -> bool:
    rows = zip(first.cells[:_ROWS_COMPARED], second.cells, strict=False)
    pairs = [(_gist(draft, a), _gist(draft, b)) for a, b in rows]
    differing = [a != b for a, b in pairs if a and type(a) is type(b)]
    return 4 * sum(differing) > len(differing)


def _gist(draft: Draft, cell: str) -> str | list[int] | None:
    """The winner, or the values of a hand's first two cards."""
    words = draft.words
    if is_result(cell, words) and (result := read_result(cell, words)):
        return result.winner
    cards = written_cards(split_total(cell)[0], True) if is_hand(cell) else ()
    return sorted(card.value for card in cards[:2]) or None
