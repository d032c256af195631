"""Find the columns whose headings say what they claim. None is dropped for disagreeing."""

from collections.abc import Callable, Iterator
from functools import partial

from odds.bets.arguments import known_bet
from odds.logs.claims import NO, VALUE_READERS, is_flag, sign_of, won_value
from odds.logs.facts import FACTS, FLAG
from odds.logs.headings import SIDES, HeadingWords, is_numbered_shoe, read_heading, tokens
from odds.logs.notation import draw_or_dragon
from odds.logs.propose.draft import Draft, ambiguous
from odds.logs.results import is_result, read_result
from odds.logs.roles import FLAG_ROLES
from odds.sheets.columns import SampleColumn
from odds.sheets.sheet import label_text
from odds.sheets.written import is_money

_MOST_RIVALS = 4
# Words that add nothing to the name of a fact.
_IDLE = ("round", "hand", "result", "card")
# By the key of a fact less its side: each set of other words that names it.
_NAMES = {
    "total": [{"total"}, {"value"}, {"total", "value"}],
    "opening": [{"opening"}, {"opening", "total"}, {"opening", "value"}],
    "card_count": [{"count"}, {"id"}],
    "wins": [{"win"}, {"winner"}],
    "pair": [{"pair"}],
    "pairs": [{"pair"}],
    "natural": [{"natural"}, {"natural", "win"}],
    "drew": [{"drew"}],
    "tie": [{"tie"}, {"tie", "win"}, {"tie", "winner"}],
    "dragon7": [{"dragon7"}],
    "panda8": [{"panda8"}],
    "winning_total": [{"winner", "total"}],
}


def find_named_claims(draft: Draft) -> None:
    """Give a role to each column that is plainly named as a winner, a total or a flag."""
    if "winner" not in draft.given:
        _find_one_hot(draft)
        for column, heading in draft.free():
            if _is_named_winner(heading) and _could_hold_results(draft, column, heading):
                draft.take("winner", [column])
    _find_pair_initials(draft)
    _find_named_facts(draft)
    if any(not column.filled.keys().isdisjoint("Dd") for column in draft.of("winner")):
        raise draw_or_dragon()


def _is_named_winner(heading: HeadingWords) -> bool:
    words = ("winner", "result", "win", "round", "hand", "type", "rank", "value")
    is_side = heading.says("winner") and heading.says_only("bet", *words)  # `winning side`
    return heading.says("winner", "result", "win") and (heading.says_only(*words) or is_side)


def _could_hold_results(draft: Draft, column: SampleColumn, heading: HeadingWords) -> bool:
    if not column.filled:
        return draft.has_hands and not heading.says("win")
    return column.mostly(partial(read_result, words=draft.words))


def _find_one_hot(draft: Draft) -> None:
    found = {h.side or "tie": c for c, h in draft.free() if _is_winner_flag(c, h)}
    if found.keys() >= {*SIDES} and any(column.filled for column in found.values()):
        for winner, column in found.items():
            draft.take("winner", [column], marks=winner)


def _is_winner_flag(column: SampleColumn, heading: HeadingWords) -> bool:
    names_one = len(heading.words & {*SIDES, "tie"}) == 1 and heading.position is None
    is_flags = column.share(is_flag) > 0.9 or not column.filled
    return names_one and heading.says_only(*SIDES, "tie", "win", "winner", "result") and is_flags


def _find_pair_initials(draft: Draft) -> None:
    """Flags under both `PP` and `BP`. Alone, `PP` may be Perfect Pair; with numbers, points."""
    by_name = {h.text.rpartition(".")[2].lower(): column for column, h in draft.free()}
    found = {f"{side}_pair": by_name[f"{side[0]}p"] for side in SIDES if f"{side[0]}p" in by_name}
    if len(found) == 2 and all(_fits(c, key) and not _has_numbers(c) for key, c in found.items()):
        for key in sorted(found.keys() - draft.given):
            draft.take(key, [found[key]])


def _has_numbers(column: SampleColumn) -> bool:
    return column.share(lambda cell: is_money(cell) and not is_flag(cell)) > 0.1


def _find_named_facts(draft: Draft) -> None:
    for column, heading in draft.free():
        for key in _card_count_keys(column, heading) + _fact_keys(heading):
            if key not in draft.given and _fits(column, key):
                draft.take(key, [column], by_content=_is_bare_side(column) or None)
                break
        else:
            _find_bet_flag(draft, column)


def _is_bare_side(column: SampleColumn) -> bool:
    """Whether a path such as `votes.banker` says no more than whose number it is."""
    *parents, last = column.heading.split(".")
    is_bare = read_heading(last).says_only(*SIDES) and read_heading(column.heading).says_only(
        *SIDES
    )
    return is_bare and any(read_heading(parent).unknown for parent in parents[-1:])


