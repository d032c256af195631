"""How much of a coup a JSON record shows, which tells the log's table from its other lists."""

import re
from collections.abc import Mapping

from odds.logs.cards import card_count, is_plain_hand
from odds.logs.claims import won_value
from odds.logs.headings import SIDES, HeadingWords, read_heading
from odds.logs.results import is_result
from odds.logs.roles import LogOptions


def weigh(record: Mapping[str, str], options: LogOptions) -> int:
    """2 for both hands, 1 for a result, or 0."""
    fields = [(read_heading(path), cell) for path, cell in record.items() if cell]
    given = {role for role, names in options.columns.items() if _has_any(record, names)}
    if given >= {*SIDES} or _shows_hands(fields, options):
        return 2
    totals = {heading.side for heading, cell in fields if _is_total(heading, cell)}
    results = (_is_result(heading, cell, options) for heading, cell in fields)
    is_named = "winner" in given or given >= {"player_total", "banker_total"}
    return int(is_named or totals >= {*SIDES} or any(results) or _is_a_decided_bet(fields))


def _is_a_decided_bet(fields: list[tuple[HeadingWords, str]]) -> bool:
    has_bet = any(heading.says("bet") and is_result(cell) for heading, cell in fields)
    results = (cell for heading, cell in fields if heading.says("result", "win"))
    return has_bet and any(won_value(cell) is not None for cell in results)


def _has_any(record: Mapping[str, str], names: str) -> bool:
    wanted = {name.strip().casefold() for name in names.split(",")}
    return any(path.casefold() in wanted for path in record)


def _shows_hands(fields: list[tuple[HeadingWords, str]], options: LogOptions) -> bool:
    cards = dict.fromkeys([*SIDES, None], 0)
    for heading, cell in fields:
        if not heading.says("total", "id", "stats", "bet", "stake", "payout"):
            is_list = heading.says("card", "hand") and " " in cell
            cards[heading.side] += card_count(cell, options.notation.cards) or 2 * is_list
    cards["player"] += bool(cards["player"] and options.game.tableau.printed)
    hands = sum(is_plain_hand(cell) for _, cell in fields)
    return min(map(cards.__getitem__, SIDES)) > 1 or hands > 1


def _is_total(heading: HeadingWords, cell: str) -> bool:
    """A total or a flag of a win, and not a count of wins."""
    is_small = len(cell) == 1 or cell.lower() in ("true", "false")
    return is_small and heading.says_only(*SIDES, "total", "value", "hand", "win", "round")


def _is_result(heading: HeadingWords, cell: str, options: LogOptions) -> bool:
    if heading.says("bet", "stake", "stats", "type", "guess"):
        return False
    is_string = re.match(r"(?i)((banker|player|tie|[BPT庄闲和])[ ,]?){3}", cell) is not None
    return heading.says("winner") or is_string or is_result(cell, options.words)
