"""Logs that are only outcomes: `BPPTB`, `1,B,P,T`, `庄闲和` or one word on each line."""

import re
from collections import Counter
from collections.abc import Iterator

from odds.errors import OddsError, argument, quoted
from odds.files.outcomes import PART_OF, WINNERS
from odds.sheets.sheet import SAMPLE_CELLS, TITLE_ROWS, Sheet, is_blank, is_remark, label_text
from odds.validate.log.headings import read_heading
from odds.validate.log.ledger import Ledger
from odds.validate.log.notation import CHINESE_WINNERS, Notation, draw_or_dragon

_SHOE_LABEL = re.compile(r"(?i)(shoe|靴)?[ _#-]*(\d[\d./-]*)?[:)]?")
_SEPARATORS = re.compile(r"[\s,;|/，、-]+")
_LETTERS = "BPTDbptd" + CHINESE_WINNERS


def _marks(cells: list[str], notation: Notation) -> Counter[str] | None:
    """The letters or words in a row, after any shoe number. None if something else is there."""
    marks: Counter[str] = Counter()
    letters = {*_LETTERS, *notation.winners}
    for cell in map(label_text, cells):
        for word in [cell] if len(cell) < 30 and notation.winner(cell) else _SEPARATORS.split(cell):
            if len(word) < 30 and notation.winner(word):
                marks[word] += 1
            elif letters.issuperset(word):
                marks.update(word)
            elif not is_blank(word) and (marks or not _SHOE_LABEL.fullmatch(word)):
                return None
    return marks


def _outcome_columns(sheet: Sheet) -> slice:
    """The one column that is headed as results, if others stand beside it, or else all of them."""
    headings = [read_heading(cell).words for cell in sheet.head[0][1][:100]]
    named = [n for n, words in enumerate(headings) if words & {"result", "winner"}]
    has_hands = any(words & {"player", "banker", "card"} for words in headings)
    is_table = (
        len(named) == 1
        and not has_hands
        and all(len(row[1]) == len(headings) for row in sheet.head)
    )
    return slice(named[0], named[0] + 1) if is_table else slice(None)


def _first_row(sheet: Sheet, columns: slice, notation: Notation) -> int | None:
    """Where the outcomes begin, if the sheet is mostly outcomes from there on."""
    readable = [bool(_marks(cells[columns], notation)) for _, cells in sheet.head[:SAMPLE_CELLS]]
    if True not in readable[:TITLE_ROWS]:
        return None
    first = readable.index(True)
    return first if 2 * sum(readable) > len(readable) - first else None


def read_outcome_strings(sheet: Sheet, ledger: Ledger) -> bool:
    """Enter the sheet's outcomes. False if it is not such a log."""
    columns = _outcome_columns(sheet)
    first = _first_row(sheet, columns, ledger.notation)
    if first is None:
        return False
    counts: Counter[str] = Counter()
    for place, (number, cells) in enumerate(sheet.rows()):
        marks = _marks(cells[columns], ledger.notation)
        if marks is not None:
            counts.update(marks)
        elif _is_title(cells, above=place < first):
            ledger.not_hands.add(number)
        else:
            ledger.unreadable.add(number, f"{quoted(','.join(cells))} is not all outcomes.")
    meanings = dict(_meanings(counts, ledger.notation))
    for mark, outcome in meanings.items():
        ledger.hands += counts[mark]
        ledger.outcomes[PART_OF.get(outcome, outcome)] += counts[mark]
        if outcome not in WINNERS:
            ledger.marked_outcomes[outcome] += counts[mark]
    read = ", ".join(f"{mark} is {outcome}" for mark, outcome in sorted(meanings.items())[:12])
    ledger.covered.append(
        f"Read {sheet.title or 'the file'} as outcome strings ({sheet.kind}): {read}."
    )
    return True


def _is_title(cells: list[str], above: bool) -> bool:
    """A row above the first outcomes is a title, unless it is a row of them with a slip in it."""
    text = "".join(cells)
    mostly_outcomes = 2 * sum(map(text.count, "BPT" + CHINESE_WINNERS)) > sum(
        map(str.isalpha, text)
    )
    return not mostly_outcomes and (above or is_remark(cells))


def _meanings(counts: Counter[str], notation: Notation) -> Iterator[tuple[str, str]]:
    """Each mark's outcome. `p` and `D` are settled by what other marks the file uses."""
    named = {mark: notation.winner(mark) for mark in counts}
    case_matters = "P" in counts and counts.keys().isdisjoint("bt")
    for mark, outcome in named.items():
        if mark in notation.winners:
            yield mark, notation.winners[mark]
        elif mark == "p" and case_matters:
            if "D" not in counts:
                raise OddsError(
                    "p could be a Player win or a Panda 8. Say which with "
                    f"{argument('notation', {'p': 'player'})} or p=panda8."
                )
            yield mark, "panda8"
        elif outcome:
            yield mark, outcome
        elif "tie" in named.values():  # Ties have a mark of their own, so D is not a draw.
            yield mark, "dragon7"
        else:
            raise draw_or_dragon()
