"""Give a table's columns their roles: by their headings, then by what the sample bears out."""

import re
from collections.abc import Callable
from itertools import groupby, starmap
from typing import NamedTuple

from odds.errors import Argument, OddsError
from odds.logs.betting import LoggedBets
from odds.logs.cards import card_count, is_hand, is_plainly_cards
from odds.logs.claims import is_flag
from odds.logs.coded_winners import set_apart_coded_winners
from odds.logs.dealt import CoupReader
from odds.logs.headings import SIDES, HeadingWords
from odds.logs.propose.amounts import MoneyColumns, find_money
from odds.logs.propose.card_style import refuse_numbered_deck
from odds.logs.propose.claims import (
    find_bet_results,
    find_named_claims,
    find_only_winner,
    refuse_unread_winners,
)
from odds.logs.propose.counts import RunningCount, find_tallies, settle_tallies
from odds.logs.propose.draft import Layout
from odds.logs.propose.hands import find_hands
from odds.logs.propose.matching import match_by_content
from odds.logs.propose.rival_coups import refuse_side_by_side
from odds.logs.remarks import count_subject
from odds.logs.rounds import find_round_key
from odds.sheets.columns import Column
from odds.sheets.written import is_money

_WHOLE = re.compile("[0-9]{1,18}")


class Plan(NamedTuple):
    """A layout that the sample bears out, with its readers."""

    layout: Layout
    coups: CoupReader
    money: MoneyColumns | None
    reach: int | None  # of the round key, if there is one
    counts: dict[Column, str]  # columns that count the log's coups, and what each counts
    running_counts: list[RunningCount]


def find_coups(layout: Layout) -> bool:
    """Find the columns that show each coup, and say whether there are any."""
    refuse_side_by_side(layout)
    refuse_numbered_deck(layout)
    find_hands(layout)
    find_tallies(layout)
    find_named_claims(layout)
    has_totals = all(layout.of(f"{side}_total") for side in SIDES)
    if not (layout.has_hands or has_totals or layout.of("winner") or "winner" in layout.given):
        find_only_winner(layout)
    return bool(layout.has_hands or has_totals or layout.of("winner"))


def make_plan(layout: Layout, names: LoggedBets) -> Plan:
    """Find the rest, once `find_coups` has found the coups."""
    refuse_unread_cards(layout)
    for role, test in _LABELS.items():
        if role not in layout.given:
            found = [column for column, heading in layout.free() if test(column, heading)]
            layout.take(role, sorted(found, key=lambda c: (-len(c.filled), c.name))[:1])
    reader = CoupReader(layout)
    dealt = reader.sample()
    counts = count_columns(layout)
    money = find_money(layout, dealt, names)
    find_bet_results(layout)
    match_by_content(layout, dealt.evidence)
    if not (layout.of("winner") or "winner" in layout.given):
        refuse_unread_winners(layout, dealt.evidence)
    reach = find_round_key(layout, dealt)
    set_apart_coded_winners(layout, dealt)
    return Plan(layout, reader, money, reach, counts, settle_tallies(layout, dealt.evidence))


def refuse_unread_cards(layout: Layout) -> None:
    """A log that has cards must not pass on its winners alone."""
    if layout.has_hands or any(side in layout.given and not layout.of(side) for side in SIDES):
        return
    if layout.of(*SIDES) or _seems_to_hold_cards(layout):
        raise unread_cards()


def _seems_to_hold_cards(layout: Layout) -> bool:
    free = [(c, h) for c, h in layout.free() if c.filled and not h.is_label]
    sides = {heading.side for _, heading in free if heading.says_only(*SIDES, "hand")}
    return sides >= {*SIDES} or sum(starmap(_cards_in, free)) >= layout.options.fewest_cards


def _cards_in(column: Column, heading: HeadingWords) -> int:
    """About how many cards each row of a column holds."""
    if heading.says("card") and not heading.unknown and not column.mostly(is_money):
        return 4
    is_cards = column.share(is_plainly_cards) > 0.2 and column.mostly(card_count)
    return is_cards * (1 + column.mostly(is_hand))


def unread_cards() -> OddsError:
    return OddsError(
        "cannot tell which columns hold Player's and Banker's cards, or how they are written. "
        "Name or number them, like {}, or check only the winners with {}",
        Argument("columns", {"player": "2", "banker": "3,4,5"}),
        Argument("columns", {"player": ""}),
    )


def count_columns(layout: Layout, each_row: bool = False) -> dict[Column, str]:
    """Columns such as `stats.player_wins`, whose number stands for many coups."""
    subjects = {
        column: count_subject(column.heading)
        for column, heading in layout.free()
        if column.filled and all(map(_WHOLE.fullmatch, column.filled))
        if each_row or _is_steady_count(column, heading)
    }
    counts = {column: subject for column, subject in subjects.items() if subject}
    layout.take("count", counts)
    return counts


def _is_steady_count(column: Column, heading: HeadingWords) -> bool:
    """A count that moves with each coup runs from a start that the log need not show."""
    runs = sum(1 for _ in groupby(filter(None, column.cells)))
    is_steady = runs <= len(column.cells) / 10 + (len(column.cells) > 1)
    return is_steady and (
        heading.says("stats", "total", "count", "win") or heading.text[-1:] == "s"
    )


def _is_shoe(column: Column, heading: HeadingWords) -> bool:
    is_path = "." in heading.text.rstrip(".")
    words = ("shoe", "id", "table", *(["round"] if is_path else []))
    return heading.says("shoe") and heading.says_only(*words) and not column.mostly(_is_whole_shoe)


def _is_whole_shoe(cell: str) -> bool:
    return (card_count(cell) or 0) > 3


def _is_bettor(column: Column, heading: HeadingWords) -> bool:
    """`user`, `player_id`, or a `player` that holds names and no cards."""
    is_named = heading.says("bettor") or (heading.side == "player" and heading.position is None)
    is_name = heading.says("bettor", "id", "rank") or not column.mostly(
        lambda cell: is_money(cell) or is_flag(cell)
    )
    words = ("bettor", "player", "id", "rank")
    return bool(column.filled) and is_named and is_name and heading.says_only(*words)


def _is_burn(column: Column, heading: HeadingWords) -> bool:
    is_cards = column.share(is_plainly_cards) or column.share(is_hand) or not column.filled
    return (
        heading.says("burn")
        and heading.says_only("burn", "card", "shoe", "event")
        and bool(is_cards)
    )


_LABELS: dict[str, Callable[[Column, HeadingWords], bool]] = {
    "shoe": _is_shoe,
    "table": lambda _, h: h.says("table") and h.says_only("table", "id", "rank"),
    "event": lambda _, h: h.says("event", "type") and h.says_only("event", "type"),
    "bettor": _is_bettor,
    "burned": _is_burn,
}
