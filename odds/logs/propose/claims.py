"""Find the columns whose headings say what they claim. None is dropped for disagreeing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from odds.bets.arguments import known_bet
from odds.errors import Argument, OddsError, quoted
from odds.logs.claims import (
    VALUE_READERS,
    ClaimReader,
    fact_source,
    is_flag,
    one_hot_source,
    result_source,
    score_value,
)
from odds.logs.evidence import Evidence
from odds.logs.facts import FACTS, WINNER, bet_fact
from odds.logs.headings import SIDES, HeadingWords, is_numbered_shoe, tokens
from odds.logs.money import sign_of
from odds.logs.notation import draw_or_dragon
from odds.logs.propose.draft import FACT_ROLES, Layout, ambiguous
from odds.logs.results import is_result, read_result
from odds.sheets.columns import Column
from odds.sheets.sheet import label_text
from odds.sheets.written import is_money

_MOST_RIVALS = 4
# Words that add nothing to the name of a fact.
_IDLE = ("round", "hand", "result", "card")
# By the key of a fact less its side: each set of other words that names it.
_NAMES = {
    "total": [{"total"}, {"value"}, {"total", "value"}],
    "opening": [{"opening"}, {"opening", "total"}, {"opening", "value"}],
    "cards": [{"count"}, {"id"}],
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


def find_named_claims(layout: Layout) -> None:
    """Give a source to each column that is plainly named as a winner, a total or a flag."""
    notation = layout.options.notation
    for column in layout.of("winner"):
        layout.add(result_source(column, notation))
    for role in FACT_ROLES:
        for column in layout.of(role):
            layout.add(fact_source(role, column, FACTS[role], notation))
    if "winner" not in layout.given:
        _find_one_hot(layout)
        for column, heading in layout.free():
            if _is_named_winner(heading) and _could_hold_results(layout, column, heading):
                layout.add(result_source(column, notation))
    _find_pair_initials(layout)
    _find_named_facts(layout)
    if any("d" in map(str.lower, _unread(layout, column)) for column in layout.of("winner")):
        raise draw_or_dragon()


def _is_named_winner(heading: HeadingWords) -> bool:
    words = ("winner", "result", "win", "round", "hand", "type", "rank", "value")
    is_side = heading.says("winner") and heading.says_only("bet", *words)  # `winning side`
    return heading.says("winner", "result", "win") and (heading.says_only(*words) or is_side)


def _could_hold_results(layout: Layout, column: Column, heading: HeadingWords) -> bool:
    if not column.filled:
        return layout.has_hands and not heading.says("win")
    return column.mostly(partial(read_result, notation=layout.options.notation))


def _unread(layout: Layout, column: Column) -> list[str]:
    cells = (cell for cell, _ in column.filled.most_common(100))
    return [cell for cell in cells if not read_result(cell, layout.options.notation)]


def _find_one_hot(layout: Layout) -> None:
    found = {h.side or "tie": c for c, h in layout.free() if _is_winner_flag(c, h)}
    if found.keys() >= {*SIDES} and any(column.filled for column in found.values()):
        layout.add(one_hot_source(list(found), list(found.values())))


def _is_winner_flag(column: Column, heading: HeadingWords) -> bool:
    names_one = len(heading.words & {*SIDES, "tie"}) == 1 and heading.position is None
    is_flags = column.share(is_flag) > 0.9 or not column.filled
    return names_one and heading.says_only(*SIDES, "tie", "win", "winner", "result") and is_flags


def _find_pair_initials(layout: Layout) -> None:
    """Flags under both `PP` and `BP`. Alone, `PP` may be Perfect Pair; with numbers, points."""
    by_name = {h.text.rpartition(".")[2].lower(): column for column, h in layout.free()}
    found = {f"{side}_pair": by_name[f"{side[0]}p"] for side in SIDES if f"{side[0]}p" in by_name}
    if len(found) == 2 and all(_fits(c, key) and not _has_numbers(c) for key, c in found.items()):
        for key in sorted(found.keys() - layout.given):
            layout.add(fact_source(key, found[key], FACTS[key], layout.options.notation))


def _has_numbers(column: Column) -> bool:
    return column.share(lambda cell: is_money(cell) and not is_flag(cell)) > 0.1


def _find_named_facts(layout: Layout) -> None:
    for column, heading in layout.free():
        for key in _card_count_keys(column, heading) + _fact_keys(heading):
            if key not in layout.given and _fits(column, key):
                layout.add(fact_source(key, column, FACTS[key], layout.options.notation))
                break
        else:
            _find_bet_flag(layout, column)


def _card_count_keys(column: Column, heading: HeadingWords) -> list[str]:
    """`player_cards` may hold a total, but not one that is only ever 2 or 3."""
    is_count = (
        heading.says("card") and heading.says_only(*SIDES, "card") and heading.position is None
    )
    sizes = {label_text(cell) for cell in column.filled}
    return (
        [f"{heading.side}_cards"]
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
    return [key for key in _keys_named(words, side) if heading.says("card") or "cards" not in key]


def _keys_named(words: set[str], side: str | None) -> Iterator[str]:
    names = [name for name, sets in _NAMES.items() if words in sets] if words else ["total"]
    return filter(FACTS.__contains__, (f"{side}_{name}" if side else name for name in names))


def _fits(column: Column, key: str) -> bool:
    read = VALUE_READERS[FACTS[key].kind]
    if key.endswith(("total", "opening", "cards")):
        return column.could_hold(lambda cell: read(cell) in range(30))
    # Stakes on a side bet are mostly 0 too, so nearly every other value must be a flag as well.
    odd = [cell for cell in column.filled if read(cell) is None]
    return column.could_hold(lambda cell: read(cell) is not None) and (
        sum(map(column.filled.__getitem__, filter(is_money, odd))) < 2
    )


def _find_bet_flag(layout: Layout, column: Column) -> None:
    """Flags under the name of a bet, such as `Lucky 6`, say whether it won."""
    if len(column.filled) < 2 or not all(map(is_flag, column.filled)):
        return
    words = tokens(column.heading.rpartition(".")[2])
    name = " ".join(word for word in words if word not in ("is", "has", "hit", "flag"))
    bet = None if "bet" in words else known_bet(name, layout.options.game)
    if bet and not bet.is_main:
        layout.add(fact_source(bet.id, column, bet_fact(bet), layout.options.notation))


def find_bet_results(layout: Layout) -> None:
    """`Win` and `Lose` under the name of a side bet, where no wager has claimed the column."""
    for column, _ in layout.free():
        if column.share(lambda cell: sign_of(cell) and not is_flag(cell)) < 0.9:
            continue
        words = tokens(column.heading.rpartition(".")[2])
        name = " ".join(w for w in words if w not in ("side", "bet", "result", "outcome"))
        bet = known_bet(name, layout.options.game)
        if bet and not bet.is_main and 0 not in map(sign_of, column.filled):
            fact = FACTS.get(bet.id.replace("-", "_")) or bet_fact(bet)
            layout.add(_won_source(fact_source(bet.id, column, fact, layout.options.notation)))


def _won_source(flags: ClaimReader) -> ClaimReader:
    return flags._replace(
        read=lambda cell: flags.read({1: "yes", -1: "no"}.get(sign_of(cell) or 0, cell))
    )


def find_only_winner(layout: Layout) -> None:
    """With nothing to test it against, a column of results is the winner if it has no rival."""
    notation = layout.options.notation
    is_winner = partial(is_result, notation=notation)
    rivals = [
        column
        for column, heading in layout.free()
        if not heading.says("bet", "stake", "guess") and column.mostly(is_winner)
    ]
    if len(rivals) == 1:
        layout.add(result_source(rivals[0], notation))
    # Many columns of results, or some with no name, are the coups of a shoe side by side.
    elif 1 < len(rivals) <= _MOST_RIVALS and all(
        c.heading and not is_numbered_shoe(c.heading) for c in rivals
    ):
        raise ambiguous(rivals, "winner")


def refuse_unread_winners(layout: Layout, evidence: Sequence[Evidence]) -> None:
    """A log that records its winners in a code must not pass without them."""
    for column, heading in layout.free():
        marks = _unread(layout, column) if _is_named_winner(heading) else []
        is_named = heading.says("winner", "result") or "2" in marks
        if marks and is_named and all(map(_may_be_a_code, marks)):
            raise _unknown_code(column, marks[:5], evidence)


def _may_be_a_code(mark: str) -> bool:
    """Not an amount, a score, or the bettor's win or loss."""
    is_other = is_money(mark) or score_value(mark) or (sign_of(mark) and not is_flag(mark))
    return mark in ("0", "1", "2", "3", "-1") or not is_other


def _unknown_code(column: Column, marks: list[str], evidence: Sequence[Evidence]) -> OddsError:
    """The remedy gives each mark the winner that it most often stands beside."""
    seen = Counter(
        zip(map(str.strip, column.cells), (e.value(WINNER) for e in evidence), strict=True)
    )
    winners = ("player", "banker", "tie")
    meanings = {
        mark: max([*winners[n % 3 :], *winners], key=lambda winner: seen[mark, winner])
        for n, mark in enumerate(sorted(marks))
    }
    return OddsError(
        "cannot tell what {} means under {}. Say so, like {}, or leave the winners out with {}",
        quoted(marks[0]),
        quoted(column.name),
        Argument("notation", meanings),
        Argument("columns", {"winner": ""}),
    )
