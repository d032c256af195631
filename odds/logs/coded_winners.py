"""Columns that give the winner in marks that nobody knows, such as `Banque`, `red` or `2`."""

from collections import Counter
from functools import partial
from itertools import groupby
from math import log

from odds.errors import Argument, Message
from odds.logs.dealt import Dealt
from odds.logs.evidence import Evidence
from odds.logs.facts import WINNER
from odds.logs.leftovers import Leftover, leftover
from odds.logs.memo import Memo
from odds.logs.propose.draft import Layout
from odds.logs.rounds import round_name
from odds.sheets.columns import Column

_MOST_MARKS = 12
_LEAST_AGREEMENT = 0.75


def set_apart_coded_winners(layout: Layout, dealt: Dealt) -> None:
    """Marks that follow the winner are no label, but only the user can say what they mean.

    Meanings that were learnt from the cards would pass a log that swaps Player and Banker.
    """
    winners = Memo(partial(Evidence.value, fact=WINNER)).each(dealt.evidence)
    for column, _ in layout.free():
        if not 1 < len(column.filled) <= _MOST_MARKS:
            continue
        rows = zip(Memo(round_name).each(column.cells), winners, dealt.player, strict=True)
        # A row for each bet repeats its coup.
        seen = Counter((m, str(winner)) for (m, winner, _), _ in groupby(rows) if m and winner)
        meanings = _meanings(seen)
        is_label = not leftover(column, layout.options.notation).looks_like
        if meanings and (is_label or len({*meanings.values()}) == 3):
            remedy = _remedy(layout, column, meanings)
            layout.set_apart([column], Leftover(column.name, "winners in unknown words", remedy))


def _meanings(seen: Counter[tuple[str, str]]) -> dict[str, str]:
    """The winner that each mark mostly stands beside, if they go together beyond chance."""
    marks: Counter[str] = Counter()
    winners: Counter[str] = Counter()
    meanings: dict[str, str] = {}
    for (mark, winner), count in seen.most_common():
        marks[mark] += count
        winners[winner] += count
        meanings.setdefault(mark, winner)
    rows = seen.total()
    # In nats. Chance gives 1 for each mark, and this much about once in 10,000 tries.
    support = sum(n * log(n * rows / (marks[m] * winners[w])) for (m, w), n in seen.items())
    agreeing = sum(map(seen.__getitem__, meanings.items()))
    return meanings if support >= 5 + 2 * len(marks) and agreeing >= _LEAST_AGREEMENT * rows else {}


def _remedy(layout: Layout, column: Column, meanings: dict[str, str]) -> str:
    names = ",".join(each.name for each in (*layout.of("winner"), column))
    marks = Argument("notation", dict(sorted(meanings.items())))
    return Message("If it is the winner, say {} {}", Argument("columns", {"winner": names}), marks)