def _card_count_keys(column: SampleColumn, heading: HeadingWords) -> list[str]:
    """`player_cards` may hold a total, but not one that is only ever 2 or 3."""
    is_count = (
        heading.says("card") and heading.says_only(*SIDES, "card") and heading.position is None
    )
    sizes = {label_text(cell) for cell in column.filled}
    return (
        [f"{heading.side}_card_count"]
        if is_count and heading.side and sizes and sizes <= {"2", "3"}
        else []
    )


def _fact_keys(heading: HeadingWords) -> list[str]:
    """The facts that a heading could name. What its cells hold chooses among them."""
    if heading.unknown or heading.words >= {*SIDES}:
        return []
    words, side = set(heading.words - {*SIDES, *_IDLE}), heading.side
    if heading.position is not None:
        is_draw = side and heading.position == 3 and words <= {"drew"}
        return [f"{side}_drew"] if is_draw else []
    return [key for key in _keys_named(words, side) if heading.says("card") or "card" not in key]


def _keys_named(words: set[str], side: str | None) -> Iterator[str]:
    names = [name for name, sets in _NAMES.items() if words in sets] if words else ["total"]
    return filter(FACTS.__contains__, (f"{side}_{name}" if side else name for name in names))


def _fits(column: SampleColumn, key: str) -> bool:
    read = VALUE_READERS[FACTS[key].kind]
    if key.endswith(("total", "opening", "card_count")):
        return column.could_hold(lambda cell: read(cell) in range(30))
    # Stakes on a side bet are mostly 0 too, so nearly every other value must be a flag as well.
    odd = [cell for cell in column.filled if read(cell) is None]
    return column.could_hold(lambda cell: read(cell) is not None) and (
        sum(map(column.filled.__getitem__, filter(is_money, odd))) < 2
    )


def _find_bet_flag(draft: Draft, column: SampleColumn) -> None:
    """Flags under the name of a bet, such as `Lucky 6`, say whether it won."""
    if len(column.filled) < 2 or not all(map(is_flag, column.filled)):
        return
    words = tokens(column.heading.rpartition(".")[2])
    name = " ".join(word for word in words if word not in ("is", "has", "hit", "flag"))
    bet = None if "bet" in words else known_bet(name, draft.options.game)
    if bet and not bet.is_main:
        draft.take("bet_won", [column], bet=bet.id)


def find_bet_results(draft: Draft) -> None:
    """`Win` and `Lose` under the name of a side bet, where no wager has claimed the column."""
    for column, _ in draft.free():
        if column.share(lambda cell: sign_of(cell) and not is_flag(cell)) < 0.9:
            continue
        words = tokens(column.heading.rpartition(".")[2])
        name = " ".join(w for w in words if w not in ("side", "bet", "result", "outcome"))
        bet = known_bet(name, draft.options.game)
        if bet and not bet.is_main and 0 not in map(sign_of, column.filled):
            draft.take("bet_won", [column], bet=bet.id)


def marks_only(
    column: SampleColumn, kind: str, value_of: Callable[[str], object] | None = None
) -> bool:
    """Whether a column never says `no`, so that its blanks must."""
    values = map(value_of or VALUE_READERS[kind], column.filled)
    return kind in NO and bool(column.filled) and NO[kind] not in values


def settle_blanks(draft: Draft) -> None:
    """Note each column of flags that marks only the rows where its fact holds."""
    for column in draft.of(*FLAG_ROLES):
        if (role := draft.role(column)) == "bet_won":
            draft.fill(column, blank_is_no=marks_only(column, FLAG, won_value))
        else:
            draft.fill(column, blank_is_no=marks_only(column, FACTS[role].kind))


def find_only_winner(draft: Draft) -> None:
    """With nothing to test it against, a column of results is the winner if it has no rival."""
    words = draft.words
    is_winner = partial(is_result, words=words)
    rivals = [
        column
        for column, heading in draft.free()
        if not heading.says("bet", "stake", "guess") and column.mostly(is_winner)
    ]
    if len(rivals) == 1:
        draft.take("winner", rivals, by_content=bool(rivals[0].heading) or None)
    # Many columns of results, or some with no name, are the coups of a shoe side by side.
    elif 1 < len(rivals) <= _MOST_RIVALS and all(
        c.heading and not is_numbered_shoe(c.heading) for c in rivals
    ):
        raise ambiguous(rivals, "winner")
    if not draft.of("winner"):
        _find_bet_result(draft)


def _find_bet_result(draft: Draft) -> None:
    """In a log of bets alone, the winner follows from each bet and whether it won."""
    bets = [c for c, h in draft.free() if h.says("bet") and c.mostly(is_result)]
    results = [
        column
        for column, heading in draft.free()
        if heading.says("result", "win") and column.mostly(lambda c: won_value(c) is not None)
    ]
    if len(bets) == len(results) == 1:
        draft.take("winner", results, of_bet=draft.name_of(bets[0]))
